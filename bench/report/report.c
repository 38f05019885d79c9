#include "report/report.h"

#include "report/publish.h"
#include "report/sections.h"
#include "select/explain.h"

static const char style[] = {
#embed "style.css" suffix(, 0)
};

static const struct section {
    const char *id, *title, *lead;
    void (*write)(page *report);
} sections[] = {
    {"choice", "Choice",
     "The algorithm is a rule of the game, so choose by need first and by speed second.",
     section_choice},
    {"speed", "Speed", "Against error, and against the libraries that games use today.",
     section_speed},
    {"scaling", "Scaling", "How the time of a view follows the radius, the map and the threads.",
     section_scaling},
    {"options", "Options", "Cones, range shapes, wall rules and instruction sets.",
     section_options},
    {"memory", "Memory", "All that the library holds through its allocator.", section_memory},
    {"kernels", "Kernels", "Blur, blend, resampling and effects on 8-bit images.", section_kernels},
    {"fog", "Fog", "A whole fog of war: who sees what, and then the picture.", section_fog},
    {"correctness", "Correctness",
     "How far each algorithm is from exact geometry, and from the others.", section_correctness},
    {"pictures", "Pictures",
     "One map as each algorithm sees it: raw on the left, and as smooth fog on the right.",
     section_pictures},
    {"gallery", "Gallery",
     "The smallest map found for each artefact. The viewer is blue and the artefact red. Seen "
     "floor is yellow, seen walls are brown, and what is hidden is dark.",
     section_gallery},
    {"platforms", "Platforms", "Where and how all this was measured.", section_platforms},
};

static void append_header(GString *html, const select_choice *choice)
{
    g_autofree char *headline = explain_headline(choice), *reason = explain_reason(choice);
    g_autofree char *workload = explain_workload(choice);
    text_html(
        html,
        "<header><p class=\"kicker\">fovkit report</p>\n<h1>%s</h1>\n<p class=\"reason\">%s</p>\n",
        headline, reason);
    if (choice->candidates->len > 0) text_html(html, "<p>Workload: %s.</p>\n", workload);
    for (guint i = 0; i < choice->platforms->len; i++) {
        const results *run = select_platform_at(choice, i)->run;
        text_html(html, "<p>Measured on %s (%s).</p>\n", run->label,
                  fact_text(run->facts, "architecture"));
    }
    for (guint i = 0; i < choice->notes->len; i++)
        text_html(html, "<p class=\"note\">%s</p>\n", (char *)choice->notes->pdata[i]);
    g_string_append(html, "</header>\n");
}

static char *compose(page *report)
{
    g_autoptr(GString) links = g_string_new(nullptr), body = g_string_new(nullptr);
    for (const struct section *next = sections; next < sections + G_N_ELEMENTS(sections); next++) {
        g_string_truncate(report->html, 0);
        next->write(report);
        if (report->html->len == 0) continue;
        text_html(links, "<a href=\"#%s\">%s</a>\n", next->id, next->title);
        text_html(body, "<section id=\"%s\"><h2>%s</h2><p>%s</p>\n", next->id, next->title,
                  next->lead);
        g_string_append_printf(body, "<div class=\"cards\">\n%s</div></section>\n",
                               report->html->str);
    }
    GString *html = g_string_new(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" PUBLISH_SIGNATURE
        "\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n<title>fovkit report</title>\n");
    g_string_append_printf(html, "<style>\n%s</style>\n</head>\n<body>\n", style);
    append_header(html, report->choice);
    g_string_append_printf(html, "<nav>\n%s</nav>\n<main>\n%s</main>\n</body>\n</html>\n",
                           links->str, body->str);
    return g_string_free(html, false);
}

bool report_write(const GPtrArray *runs, const select_request *request, const char *folder,
                  GError **error)
{
    g_autoptr(select_choice) choice = select_choose(runs, request, error);
    if (!choice) return false;
    g_autoptr(GString) section = g_string_new(nullptr);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    page report = {runs, choice, section, files, nullptr};
    g_autofree char *html = compose(&report);
    if (!report.error) return publish(folder, html, files, error);
    g_propagate_error(error, report.error);
    return false;
}
