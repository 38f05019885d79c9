/* Writing a save. Its checksum is the state's hash, so it holds nothing that depends on history,
 * threads or instruction sets. */
#include <string.h>

#include "fog/format.h"
#include "fog/state.h"

typedef struct writer {
    uint8_t *bytes; /* nullptr to measure and hash */
    size_t size;
    uint64_t checksum;
    uint64_t run_word; /* a run of equal words that is not yet written */
    uint32_t run_length;
} writer;

static void put(writer *out, uint32_t unit)
{
    if (out->bytes) fovkit_unit_store(out->bytes + out->size, unit);
    out->size += sizeof unit;
    out->checksum = fovkit_checksum_step(out->checksum, unit);
}

static void put_word(writer *out, uint64_t word)
{
    put(out, (uint32_t)word);
    put(out, (uint32_t)(word >> 32));
}

/* Adding zero turns -0 into 0, which compares equal to it and so must hash the same. */
static void put_double(writer *out, double value)
{
    uint64_t bits;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    put_word(out, bits);
}

static void put_point(writer *out, fovkit_point point)
{
    put(out, point.x);
    put(out, point.y);
}

static void put_rect(writer *out, fovkit_rect rect)
{
    put_point(out, (fovkit_point){rect.x, rect.y});
    put_point(out, (fovkit_point){rect.width, rect.height});
}

static void end_run(writer *out)
{
    put(out, out->run_length);
    put_word(out, out->run_word);
    out->run_length = 0;
}

static void put_in_run(writer *out, uint64_t word)
{
    if (word != out->run_word && out->run_length > 0) end_run(out);
    out->run_word = word;
    out->run_length++;
}

static void put_walls(writer *out, const fovkit_fog *fog)
{
    const fovkit_terrain *terrain = &fog->terrain;
    for (int32_t strip = 0; strip < fog->strips; strip++) {
        uint64_t mask = fovkit_strip_mask(strip, terrain->map);
        for (int32_t y = 0; y < terrain->map.height; y++)
            put_in_run(out, fovkit_plane_load(&terrain->walls->rows, strip * 64, y) & mask);
    }
    end_run(out);
}

static void put_bytes(writer *out, const uint8_t *bytes, size_t words)
{
    out->run_word = 0;
    out->run_length = bytes ? 0 : (uint32_t)words;
    for (size_t i = 0; bytes && i < words; i++)
        put_in_run(out, fovkit_unit_load(bytes + 8 * i) |
                            (uint64_t)fovkit_unit_load(bytes + 8 * i + 4) << 32);
    end_run(out);
}

static void put_plane(writer *out, const fovkit_chart *chart, const uint64_t *plane, int32_t height)
{
    for (int32_t strip = 0; strip < chart->strips; strip++)
        for (int32_t y = 0; y < height; y++)
            put_in_run(out, plane[fovkit_chart_word(chart, strip, y)]);
    end_run(out);
}

static void put_view(writer *out, const fovkit_view_def *view)
{
    put_point(out, view->origin);
    put(out, view->radius);
    put_point(out, view->offset);
    put(out, view->algorithm);
    put(out, view->range);
    put(out, view->walls);
    put(out, view->output);
    put(out, view->sealed);
    put_double(out, view->cone.direction);
    put_double(out, view->cone.angle);
    if (view->algorithm != FOVKIT_ALGORITHM_RAYCAST) return;
    put(out, view->raycast.rays);
    put(out, view->raycast.bisections);
    put_double(out, view->raycast.threshold);
    put_double(out, view->raycast.wall_depth);
}

static void put_source(writer *out, const void *item)
{
    const fovkit_source_def *def = &((const fovkit_source *)item)->def;
    put(out, def->kind);
    put(out, def->viewer.team);
    if (def->kind == FOVKIT_SOURCE_VIEWER) {
        put(out, def->viewer.flying);
        put_view(out, &def->viewer.view);
        return;
    }
    put(out, def->updates);
    if (def->kind == FOVKIT_SOURCE_RECT) {
        put_rect(out, def->area);
        return;
    }
    put_point(out, def->viewer.view.origin);
    put(out, def->viewer.view.radius);
}

static void put_target(writer *out, const void *item)
{
    const fovkit_tracked *tracked = item;
    put_rect(out, tracked->entry.place);
    put_word(out, tracked->user);
    put(out, tracked->seen_by);
}

static void put_roster(writer *out, const fovkit_roster *roster,
                       void (*put_item)(writer *, const void *))
{
    put(out, roster->slots);
    for (uint32_t slot = 0; slot < roster->slots; slot++) {
        const fovkit_entry *entry = fovkit_roster_item(roster, slot);
        put(out, entry->generation);
        if (entry->generation % 2) put_item(out, entry);
    }
}

/* All but the checksum. */
static writer put_fog(const fovkit_fog *fog, uint8_t *bytes)
{
    writer out = {.bytes = bytes, .checksum = FOVKIT_CHECKSUM_START};
    fovkit_rect map = fog->terrain.map;
    put(&out, FOVKIT_SAVE_MAGIC);
    put(&out, FOVKIT_SAVE_VERSION);
    put_point(&out, (fovkit_point){map.width, map.height});
    put(&out, fog->def.teams);
    put_walls(&out, fog);
    put_bytes(&out, fog->terrain.levels, fovkit_terrain_words(map));
    put_bytes(&out, fog->terrain.patches, fovkit_terrain_words(map));
    for (const fovkit_team *team = fog->teams; team < fog->teams + fog->def.teams; team++) {
        put(&out, team->sight);
        put_plane(&out, &team->chart, team->chart.explored, map.height);
        put_plane(&out, &team->chart, team->chart.visible, map.height);
    }
    put_roster(&out, &fog->sources, put_source);
    put_roster(&out, &fog->targets, put_target);
    return out;
}

fovkit_status fovkit_fog_save(const fovkit_fog *fog, void *buffer, size_t capacity, size_t *size)
{
    if (!fog || !size) return FOVKIT_ERROR_NULL;
    *size = put_fog(fog, nullptr).size + sizeof(uint64_t);
    if (!buffer) return FOVKIT_OK;
    if (capacity < *size) return FOVKIT_ERROR_CAPACITY;
    writer out = put_fog(fog, buffer);
    put_word(&out, out.checksum);
    return FOVKIT_OK;
}

uint64_t fovkit_fog_hash(const fovkit_fog *fog)
{
    return put_fog(fog, nullptr).checksum;
}
