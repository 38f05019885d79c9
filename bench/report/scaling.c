/* How the cost of a view varies: with the radius, the map and the threads. */
#include "report/sections.h"

/* More plots of one kind than this would bury the rest of the page. */
constexpr int MOST_FACETS = 12;

const char *view_series(const benchmark *view)
{
    if (!benchmark_is_view(view, "")) return nullptr;
    if (view->peer) return g_str_equal(view->job, "shadow") ? "libtcod shadow" : nullptr;
    return g_str_equal(view->variant, "auto") || g_str_equal(view->variant, "plugin") ? view->job
                                                                                      : nullptr;
}

static bool in_density_sweep(const results *run, const benchmark *view)
{
    return g_str_equal(fact_text(results_map(run, view->map), "sweep"), "density");
}

/* A nullptr map stands for the mean over the main maps. */
static void fill_radius(plot *figure, const results *run, const char *map)
{
    g_autoptr(GPtrArray) maps = results_main_maps(run, "", nullptr);
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (view_series(view) && view->radius != FOVKIT_RADIUS_UNLIMITED &&
            (map ? g_str_equal(view->map, map) : g_ptr_array_find(maps, view->map, nullptr)))
            plot_add(figure, view_series(view), "", view->radius, view->time);
    }
}

static void fill_maps(plot *figure, const results *run, const char *)
{
    g_autoptr(GPtrArray) maps = results_main_maps(run, "", nullptr);
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (view_series(view) && g_ptr_array_find(maps, view->map, nullptr))
            plot_add(figure, view_series(view), view->map, 0, view->time);
    }
}

/* The radius that was timed on the most maps. */
static int32_t commonest_radius(const results *run)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(nullptr, nullptr);
    int32_t commonest = 0;
    guint most = 0;
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (!view_series(view)) continue;
        gpointer radius = GINT_TO_POINTER(view->radius);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, radius)) + 1;
        g_hash_table_insert(counts, radius, GUINT_TO_POINTER(count));
        if (count > most) commonest = view->radius;
        most = MAX(most, count);
    }
    return commonest;
}

static char *size_facet(const results *run, const benchmark *view)
{
    const char *kind = fact_text(results_map(run, view->map), "kind");
    return g_strdup_printf("%s, radius %d", g_str_equal(kind, "file") ? "your maps" : kind,
                           view->radius);
}

static void fill_size(plot *figure, const results *run, const char *facet)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (!view_series(view) || in_density_sweep(run, view)) continue;
        g_autofree char *own = size_facet(run, view);
        setting where = setting_of(run, view);
        if (g_str_equal(own, facet))
            plot_add(figure, view_series(view), "", round(sqrt(where.width * where.height)),
                     view->time);
    }
}

static void fill_density(plot *figure, const results *run, const char *)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (view_series(view) && in_density_sweep(run, view))
            plot_add(figure, view_series(view), "",
                     fact_number(results_map(run, view->map), "wall_share"), view->time);
    }
}

static void fill_threads(plot *figure, const results *run, const char *)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *many = run->timed->pdata[i];
        const benchmark *one = results_sibling(run, many, many->job, many->variant, 1);
        if (many->threads == 1 || many->peer || !one) continue;
        g_autofree char *series = g_strdup_printf("%d threads", many->threads);
        g_autofree char *job =
            g_strconcat(benchmark_is(many, "fog", nullptr) ? "fog " : "", many->job, nullptr);
        plot_add(figure, series, job, 0, spread_ratio(one->time, many->time));
    }
}

static void add_facet(GPtrArray *facets, const char *facet)
{
    if (facets->len < MOST_FACETS &&
        !g_ptr_array_find_with_equal_func(facets, facet, g_str_equal, nullptr))
        g_ptr_array_add(facets, g_strdup(facet));
}

static void find_facets(const results *run, GPtrArray *maps, GPtrArray *kinds)
{
    g_autoptr(GPtrArray) main_maps = results_main_maps(run, "", nullptr);
    for (guint i = 0; main_maps->len > 1 && i < main_maps->len; i++)
        add_facet(maps, main_maps->pdata[i]);
    int32_t radius = commonest_radius(run);
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (!view_series(view) || view->radius != radius || in_density_sweep(run, view)) continue;
        g_autofree char *facet = size_facet(run, view);
        add_facet(kinds, facet);
    }
}

/* The first `shown` plots are in plain sight, and the others unfold. */
static void add_facets(page *report, const page_plot *what, const GPtrArray *facets, guint shown,
                       const char *summary)
{
    for (guint i = 0; i < MIN(shown, facets->len); i++)
        page_add_plots(report, what, facets->pdata[i]);
    size_t start = report->html->len;
    for (guint i = shown; i < facets->len; i++)
        page_add_plots(report, what, facets->pdata[i]);
    page_fold(report, start, summary);
}

void section_scaling(page *report)
{
    static const page_plot radius = {
        "radius",
        "Time against radius",
        "libtcod works on a map cropped to the radius, filled beforehand.",
        {PLOT_LINES, {"Radius in cells", AXIS_CELLS}, {"Time a view", AXIS_TIME}, 0},
        fill_radius};
    static const page_plot size = {
        "size",
        "Time against map size",
        "A view is a window, so on one kind of map a flat line is the aim. Maps from files "
        "differ in more than size.",
        {PLOT_LINES, {"Side of the map in cells", AXIS_CELLS}, {"Time a view", AXIS_TIME}, 0},
        fill_size};
    static const page_plot density = {
        "density",
        "Time against wall density",
        "Walls scattered at random: more of them make more edges, and shorter views.",
        {PLOT_LINES, {"Share of walls", AXIS_DENSITY}, {"Time a view", AXIS_TIME}, 0},
        fill_density};
    static const page_plot by_map = {"maps",
                                     "Time on each map",
                                     "The mean over the radii.",
                                     {PLOT_DOTS, .value = {"Time a view", AXIS_TIME}},
                                     fill_maps};
    static const page_plot threads = {
        "threads",
        "Gain from threads",
        "The time on one thread over the time on several. Small jobs stay on one.",
        {PLOT_DOTS, .value = {"Times faster", AXIS_RATIO}, .rule = 1},
        fill_threads};
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) kinds = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < report->choice->platforms->len; i++)
        find_facets(select_platform_at(report->choice, i)->run, maps, kinds);
    page_add_plots(report, &radius, nullptr);
    page_add_plots(report, &density, nullptr);
    page_add_plots(report, &by_map, nullptr);
    page_add_plots(report, &threads, nullptr);
    add_facets(report, &size, kinds, 2, "Time against size, on the other kinds of map");
    add_facets(report, &radius, maps, 0, "Time against radius, map by map");
}
