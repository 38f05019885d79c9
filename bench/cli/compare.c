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

static bool run(GOptionContext *options, char ***argv, GError **error)
{
    if (!cli_parse(options, NULL, argv, 2, 2, error)) return false;
    g_autoptr(GPtrArray) runs = results_load_all(*argv, error);
    if (!runs) return false;
    const results *old = runs->pdata[0], *now = runs->pdata[1];
    g_auto(comparison) found = compare_runs(old, now);
    bool emulated = fact_flag(old->facts, "emulated") || fact_flag(now->facts, "emulated");
    if (found.common == 0 && found.failures->len == 0 && !emulated)
        return kit_bad_input(error, "%s and %s have no benchmark of ours in common", old->path,
                             now->path);

    print_list("Newly failed checks:", found.failures);
    print_list("Slower (new time over old):", found.slower);
    print_list("Slower, but within the noise of these runs:", found.doubtful);
    print_list("Faster:", found.faster);
    print_list("Notes:", found.notes);
    if (found.common > 0)
        printf("%u benchmarks in common take %s the time, at the median. One alone counts as "
               "slower from %s.\n",
               found.common, units_ratio(found.overall).text, units_ratio(found.sensitivity).text);
    if (found.slower->len > 0 || found.failures->len > 0)
        return kit_failed(error, "slowdowns: %u; newly failed checks: %u", found.slower->len,
                          found.failures->len);
    puts(emulated ? "No check has begun to fail."
                  : "No real slowdown, and no check has begun to fail.");
    return true;
}

const cli_command compare_command = {
    "compare", "OLD NEW", "Exit 1 if NEW results have a real slowdown, or a newly failed check",
    "  fovkit compare before after\n", run};
