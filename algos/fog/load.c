/* Reading a save. It is read into a new fog, which takes the old one's place only if all is well.
 * A right checksum proves nothing about a save made on purpose, so every value is checked. */
#include <float.h>
#include <string.h>

#include "fog/format.h"
#include "fog/state.h"

/* After the first error a reader gives zeros, and keeps that error. */
typedef struct reader {
    const uint8_t *next, *end;
    fovkit_status status;
    fovkit_fog *fog;
    size_t claimed;    /* bytes, for sources and targets */
    uint64_t run_word; /* what is left of a run of equal words */
    uint32_t run_length;
} reader;

/* Returns whether all is still well. */
static bool demand(reader *in, bool condition, fovkit_status otherwise)
{
    if (!condition && in->status == FOVKIT_OK) in->status = otherwise;
    return in->status == FOVKIT_OK;
}

static bool expect(reader *in, bool condition)
{
    return demand(in, condition, FOVKIT_ERROR_DAMAGED);
}

static bool fits(reader *in, size_t bytes)
{
    return demand(in, bytes <= in->fog->def.load_limit - in->claimed, FOVKIT_ERROR_LIMIT);
}

static bool claim(reader *in, size_t bytes)
{
    if (!fits(in, bytes)) return false;
    in->claimed += bytes;
    return true;
}

static uint32_t take(reader *in)
{
    if (!expect(in, in->next < in->end)) return 0;
    in->next += sizeof(uint32_t);
    return fovkit_unit_load(in->next - sizeof(uint32_t));
}

/* What it returns is in range even when the save is damaged. */
static uint32_t take_between(reader *in, uint32_t least, uint32_t greatest)
{
    uint32_t value = take(in);
    if (value >= least && value <= greatest) return value;
    expect(in, false);
    return least;
}

static uint32_t take_up_to(reader *in, uint32_t greatest)
{
    return take_between(in, 0, greatest);
}

static uint64_t take_word(reader *in)
{
    uint64_t low = take(in);
    return low | (uint64_t)take(in) << 32;
}

