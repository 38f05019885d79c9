#include "check/convergence.h"

#include "base/cleanup.h"
#include "check/setting.h"
#include "results/results.h"

static const int32_t ray_counts[] = {45, 90, 180, 360, 720, 1440, 2880};
static const int32_t bisection_counts[] = {0, 2, 4, 6, 8};

constexpr int COLUMNS = G_N_ELEMENTS(bisection_counts);
constexpr int ENTRIES = G_N_ELEMENTS(ray_counts) * COLUMNS;

typedef struct comparison {
    fovkit_view *exact, *sampled, *shown, *hidden;
    size_t wrong[ENTRIES], either[ENTRIES]; /* cells that one of the two sees, and that any does */
} comparison;

static fovkit_status compare_on(comparison *work, fovkit_context *context, const fovkit_grid *grid,
                                const check_setting *setting)
{
    fovkit_view_def def = fovkit_view_def_default();
    def.algorithm = FOVKIT_ALGORITHM_MESH;
    def.origin = setting->origin;
    def.radius = setting->radius;
    fovkit_status status = fovkit_view_compute(context, grid, &def, work->exact);
    def.algorithm = FOVKIT_ALGORITHM_RAYCAST;
    for (int i = 0; i < ENTRIES && status == FOVKIT_OK; i++) {
        def.raycast.rays = ray_counts[i / COLUMNS];
        def.raycast.bisections = bisection_counts[i % COLUMNS];
        status = fovkit_view_compute(context, grid, &def, work->sampled);
        if (status == FOVKIT_OK)
            status = fovkit_query_changes(work->exact, work->sampled, work->shown, work->hidden);
        work->wrong[i] += fovkit_view_count(work->shown) + fovkit_view_count(work->hidden);
        work->either[i] += fovkit_view_count(work->shown) + fovkit_view_count(work->exact);
    }
    return status;
}

json_t *convergence_measure(fovkit_context *context, const GPtrArray *sample, GError **error)
{
    g_autoptr(fovkit_view) exact = nullptr, sampled = nullptr, shown = nullptr, hidden = nullptr;
    fovkit_view **views[] = {&exact, &sampled, &shown, &hidden};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        if (!kit_ok(fovkit_view_create(context, views[i]), error)) return nullptr;
    comparison work = {exact, sampled, shown, .hidden = hidden};
    for (guint i = 0; i < sample->len; i++) {
        const check_setting *setting = sample->pdata[i];
        g_autoptr(fovkit_grid) grid = map_grid(setting->map, context, error);
        if (!grid || !kit_ok(compare_on(&work, context, grid, setting), error)) return nullptr;
    }
    json_t *table = json_array();
    for (int i = 0; i < ENTRIES; i++)
        json_array_append_new(table,
                              json_pack("{si si sf}", "rays", ray_counts[i / COLUMNS], "bisections",
                                        bisection_counts[i % COLUMNS], "error",
                                        (double)work.wrong[i] / (double)MAX(work.either[i], 1)));
    return table;
}

void convergence_print(const json_t *table, FILE *stream)
{
    fputs("\nThe error of raycast against mesh, in per cent, by rays and bisection steps\n\n  rays",
          stream);
    for (int column = 0; column < COLUMNS; column++)
        fprintf(stream, "%9d", bisection_counts[column]);
    for (size_t i = 0; i < json_array_size(table); i++) {
        const json_t *entry = json_array_get(table, i);
        if (i % COLUMNS == 0) fprintf(stream, "\n%6g", fact_number(entry, "rays"));
        fprintf(stream, "%9.3f", 100 * fact_number(entry, "error"));
    }
    fputc('\n', stream);
}
