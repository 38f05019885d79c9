/* Large views. Light is a queue of beams, each an interval of slopes entering one row of a
 * quadrant. A beam reads its whole stretch of the row as one word, and finds the walls' edges by
 * counting zeros. Taking beams in turn, and not each to its end, lets the CPU overlap them.
 */
#include "fov/engine/beams.h"
#include "fov/engine/edges.h"
#include "grid/canvas.h"

/* The most cells that are read as one word. */
constexpr int CHUNK = FOVKIT_PLANE_LOAD_BITS - 2;

typedef struct scan {
    const int64_t *reciprocals;
    const uint16_t *extents;
    fovkit_rule rule;
    bool sealed;
} scan;

/* A beam at the row that it has come to. Its low side is kept mirrored, to be like its high one. */
typedef struct front {
    int64_t slopes[2];
    int64_t touches[2]; /* the last column touched on each side, in fixed point */
    int64_t depth;
    const uint8_t *walls;
    uint64_t *canvas;
    fovkit_side *in;
} front;

enum {
    LOW,
    HIGH
};

FOVKIT_INLINE front front_of(scan how, fovkit_side_beam lit)
{
    return (front){{-lit.low, lit.high},
                   {-lit.low * lit.depth + fovkit_edge_touch_bias(-lit.low, how.rule),
                    lit.high * lit.depth + fovkit_edge_touch_bias(lit.high, how.rule)},
                   lit.depth,
                   lit.in->walls + lit.depth * lit.in->wall_step,
                   lit.in->canvas + lit.depth * lit.in->step,
                   lit.in};
}

FOVKIT_INLINE void advance(front *at)
{
    at->touches[LOW] += at->slopes[LOW];
    at->touches[HIGH] += at->slopes[HIGH];
    at->depth++;
    at->walls += at->in->wall_step;
    at->canvas += at->in->step;
}

FOVKIT_INLINE int64_t last_centre(scan how, const front *at, int side)
{
    int64_t slope = at->slopes[side];
    return (at->touches[side] - fovkit_edge_touch_bias(slope, how.rule) +
            fovkit_edge_centre_bias(slope, how.rule)) >>
           FOVKIT_SLOPE_BITS;
}

/* Passes on the light over the floor from column `from` to `to`. Where no wall ends the run, the
 * next cell's edge lies outside the beam or outside the range. */
FOVKIT_INLINE void pass_on(scan how, fovkit_beam_queue *queue, const front *at, int64_t from,
                           int64_t to)
{
    int64_t low = fovkit_max64(fovkit_edge_high(how.reciprocals, at->depth, from - 1, how.rule),
                               -at->slopes[LOW]);
    int64_t high = fovkit_min64(fovkit_edge_low(how.reciprocals, at->depth, to + 1, how.rule),
                                at->slopes[HIGH]);
    queue->ring[queue->tail & queue->mask] = (fovkit_side_beam){low, high, at->depth + 1, at->in};
    queue->tail += how.rule != FOVKIT_RULE_SHADOW || low <= high + FOVKIT_SLOPE_TIE;
}

/* Some cells of a row, as bits from its first column on. */
typedef struct chunk {
    int64_t first, last;
    uint64_t all, walls, pockets;
} chunk;

FOVKIT_INLINE chunk read_chunk(scan how, const front *at, int64_t first, int64_t last)
{
    const fovkit_side *in = at->in;
    int64_t cell = in->centre + first;
    chunk cells = {first, last, (UINT64_C(2) << (last - first)) - 1, 0, 0};
    memcpy(&cells.walls, at->walls + (cell >> 3), sizeof cells.walls);
    cells.walls = cells.walls >> (cell & 7) & cells.all;
    if (how.sealed) {
        int32_t line = (int32_t)(in->line + at->depth * in->step);
        cells.pockets =
            cells.all & fovkit_edge_pockets(in->plane, (int32_t)cell, line,
                                            line - (int32_t)in->step, (int32_t)in->centre);
    }
    return cells;
}

FOVKIT_INLINE void paint_chunk(scan how, const front *at, chunk cells)
{
    uint64_t seen = cells.all;
    if (how.rule != FOVKIT_RULE_SHADOW) {
        /* Only the two end cells can be touched without their centres being lit. */
        uint64_t dim_first = last_centre(how, at, LOW) < -cells.first;
        seen = cells.all >> (last_centre(how, at, HIGH) < cells.last) & ~dim_first;
        if (how.rule == FOVKIT_RULE_SYMMETRIC) seen |= cells.walls;
    }
    fovkit_canvas_paint(at->canvas, at->in->strip, cells.first - at->in->first,
                        seen & ~cells.pockets);
}

FOVKIT_INLINE uint64_t floor_of(chunk cells)
{
    return cells.all & ~(cells.walls | cells.pockets);
}

