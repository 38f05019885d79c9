/* fovkit check: the verdicts, and then the figures. */
#include "base/cleanup.h"
#include "base/names.h"
#include "check/log.h"
#include "check/study.h"
#include "check/subject.h"
#include "cli/arguments.h"
#include "cli/module.h"

enum {
    FORMAT_TEXT,
    FORMAT_JSON
};

constexpr int CHECK_FORMAT_VERSION = 1;

static bool run_suites(check_log *log, const check_request *request, const char *only,
                       GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const check_suite *const *suite = check_suites; *suite; suite++)
        g_ptr_array_add(names, (char *)(*suite)->name);
    g_ptr_array_add(names, nullptr);
    int chosen = -1;
    if (only && !names_find("suite", (const char *const *)names->pdata, only, &chosen, error))
        return false;
    for (int i = 0; check_suites[i]; i++) {
        if (only && i != chosen) continue;
        g_printerr("Checking %s\n", check_suites[i]->name);
        if (!check_suites[i]->run(log, request, error)) return false;
    }
    return true;
}

static void print_text(const check_log *log, const json_t *study)
{
    if (study) study_print(study, stdout);
    check_log_print_accuracy(log, stdout);
    check_log_print_verdicts(log, stdout);
    if (!log->failures) printf("All %zu checks passed.\n", json_array_size(log->verdicts));
}

static void print_json(const check_log *log, const GPtrArray *subjects, json_t *study)
{
    g_autoptr(json_t) root =
        json_pack("{si sb sO sO so sO?}", "version", CHECK_FORMAT_VERSION, "passed", !log->failures,
                  "checks", log->verdicts, "accuracy", log->accuracy, "algorithms",
                  check_subjects_describe(subjects), "study", study);
    json_dumpf(root, stdout, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    putchar('\n');
}

bool cli_run_check(GOptionContext *options, char ***argv, GError **error)
{
    static const char *const formats[] = {"text", "json", nullptr};
    g_auto(GStrv) map_paths = nullptr;
    g_auto(GStrv) plugins = nullptr;
    g_autofree char *format_name = nullptr;
    g_autofree char *seed_text = nullptr;
    g_autofree char *suite = nullptr;
    gboolean quick = false, no_study = false;
    g_auto(map_options) reading = {};
    const GOptionEntry entries[] = {
        {"map", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &map_paths,
         "Check and measure on a map, or a folder of maps; may be repeated", "MAP"},
        {"plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plugins,
         "Add an algorithm of your own; may be repeated", "FILE.so"},
        {"suite", 0, 0, G_OPTION_ARG_STRING, &suite, "Run one suite of checks, such as fov",
         "NAME"},
        {"quick", 0, 0, G_OPTION_ARG_NONE, &quick, "Try fewer random inputs", nullptr},
        {"no-study", 0, 0, G_OPTION_ARG_NONE, &no_study, "Do not measure how algorithms differ",
         nullptr},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed_text, "Of the random inputs (1)", "N"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, "text or json", "FORMAT"},
        {0},
    };
    g_option_context_add_group(options, map_options_group(&reading));
    int format = FORMAT_TEXT;
    int32_t seed = 1;
    if (!cli_parse(options, entries, argv, 0, 0, error) ||
        (format_name && !names_find("format", formats, format_name, &format, error)) ||
        !cli_optional_integer("--seed", seed_text, 0, INT32_MAX, &seed, error))
        return false;
    g_autoptr(GPtrArray) maps = check_maps_load(map_paths, &reading, error);
    g_autoptr(GPtrArray) subjects = maps ? check_subjects_load(plugins, error) : nullptr;
    g_auto(check_log) log = check_log_new();
    if (!subjects || !run_suites(&log, &(check_request){maps, subjects, seed, quick}, suite, error))
        return false;

    g_autoptr(json_t) study = nullptr;
    if (!no_study) {
        study = study_run(subjects, maps, error);
        if (!study) return false;
    }
    if (format == FORMAT_JSON)
        print_json(&log, subjects, study);
    else
        print_text(&log, study);
    return !log.failures || kit_failed(error, "%zu of %zu checks failed", log.failures,
                                       json_array_size(log.verdicts));
}
