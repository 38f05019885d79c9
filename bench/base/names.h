/* Turning what users type into values. Letter case is ignored, and an unknown name gives an error
 * that lists the known ones. */
#ifndef KIT_BASE_NAMES_H
#define KIT_BASE_NAMES_H

#include <fovkit/algorithm.h>
#include <fovkit/context.h>

#include "base/error.h"

/* Finds `text` in the nullptr-terminated `names`. `what` names the kind, as in "format". */
bool names_find(const char *what, const char *const *names, const char *text, int *index,
                GError **error);

bool names_algorithm(const char *text, fovkit_algorithm *algorithm, GError **error);

/* A variant that this machine cannot run is an error too. */
bool names_variant(const char *text, fovkit_variant *variant, GError **error);

/* What a promise means, as a phrase. */
const char *names_promise_meaning(fovkit_promise promise);

#endif
