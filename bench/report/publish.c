#include "report/publish.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "report/page.h"

#define STAGED ".new"

static bool cannot(const char *verb, const char *path, int cause, GError **error)
{
    return kit_bad_input(error, "cannot %s %s: %s", verb, path, g_strerror(cause));
}

/* Takes `path`, and writes the text beside it. */
static bool stage(GPtrArray *paths, char *path, const char *text, GError **error)
{
    g_ptr_array_add(paths, path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) return cannot("write", path, EISDIR, error);
    g_autofree char *staged = g_strconcat(path, STAGED, nullptr);
    return g_file_set_contents(staged, text, -1, error);
}

/* Moves the staged files into place if all is well so far, and otherwise removes them. */
static bool settle(const GPtrArray *paths, bool well, GError **error)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *staged = g_strconcat(paths->pdata[i], STAGED, nullptr);
        if (well && g_rename(staged, paths->pdata[i]) != 0)
            well = cannot("replace", paths->pdata[i], errno, error);
        if (!well) g_unlink(staged);
    }
    return well;
}

static void remove_stale(const char *figure_folder, const char *earlier, GHashTable *figures)
{
    g_autoptr(GRegex) link = g_regex_new("<a href=\"" PAGE_FIGURES "/([a-z0-9-]+\\.(svg|csv))\">",
                                         G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    for (g_regex_match(link, earlier, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *path = g_build_filename(figure_folder, name, nullptr);
        if (!g_hash_table_contains(figures, name)) g_unlink(path);
    }
}

bool publish(const char *folder, const char *html, GHashTable *figures, GError **error)
{
    g_autofree char *figure_folder = g_build_filename(folder, PAGE_FIGURES, nullptr);
    g_autofree char *index = g_build_filename(folder, "index.html", nullptr), *earlier = nullptr;
    if (g_file_get_contents(index, &earlier, nullptr, nullptr) &&
        !strstr(earlier, PUBLISH_SIGNATURE))
        return kit_bad_input(
            error, "%s is not a fovkit report, so it is kept; choose another --out", index);
    if (g_mkdir_with_parents(figure_folder, 0777) != 0)
        return cannot("make", figure_folder, errno, error);

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    bool well = true;
    GHashTableIter each;
    gpointer name, text;
    for (g_hash_table_iter_init(&each, figures);
         well && g_hash_table_iter_next(&each, &name, &text);)
        well = stage(paths, g_build_filename(figure_folder, name, nullptr), text, error);
    well = well && stage(paths, g_strdup(index), html, error);
    if (!settle(paths, well, error)) return false;
    if (earlier) remove_stale(figure_folder, earlier, figures);
    return true;
}
