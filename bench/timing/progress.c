/* Cases differ in cost a thousandfold, so the time left is not a share of the time spent. A case
 * is expected to take as long as the finished ones of its kind: the same job, variant and radius
 * on other maps. Until one of a kind has finished, it is expected to take the overall mean. */
#include "timing/progress.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct kind_cost {
    size_t planned, finished;
    double finished_ns;
    double pending_ns, expected_ns; /* spent, and to be spent, in the group under way */
} kind_cost;

struct timing_progress {
    GHashTable *kinds; /* from a kind's name to its kind_cost */
    kind_cost all;
    double last_step, last_shown;
    bool terminal;
};

static kind_cost *kind_of(timing_progress *progress, const timing_entry *entry)
{
    const timing_case *of = &entry->of;
    const char *radius = strrchr(of->workload, '/');
    g_autofree char *name = g_strdup_printf("%s/%s/%d%s%s", of->suite, of->job, of->variant,
                                            of->peer ? of->peer : "", radius ? radius : "");
    kind_cost *kind = g_hash_table_lookup(progress->kinds, name);
    if (kind) return kind;
    kind = g_new0(kind_cost, 1);
    g_hash_table_insert(progress->kinds, g_steal_pointer(&name), kind);
    return kind;
}

timing_progress *timing_progress_new(const timing_plan *plan)
{
    timing_progress *progress = g_new0(timing_progress, 1);
    progress->kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    progress->all.planned = plan->entries->len;
    progress->last_step = progress->last_shown = timing_now();
    progress->terminal = isatty(STDERR_FILENO);
    for (guint i = 0; i < plan->entries->len; i++)
        kind_of(progress, plan->entries->pdata[i])->planned++;
    fprintf(stderr, "Checking and timing %u benchmarks. Ctrl-C keeps those that are done.\n",
            plan->entries->len);
    return progress;
}

static void clear_line(const timing_progress *progress)
{
    if (progress->terminal) fputs("\r\033[K", stderr);
}

void timing_progress_free(timing_progress *progress)
{
    clear_line(progress);
    g_hash_table_unref(progress->kinds);
    g_free(progress);
}

static double seconds_left(const timing_progress *progress)
{
    double total = 0;
    GHashTableIter kinds;
    g_hash_table_iter_init(&kinds, progress->kinds);
    for (void *value; g_hash_table_iter_next(&kinds, nullptr, &value);) {
        const kind_cost *kind = value, *guide = kind->finished ? kind : &progress->all;
        double each = guide->finished_ns / (double)guide->finished;
        if (!kind->finished) each = MAX(each, kind->expected_ns);
        double unfinished = MAX(each * (double)(kind->planned - kind->finished), kind->expected_ns);
        total += MAX(unfinished - kind->pending_ns, 0);
    }
    return total * 1e-9;
}

static void show(const timing_progress *progress, const timing_entry *entry)
{
    clear_line(progress);
    fprintf(stderr, "[%zu/%zu] ", progress->all.finished, progress->all.planned);
    if (progress->all.finished) {
        int seconds = (int)seconds_left(progress) + 1;
        fprintf(stderr, "%d:%02d left  ", seconds / 60, seconds % 60);
    }
    /* A line that wrapped could not be redrawn. */
    fprintf(stderr, progress->terminal ? "%.52s" : "%s\n", entry->name);
}

void timing_progress_step(timing_progress *progress, const timing_entry *entry)
{
    double now = timing_now();
    kind_of(progress, entry)->pending_ns += now - progress->last_step;
    progress->last_step = now;
    if (now - progress->last_shown < (progress->terminal ? 0.2e9 : 3e9)) return;
    progress->last_shown = now;
    show(progress, entry);
}

void timing_progress_expect(timing_progress *progress, const timing_entry *entry,
                            double nanoseconds)
{
    kind_of(progress, entry)->expected_ns += nanoseconds;
}

void timing_progress_finish_group(timing_progress *progress, const GPtrArray *group)
{
    for (guint i = 0; i < group->len; i++) {
        kind_cost *kind = kind_of(progress, group->pdata[i]);
        kind->finished++;
        kind->finished_ns += kind->pending_ns;
        progress->all.finished++;
        progress->all.finished_ns += kind->pending_ns;
        kind->pending_ns = kind->expected_ns = 0;
    }
}

void timing_progress_note(timing_progress *progress, const char *name, const char *text)
{
    clear_line(progress);
    fprintf(stderr, "%s: %s\n", name, text);
}