static double take_double(reader *in)
{
    uint64_t bits = take_word(in);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static fovkit_point take_point(reader *in)
{
    int32_t x = (int32_t)take(in);
    return (fovkit_point){x, (int32_t)take(in)};
}

static fovkit_rect take_area(reader *in)
{
    fovkit_point corner = take_point(in), size = take_point(in);
    fovkit_rect area = {corner.x, corner.y, size.x, size.y};
    fovkit_rect clipped = fovkit_area_clip(area, in->fog->terrain.map);
    expect(in, memcmp(&area, &clipped, sizeof area) == 0);
    return clipped;
}

static uint64_t take_from_run(reader *in)
{
    if (in->run_length == 0) {
        in->run_length = take(in);
        in->run_word = take_word(in);
        if (!expect(in, in->run_length > 0)) return 0;
    }
    in->run_length--;
    return in->run_word;
}

/* The next word of a plane of bits, which may have no others than `allowed`. */
static uint64_t take_bits(reader *in, uint64_t allowed)
{
    uint64_t word = take_from_run(in);
    return expect(in, (word & ~allowed) == 0) ? word : 0;
}

/* The new fog starts with the old one's walls, of which few are likely to differ. */
static void take_walls(reader *in)
{
    fovkit_terrain *terrain = &in->fog->terrain;
    for (int32_t strip = 0; strip < in->fog->strips && in->status == FOVKIT_OK; strip++) {
        uint64_t mask = fovkit_strip_mask(strip, terrain->map);
        for (int32_t y = 0; y < terrain->map.height; y++) {
            uint64_t walls = take_bits(in, mask);
            uint64_t old = fovkit_plane_load(&terrain->walls->rows, strip * 64, y) & mask;
            for (uint64_t changed = walls ^ old; changed; changed &= changed - 1) {
                int bit = fovkit_lowest_bit(changed);
                fovkit_terrain_set_wall(terrain, (fovkit_point){strip * 64 + bit, y},
                                        walls >> bit & 1);
            }
        }
    }
    expect(in, in->run_length == 0);
}

static void set_level(reader *in, fovkit_point cell, int32_t level)
{
    fovkit_terrain *terrain = &in->fog->terrain;
    if (expect(in, level <= FOVKIT_MAX_LEVEL) &&
        fits(in, fovkit_terrain_bytes(terrain->map, level, false)))
        demand(in, fovkit_terrain_set_level(&in->fog->allocator, terrain, cell, level),
               FOVKIT_ERROR_MEMORY);
}

static void set_patch(reader *in, fovkit_point cell, int32_t patch)
{
    fovkit_terrain *terrain = &in->fog->terrain;
    if (fits(in, fovkit_terrain_bytes(terrain->map, terrain->top, true)))
        demand(in, fovkit_terrain_set_patch(&in->fog->allocator, terrain, cell, patch),
               FOVKIT_ERROR_MEMORY);
}

/* A plane of bytes. Those that are not 0 go to `set`. */
static void take_bytes(reader *in, void (*set)(reader *, fovkit_point, int32_t))
{
    fovkit_rect map = in->fog->terrain.map;
    for (int32_t i = 0; i < (int32_t)fovkit_terrain_words(map) && in->status == FOVKIT_OK; i++) {
        uint64_t word = take_from_run(in);
        for (int32_t cell = 8 * i; word; word >>= 8, cell++)
            if (word & 0xff && expect(in, cell < map.width * map.height))
                set(in, (fovkit_point){cell % map.width, cell / map.width}, word & 0xff);
    }
    expect(in, in->run_length == 0);
}

/* `within` is nullptr, or a plane that holds every cell of this one. */
static void take_plane(reader *in, const fovkit_chart *chart, uint64_t *plane,
                       const uint64_t *within)
{
    fovkit_rect map = in->fog->terrain.map;
    for (int32_t strip = 0; strip < chart->strips && in->status == FOVKIT_OK; strip++) {
        uint64_t mask = fovkit_strip_mask(strip, map);
        size_t first = fovkit_chart_word(chart, strip, 0);
        for (size_t word = first; word < first + map.height; word++)
            plane[word] = take_bits(in, within ? within[word] : mask);
    }
    expect(in, in->run_length == 0);
}

static uint32_t take_teams(reader *in)
{
    return take_up_to(in, (uint32_t)fovkit_low_bits(in->fog->def.teams));
}

static void take_team(reader *in, int32_t index)
{
    fovkit_team *team = &in->fog->teams[index];
    team->sight = take_teams(in);
    expect(in, team->sight >> index & 1);
    take_plane(in, &team->chart, team->chart.explored, nullptr);
    take_plane(in, &team->chart, team->chart.visible, team->chart.explored);
}

static float take_float(reader *in)
{
    double value = take_double(in);
    return expect(in, value >= -FLT_MAX && value <= FLT_MAX) ? (float)value : 0;
}

static void take_view(reader *in, fovkit_view_def *view)
{
    view->origin = take_point(in);
    view->radius = (int32_t)take(in);
    view->offset = take_point(in);
    view->algorithm = take_up_to(in, FOVKIT_ALGORITHM_COUNT - 1);
    view->range = take_up_to(in, FOVKIT_RANGE_DIAMOND);
    view->walls = take_up_to(in, FOVKIT_WALLS_FACING);
    view->output = take_between(in, FOVKIT_OUTPUT_CELLS, FOVKIT_OUTPUT_BOTH);
    view->sealed = take_up_to(in, 1);
    view->cone.direction = take_double(in);
    view->cone.angle = take_double(in);
    if (view->algorithm != FOVKIT_ALGORITHM_RAYCAST) return;
    view->raycast.rays = (int32_t)take(in);
    view->raycast.bisections = (int32_t)take(in);
    view->raycast.threshold = take_float(in);
    view->raycast.wall_depth = take_float(in);
}

static void take_source(reader *in, uint32_t generation)
{
    fovkit_source_kind kind = take_up_to(in, FOVKIT_SOURCE_RECT);
    fovkit_source_def def = fovkit_reveal_def(kind, (int32_t)take(in), FOVKIT_FOREVER);
    if (kind == FOVKIT_SOURCE_VIEWER) {
        def.viewer.flying = take_up_to(in, 1);
        take_view(in, &def.viewer.view);
    } else {
        def.updates = (int32_t)take(in);
    }
    if (kind == FOVKIT_SOURCE_RECT) def.area = take_area(in);
    if (kind == FOVKIT_SOURCE_CIRCLE) {
        def.viewer.view.origin = take_point(in);
        def.viewer.view.radius = (int32_t)take(in);
    }
    if (expect(in, fovkit_source_check(in->fog, &def) == FOVKIT_OK) &&
        claim(in, fovkit_source_bytes(in->fog, &def)))
        in->status = fovkit_source_add(in->fog, &def, &generation, nullptr);
}

static bool append(reader *in, fovkit_roster *roster, uint32_t generation)
{
    uint32_t slot = fovkit_roster_append(&in->fog->allocator, roster, generation);
    return demand(in, slot != FOVKIT_NO_SLOT, FOVKIT_ERROR_MEMORY);
}

static void take_target(reader *in, uint32_t generation)
{
    fovkit_roster *targets = &in->fog->targets;
    if (!append(in, targets, generation)) return;
    fovkit_roster_place(targets, targets->slots - 1, take_area(in));
    fovkit_tracked *tracked = fovkit_roster_item(targets, targets->slots - 1);
    tracked->user = take_word(in);
    tracked->seen_by = take_teams(in);
}

/* A slot costs `slot_bytes`, in use or not. */
static void take_roster(reader *in, fovkit_roster *roster, size_t slot_bytes,
                        void (*take_item)(reader *, uint32_t))
{
    for (uint32_t slots = take(in); slots > 0; slots--) {
        uint32_t generation = take(in);
        if (!claim(in, slot_bytes)) return;
        if (generation % 2)
            take_item(in, generation);
        else
            append(in, roster, generation);
    }
}

static void take_fog(reader *in)
{
    fovkit_fog *fog = in->fog;
    const fovkit_terrain *terrain = &fog->terrain;
    take_walls(in);
    take_bytes(in, set_level);
    take_bytes(in, set_patch);
    if (terrain->cover[0])
        claim(in, fovkit_terrain_bytes(terrain->map, terrain->top, terrain->patches != nullptr));
    for (int32_t team = 0; team < fog->def.teams; team++)
        take_team(in, team);
    take_roster(in, &fog->sources, sizeof(fovkit_source), take_source);
    take_roster(in, &fog->targets,
                sizeof(fovkit_tracked) + fog->def.teams * sizeof(fovkit_fog_event), take_target);
    expect(in, in->next == in->end);
}

/* Checks the frame that every version has, and leaves the reader after the header. */
static void open_save(reader *in, const uint8_t *bytes, size_t size)
{
    if (!expect(in, size % sizeof(uint32_t) == 0 && size > sizeof(uint64_t))) return;
    const uint8_t *body_end = bytes + size - sizeof(uint64_t);
    uint64_t checksum = FOVKIT_CHECKSUM_START;
    in->next = bytes;
    in->end = bytes + size;
    while (in->next < body_end)
        checksum = fovkit_checksum_step(checksum, take(in));
    expect(in, take_word(in) == checksum);

    in->next = bytes;
    in->end = body_end;
    expect(in, take(in) == FOVKIT_SAVE_MAGIC);
    uint32_t version = take(in);
    expect(in, version > 0);
    demand(in, version <= FOVKIT_SAVE_VERSION, FOVKIT_ERROR_VERSION);
    fovkit_point cells = take_point(in);
    fovkit_rect map = in->fog->terrain.map;
    demand(in,
           cells.x == map.width && cells.y == map.height &&
               take(in) == (uint32_t)in->fog->def.teams,
           FOVKIT_ERROR_MISMATCH);
}

/* Gives `fog` the contents of `loaded`, and `loaded` what is to be freed. */
static void adopt(fovkit_fog *fog, fovkit_fog *loaded)
{
    /* Callers may hold the address of the walls. */
    fovkit_grid *walls = fog->terrain.walls;
    fovkit_grid_copy(walls, loaded->terrain.walls);
    fog->terrain.walls = loaded->terrain.walls;
    loaded->terrain.walls = walls;

    fovkit_fog old = *fog;
    *fog = *loaded;
    *loaded = old;
    fog->revision = old.revision + 1;
    for (int32_t team = 0; team < fog->def.teams; team++) {
        fovkit_chart_stamp(&fog->teams[team].chart, fog->terrain.map, fog->revision);
        fovkit_fog_touch(fog, team, fog->terrain.map);
    }
}

fovkit_status fovkit_fog_load(fovkit_fog *fog, const void *buffer, size_t size)
{
    if (!fog || !buffer) return FOVKIT_ERROR_NULL;
    reader in = {.fog = fog};
    open_save(&in, buffer, size);
    if (in.status != FOVKIT_OK) return in.status;
    in.fog = fovkit_fog_new(&fog->allocator, fog->routines, fog->terrain.walls, &fog->def);
    if (!in.fog) return FOVKIT_ERROR_MEMORY;
    take_fog(&in);
    if (in.status == FOVKIT_OK) adopt(fog, in.fog);
    fovkit_fog_destroy(in.fog);
    return in.status;
}
