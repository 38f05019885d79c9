/* How the algorithms differ by design. */
#include "report/sections.h"

static double share_in(const json_t *figure)
{
    return json_is_number(figure) ? json_number_value(figure) : NAN;
}

/* Tints are relative to the column's greatest. A baseline would wash out all the others. */
static double greatest(const page *report, json_t *figures, const char *measure)
{
    double most = 0;
    const char *algorithm;
    json_t *row;
    json_object_foreach (figures, algorithm, row)
        if (!fact_flag(results_algorithm(report->runs->pdata[0], algorithm), "baseline"))
            most = MAX(most, fact_number(row, measure));
    return most;
}

static void add_meanings(page *report, json_t *measures)
{
    size_t start = report->html->len, index;
    json_t *measure;
    json_array_foreach (measures, index, measure)
        text_html(report->html, "<div><dt>%s</dt><dd>%s</dd></div>\n", fact_text(measure, "title"),
                  fact_text(measure, "meaning"));
    page_wrap(report, start, "<dl>\n", "</dl>\n");
}

static void add_figures(page *report, json_t *study)
{
    json_t *measures = json_object_get(study, "measures"),
           *figures = json_object_get(study, "figures");
    json_t *measure, *row;
    size_t index;
    const char *algorithm;
    g_auto(table) grid = table_new();
    table_words(&grid, "Algorithm");
    json_array_foreach (measures, index, measure)
        table_words(&grid, fact_text(measure, "title"));
    table_end_row(&grid);
    json_object_foreach (figures, algorithm, row) {
        table_words(&grid, algorithm);
        json_array_foreach (measures, index, measure) {
            const char *name = fact_text(measure, "name");
            double share = share_in(json_object_get(row, name));
            table_figure(&grid, share, units_percent,
                         sqrt(share / greatest(report, figures, name)));
        }
        table_end_row(&grid);
    }
    g_autofree char *caption = g_strdup_printf(
        "From %.0f views of radius %.0f. These are differences of design, not "
        "faults: every variant that was timed equals its reference. Darker is more.",
        fact_number(study, "views"), fact_number(study, "radius"));
    page_add_table(report, "correctness", "Artefacts, measured", caption, &grid);
    add_meanings(report, measures);
}

static const char *name_at(const json_t *names, size_t index)
{
    const char *name = json_string_value(json_array_get(names, index));
    return name ? name : "";
}

static void add_agreement(page *report, const json_t *agreement)
{
    const json_t *names = json_object_get(agreement, "algorithms"),
                 *matrix = json_object_get(agreement, "matrix");
    g_auto(table) grid = table_new();
    table_words(&grid, "Algorithm");
    for (size_t column = 0; column < json_array_size(names); column++)
        table_words(&grid, name_at(names, column));
    table_end_row(&grid);
    for (size_t row = 0; row < json_array_size(matrix); row++) {
        const json_t *shares = json_array_get(matrix, row);
        table_words(&grid, name_at(names, row));
        for (size_t column = 0; column < json_array_size(shares); column++) {
            double share = share_in(json_array_get(shares, column));
            table_figure(&grid, share, units_percent, pow(share, 8));
        }
        table_end_row(&grid);
    }
    page_add_table(
        report, "agreement", "Agreement of all with all",
        "The cells that both see, over the cells that either sees. Darker is more alike.", &grid);
}

static void add_convergence(page *report, json_t *settings)
{
    static const page_plot what = {
        "raycast", "How raycast converges on mesh",
        "More rays find more gaps, and bisection sharpens the edges that are found.",
        .def = {PLOT_LINES,
                {"Rays round the circle", AXIS_RAYS},
                {"Cells wrongly shown or hidden", AXIS_SHARE},
                0}};
    g_autoptr(plot) figure = plot_new(&what.def);
    size_t index;
    json_t *tried;
    json_array_foreach (settings, index, tried) {
        g_autofree char *series =
            g_strdup_printf("%.0f bisections", fact_number(tried, "bisections"));
        plot_add(figure, series, "", fact_number(tried, "rays"),
                 spread_exact(fact_number(tried, "error")));
    }
    page_add_plot(report, &what, nullptr, figure);
}

void section_correctness(page *report)
{
    json_t *study = page_study(report);
    add_figures(report, study);
    add_agreement(report, json_object_get(study, "agreement"));
    add_convergence(report, json_object_get(study, "raycast"));
}