/* A row wider than a chunk, whose runs of floor may go on from one chunk to the next. */
FOVKIT_INLINE void light_wide_row(scan how, fovkit_beam_queue *queue, const front *at,
                                  int64_t first, int64_t last)
{
    bool goes_on = at->depth < at->in->reach, on_floor = false;
    int64_t from = first;
    for (int64_t start = first; start <= last; start += CHUNK) {
        chunk cells = read_chunk(how, at, start, fovkit_min64(start + CHUNK - 1, last));
        paint_chunk(how, at, cells);
        uint64_t floor = floor_of(cells), changes = (floor ^ (floor << 1 | on_floor)) & cells.all;
        for (; changes; changes &= changes - 1, on_floor = !on_floor) {
            int64_t column = start + fovkit_lowest_bit(changes);
            if (on_floor && goes_on) pass_on(how, queue, at, from, column - 1);
            from = column;
        }
    }
    if (on_floor && goes_on) pass_on(how, queue, at, from, last);
}

/* The common case of a wide row: no wall in it, nor beside it where one could make a pocket. */
FOVKIT_INLINE bool paint_if_open(scan how, const front *at, int64_t first, int64_t last)
{
    const fovkit_side *in = at->in;
    const uint64_t *walls = (const uint64_t *)at->walls;
    int64_t from = in->centre + first - how.sealed, to = in->centre + last + how.sealed;
    uint64_t found = walls[from >> 6] & UINT64_MAX << (from & 63);
    for (int64_t word = (from >> 6) + 1; word <= to >> 6; word++) {
        if (found) return false;
        found = walls[word];
    }
    if (found << (~to & 63)) return false;

    if (how.rule != FOVKIT_RULE_SHADOW) {
        first = fovkit_max64(first, -last_centre(how, at, LOW));
        last = fovkit_min64(last, last_centre(how, at, HIGH));
    }
    from = first - in->first;
    to = last - in->first;
    uint64_t *word = at->canvas + (from >> 6) * in->strip, seen = UINT64_MAX << (from & 63);
    for (int64_t more = (to >> 6) - (from >> 6); more > 0; more--, word += in->strip) {
        *word |= seen;
        seen = UINT64_MAX;
    }
    *word |= seen & UINT64_MAX >> (~to & 63);
    return true;
}

/* Follows a beam through open rows, up to and including the first that changes it. */
FOVKIT_INLINE void follow(scan how, fovkit_beam_queue *queue, front at)
{
    fovkit_side *in = at.in;
    for (;; advance(&at)) {
        int64_t extent = how.extents[at.depth];
        if (how.rule == FOVKIT_RULE_SHADOW) extent = fovkit_min64(extent, at.depth);
        int64_t first = -fovkit_min64(at.touches[LOW] >> FOVKIT_SLOPE_BITS, extent);
        int64_t last = fovkit_min64(at.touches[HIGH] >> FOVKIT_SLOPE_BITS, extent);
        if (FOVKIT_UNLIKELY((uint64_t)(last - first) >= CHUNK)) {
            if (last > first && at.depth < in->reach && paint_if_open(how, &at, first, last))
                continue;
            light_wide_row(how, queue, &at, fovkit_max64(first, in->first),
                           fovkit_min64(last, in->last));
            break;
        }
        chunk cells = read_chunk(how, &at, first, last);
        if ((cells.walls | cells.pockets) == 0) {
            paint_chunk(how, &at, cells);
            if (at.depth == in->reach) break;
            continue;
        }
        /* The map's edge reads as wall, and so needs no test until here. */
        if (FOVKIT_UNLIKELY(first < in->first || last > in->last)) {
            light_wide_row(how, queue, &at, fovkit_max64(first, in->first),
                           fovkit_min64(last, in->last));
            break;
        }
        paint_chunk(how, &at, cells);
        for (uint64_t floor = at.depth < in->reach ? floor_of(cells) : 0; floor;) {
            uint64_t past_run = floor + (floor & -floor);
            pass_on(how, queue, &at, first + fovkit_lowest_bit(floor),
                    first + fovkit_lowest_bit(past_run) - 1);
            floor &= past_run;
        }
        break;
    }
    in->deepest = fovkit_max64(in->deepest, at.depth);
}

FOVKIT_INLINE void drain(scan how, fovkit_beam_queue queue)
{
    while (queue.head != queue.tail)
        follow(how, &queue, front_of(how, queue.ring[queue.head++ & queue.mask]));
}

/* Gives each rule its own loop, with the tests of `how` folded away. */
FOVKIT_INLINE void drain_by_rule(const fovkit_sight *sight, fovkit_beam_queue queue,
                                 fovkit_rule rule, bool sealed)
{
    const int64_t *reciprocals = ((const fovkit_engine_tables *)sight->tables)->reciprocals;
    if (rule == FOVKIT_RULE_LINE)
        drain((scan){reciprocals, sight->extents, FOVKIT_RULE_LINE, sealed}, queue);
    else if (rule == FOVKIT_RULE_SHADOW)
        drain((scan){reciprocals, sight->extents, FOVKIT_RULE_SHADOW, sealed}, queue);
    else
        drain((scan){reciprocals, sight->extents, FOVKIT_RULE_SYMMETRIC, sealed}, queue);
}

void FOVKIT_TUNED(fovkit_beams_follow)(const fovkit_sight *sight, fovkit_beam_queue queue,
                                       fovkit_rule rule)
{
    if (sight->def->sealed)
        drain_by_rule(sight, queue, rule, true);
    else
        drain_by_rule(sight, queue, rule, false);
}
