/* fovkit report: one offline page, from results. */
#include <stdio.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/request_options.h"
#include "report/report.h"
#include "results/results.h"

static bool run(GOptionContext *options, char ***argv, GError **error)
{
    g_auto(request_options) typed = {};
    g_autofree char *folder = nullptr;
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &folder, "The folder for index.html and its figures",
         "DIR"},
        {0},
    };
    g_option_context_add_main_entries(options, entries, nullptr);
    request_options_add(options, &typed);
    select_request request;
    if (!cli_parse(options, nullptr, argv, 1, G_MAXUINT, error) ||
        !request_options_read(&typed, &request, error))
        return false;
    if (!folder || !*folder) return kit_bad_input(error, "--out DIR is missing");

    g_autoptr(GPtrArray) runs = results_load_all(*argv, error);
    if (!runs || !report_write(runs, &request, folder, error)) return false;
    g_autofree char *page = g_build_filename(folder, "index.html", nullptr);
    puts(page);
    return true;
}

const cli_command report_command = {
    "report", "RESULTS... --out DIR",
    "Write an offline page of plots, which opens with a recommendation",
    "  fovkit report results --out report\n"
    "  fovkit report desktop handheld --need symmetric --radius 16 --out report\n",
    run};
