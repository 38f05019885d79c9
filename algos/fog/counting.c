/* From imprints to tallies, and from tallies to charts. */
#include <string.h>

#include "fog/update.h"

/* Counts in doubt are made afresh in squares of this many blocks. */
constexpr int TILE_BLOCKS = 8;

static const fovkit_imprint no_imprint;

static fovkit_count_block *counts_of(const fovkit_fog *fog, int32_t team, int32_t strip)
{
    return fog->teams[team].counts + (size_t)strip * fog->blocks;
}

FOVKIT_INLINE void touch_blocks(fovkit_fog *fog, int32_t team, fovkit_interval strips,
                                fovkit_interval blocks)
{
    uint64_t *dirty = fog->teams[team].dirty;
    for (int32_t strip = strips.first; strip <= strips.last; strip++) {
        fovkit_bits_fill(dirty + strip * fog->dirty_words, blocks.first, blocks.last);
        /* Threads share these cache lines, so they are written only once. */
        if (!(fog->states[strip].dirty >> team & 1))
            fog->states[strip].dirty |= UINT32_C(1) << team;
    }
}

void fovkit_fog_touch(fovkit_fog *fog, int32_t team, fovkit_rect area)
{
    touch_blocks(fog, team, fovkit_strips_under(area), fovkit_blocks_under(area));
}

/* Returns whether the rectangle reaches other columns. */
FOVKIT_INLINE bool count_rect(fovkit_fog *fog, fovkit_interval columns, int32_t team,
                              fovkit_rect rect, const fovkit_imprint *before,
                              const fovkit_imprint *after)
{
    fovkit_interval strips = fovkit_strips_under(rect);
    fovkit_count_area area = {
        fog->teams[team].counts, fog->blocks,
        fovkit_interval_intersect(strips, fovkit_band_strips(fog, columns, team)),
        fovkit_blocks_under(rect)};
    if (area.strips.first > area.strips.last) return rect.width > 0;
    touch_blocks(fog, team, area.strips, area.blocks);
    fog->routines->count(&area, before, after);
    return area.strips.last - area.strips.first < strips.last - strips.first;
}

FOVKIT_NOINLINE static bool count_apart(fovkit_fog *fog, fovkit_interval columns,
                                        const fovkit_imprint *before, const fovkit_imprint *after)
{
    bool spills = count_rect(fog, columns, before->team, before->rect, before, &no_imprint);
    return count_rect(fog, columns, after->team, after->rect, &no_imprint, after) || spills;
}

bool fovkit_job_count(fovkit_fog *fog, fovkit_interval columns, const fovkit_job *job)
{
    const fovkit_imprint *before = &job->imprints[!job->side], *after = &job->imprints[job->side];
    fovkit_rect both = fovkit_rect_around(before->rect, after->rect);
    int32_t step = both.height - fovkit_min(before->rect.height, after->rect.height);
    bool near = step <= FOVKIT_IMPRINT_STEP && both.width < before->rect.width + after->rect.width;
    if (!near || before->team != after->team) return count_apart(fog, columns, before, after);
    return count_rect(fog, columns, after->team, both, before, after);
}

void fovkit_fog_uncount(fovkit_fog *fog, const fovkit_imprint *imprint)
{
    count_apart(fog, (fovkit_interval){0, INT32_MAX}, imprint, &no_imprint);
}

typedef struct tile {
    const fovkit_fog *fog;
    int32_t team, strip;
    fovkit_interval blocks;
} tile;

static bool is_in_doubt(const tile *at)
{
    const fovkit_count_block *counts = counts_of(at->fog, at->team, at->strip);
    uint64_t doubt = 0;
    for (int32_t block = at->blocks.first; block <= at->blocks.last; block++)
        for (int row = 0; row < FOVKIT_BLOCK_ROWS; row++)
            doubt |= counts[block].lossy[row] & ~fovkit_count_block_seen(&counts[block], row);
    return doubt != 0;
}

static void count_in_tile(void *data, uint32_t, const void *item)
{
    const tile *at = data;
    const fovkit_source *source = item;
    const fovkit_imprint *imprint = &source->imprints[source->side];
    if (imprint->team != at->team) return;
    fovkit_count_area area = {
        at->fog->teams[at->team].counts,
        at->fog->blocks,
        {at->strip, at->strip},
        fovkit_interval_intersect(at->blocks, fovkit_blocks_under(imprint->rect))};
    at->fog->routines->count(&area, &no_imprint, imprint);
}

static void recount(tile *at)
{
    int32_t blocks = at->blocks.last - at->blocks.first + 1;
    memset(counts_of(at->fog, at->team, at->strip) + at->blocks.first, 0,
           blocks * sizeof(fovkit_count_block));
    fovkit_rect area = {at->strip * FOVKIT_STRIP_WIDTH, at->blocks.first * FOVKIT_BLOCK_ROWS,
                        FOVKIT_STRIP_WIDTH, blocks * FOVKIT_BLOCK_ROWS};
    fovkit_roster_visit(&at->fog->sources, fovkit_rect_intersect(area, at->fog->terrain.map),
                        count_in_tile, at);
}

