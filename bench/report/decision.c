/* What to use, and what that rests on. */
#include "base/names.h"
#include "report/sections.h"

constexpr int MOST_RADII = 8;

static void add_candidates(page *report)
{
    const select_choice *choice = report->choice;
    g_auto(table) grid = table_new();
    TABLE_ROW(&grid, "Algorithm", choice->scene ? "A frame" : "A view", "Error", "Promises",
              "Verdict");
    for (guint i = 0; i < choice->candidates->len; i++) {
        const select_candidate *candidate = select_candidate_at(choice, i);
        const fovkit_algorithm_info *info = fovkit_algorithm_describe(candidate->algorithm);
        g_autoptr(GString) promises = g_string_new(nullptr);
        for (uint32_t promise = 1; info && promise < 1U << FOVKIT_PROMISE_COUNT; promise <<= 1)
            if (info->promises & promise)
                g_string_append_printf(promises, "%s%s", promises->len ? ", " : "",
                                       fovkit_promise_name(promise));
        table_words(&grid, candidate->name);
        table_figure(&grid, candidate->costed ? candidate->view.middle : NAN, units_time,
                     candidate == choice->winner ? 0.5 : 0);
        table_figure(&grid, candidate->error, units_percent, 0);
        table_words(&grid, promises->str);
        table_words(&grid, candidate->verdict->str);
        table_end_row(&grid);
    }
    page_add_table(report, "candidates", "Why each won or lost",
                   "Error is the share of cells wrongly shown or hidden, against exact geometry.",
                   &grid);
}

