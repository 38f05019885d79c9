/* fovkit select: which algorithm and variants to use, and why. */
#include <stdio.h>
#include <string.h>

#include "base/files.h"
#include "base/names.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/request_options.h"
#include "select/explain.h"
#include "select/export.h"

static const char *const formats[] = {"text", "json", "c", nullptr};
enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_C
};

/* Takes the text. */
static bool save(const char *path, char *text, GError **error)
{
    g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));
    return files_write(path, contents, error);
}

static bool save_all(const select_choice *choice, char **profiles, const char *snippet,
                     GError **error)
{
    if (profiles && g_strv_length(profiles) != choice->platforms->len)
        return kit_bad_input(error,
                             "give --profile once for each of the %u platforms, in their order",
                             choice->platforms->len);
    for (guint i = 0; profiles && profiles[i]; i++)
        if (!save(profiles[i], export_profile(select_platform_at(choice, i)), error)) return false;
    return !snippet || save(snippet, export_snippet(choice), error);
}

static void print(const select_choice *choice, int format)
{
    if (format == FORMAT_JSON) {
        g_autoptr(json_t) answer = explain_json(choice);
        json_dumpf(answer, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
        putchar('\n');
    } else {
        g_autofree char *answer =
            format == FORMAT_C && choice->satisfied ? export_snippet(choice) : explain_text(choice);
        fputs(answer, stdout);
    }
}

static bool run(GOptionContext *options, char ***argv, GError **error)
{
    g_auto(request_options) typed = {};
    g_autofree char *format_name = nullptr, *snippet = nullptr;
    g_auto(GStrv) profiles = nullptr;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name,
         "text, json, or c for the snippet (text)", "FORMAT"},
        {"profile", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &profiles,
         "Write a profile for the library; once for each platform", "FILE"},
        {"snippet", 0, 0, G_OPTION_ARG_FILENAME, &snippet,
         "Write C that sets the library up as chosen", "FILE"},
        {0},
    };
    request_options_add(options, &typed);
    select_request request;
    int format = FORMAT_TEXT;
    if (!cli_parse(options, entries, argv, 1, G_MAXUINT, error) ||
        !request_options_read(&typed, &request, error) ||
        (format_name && !names_find("format", formats, format_name, &format, error)))
        return false;

    g_autoptr(GPtrArray) runs = results_load_all(*argv, error);
    g_autoptr(select_choice) choice = runs ? select_choose(runs, &request, error) : nullptr;
    if (!choice || (choice->satisfied && !save_all(choice, profiles, snippet, error))) return false;
    print(choice, format);
    if (choice->satisfied) return true;
    g_autofree char *headline = explain_headline(choice);
    return kit_failed(error, "%c%s", g_ascii_tolower(headline[0]), headline + 1);
}

const cli_command select_command = {
    "select", "RESULTS...", "Choose an algorithm and variants from results, and say why",
    "  fovkit select results --radius 16 --need symmetric\n"
    "  fovkit select results --map level1.tmx --radius 20 --viewers 300 --budget 1ms\n"
    "  fovkit select desktop handheld --kind caves --need no-wall-gaps --snippet chosen.h\n",
    run};
