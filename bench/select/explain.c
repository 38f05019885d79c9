#include "select/explain.h"

#include "results/units.h"

static const char *const basis_names[] = {[MODEL_MEASURED] = "measured",
                                          [MODEL_INTERPOLATED] = "interpolated",
                                          [MODEL_EXTRAPOLATED] = "extrapolated"};

/* The platform whose figures stand for all where there is room for one: the first with views. */
static guint leading_platform(const select_choice *choice)
{
    for (guint i = 0; i < choice->platforms->len; i++)
        if (select_platform_at(choice, i)->has_say) return i;
    return 0;
}

char *explain_headline(const select_choice *choice)
{
    const select_candidate *winner = choice->winner;
    if (winner && choice->platforms->len > 1)
        return g_strdup_printf("Use %s on every platform", winner->name);
    if (winner)
        return g_strdup_printf("Use %s (%s)", winner->name,
                               fovkit_variant_name(winner->costs[0].variant));
    if (choice->closest)
        return g_strdup_printf("Nothing qualifies; the closest is %s", choice->closest->name);
    if (choice->platforms->len == 0) return g_strdup("Nothing can be chosen on emulated timings");
    return g_strdup(choice->candidates->len > 0
                        ? "Nothing qualifies: no algorithm that may be chosen was timed"
                        : "No views were timed, so there is no algorithm to choose");
}

/* What stands in for the maps and radii that the request leaves open. */
typedef struct coverage {
    int32_t least_radius, most_radius;
    const char *first_map, *last_map;
    guint maps;
} coverage;

static coverage coverage_of(const select_choice *choice)
{
    coverage covered = {.least_radius = INT32_MAX};
    const GArray *settings = select_platform_at(choice, leading_platform(choice))->settings;
    for (guint i = 0; i < settings->len; i++) {
        const setting *next = &g_array_index(settings, setting, i);
        covered.least_radius = MIN(covered.least_radius, next->radius);
        covered.most_radius = MAX(covered.most_radius, next->radius);
        if (!next->map || next->map == covered.last_map) continue;
        if (covered.maps++ == 0) covered.first_map = next->map;
        covered.last_map = next->map;
    }
    return covered;
}

static void append_radii(GString *text, int32_t least, int32_t most)
{
    if (least == FOVKIT_RADIUS_UNLIMITED)
        g_string_append(text, "of unlimited range");
    else if (most == FOVKIT_RADIUS_UNLIMITED)
        g_string_append_printf(text, "of radius %d and up", least);
    else if (least == most)
        g_string_append_printf(text, "of radius %d", least);
    else
        g_string_append_printf(text, "of radius %d to %d", least, most);
}

static void append_views(GString *text, const select_choice *choice)
{
    const select_request *request = &choice->request;
    coverage covered = coverage_of(choice);
    g_string_append_printf(text, "%d viewer%s ", request->viewers,
                           request->viewers == 1 ? "" : "s");
    append_radii(text, covered.least_radius, covered.most_radius);
    const char *named = request->map ? request->map : request->kind;
    if (named || covered.maps == 1) {
        g_autofree char *map = g_utf8_make_valid(named ? named : covered.first_map, -1);
        g_string_append_printf(text, " on %s", map);
    } else if (covered.maps > 1) {
        g_string_append_printf(text, " on %u maps, from %s to %s", covered.maps, covered.first_map,
                               covered.last_map);
    }
    if (request->size) g_string_append_printf(text, ", %d cells a side", request->size);
}

char *explain_workload(const select_choice *choice)
{
    if (!choice->form && !choice->scene) return g_strdup("kernels alone");
    GString *text = g_string_new(nullptr);
    if (choice->form)
        append_views(text, choice);
    else if (g_str_equal(choice->scene, RESULTS_CUSTOM_SCENE))
        g_string_append(text, "whole fog frames of your own scenes");
    else
        g_string_append_printf(text, "whole fog frames of the scene %s", choice->scene);
    if (choice->request.threads > 1)
        g_string_append_printf(text, ", over %d threads", choice->request.threads);
    return g_string_free(text, false);
}

/* "a, b and c", after the opening words. Nothing if there are no parts. */
static void append_list(GString *text, const char *opening, const GPtrArray *parts)
{
    for (guint i = 0; i < parts->len; i++) {
        const char *joint = i + 1 < parts->len ? ", " : " and ";
        g_string_append_printf(text, "%s%s", i == 0 ? opening : joint, (char *)parts->pdata[i]);
    }
}

