/* The checks of visibility: each variant against its reference, each reference against its oracle,
 * and each algorithm against its promises. */
#include "base/cleanup.h"
#include "check/check.h"
#include "check/convergence.h"
#include "check/oracles.h"
#include "check/plugin.h"
#include "check/promises.h"
#include "check/setting.h"
#include "peers/libtcod.h"
#include "results/results.h"

constexpr int RANDOM_MAPS = 3000;
constexpr int QUICK_MAPS = 100;
constexpr int VIEWERS_A_MAP = 60;
constexpr int ORACLE_CELLS = 400;
constexpr int LIBTCOD_LEAST_SIDE = 16;

/* One view to be checked, with default options and with random ones. */
typedef struct sample {
    const kit_map *map;
    const fovkit_grid *grid;
    fovkit_view_def plain, varied;
    const char *map_name;
} sample;

/* What has been found so far of one comparison. It stops at the first failure. */
typedef struct verdict {
    size_t inputs;
    GError *failure;
} verdict;

typedef struct verdicts {
    verdict variants[FOVKIT_VARIANT_COUNT], oracle, twin, limit, queries, plugin;
} verdicts;

typedef struct checker {
    const GPtrArray *subjects;
    verdicts *found; /* for each subject */
    fovkit_context *contexts[FOVKIT_VARIANT_COUNT];
    fovkit_view *expected, *view;
    GRand *random;
} checker;

/* Counts an input, unless the comparison has failed already. */
static bool takes_input(verdict *of)
{
    return !of->failure && ++of->inputs;
}

static void blame(verdict *of, const sample *input, const fovkit_view_def *def)
{
    check_blame_viewer(def->origin, def->radius, &of->failure);
    if (def != &input->plain)
        g_prefix_error(&of->failure,
                       "with offset %d,%d, range %d, walls %d, sealed %d, cone %g,%g, ",
                       def->offset.x, def->offset.y, def->range, def->walls, def->sealed,
                       def->cone.direction, def->cone.angle);
    g_prefix_error(&of->failure, "on %s, ", input->map_name);
}

static bool query_agrees(const checker *work, const sample *input, const fovkit_view_def *def,
                         GError **error)
{
    fovkit_rect window = check_window(input->map, def->origin, MIN(def->radius, 12));
    fovkit_point target = {window.x + g_rand_int_range(work->random, 0, window.width), window.y};
    target.y += g_rand_int_range(work->random, 0, window.height);
    bool seen;
    return kit_ok(fovkit_query_sees(work->contexts[FOVKIT_VARIANT_AUTO], input->grid, def, target,
                                    &seen),
                  error) &&
           (seen == fovkit_view_is_seen(work->expected, target.x, target.y) ||
            check_wrong_cell(target, seen, "the view", error));
}

/* Leaves the reference's view in `expected`. */
static void check_variants(const checker *work, const sample *input, const fovkit_view_def *def,
                           verdicts *found)
{
    fovkit_status status = fovkit_view_compute(work->contexts[FOVKIT_VARIANT_REFERENCE],
                                               input->grid, def, work->expected);
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++) {
        verdict *of = &found->variants[variant];
        if (variant == FOVKIT_VARIANT_REFERENCE || !work->contexts[variant] || !takes_input(of))
            continue;
        if (!kit_ok(status, &of->failure) ||
            !kit_ok(fovkit_view_compute(work->contexts[variant], input->grid, def, work->view),
                    &of->failure) ||
            !check_views_equal(work->view, work->expected, &of->failure))
            blame(of, input, def);
    }
    if (takes_input(&found->queries) && !query_agrees(work, input, def, &found->queries.failure))
        blame(&found->queries, input, def);
}

#ifdef KIT_HAVE_LIBTCOD
static void check_twin(const checker *work, const sample *input, verdict *of)
{
    const fovkit_view_def *def = &input->plain;
    const fovkit_plugin *twin = libtcod_twin(def->algorithm);
    if (!twin || MIN(input->map->width, input->map->height) < LIBTCOD_LEAST_SIDE ||
        !takes_input(of))
        return;
    check_subject peer = check_subject_foreign(twin, CHECK_PEER);
    g_autoptr(check_seer) seer = check_seer_new(&peer, nullptr, input->map);
    g_auto(check_cells) cells = {};
    check_seer_look(seer, def->origin, def->radius, &cells);
    CHECK_EACH_CELL (cell, cells.window) {
        bool seen = fovkit_view_is_seen(work->expected, cell.x, cell.y);
        if (seen == check_sees(&cells, cell)) continue;
        check_wrong_cell(cell, seen, "libtcod", &of->failure);
        blame(of, input, def);
        return;
    }
}
#endif