static int rising(gconstpointer first, gconstpointer second)
{
    int32_t a = *(const int32_t *)first, b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

static GArray *chosen_radii(const select_choice *choice)
{
    GArray *radii = g_array_new(false, false, sizeof(int32_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < choice->platforms->len; i++) {
        const GArray *settings = select_platform_at(choice, i)->settings;
        for (guint j = 0; settings && j < settings->len && radii->len < MOST_RADII; j++) {
            int32_t radius = g_array_index(settings, setting, j).radius;
            if (g_hash_table_add(seen, GINT_TO_POINTER(radius))) g_array_append_val(radii, radius);
        }
    }
    g_array_sort(radii, rising);
    return radii;
}

static void add_pick(page *report, table *grid, uint32_t need, int32_t radius)
{
    if (report->error) return;
    select_request request = report->choice->request;
    request.needs |= need;
    request.radius = radius;
    g_autoptr(select_choice) choice = select_choose(report->runs, &request, &report->error);
    if (!choice) return;
    if (!choice->winner) {
        table_words(grid, "none");
        return;
    }
    g_autoptr(GString) remark = g_string_new(units_time(choice->winner->view.middle).text);
    for (guint i = 0, tied = 0; i < choice->candidates->len; i++)
        if (select_candidate_at(choice, i)->tied)
            g_string_append_printf(remark, "%s %s", tied++ ? "," : "; or",
                                   select_candidate_at(choice, i)->name);
    table_remarked(grid, choice->winner->name, remark->str);
}

static void add_picks_by_need(page *report)
{
    const select_choice *choice = report->choice;
    g_autoptr(GArray) radii = chosen_radii(choice);
    if (choice->scene) g_array_append_val(radii, choice->request.radius);
    if (radii->len == 0) return;
    g_auto(table) grid = table_new();
    table_words(&grid, "The game needs");
    for (guint i = 0; i < radii->len; i++) {
        int32_t radius = g_array_index(radii, int32_t, i);
        g_autofree char *heading = g_strdup_printf("Radius %d", radius);
        table_words(&grid, choice->scene                       ? "In the scene"
                           : radius == FOVKIT_RADIUS_UNLIMITED ? "Unlimited"
                                                               : heading);
    }
    table_end_row(&grid);
    for (uint32_t need = 0; need < 1U << FOVKIT_PROMISE_COUNT; need = need ? need << 1 : 1) {
        if (need & choice->request.needs) continue;
        if (need)
            table_remarked(&grid, fovkit_promise_name(need), names_promise_meaning(need));
        else
            table_words(&grid, choice->request.needs ? "nothing more" : "only speed");
        for (guint i = 0; i < radii->len; i++)
            add_pick(report, &grid, need, g_array_index(radii, int32_t, i));
        table_end_row(&grid);
    }
    page_add_table(
        report, "needs", "What to use when",
        "The fastest algorithm that keeps the promise, its time, and those that tie with "
        "it. 'fovkit select' answers for your own map, budget and needs.",
        &grid);
}

static void add_platform_headings(table *grid, const char *first, const GPtrArray *runs)
{
    table_words(grid, first);
    for (guint i = 0; i < runs->len; i++)
        table_words(grid, ((const results *)runs->pdata[i])->label);
    table_end_row(grid);
}

static void add_variants(page *report)
{
    const select_choice *choice = report->choice;
    g_auto(table) grid = table_new();
    table_words(&grid, "Platform");
    uint32_t named = 0;
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++) {
        for (guint i = 0; i < choice->platforms->len; i++)
            if (select_platform_at(choice, i)->picks[routine].variant) named |= 1U << routine;
        if (named >> routine & 1) table_words(&grid, fovkit_routine_name(routine));
    }
    table_end_row(&grid);
    for (guint i = 0; named && i < choice->platforms->len; i++) {
        const select_platform *platform = select_platform_at(choice, i);
        table_words(&grid, platform->run->label);
        for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
            if (named >> routine & 1)
                table_words(&grid, fovkit_variant_name(platform->picks[routine].variant));
        table_end_row(&grid);
    }
    page_add_table(
        report, "chosen-variants", "The variants to run",
        "Variants differ only in speed. 'fovkit select --profile' saves these for the library.",
        &grid);
}

void section_choice(page *report)
{
    add_picks_by_need(report);
    add_candidates(report);
    add_variants(report);
}

/* Any JSON value that is not nested, as words. */
static void append_fact(GString *text, json_t *fact)
{
    const char *key;
    json_t *part;
    if (json_is_string(fact)) g_string_append(text, json_string_value(fact));
    if (json_is_number(fact)) g_string_append_printf(text, "%.4g", json_number_value(fact));
    if (json_is_boolean(fact)) g_string_append(text, json_is_true(fact) ? "yes" : "no");
    json_object_foreach (fact, key, part)
        g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", key, fact_text(fact, key));
}

static void add_failures(page *report)
{
    g_auto(table) grid = table_new();
    TABLE_ROW(&grid, "Platform", "Benchmark", "Reason");
    for (guint i = 0; i < report->runs->len; i++) {
        const results *run = report->runs->pdata[i];
        for (guint j = 0; j < run->failed->len; j++) {
            const benchmark *failed = run->failed->pdata[j];
            TABLE_ROW(&grid, run->label, failed->name, failed->failure);
        }
    }
    page_add_table(report, "failed-checks", "Failed checks",
                   "These were not timed, and are never chosen.", &grid);
}

void section_platforms(page *report)
{
    static const char *const rows[][3] = {
        {"Architecture", "architecture"},
        {"CPUs", "num_cpus"},
        {"Core type", "core_type"},
        {"Governor", "governor"},
        {"Pinned to", "pinned"},
        {"System", "system"},
        {"Emulated", "emulated"},
        {"fovkit", "library"},
        {"Commit", "commit"},
        {"Compiler", "compiler"},
        {"Flags", "flags"},
        {"Peers", "peers"},
        {"Date", "date"},
        {"Command", "command"},
        {"Quick", "quick"},
        {"Filter", "filter"},
        {"Benchmarks", "measured"},
        {"Seconds", "seconds"},
        {"Drift, last over first", "drift", "ratio"},
    };
    g_auto(table) grid = table_new();
    add_platform_headings(&grid, "CPU", report->runs);
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        table_words(&grid, rows[row][0]);
        for (guint i = 0; i < report->runs->len; i++) {
            const results *run = report->runs->pdata[i];
            json_t *fact = json_object_get(run->facts, rows[row][1]);
            if (!fact) fact = json_object_get(run->context, rows[row][1]);
            g_autoptr(GString) text = g_string_new(nullptr);
            append_fact(text, rows[row][2] ? json_object_get(fact, rows[row][2]) : fact);
            table_words(&grid, text->len ? text->str : "none");
        }
        table_end_row(&grid);
    }
    page_add_table(
        report, "platforms", "Machines and builds",
        "Times are wall times: the median of interleaved repetitions, with whiskers from the "
        "lower to the upper quartile. Means over maps, radii or sizes are geometric.",
        &grid);
    add_failures(report);
}
