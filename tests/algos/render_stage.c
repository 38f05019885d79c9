#include "render_stage.h"

#include <stdlib.h>
#include <string.h>

#include "core/image.h"
#include "core/numbers.h"
#include "support/scene.h"

stage stage_open(int32_t width, int32_t height, uint64_t *seed)
{
    stage on = {context_for(FOVKIT_VARIANT_AUTO, 1), .width = width, .height = height};
    fovkit_grid *grid = seed ? scene_random_grid(on.context, seed, width, height) : nullptr;
    if (!seed) assert_ok(fovkit_grid_create(on.context, width, height, &grid));
    fovkit_fog_def def = fovkit_fog_def_default();
    def.teams = 2;
    assert_ok(fovkit_fog_create(on.context, grid, &def, &on.fog));
    fovkit_grid_destroy(grid);
    return on;
}

void stage_close(stage *on)
{
    fovkit_fog_destroy(on->fog);
    fovkit_context_destroy(on->context);
}

static void replace_viewer(stage *on, uint64_t *seed, bool polygons)
{
    fovkit_viewer *viewer = &on->viewers[random_between(seed, 0, STAGE_VIEWERS - 1)];
    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.team = random_between(seed, 0, 3) == 0;
    def.view.origin = scene_random_cell(fovkit_fog_grid(on->fog), seed);
    def.view.radius = random_between(seed, 0, 14);
    if (polygons && random_between(seed, 0, 1)) {
        def.view.algorithm = FOVKIT_ALGORITHM_MESH;
        def.view.output = FOVKIT_OUTPUT_BOTH;
        def.view.offset.x = random_between(seed, -128, 128);
        def.view.offset.y = random_between(seed, -128, 128);
    }
    if (viewer->generation == 0) {
        assert_ok(fovkit_fog_add_viewer(on->fog, &def, viewer));
    } else if (random_between(seed, 0, 2)) {
        assert_ok(fovkit_fog_set_viewer(on->fog, *viewer, &def));
    } else {
        assert_ok(fovkit_fog_remove_viewer(on->fog, *viewer));
        *viewer = (fovkit_viewer){};
    }
}

void stage_change(stage *on, uint64_t *seed, bool polygons)
{
    for (int32_t count = random_between(seed, 0, 5); count > 0; count--) {
        fovkit_point cell = scene_random_cell(fovkit_fog_grid(on->fog), seed);
        int32_t side = 1 << random_between(seed, 0, 7), flag = random_between(seed, 0, 1);
        fovkit_rect area = {cell.x - side / 2, cell.y - side / 2, side, side};
        switch (random_between(seed, 0, 9)) {
        case 0:
            assert_ok(fovkit_fog_set_explored(on->fog, 0, area, flag));
            break;
        case 1:
            assert_ok(fovkit_fog_reveal_rect(on->fog, 0, area, 1 + 3 * flag, nullptr));
            break;
        case 2:
            assert_ok(fovkit_fog_set_wall(on->fog, cell.x, cell.y, flag));
            break;
        case 3:
            assert_ok(fovkit_fog_set_allies(on->fog, 0, 2 * flag));
            break;
        case 4:
            assert_ok(fovkit_fog_set_level(on->fog, cell.x, cell.y, flag));
            break;
        default:
            replace_viewer(on, seed, polygons);
        }
    }
    assert_ok(fovkit_fog_update(on->context, on->fog, nullptr));
}

void stage_flash(const stage *on, fovkit_rect area)
{
    assert_ok(fovkit_fog_reveal_rect(on->fog, 0, area, 1, nullptr));
    assert_ok(fovkit_fog_update(on->context, on->fog, nullptr));
}

fovkit_renderer_def stage_random_settings(uint64_t *seed)
{
    static const float spreads[] = {0, 0.3f, 0.5f, 1, 1, 1, 1.7f, 4};
    fovkit_renderer_def def = fovkit_renderer_def_default();
    def.upsample = random_between(seed, 1, FOVKIT_MAX_UPSAMPLE);
    def.spread = spreads[random_between(seed, 0, COUNT_OF(spreads) - 1)];
    def.explored = (uint8_t)fovkit_clamp(random_between(seed, -30, 285), 0, 255);
    def.reveal_seconds = random_between(seed, 0, 3) * 0.05;
    def.hide_seconds = random_between(seed, 0, 3) * 0.07;
    def.composite.blend = (fovkit_blend)random_between(seed, 0, 1);
    uint64_t color = random_next(seed);
    if (color & 1 << 24)
        def.composite.color = (fovkit_color){(uint8_t)color, (uint8_t)(color >> 8),
                                             (uint8_t)(color >> 16), color >> 63 ? 255 : 170};
    return def;
}

fovkit_renderer *stage_renderer(const stage *on, const fovkit_renderer_def *def)
{
    fovkit_renderer *renderer;
    assert_ok(fovkit_renderer_create(on->context, on->fog, def, &renderer));
    return renderer;
}

fovkit_texture stage_draw(const stage *on, fovkit_renderer *renderer, double seconds)
{
    fovkit_texture texture;
    assert_ok(
        fovkit_renderer_texture(on->context, renderer, seconds, FOVKIT_FORMAT_GRAY, &texture));
    return texture;
}

fovkit_image random_image(int32_t width, int32_t height, fovkit_format format, uint64_t seed)
{
    ptrdiff_t stride = width * fovkit_format_channels(format) + 3;
    size_t size = stride * height;
    fovkit_image image = {malloc(size), width, height, stride, format};
    assert_non_null(image.pixels);
    for (size_t i = 0; image.pixels && i < size; i += 8) {
        uint64_t bytes = random_next(&seed);
        memcpy(image.pixels + i, &bytes, size - i < 8 ? size - i : 8);
    }
    return image;
}

int32_t greatest_difference(const fovkit_image *a, const fovkit_image *b)
{
    assert_true(a->width == b->width && a->height == b->height);
    int32_t greatest = 0, bytes = a->width * fovkit_format_channels(a->format);
    for (int32_t y = 0; y < a->height; y++)
        for (int32_t i = 0; i < bytes; i++)
            greatest = fovkit_max(greatest, abs(pixel_at(a, 0, y)[i] - pixel_at(b, 0, y)[i]));
    return greatest;
}

void upload(const fovkit_image *from, fovkit_dirty dirty, const fovkit_image *to)
{
    for (size_t i = 0; i < dirty.count; i++) {
        fovkit_rect rect = dirty.rects[i];
        assert_true(rect.x >= 0 && rect.width > 0 && rect.x + rect.width <= from->width);
        assert_true(rect.y >= 0 && rect.height > 0 && rect.y + rect.height <= from->height);
        for (size_t j = 0; j < i; j++)
            assert_int_equal(fovkit_rect_intersect(rect, dirty.rects[j]).width, 0);
        for (int32_t y = rect.y; y < rect.y + rect.height; y++)
            memcpy(pixel_at(to, rect.x, y), pixel_at(from, rect.x, y),
                   (size_t)rect.width * fovkit_format_channels(from->format));
    }
}