static void check_ours(const checker *work, const check_subject *subject, sample input,
                       verdicts *found)
{
    input.plain.algorithm = input.varied.algorithm = subject->algorithm;
    if (subject->info.promises & FOVKIT_PROMISE_POLYGON)
        input.varied.output = FOVKIT_OUTPUT_BOTH;
    else
        input.varied.offset = (fovkit_point){0, 0};
    check_variants(work, &input, &input.varied, found);
    check_variants(work, &input, &input.plain, found);
    if (oracles_cover(&input.plain) && takes_input(&found->oracle) &&
        !oracles_confirm(input.grid, &input.plain, work->expected, ORACLE_CELLS,
                         &found->oracle.failure))
        blame(&found->oracle, &input, &input.plain);
#ifdef KIT_HAVE_LIBTCOD
    check_twin(work, &input, &found->twin);
#endif
}

static fovkit_view_def vary(fovkit_view_def def, GRand *random)
{
    def.range = g_rand_int_range(random, 0, FOVKIT_RANGE_DIAMOND + 1);
    def.walls = g_rand_int_range(random, 0, FOVKIT_WALLS_FACING + 1);
    def.sealed = g_rand_boolean(random);
    /* Steps of a quarter of a cell put the viewer on edges and corners too. */
    def.offset.x = g_rand_int_range(random, -2, 3) * FOVKIT_SUBCELLS / 4;
    def.offset.y = g_rand_int_range(random, -2, 3) * FOVKIT_SUBCELLS / 4;
    def.cone.direction = g_rand_int_range(random, 0, 360);
    if (g_rand_boolean(random)) def.cone.angle = g_rand_int_range(random, 0, 360);
    return def;
}

static void check_view(const checker *work, sample input, fovkit_point origin, int32_t radius)
{
    input.plain = fovkit_view_def_default();
    input.plain.origin = origin;
    input.plain.radius = radius;
    input.varied = vary(input.plain, work->random);
    for (guint i = 0; i < work->subjects->len; i++) {
        const check_subject *subject = work->subjects->pdata[i];
        verdict *plugin = &work->found[i].plugin;
        if (subject->origin == CHECK_OURS) check_ours(work, subject, input, &work->found[i]);
        if (subject->origin == CHECK_PLUGIN && takes_input(plugin) &&
            !plugin_check(subject, input.map, &origin, 1, radius, &plugin->failure))
            g_prefix_error(&plugin->failure, "on %s, ", input.map_name);
    }
}

/* Often about 64, where a row of bits spills into a second word. */
static int32_t random_side(GRand *random)
{
    return g_rand_int_range(random, 0, 4) ? g_rand_int_range(random, 1, 40)
                                          : g_rand_int_range(random, 61, 68);
}

static bool check_random_map(const checker *work, int number, uint64_t seed, GError **error)
{
    int32_t width = random_side(work->random), height = random_side(work->random);
    g_autoptr(check_setting) setting = setting_random(work->random, width, height);
    g_autoptr(fovkit_grid) grid =
        map_grid(setting->map, work->contexts[FOVKIT_VARIANT_AUTO], error);
    if (!grid) return false;
    if (number % 4 == 0) setting->origin.x = number % 8 ? 0 : width - 1;
    if (number % 5 == 0) setting->origin.y = number % 10 ? 0 : height - 1;
    g_autofree char *name = g_strdup_printf("random map %d (%dx%d) of seed %" G_GUINT64_FORMAT,
                                            number, width, height, seed);
    check_view(work, (sample){setting->map, grid, .map_name = name}, setting->origin,
               number % 3 ? g_rand_int_range(work->random, 0, 40) : FOVKIT_RADIUS_UNLIMITED);
    return true;
}

