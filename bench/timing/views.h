/* The steps of the `fov` suite's cases. Each takes a view_job as its data. */
#ifndef KIT_TIMING_VIEWS_H
#define KIT_TIMING_VIEWS_H

#include "check/subject.h"
#include "timing/site.h"

/* The reference's views for the job last asked about, which its variants share. */
typedef struct view_answers view_answers;

/* Whether a plugin keeps its promises, which is asked once for all its cases. */
typedef struct plugin_verdict {
    size_t views; /* 0 until then */
    GError *breach;
} plugin_verdict;

typedef struct view_job {
    timing_site *site;
    view_answers *answers;
    fovkit_view_def def; /* all but the origin and the cone's direction */
    fovkit_falloff falloff;
    const check_subject *plugin;
    plugin_verdict *verdict;
} view_job;

extern const timing_steps view_steps, cone_steps, copy_steps, sees_steps, batch_steps;
extern const timing_steps libtcod_steps, plugin_steps;

void plugin_verdict_free(void *verdict);

view_answers *view_answers_new();
void view_answers_free(void *answers);

/* What the viewer of that number asks for. */
fovkit_view_def view_job_def(const view_job *job, size_t viewer);

/* How many of the viewers are checked. References are slow, so it falls as the radius grows. */
size_t view_job_checked(const view_job *job);

/* The reference's view for each checked viewer, valid until another job's are asked for. Fails if
 * the reference differs from its oracle. */
fovkit_view *const *view_job_answers(const timing_trial *trial, GError **error);

#endif
