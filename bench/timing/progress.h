/* Progress on standard error: one line that is redrawn on a terminal, and a line every few seconds
 * in a log. */
#ifndef KIT_TIMING_PROGRESS_H
#define KIT_TIMING_PROGRESS_H

#include "timing/plan.h"

typedef struct timing_progress timing_progress;

timing_progress *timing_progress_new(const timing_plan *plan);
void timing_progress_free(timing_progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(timing_progress, timing_progress_free)

/* Charges the time since the last call to the entry, and shows the line if it is due. */
void timing_progress_step(timing_progress *progress, const timing_entry *entry);

/* Says how long an entry of the group under way is about to take. */
void timing_progress_expect(timing_progress *progress, const timing_entry *entry,
                            double nanoseconds);

void timing_progress_finish_group(timing_progress *progress, const GPtrArray *group);

/* Prints a line that stays. */
void timing_progress_note(timing_progress *progress, const char *name, const char *text);

#endif
