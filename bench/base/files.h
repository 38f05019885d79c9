/* Reading and writing whole files. */
#ifndef KIT_BASE_FILES_H
#define KIT_BASE_FILES_H

#include "base/error.h"

/* The contents of a file or a pipe, which do not end in a NUL. The error leaves the file's name to
 * files_blame, so that the caller's own errors about the contents get it in the same way. */
GBytes *files_read(const char *path, GError **error);

/* Puts the file's name in front of the error. */
void files_blame(GError **error, const char *path);

/* Replaces the file whole, or leaves it as it was. */
bool files_write(const char *path, GBytes *contents, GError **error);

/* Whether the path ends in an extension such as ".png", in any letter case. */
bool files_has_extension(const char *path, const char *extension);

#endif
