#include "draw/draw.h"

#include <string.h>

#include "base/files.h"

bool draw_file(fovkit_context *context, const draw_def *def, const char *path, GError **error)
{
    if (files_has_extension(path, ".png")) {
        g_autoptr(fovkit_image) image = draw_image(context, def, error);
        return image && image_write(image, path, error);
    }
    if (!files_has_extension(path, ".svg")) {
        kit_bad_input(error, "a picture's name must end in .png or .svg");
        files_blame(error, path);
        return false;
    }
    char *svg = draw_svg(context, def, error);
    if (!svg) return false;
    g_autoptr(GBytes) bytes = g_bytes_new_take(svg, strlen(svg));
    return files_write(path, bytes, error);
}
