/* Profiles: which variant each routine runs, as measured on a platform by `fovkit select`.
 *
 *     fovkit-profile 1
 *     view avx2       # a routine and its variant, as fovkit_routine_name and
 *     blur sse41      # fovkit_variant_name spell them
 *     end
 *
 * Letter case, blank lines, comments, CRLF and a UTF-8 byte order mark make no difference.
 */
#ifndef FOVKIT_PROFILE_H
#define FOVKIT_PROFILE_H

#include "context.h"

#define FOVKIT_PROFILE_VERSION 1

/* Sets the variants that a profile names. They differ in speed alone, so what is seen never
 * changes. A routine keeps its variant if the profile leaves it out, or names one that this CPU
 * cannot run. `text` is `size` bytes, may end in a NUL, and is not kept. After an error, which is
 * FOVKIT_ERROR_DAMAGED or FOVKIT_ERROR_VERSION for a bad profile, the context is as it was. */
FOVKIT_API fovkit_status fovkit_context_load_profile(fovkit_context *context, const char *text,
                                                     size_t size);

#endif
