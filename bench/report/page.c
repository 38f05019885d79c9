#include "report/page.h"

/* Names are our own words and numbers: nothing from the results reaches a path. */
static char *unused_name(const page *report, const char *name)
{
    for (int number = 1;; number++) {
        g_autofree char *stem =
            number == 1 ? g_strdup(name) : g_strdup_printf("%s-%d", name, number);
        g_autofree char *file = g_strconcat(stem, ".csv", nullptr);
        if (!g_hash_table_contains(report->files, file)) return g_steal_pointer(&stem);
    }
}

/* Takes `text`, and links to it. */
static void attach(page *report, const char *stem, const char *extension, char *text)
{
    char *file = g_strconcat(stem, ".", extension, nullptr);
    g_hash_table_insert(report->files, file, text);
    text_html(report->html, "<a href=\"" PAGE_FIGURES "/%s\">%s</a>", file, extension);
}

static void open_figure(page *report, const char *style, const char *title, const char *subtitle)
{
    text_html(report->html, "<figure class=\"%s\"><h3>%s", style, title);
    if (subtitle && *subtitle) text_html(report->html, " <small>%s</small>", subtitle);
    g_string_append(report->html, "</h3>\n");
}

void page_add_plot(page *report, const page_plot *what, const char *subtitle, const plot *figure)
{
    if (report->error || !plot_is_worth_drawing(figure)) return;
    g_autofree char *stem = unused_name(report, what->name);
    g_autofree char *title =
        g_strjoin(": ", what->title, subtitle && *subtitle ? subtitle : nullptr, nullptr);
    char *svg = plot_svg(figure, stem, title, &report->error);
    if (!svg) return;
    open_figure(report, "plot", what->title, subtitle);
    g_string_append(report->html, svg);
    text_html(report->html, "<figcaption>%s", what->caption);
    attach(report, stem, "svg", svg);
    attach(report, stem, "csv", plot_csv(figure));
    g_string_append(report->html, "</figcaption></figure>\n");
}

void page_wrap(page *report, size_t start, const char *opening, const char *closing)
{
    if (report->html->len == start) return;
    g_string_insert(report->html, (gssize)start, opening);
    g_string_append(report->html, closing);
}

void page_abreast(page *report, size_t start)
{
    page_wrap(report, start, "<div class=\"abreast\">\n", "</div>\n");
}

void page_fold(page *report, size_t start, const char *summary)
{
    g_autofree char *opening =
        g_markup_printf_escaped("<details><summary>%s</summary><div class=\"cards\">\n", summary);
    page_wrap(report, start, opening, "</div></details>\n");
}

static const char *platform_label(const page *report, const results *run)
{
    return report->runs->len > 1 ? run->label : "";
}

void page_add_plots(page *report, const page_plot *what, const char *facet)
{
    guint drawn = 0;
    size_t start = report->html->len;
    for (guint i = 0; i < report->choice->platforms->len; i++) {
        const results *run = select_platform_at(report->choice, i)->run;
        g_autoptr(plot) figure = plot_new(&what->def);
        what->fill(figure, run, facet);
        drawn += plot_is_worth_drawing(figure);
        const char *label = platform_label(report, run);
        g_autofree char *subtitle =
            g_strconcat(facet ? facet : "", facet && *label ? " on " : "", label, nullptr);
        page_add_plot(report, what, subtitle, figure);
    }
    if (drawn > 1) page_abreast(report, start);
}

static void add_table(page *report, const char *name, const char *title, const char *subtitle,
                      const char *caption, const table *grid)
{
    if (grid->rows < 2) return;
    g_autofree char *stem = unused_name(report, name);
    open_figure(report, grid->narrow ? "narrow" : "wide", title, subtitle);
    g_string_append_printf(report->html, "<div class=\"scroll\"><table>\n%s</table></div>\n",
                           grid->html->str);
    text_html(report->html, "<figcaption>%s", caption);
    attach(report, stem, "csv", g_strdup(grid->csv->str));
    g_string_append(report->html, "</figcaption></figure>\n");
}

void page_add_table(page *report, const char *name, const char *title, const char *caption,
                    const table *grid)
{
    add_table(report, name, title, nullptr, caption, grid);
}

void page_add_tables(page *report, const char *name, const char *title, const char *caption,
                     void (*fill)(table *grid, const results *run))
{
    for (guint i = 0; i < report->choice->platforms->len; i++) {
        const results *run = select_platform_at(report->choice, i)->run;
        g_auto(table) grid = table_new();
        fill(&grid, run);
        add_table(report, name, title, platform_label(report, run), caption, &grid);
    }
}

json_t *page_study(const page *report)
{
    for (guint i = 0; i < report->runs->len; i++) {
        json_t *study = json_object_get(((const results *)report->runs->pdata[i])->facts, "study");
        if (json_is_object(study)) return study;
    }
    return nullptr;
}