static void append_requirements(GString *text, const select_request *request)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t promise = 1; promise < 1U << FOVKIT_PROMISE_COUNT; promise <<= 1)
        if (request->needs & promise)
            g_ptr_array_add(parts, g_strdup_printf("promises '%s'", fovkit_promise_name(promise)));
    if (isfinite(request->max_error))
        g_ptr_array_add(
            parts, g_strdup_printf("errs by %s at most", units_percent(request->max_error).text));
    if (isfinite(request->budget_ns))
        g_ptr_array_add(parts,
                        g_strdup_printf("fits %s a frame", units_time(request->budget_ns).text));
    if (isfinite(request->max_bytes))
        g_ptr_array_add(parts, g_strdup_printf("fits in %s", units_bytes(request->max_bytes).text));
    if (request->variants != UINT32_MAX)
        g_ptr_array_add(parts, g_strdup("stays within the instruction set"));
    append_list(text, " that ", parts);
}

static void append_tie(GString *text, const select_choice *choice)
{
    const select_candidate *truest = choice->winner;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < choice->candidates->len; i++) {
        const select_candidate *other = select_candidate_at(choice, i);
        if (!other->tied) continue;
        g_ptr_array_add(names, (char *)other->name);
        if (other->error < truest->error) truest = other;
    }
    append_list(text, " It is a tie with ", names);
    g_string_append(text, ", so take the one whose rules suit the game");
    if (!isnan(truest->error))
        g_string_append_printf(text, "; %s has the least error", truest->name);
    g_string_append_c(text, '.');
}

char *explain_reason(const select_choice *choice)
{
    const select_candidate *winner = choice->winner, *second = choice->runner_up;
    if (choice->closest)
        return g_strdup_printf("It falls short: %s.", choice->closest->verdict->str);
    if (!winner)
        return g_strdup(
            "Run 'fovkit bench' on the platform itself, with views among its benchmarks.");
    GString *text =
        g_string_new(second ? "It is the fastest algorithm" : "It is the only algorithm timed");
    append_requirements(text, &choice->request);
    g_string_append_printf(text, ", at %s a %s (%s).", units_time(winner->view.middle).text,
                           choice->scene ? "frame" : "view", basis_names[winner->basis]);
    if (second && second->tied)
        append_tie(text, choice);
    else if (second)
        g_string_append_printf(text, " The runner-up is %s, which takes %s the time.", second->name,
                               units_ratio(second->view.middle / winner->view.middle).text);
    return g_string_free(text, false);
}

/* printf pads by bytes, and µ has two. */
static void append_cell(GString *text, const char *cell, int width)
{
    g_string_append_printf(text, "%*s%s", MAX(width - (int)g_utf8_strlen(cell, -1), 1), "", cell);
}

static void append_candidates(GString *text, const select_choice *choice)
{
    g_string_append_printf(text, "\n%-12s%10s%9s  %s\n", "Algorithm",
                           choice->scene ? "A frame" : "A view", "Error", "Verdict");
    for (guint i = 0; i < choice->candidates->len; i++) {
        const select_candidate *candidate = select_candidate_at(choice, i);
        g_string_append_printf(text, "%-12s", candidate->name);
        append_cell(text, candidate->costed ? units_time(candidate->view.middle).text : "-", 10);
        append_cell(text, units_percent(candidate->error).text, 9);
        g_string_append_printf(text, "  %s\n", candidate->verdict->str);
    }
}

/* What the winner, or else the closest, costs on a platform. May be nullptr. */
static const select_cost *leader_cost(const select_choice *choice, guint platform)
{
    const select_candidate *leader = choice->winner ? choice->winner : choice->closest;
    return leader && !leader->costs[platform].missing ? &leader->costs[platform] : nullptr;
}

