#include "report/gnuplot.h"

#include <glib/gstdio.h>
#include <string.h>

#include "report/text.h"

/* Even in data, gnuplot strips quotes, reads backslashes and passes "&#" on as markup. So ASCII
 * punctuation travels as characters from here on, in Unicode's private use area. */
constexpr int STAND_INS = 0xe000;

static bool is_stand_in(gunichar c)
{
    return c >= STAND_INS && c < STAND_INS + 0x80;
}

void gnuplot_label(GString *data, const char *label)
{
    for (const char *next = label; *next; next = g_utf8_next_char(next)) {
        gunichar c = g_utf8_get_char(next);
        if (!g_unichar_isprint(c) || is_stand_in(c))
            g_string_append(data, "�");
        else
            g_string_append_unichar(data, c < 0x80 && g_ascii_ispunct((char)c) ? STAND_INS + c : c);
    }
}

static char *restore_labels(const char *svg)
{
    GString *restored = g_string_new(nullptr);
    for (const char *next = svg; *next; next = g_utf8_next_char(next)) {
        gunichar c = g_utf8_get_char(next);
        if (is_stand_in(c))
            text_html(restored, "%c", (int)(c - STAND_INS));
        else
            g_string_append_unichar(restored, c);
    }
    return g_string_free(restored, false);
}

/* The stand-ins are still in place, so none of these patterns can match a label. */
static char *tidy(const char *output, const char *id, const char *title)
{
    g_autoptr(GRegex) clutter =
        g_regex_new("(?s)^.*?(?=<svg)|<title>.*?</title>|<g [^>]*>\\s*</g>\\s*", 0, 0, nullptr);
    g_autoptr(GRegex) ids = g_regex_new(" id=['\"]|href='#|url\\(#", 0, 0, nullptr);
    g_autofree char *bare = g_regex_replace_literal(clutter, output, -1, 0, "", 0, nullptr);
    g_autofree char *prefix = g_strdup_printf("\\0%s-", id);
    g_autofree char *renamed = g_regex_replace(ids, bare, -1, 0, prefix, 0, nullptr);

    g_autoptr(GString) heading = g_string_new("<title>"), svg = g_string_new(renamed);
    gnuplot_label(heading, title);
    g_string_append(heading, "</title><desc>");
    g_string_replace(svg, "<desc>", heading->str, 1);
    return restore_labels(svg->str);
}

static bool spawn(const char *folder, char **output, GError **error)
{
    char *argv[] = {"gnuplot", "--default-settings", "script", nullptr};
    g_autofree char *complaint = nullptr;
    g_autoptr(GError) cause = nullptr;
    int status;
    if (!g_spawn_sync(folder, argv, nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, output,
                      &complaint, &status, &cause))
        return kit_bad_input(error, "the plots need gnuplot (Debian's gnuplot-nox): %s",
                             cause->message);
    if (status == 0 && strstr(*output, "</svg>") && g_utf8_validate(*output, -1, nullptr))
        return true;
    return kit_bad_input(error, "gnuplot drew no plot: %s", g_strstrip(complaint));
}

char *gnuplot_run(const char *script, const char *data, const char *id, const char *title,
                  GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("fovkit-plot-XXXXXX", error), *output = nullptr;
    if (!folder) return nullptr;
    g_autofree char *script_path = g_build_filename(folder, "script", nullptr);
    g_autofree char *data_path = g_build_filename(folder, "data", nullptr);
    bool drawn = g_file_set_contents(script_path, script, -1, error) &&
                 g_file_set_contents(data_path, data, -1, error) && spawn(folder, &output, error);
    g_remove(script_path);
    g_remove(data_path);
    g_rmdir(folder);
    return drawn ? tidy(output, id, title) : nullptr;
}
