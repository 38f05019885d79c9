/* Finding the smallest map that shows an artefact, and drawing it. */
#ifndef KIT_CHECK_SHRINK_H
#define KIT_CHECK_SHRINK_H

#include "check/probe.h"

typedef struct shrink_hunt {
    const check_subject *subject;
    fovkit_context *context;
    probe_test *test;
    bool keeps_walls; /* the walls are the subject, so only whole rows and columns may go */
} shrink_hunt;

bool shrink_shows(const shrink_hunt *hunt, check_setting *setting);

/* A new setting that still shows it, and that would not without any one row, column or wall. */
check_setting *shrink(const shrink_hunt *hunt, const check_setting *setting);

/* Shrinks the first few of the settings that show it, and keeps in `smallest`, which may hold
 * nullptr at first, the least in area and then in walls. */
void shrink_among(const shrink_hunt *hunt, const GPtrArray *settings, check_setting **smallest);

/* The rows of the picture, as a gallery has them in docs/results.md. */
json_t *shrink_draw(const shrink_hunt *hunt, check_setting *setting);

#endif