static void append_platform(GString *text, const select_choice *choice, guint index)
{
    const select_platform *platform = select_platform_at(choice, index);
    const select_cost *cost = leader_cost(choice, index);
    g_string_append_printf(text, "\nOn %s, from %s\n", platform->run->label, platform->run->path);
    if (cost) {
        g_string_append_printf(
            text, "  %-11s %-9s %s a frame; at most %s at the 99th percentile, and %s of memory\n",
            "view", fovkit_variant_name(cost->variant), units_time(cost->frame_ns).text,
            units_time(cost->frame_p99_ns).text, units_bytes(cost->bytes).text);
    }
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++) {
        const variants_pick *pick = &platform->picks[routine];
        if (!pick->timing) continue;
        g_string_append_printf(text, "  %-11s %-9s %s for %s, %s\n", fovkit_routine_name(routine),
                               fovkit_variant_name(pick->variant),
                               units_time(pick->timing->time.middle).text, pick->timing->job,
                               pick->timing->workload);
    }
}

char *explain_text(const select_choice *choice)
{
    g_autofree char *headline = explain_headline(choice), *reason = explain_reason(choice);
    g_autofree char *workload = explain_workload(choice);
    GString *text = g_string_new(nullptr);
    g_string_printf(text, "%s.\n%s\n", headline, reason);
    if (choice->candidates->len > 0) {
        g_string_append_printf(text, "Workload: %s.\n", workload);
        append_candidates(text, choice);
    }
    for (guint i = 0; i < choice->platforms->len; i++)
        append_platform(text, choice, i);
    for (guint i = 0; i < choice->notes->len; i++)
        g_string_append_printf(text, "%sNote: %s\n", i ? "" : "\n",
                               (char *)choice->notes->pdata[i]);
    return g_string_free(text, false);
}

static json_t *platform_json(const select_choice *choice, guint index)
{
    const select_platform *platform = select_platform_at(choice, index);
    const select_cost *cost = leader_cost(choice, index);
    json_t *kernels = json_object();
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
        if (routine != FOVKIT_ROUTINE_VIEW && platform->picks[routine].variant)
            json_object_set_new(kernels, fovkit_routine_name(routine),
                                json_string(fovkit_variant_name(platform->picks[routine].variant)));
    json_t *expected =
        cost ? json_pack("{sf sf sf sf ss}", "view_ns", cost->view.middle, "frame_ns",
                         cost->frame_ns, "frame_p99_ns", cost->frame_p99_ns, "memory_bytes",
                         ceil(cost->bytes), "basis", basis_names[cost->basis])
             : nullptr;
    return json_pack("{ss ss ss? so so?}", "name", platform->run->label, "results",
                     platform->run->path, "variant",
                     cost && choice->winner ? fovkit_variant_name(cost->variant) : nullptr,
                     "kernels", kernels, "expected", expected);
}

static json_t *candidate_json(const select_candidate *candidate)
{
    /* json_real gives nullptr for NaN, which `o?` writes as null. */
    return json_pack("{ss sb sb so? so? ss}", "algorithm", candidate->name, "qualifies",
                     candidate->misses == 0, "tied", candidate->tied, "view_ns",
                     json_real(candidate->costed ? candidate->view.middle : NAN), "error",
                     json_real(candidate->error), "verdict", candidate->verdict->str);
}

static const char *name_of(const select_candidate *candidate)
{
    return candidate ? candidate->name : nullptr;
}

json_t *explain_json(const select_choice *choice)
{
    json_t *platforms = json_array(), *candidates = json_array(), *notes = json_array();
    for (guint i = 0; i < choice->platforms->len; i++)
        json_array_append_new(platforms, platform_json(choice, i));
    for (guint i = 0; i < choice->candidates->len; i++)
        json_array_append_new(candidates, candidate_json(select_candidate_at(choice, i)));
    for (guint i = 0; i < choice->notes->len; i++)
        json_array_append_new(notes, json_string(choice->notes->pdata[i]));
    const json_t *leading = json_array_get(platforms, leading_platform(choice));
    g_autofree char *reason = explain_reason(choice), *workload = explain_workload(choice);
    return json_pack(
        "{si ss? sO? sO? sO? ss ss ss? sb ss? so so so}", "version", 1, "algorithm",
        name_of(choice->winner), "variant", json_object_get(leading, "variant"), "kernels",
        json_object_get(leading, "kernels"), "expected", json_object_get(leading, "expected"),
        "workload", workload, "reason", reason, "runner_up", name_of(choice->runner_up), "tie",
        choice->runner_up && choice->runner_up->tied, "closest", name_of(choice->closest),
        "candidates", candidates, "platforms", platforms, "notes", notes);
}
