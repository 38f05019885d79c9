/* What views need beforehand: memory, tables and a grid. */
#include "report/sections.h"

static void fill_memory(plot *figure, const results *run, const char *)
{
    g_autoptr(GPtrArray) maps = results_main_maps(run, "", nullptr);
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (!view_series(view) || view->radius == FOVKIT_RADIUS_UNLIMITED ||
            !g_ptr_array_find(maps, view->map, nullptr))
            continue;
        double bytes =
            benchmark_counter(view, "view_bytes", 0) + benchmark_counter(view, "table_bytes", 0);
        plot_add(figure, view_series(view), "", view->radius, spread_exact(bytes));
    }
}

static void fill_set_up(table *grid, const results *run)
{
    static const struct {
        const char *counter;
        units_text (*unit)(double);
    } columns[] = {{"grid_bytes", units_bytes},
                   {"view_bytes", units_bytes},
                   {"table_bytes", units_bytes},
                   {"table_ns", units_time}};
    grid->narrow = true;
    TABLE_ROW(grid, "Algorithm", "Grid", "A view", "Tables and scratch", "Time to build them");
    g_autoptr(GPtrArray) maps = results_main_maps(run, "", nullptr);
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++) {
        const char *name = fovkit_algorithm_describe(algorithm)->name;
        double most[G_N_ELEMENTS(columns)] = {};
        for (guint i = 0; i < run->timed->len; i++) {
            const benchmark *view = run->timed->pdata[i];
            if (g_strcmp0(view_series(view), name) != 0 ||
                !g_ptr_array_find(maps, view->map, nullptr))
                continue;
            for (size_t c = 0; c < G_N_ELEMENTS(columns); c++)
                most[c] = MAX(most[c], benchmark_counter(view, columns[c].counter, 0));
        }
        if (most[0] == 0) continue;
        table_words(grid, name);
        for (size_t c = 0; c < G_N_ELEMENTS(columns); c++)
            table_figure(grid, most[c] > 0 ? most[c] : NAN, columns[c].unit, 0);
        table_end_row(grid);
    }
}

static void fill_grids(plot *figure, const results *run, const char *)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *load = run->timed->pdata[i];
        if (benchmark_is(load, "grid", "load"))
            plot_add(figure, load->variant, load->workload, 0, load->time);
    }
}

void section_memory(page *report)
{
    static const page_plot memory = {
        "memory",
        "Memory against radius",
        "One view, with the tables and scratch of a context. The grid is apart.",
        {PLOT_LINES, {"Radius in cells", AXIS_CELLS}, {"Memory", AXIS_BYTES}, 0},
        fill_memory};
    static const page_plot grids = {"grid",
                                    "Loading a grid",
                                    "From one byte a cell.",
                                    {PLOT_DOTS, .value = {"Time a grid", AXIS_TIME}},
                                    fill_grids};
    page_add_plots(report, &memory, nullptr);
    page_add_plots(report, &grids, nullptr);
    page_add_tables(report, "set-up", "What the speed is bought with",
                    "The most on any of the main maps, at any radius timed.", fill_set_up);
}