static bool check_given_map(const checker *work, const kit_map *map, uint64_t seed, GError **error)
{
    static const int32_t radii[] = {8, 16, 8, 32, 16, 64};
    g_autofree fovkit_point *viewers = map_viewers(map, (uint32_t)seed, VIEWERS_A_MAP, error);
    if (!viewers) return false;
    g_autoptr(fovkit_grid) grid = map_grid(map, work->contexts[FOVKIT_VARIANT_AUTO], error);
    for (size_t i = 0; grid && i < VIEWERS_A_MAP; i++)
        check_view(work, (sample){map, grid, .map_name = map->name}, viewers[i],
                   radii[i % G_N_ELEMENTS(radii)]);
    return grid != nullptr;
}

static void record(check_log *log, const char *job, const char *variant, const char *standard,
                   verdict *of)
{
    if (of->inputs || of->failure)
        check_verdict(log, job, variant, standard, of->inputs,
                      of->failure ? of->failure->message : nullptr);
    g_clear_error(&of->failure);
}

/* `raycast` has no oracle but `mesh`, which it must all but equal at its finest settings. */
static verdict check_convergence(fovkit_context *context)
{
    const double tolerance = 1e-3;
    g_autoptr(GPtrArray) settings = settings_of(SETTINGS_SMALL, nullptr);
    verdict of = {settings->len, nullptr};
    g_autoptr(json_t) table = convergence_measure(context, settings, &of.failure);
    const json_t *finest = json_array_get(table, json_array_size(table) - 1);
    if (fact_number(finest, "error") > tolerance)
        kit_failed(&of.failure, "%.2f%% of cells still differ with %g rays",
                   100 * fact_number(finest, "error"), fact_number(finest, "rays"));
    return of;
}

static void record_subject(check_log *log, const check_subject *subject, verdicts *found)
{
    if (subject->origin == CHECK_PEER) return;
    g_autofree char *job = g_strconcat("fov/", subject->info.name, nullptr);
    g_autofree char *query = g_strconcat(job, "+sees", nullptr);
    record(log, job, "reference", "its oracle", &found->oracle);
    record(log, job, "reference", "libtcod", &found->twin);
    record(log, job, "auto", "mesh, as the rays grow", &found->limit);
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        record(log, job, fovkit_variant_name(variant), "reference", &found->variants[variant]);
    if (subject->foreign)
        record(log, job, "plugin", plugin_standard(subject->foreign), &found->plugin);
    verdict promises = {};
    promises_check(subject, &promises.inputs, &promises.failure);
    record(log, job, subject->foreign ? "plugin" : "auto", "its promises", &promises);
    record(log, query, "auto", "the view", &found->queries);
}

static bool start(checker *work, GError **error)
{
    fovkit_context_def def = fovkit_context_def_default();
    for (def.variant = 0; def.variant < FOVKIT_VARIANT_COUNT; def.variant++)
        if (fovkit_routine_has_variant(FOVKIT_ROUTINE_VIEW, def.variant) &&
            !kit_ok(fovkit_context_create(&def, &work->contexts[def.variant]), error))
            return false;
    return kit_ok(fovkit_view_create(work->contexts[FOVKIT_VARIANT_AUTO], &work->expected),
                  error) &&
           kit_ok(fovkit_view_create(work->contexts[FOVKIT_VARIANT_AUTO], &work->view), error);
}

static bool check_views(check_log *log, const check_request *request, GError **error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((uint32_t)request->seed);
    g_autofree verdicts *found = g_new0(verdicts, request->subjects->len);
    checker work = {.subjects = request->subjects, .found = found, .random = random};
    bool done = start(&work, error);
    for (guint i = 0; done && i < request->maps->len; i++)
        done = check_given_map(&work, request->maps->pdata[i], request->seed, error);
    for (int i = 0; done && i < (request->quick ? QUICK_MAPS : RANDOM_MAPS); i++)
        done = check_random_map(&work, i, request->seed, error);
    if (done)
        found[FOVKIT_ALGORITHM_RAYCAST].limit =
            check_convergence(work.contexts[FOVKIT_VARIANT_AUTO]);
    for (guint i = 0; i < request->subjects->len; i++)
        record_subject(log, request->subjects->pdata[i], &found[i]);

    fovkit_view_destroy(work.expected);
    fovkit_view_destroy(work.view);
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        fovkit_context_destroy(work.contexts[variant]);
    return done;
}

const check_suite view_checks = {"fov", check_views};
