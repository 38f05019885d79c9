/* Reading a team's chart, and editing what is explored. */
#include "core/image.h"
#include "fog/state.h"

bool fovkit_chart_any(const fovkit_chart *chart, const uint64_t *plane, fovkit_rect area)
{
    fovkit_interval strips = fovkit_strips_under(area);
    for (int32_t strip = strips.first; strip <= strips.last; strip++) {
        const uint64_t *rows = plane + fovkit_chart_word(chart, strip, area.y);
        uint64_t any = 0;
        for (int32_t row = 0; row < area.height; row++)
            any |= rows[row];
        if (any & fovkit_strip_mask(strip, area)) return true;
    }
    return false;
}

void fovkit_chart_stamp(const fovkit_chart *chart, fovkit_rect area, uint64_t revision)
{
    fovkit_interval strips = fovkit_strips_under(area), blocks = fovkit_blocks_under(area);
    for (int32_t strip = strips.first; strip <= strips.last; strip++) {
        chart->strip_revisions[strip] = revision;
        for (int32_t block = blocks.first; block <= blocks.last; block++)
            chart->block_revisions[(size_t)strip * chart->blocks + block] = revision;
    }
}

fovkit_status fovkit_fog_set_explored(fovkit_fog *fog, int32_t team, fovkit_rect area,
                                      bool explored)
{
    if (!fog) return FOVKIT_ERROR_NULL;
    if (!fovkit_fog_has_team(fog, team)) return FOVKIT_ERROR_TEAM;
    if (!fovkit_area_is_valid(area)) return FOVKIT_ERROR_SETTING;
    area = fovkit_area_clip(area, fog->terrain.map);
    const fovkit_chart *chart = &fog->teams[team].chart;
    fovkit_interval strips = fovkit_strips_under(area);
    for (int32_t strip = strips.first; strip <= strips.last; strip++) {
        uint64_t mask = fovkit_strip_mask(strip, area);
        size_t first = fovkit_chart_word(chart, strip, area.y);
        for (size_t word = first; word < first + area.height; word++)
            chart->explored[word] = explored
                                        ? chart->explored[word] | mask
                                        : (chart->explored[word] & ~mask) | chart->visible[word];
    }
    fovkit_chart_stamp(chart, area, ++fog->revision);
    return FOVKIT_OK;
}

/* A visible cell is explored too, so the two bits add up to its state. */
static fovkit_fog_state state_at(const fovkit_fog *fog, const fovkit_chart *chart, int32_t x,
                                 int32_t y)
{
    if (!fovkit_rect_contains(fog->terrain.map, x, y)) return FOVKIT_FOG_UNEXPLORED;
    size_t word = fovkit_chart_word(chart, x >> 6, y);
    return (chart->explored[word] >> (x & 63) & 1) + (chart->visible[word] >> (x & 63) & 1);
}

fovkit_fog_state fovkit_fog_at(const fovkit_fog *fog, int32_t team, int32_t x, int32_t y)
{
    if (!fovkit_fog_has_team(fog, team)) return FOVKIT_FOG_UNEXPLORED;
    return state_at(fog, &fog->teams[team].chart, x, y);
}

fovkit_fog_state fovkit_fog_within(const fovkit_fog *fog, int32_t team, fovkit_rect footprint)
{
    if (!fovkit_fog_has_team(fog, team)) return FOVKIT_FOG_UNEXPLORED;
    const fovkit_chart *chart = &fog->teams[team].chart;
    footprint = fovkit_area_clip(footprint, fog->terrain.map);
    if (fovkit_chart_any(chart, chart->visible, footprint)) return FOVKIT_FOG_VISIBLE;
    return fovkit_chart_any(chart, chart->explored, footprint) ? FOVKIT_FOG_EXPLORED
                                                               : FOVKIT_FOG_UNEXPLORED;
}

/* Byte i of the result is bit i of `bits`, for i below 8. */
static uint64_t spread_bits(uint64_t bits)
{
    uint64_t kept = (bits & 0xff) * UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201);
    return (kept + UINT64_C(0x7f7f7f7f7f7f7f7f)) >> 7 & UINT64_C(0x0101010101010101);
}

/* The cells from (x, y) up to (end, y), which must be on the map. */
static void copy_row(const fovkit_fog *fog, const fovkit_chart *chart, int32_t x, int32_t end,
                     int32_t y, uint8_t *to)
{
    while (x < end) {
        if (x % 8 != 0 || end - x < 8) {
            *to++ = (uint8_t)state_at(fog, chart, x++, y);
            continue;
        }
        size_t word = fovkit_chart_word(chart, x >> 6, y);
        uint64_t states = spread_bits(chart->explored[word] >> (x & 63)) +
                          spread_bits(chart->visible[word] >> (x & 63));
        memcpy(to, &states, sizeof states);
        to += 8;
        x += 8;
    }
}

fovkit_status fovkit_fog_copy(const fovkit_fog *fog, int32_t team, fovkit_point corner,
                              const fovkit_image *image)
{
    fovkit_status status = fog ? fovkit_image_check(image, 1) : FOVKIT_ERROR_NULL;
    if (status != FOVKIT_OK) return status;
    if (!fovkit_fog_has_team(fog, team)) return FOVKIT_ERROR_TEAM;
    for (int32_t row = 0; row < image->height; row++)
        memset(fovkit_image_row(image, row), FOVKIT_FOG_UNEXPLORED, image->width);
    fovkit_rect area = {corner.x, corner.y, image->width, image->height};
    area = fovkit_area_clip(area, fog->terrain.map);
    for (int32_t y = area.y; y < area.y + area.height; y++)
        copy_row(fog, &fog->teams[team].chart, area.x, area.x + area.width, y,
                 fovkit_image_row(image, y - corner.y) + (area.x - corner.x));
    return FOVKIT_OK;
}