/* The teams whose column of a strip is among `columns`. */
static uint32_t teams_in(const fovkit_fog *fog, fovkit_interval columns, int32_t strip)
{
    int32_t first = (columns.first - strip + fog->strips - 1) / fog->strips;
    int32_t end = (columns.last - strip + fog->strips) / fog->strips;
    return (uint32_t)(fovkit_low_bits(end) & ~fovkit_low_bits(first));
}

/* Only a dirty block can have come into doubt. */
static void settle_column(const fovkit_fog *fog, int32_t team, int32_t strip)
{
    const uint64_t *dirty = fog->teams[team].dirty + strip * fog->dirty_words;
    for (int32_t first = 0; first < fog->blocks; first += TILE_BLOCKS) {
        tile at = {fog, team, strip, {first, fovkit_min(first + TILE_BLOCKS, fog->blocks) - 1}};
        if (dirty[first / 64] >> first % 64 & fovkit_low_bits(TILE_BLOCKS) && is_in_doubt(&at))
            recount(&at);
    }
}

void fovkit_fog_settle_doubts(fovkit_fog *fog, fovkit_interval columns)
{
    for (int32_t strip = 0; strip < fog->strips; strip++)
        for (uint32_t teams = fog->states[strip].doubtful & teams_in(fog, columns, strip); teams;
             teams &= teams - 1)
            settle_column(fog, fovkit_lowest_bit(teams), strip);
}

uint64_t fovkit_fog_dirty_blocks(const fovkit_fog *fog, uint32_t teams, int32_t strip, int32_t word)
{
    uint64_t blocks = 0;
    for (teams &= fog->states[strip].dirty; teams; teams &= teams - 1)
        blocks |= fog->teams[fovkit_lowest_bit(teams)].dirty[strip * fog->dirty_words + word];
    return blocks;
}

static bool publish_blocks(const fovkit_fog *fog, const fovkit_team *team, int32_t strip,
                           int32_t word, uint64_t blocks)
{
    size_t first = (size_t)strip * fog->blocks + word * 64;
    fovkit_news news; /* not zeroed: most of `sources` goes unused */
    news.source_count = 0;
    for (uint32_t teams = team->sight; teams; teams &= teams - 1)
        news.sources[news.source_count++] = fog->teams[fovkit_lowest_bit(teams)].counts + first;
    news.blocks = blocks;
    news.visible = team->chart.visible + first * FOVKIT_BLOCK_ROWS;
    news.explored = team->chart.explored + first * FOVKIT_BLOCK_ROWS;
    uint64_t revision = fog->revision, *revisions = team->chart.block_revisions + first;
    for (; blocks; blocks &= blocks - 1)
        revisions[fovkit_lowest_bit(blocks)] = revision;
    team->chart.strip_revisions[strip] = revision;
    return fog->routines->publish(&news);
}

static bool publish_column(fovkit_fog *fog, const fovkit_team *team, int32_t strip)
{
    bool doubt = false;
    for (int32_t word = 0; word < fog->dirty_words; word++) {
        uint64_t blocks = fovkit_fog_dirty_blocks(fog, team->sight, strip, word);
        if (blocks) doubt |= publish_blocks(fog, team, strip, word, blocks);
    }
    if (doubt) fog->states[strip].doubtful |= team->sight;
    return doubt;
}

bool fovkit_fog_publish(fovkit_fog *fog, fovkit_interval columns, bool only_doubtful)
{
    bool doubt = false;
    for (int32_t strip = 0; strip < fog->strips; strip++) {
        uint32_t changed = only_doubtful ? fog->states[strip].doubtful : fog->states[strip].dirty;
        if (!changed) continue;
        for (uint32_t teams = teams_in(fog, columns, strip); teams; teams &= teams - 1) {
            const fovkit_team *team = &fog->teams[fovkit_lowest_bit(teams)];
            if (team->sight & changed) doubt |= publish_column(fog, team, strip);
        }
    }
    return doubt;
}

void fovkit_fog_clean(fovkit_fog *fog, int32_t strip)
{
    for (uint32_t teams = fog->states[strip].dirty; teams; teams &= teams - 1)
        memset(fog->teams[fovkit_lowest_bit(teams)].dirty + strip * fog->dirty_words, 0,
               fog->dirty_words * sizeof(uint64_t));
    atomic_store_explicit(&fog->states[strip].dirty, 0, memory_order_relaxed);
    atomic_store_explicit(&fog->states[strip].doubtful, 0, memory_order_relaxed);
}
