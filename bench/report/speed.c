/* The headline plots: speed against error, against the peers, and between platforms. */
#include "report/sections.h"
#include "results/speedup.h"

static bool dominates(const select_candidate *a, const select_candidate *b, guint platform)
{
    double a_time = a->costs[platform].view.middle, b_time = b->costs[platform].view.middle;
    return !a->costs[platform].missing && a->error <= b->error && a_time <= b_time &&
           (a->error < b->error || a_time < b_time);
}

/* A baseline's error is so large that it would squeeze the rest into a corner. */
static bool is_baseline(const select_candidate *candidate)
{
    return candidate->barred && candidate->algorithm < FOVKIT_ALGORITHM_COUNT;
}

static axis_def cost_axis(const select_choice *choice)
{
    return (axis_def){choice->scene ? "Time a frame" : "Time a view", AXIS_TIME};
}

static void add_front(page *report, guint platform)
{
    const page_plot what = {"speed-against-error", "Speed against error",
                            "Lower left is better. The dashed steps are the Pareto front: nothing "
                            "is both faster and more exact than a point on it. Error is measured "
                            "from the viewer's centre, so a generous rule "
                            "such as that of permissive counts as error. disc is off the scale.",
                            .def = {PLOT_FRONT,
                                    {"Cells wrongly shown or hidden", AXIS_SHARE},
                                    cost_axis(report->choice),
                                    0}};
    const select_choice *choice = report->choice;
    g_autoptr(plot) figure = plot_new(&what.def);
    for (guint i = 0; i < choice->candidates->len; i++) {
        const select_candidate *candidate = select_candidate_at(choice, i);
        if (is_baseline(candidate)) continue;
        bool beaten = false;
        for (guint j = 0; j < choice->candidates->len; j++)
            beaten |= !is_baseline(select_candidate_at(choice, j)) &&
                      dominates(select_candidate_at(choice, j), candidate, platform);
        plot_add(figure, candidate->name, beaten ? "behind the front" : PLOT_ON_FRONT,
                 candidate->error, candidate->costs[platform].view);
    }
    page_add_plot(
        report, &what,
        report->runs->len > 1 ? select_platform_at(choice, platform)->run->label : nullptr, figure);
}

static void add_platforms(page *report)
{
    const page_plot what = {"platforms-side-by-side", "The platforms side by side",
                            "The best variant of each algorithm, for the workload above.",
                            .def = {PLOT_DOTS, .value = cost_axis(report->choice)}};
    const select_choice *choice = report->choice;
    if (choice->platforms->len < 2) return;
    g_autoptr(plot) figure = plot_new(&what.def);
    for (guint i = 0; i < choice->platforms->len; i++)
        for (guint j = 0; j < choice->candidates->len; j++)
            plot_add(figure, select_platform_at(choice, i)->run->label,
                     select_candidate_at(choice, j)->name, 0,
                     select_candidate_at(choice, j)->costs[i].view);
    page_add_plot(report, &what, nullptr, figure);
}

static void fill_speedups(plot *figure, const results *run, const char *facet)
{
    g_autoptr(GPtrArray) speedups = speedups_find(run);
    const char *suite = g_str_equal(facet, "views")     ? "fov"
                        : g_str_equal(facet, "kernels") ? "kernel"
                                                        : facet;
    for (guint i = 0; i < speedups->len; i++) {
        const speedup *entry = speedups->pdata[i];
        if (!entry->over_peer || !g_str_equal(entry->suite, suite)) continue;
        g_autofree char *contest = g_str_equal(entry->rival, "peers")
                                       ? g_strdup(entry->ours)
                                       : g_strdup_printf("%s vs %s", entry->ours, entry->rival);
        plot_add(figure, "measured", contest, 0, spread_mean_get(&entry->mean));
        plot_add(figure, PLOT_TARGET, contest, 0, spread_exact(entry->target));
    }
}

static void fill_speedup_table(table *grid, const results *run)
{
    g_autoptr(GPtrArray) speedups = speedups_find(run);
    TABLE_ROW(grid, "Ours", "Rival", "Speed-up", "Target", "Met", "Least", "Most",
              "The least is on");
    for (guint i = 0; i < speedups->len; i++) {
        const speedup *entry = speedups->pdata[i];
        double mean = spread_mean_get(&entry->mean).middle;
        table_words(grid, entry->ours);
        table_words(grid, entry->rival);
        table_figure(grid, mean, units_ratio, 0);
        table_figure(grid, entry->target > 0 ? entry->target : NAN, units_ratio, 0);
        table_words(grid, entry->target == 0 ? "" : mean >= entry->target ? "yes" : "no");
        table_figure(grid, entry->least, units_ratio, 0);
        table_figure(grid, entry->most, units_ratio, 0);
        table_words(grid, entry->worst->workload);
        table_end_row(grid);
    }
}

void section_speed(page *report)
{
    static const page_plot speedups = {
        "speed-up",
        "Speed-up over each peer",
        "The peer's time over ours, on the same inputs in the same run, on one thread. Whiskers "
        "span the quartiles of both.",
        {PLOT_DOTS, .value = {"Times faster", AXIS_RATIO}, .rule = 1},
        fill_speedups};
    for (guint i = 0; i < report->choice->platforms->len; i++)
        add_front(report, i);
    if (report->choice->platforms->len > 1) page_abreast(report, 0);
    add_platforms(report);
    page_add_plots(report, &speedups, "views");
    page_add_plots(report, &speedups, "kernels");
    page_add_plots(report, &speedups, "fog");
    size_t start = report->html->len;
    page_add_tables(
        report, "speed-up-range", "From the worst case to the best",
        "The mean is over this run's workloads, which need not be those that a target was set on.",
        fill_speedup_table);
    page_fold(report, start, "Every speed-up, with its worst and best case");
}
