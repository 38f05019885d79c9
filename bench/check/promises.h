/* Holding an algorithm to its promises, on which `select` relies. */
#ifndef KIT_CHECK_PROMISES_H
#define KIT_CHECK_PROMISES_H

#include "check/subject.h"

/* Fails with the smallest map found on which a promise is broken. Adds to `views` the number of
 * settings tried. */
bool promises_check(const check_subject *subject, size_t *views, GError **error);

#endif
