/* What the options and the variants of a view cost. */
#include "report/sections.h"

/* A question about one cell is so much cheaper than a view that it gets a facet of its own. */
static void fill_options(plot *figure, const results *run, const char *facet)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (!view->map || !*view->form || view->threads != 1 ||
            !g_str_equal(view->variant, "auto") || g_str_equal(view->form, "sees") != !!facet)
            continue;
        const benchmark *plain = results_sibling(run, view, view->subject, "auto", 1);
        if (plain && facet)
            plot_add(figure, "measured", view->subject, 0, spread_ratio(plain->time, view->time));
        else if (plain)
            plot_add(figure, view->subject, view->form, 0, spread_ratio(view->time, plain->time));
    }
}

static void fill_variants(plot *figure, const results *run, const char *)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (!benchmark_is_view(view, "") || view->peer) continue;
        const benchmark *usual = results_sibling(run, view, view->job, "auto", 1);
        if (usual && usual != view)
            plot_add(figure, view->job, view->variant, 0, spread_ratio(view->time, usual->time));
    }
}

static void fill_every_view(plot *figure, const results *run, const char *)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *view = run->timed->pdata[i];
        if (view->map && view->threads == 1)
            plot_add(figure, view->variant, view->job, 0, view->time);
    }
}

void section_options(page *report)
{
    static const page_plot options = {
        "options",
        "What each option costs",
        "Beside the plain view on the same map. The cone is of 90 degrees, and copy and falloff "
        "include the copy to bytes.",
        {PLOT_DOTS, .value = {"Time over the plain view's", AXIS_RATIO}, .rule = 1},
        fill_options};
    static const page_plot variants = {
        "variants",
        "What each variant costs",
        "Every variant gives the same cells.",
        {PLOT_DOTS, .value = {"Time over that of auto", AXIS_RATIO}, .rule = 1},
        fill_variants};
    static const page_plot question = {
        "sees",
        "Can A see B?",
        "The answer is always that of the whole view.",
        {PLOT_DOTS, .value = {"Times cheaper than a view", AXIS_RATIO}, .rule = 1},
        fill_options};
    static const page_plot leftovers = {"views",
                                        "The views that were timed",
                                        "There are no plain views to set these beside.",
                                        {PLOT_DOTS, .value = {"Time a view", AXIS_TIME}},
                                        fill_every_view};
    page_add_plots(report, &options, nullptr);
    page_add_plots(report, &variants, nullptr);
    page_add_plots(report, &question, "one cell");
    if (report->html->len == 0 && report->choice->form && *report->choice->form)
        page_add_plots(report, &leftovers, nullptr);
}
