/* Choosing one algorithm for all the platforms, and variants for each. */
#ifndef KIT_SELECT_CHOICE_H
#define KIT_SELECT_CHOICE_H

#include "select/cost.h"
#include "select/variants.h"

typedef struct select_platform {
    const results *run;
    bool has_say;     /* in the algorithm: it timed the form or the scene */
    GArray *settings; /* of setting; nullptr unless it timed the form */
    variants_pick picks[FOVKIT_ROUTINE_COUNT];
} select_platform;

typedef struct select_candidate {
    const char *name;
    fovkit_algorithm algorithm; /* FOVKIT_ALGORITHM_COUNT for a plugin */
    double error;               /* NaN if it was not measured */
    select_cost *costs;         /* one a platform */
    bool costed;                /* on every platform that has a say */
    spread view;                /* if so, nanoseconds: the geometric mean over them */
    model_basis basis;          /* the least trusted */
    bool barred;                /* whatever the request */
    guint misses;               /* how many requirements it does not meet */
    double excess;              /* the product of the factors by which it is over limits */
    bool tied;                  /* with the winner */
    GString *verdict;           /* why it won or lost: a phrase that follows its name */
} select_candidate;

typedef struct select_choice {
    select_request request;
    /* The costs are of views of this form, or else of frames of this scene. Both may be nullptr. */
    const char *form, *scene;
    GArray *platforms;  /* of select_platform: those that were not emulated */
    GArray *candidates; /* of select_candidate, the best first; empty if there are no costs */
    /* Each may be nullptr. There is a closest only when there is no winner. */
    const select_candidate *winner, *runner_up, *closest;
    bool satisfied;   /* there is a winner, or only kernels were timed and asked about */
    GPtrArray *notes; /* sentences: what to doubt, and why */
} select_choice;

/* `runs` is an array of results, which must outlive the choice. */
select_choice *select_choose(const GPtrArray *runs, const select_request *request, GError **error);
void select_choice_free(select_choice *choice);

static inline select_platform *select_platform_at(const select_choice *choice, guint index)
{
    return &g_array_index(choice->platforms, select_platform, index);
}

static inline select_candidate *select_candidate_at(const select_choice *choice, guint index)
{
    return &g_array_index(choice->candidates, select_candidate, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(select_choice, select_choice_free)

#endif
