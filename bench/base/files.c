#include "base/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

GBytes *files_read(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0) {
        kit_bad_input(error, "%s", g_strerror(errno));
        return nullptr;
    }
    if (S_ISREG(status.st_mode)) {
        g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, false, error);
        return mapped ? g_mapped_file_get_bytes(mapped) : nullptr;
    }
    if (!S_ISFIFO(status.st_mode)) {
        kit_bad_input(error, "this is a %s, not a file",
                      S_ISDIR(status.st_mode) ? "folder" : "device");
        return nullptr;
    }
    char *contents;
    size_t size;
    if (!g_file_get_contents(path, &contents, &size, error)) return nullptr;
    return g_bytes_new_take(contents, size);
}

void files_blame(GError **error, const char *path)
{
    g_autofree char *name = g_filename_display_name(path);
    g_prefix_error(error, "%s: ", name);
}

bool files_write(const char *path, GBytes *contents, GError **error)
{
    size_t size;
    const char *data = g_bytes_get_data(contents, &size);
    g_autoptr(GError) cause = nullptr;
    if (g_file_set_contents(path, data, (gssize)size, &cause)) return true;
    /* GLib names its temporary file, and then the reason. */
    const char *reason = g_strrstr(cause->message, ": ");
    kit_bad_input(error, "cannot be written: %s", reason ? reason + 2 : cause->message);
    files_blame(error, path);
    return false;
}

bool files_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}
