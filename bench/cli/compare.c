/* fovkit compare: whether anything got slower, or began to fail its check. */
#include <stdio.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "results/units.h"
#include "select/compare.h"

static void print_list(const char *heading, const GPtrArray *lines)
{
    if (lines->len > 0) printf("%s\n", heading);
    for (guint i = 0; i < lines->len; i++)
        printf("  %s\n", (char *)lines->pdata[i]);
}

static void print_summary(const char *kind, const compare_summary *summary)
{
    if (summary->common == 0) return;
    printf("%s: %u in common, at a median of %s the time. One alone counts as slower from %s.\n",
           kind, summary->common, units_ratio(summary->overall).text,
           units_ratio(summary->sensitivity).text);
}

static bool run(GOptionContext *options, char ***argv, GError **error)
{
    if (!cli_parse(options, nullptr, argv, 2, 2, error)) return false;
    g_autoptr(GPtrArray) runs = results_load_all(*argv, error);
    if (!runs) return false;
    const results *old = runs->pdata[0], *now = runs->pdata[1];
    g_auto(comparison) found = compare_runs(old, now);
    guint common = found.kinds[COMPARE_VIEWS].common + found.kinds[COMPARE_IMAGES].common;
    if (common == 0 && found.failures->len == 0 && !found.emulated)
        return kit_bad_input(error, "%s and %s have no benchmark of ours in common", old->path,
                             now->path);

    print_list("Newly failed checks:", found.failures);
    print_list("Slower (new time over old):", found.slower);
    print_list("Slower, but within the noise of these runs:", found.doubtful);
    print_list("Faster:", found.faster);
    print_list("Notes:", found.notes);
    print_summary("Views", &found.kinds[COMPARE_VIEWS]);
    print_summary("Kernels and fog", &found.kinds[COMPARE_IMAGES]);
    if (found.slower->len > 0 || found.failures->len > 0)
        return kit_failed(error, "slowdowns: %u; newly failed checks: %u", found.slower->len,
                          found.failures->len);
    puts(found.emulated ? "No check has begun to fail."
                        : "No real slowdown, and no check has begun to fail.");
    return true;
}

const cli_command compare_command = {
    "compare", "OLD NEW", "Exit 1 if NEW results have a real slowdown, or a newly failed check",
    "  fovkit compare before after\n", run};
