/* `fovkit view` as text, or as a mask. */
#include <stdio.h>

#include "cli/view.h"

static void print_mask_row(const uint8_t *light, char *line, int32_t width)
{
    for (int32_t x = 0; x < width; x++)
        line[x] = light[x] ? '1' : '0';
    line[width] = '\n';
    fwrite(line, 1, (size_t)width + 1, stdout);
}

/* Under a falloff, floor shows its brightness in tenths. */
static void print_text_row(const view_request *request, const view_answer *answer, int32_t y,
                           const uint8_t *light, char *line)
{
    const fovkit_rect area = answer->area;
    const uint8_t *walls = map_row(answer->map, y) + area.x;
    const char *floor =
        request->picture.falloff == FOVKIT_FALLOFF_NONE ? ".........." : "0123456789";
    for (int32_t x = 0; x < area.width; x++)
        line[x] = !light[x] ? ' ' : walls[x] ? '#' : floor[light[x] * 10 / 256];
    for (int32_t x = 0; answer->entered && x < area.width; x++) {
        if (fovkit_view_is_seen(answer->entered, area.x + x, y)) line[x] = '+';
        if (fovkit_view_is_seen(answer->left, area.x + x, y)) line[x] = '-';
    }
    if (y == request->def.origin.y) line[request->def.origin.x - area.x] = '@';
    line[area.width] = '\n';
    fwrite(line, 1, (size_t)area.width + 1, stdout);
}

static bool print_rows(const view_request *request, const view_answer *answer, GError **error)
{
    const kit_map *map = answer->map;
    const bool mask = request->format == VIEW_MASK;
    const fovkit_rect area = mask ? (fovkit_rect){0, 0, map->width, map->height} : answer->area;
    g_autoptr(fovkit_image) light = image_new(area.width, 1, FOVKIT_FORMAT_GRAY, error);
    if (!light) return false;
    char line[FOVKIT_MAX_SIDE + 1];
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        if (!kit_ok(fovkit_view_copy(answer->context, answer->view, (fovkit_point){area.x, y},
                                     request->picture.falloff, light),
                    error))
            return false;
        if (mask)
            print_mask_row(light->pixels, line, area.width);
        else
            print_text_row(request, answer, y, light->pixels, line);
    }
    return true;
}

bool view_print_text(const view_request *request, const view_answer *answer, GError **error)
{
    if (request->format != VIEW_NOTHING && !print_rows(request, answer, error)) return false;
    for (unsigned i = 0; request->format != VIEW_MASK && i < request->targets->len; i++) {
        const fovkit_point target = g_array_index(request->targets, fovkit_point, i);
        printf("%d,%d %s\n", target.x, target.y, answer->target_seen[i] ? "seen" : "hidden");
    }
    return true;
}
