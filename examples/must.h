/* How the examples treat an error: they name the call and its cause, and stop. */
#ifndef EXAMPLES_MUST_H
#define EXAMPLES_MUST_H

#include <fovkit/base.h>
#include <stdio.h>
#include <stdlib.h>

#define MUST(call) must(call, #call)

static inline void must(fovkit_status status, const char *call)
{
    if (status == FOVKIT_OK) return;
    fprintf(stderr, "%s: %s\n", call, fovkit_status_message(status));
    exit(EXIT_FAILURE);
}

#endif
