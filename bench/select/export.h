/* A choice in the forms that a game takes. Strings are the caller's to free. */
#ifndef KIT_SELECT_EXPORT_H
#define KIT_SELECT_EXPORT_H

#include "select/choice.h"

/* What fovkit_context_load_profile reads. */
char *export_profile(const select_platform *platform);

/* C, or C++, that makes a context with a platform's profile and a view's definition. */
char *export_snippet(const select_choice *choice);

#endif
