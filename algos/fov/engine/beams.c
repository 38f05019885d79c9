/* Large views. Light is a queue of beams, each an interval of slopes entering one row of a
 * quadrant. A beam reads its whole stretch of the row as one word, and finds the walls' edges by
 * counting zeros. Taking beams in turn, and not each to its end, lets the CPU overlap them.
 */
#include "fov/engine/edges.h"
#include "grid/canvas.h"

/* The most cells that are read as one word. */
#define CHUNK (FOVKIT_PLANE_LOAD_BITS - 2)

/* In a quadrant, "line" and "cell" are those of its plane: y and x, or x and y. */
typedef struct quadrant {
    const fovkit_plane *plane;
    const uint8_t *walls; /* the viewer's line */
    ptrdiff_t wall_step;  /* bytes from one depth to the next */
    uint64_t *canvas;     /* the viewer's line, in the first strip */
    int64_t step;         /* lines from one depth to the next: 1 or -1 */
    ptrdiff_t strip;      /* words from one strip of the canvas to the next */
    int64_t line, centre; /* the viewer */
    int64_t first, last;  /* the columns of the view's box */
    int64_t reach;        /* the last depth within that box */
    int64_t deepest;      /* the last depth that light got to */
} quadrant;

typedef struct beam {
    int64_t low, high, depth;
    quadrant *in;
} beam;

typedef struct beam_queue {
    beam *ring;
    size_t mask, head, tail;
} beam_queue;

typedef struct scan {
    const int64_t *reciprocals;
    const uint16_t *extents;
    fovkit_rule rule;
    bool sealed;
} scan;

FOVKIT_INLINE int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

FOVKIT_INLINE int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Passes on the light over the floor from column `from` to `to`. It keeps the beam's own edges
 * where no wall narrows it. */
FOVKIT_INLINE void pass_on(scan how, beam_queue *queue, beam lit, int64_t first, int64_t last,
                           int64_t from, int64_t to)
{
    int64_t low = fovkit_edge_high(how.reciprocals, lit.depth, from - 1, how.rule);
    int64_t high = fovkit_edge_low(how.reciprocals, lit.depth, to + 1, how.rule);
    low = fovkit_select(from == first, lit.low, low);
    high = fovkit_select(to == last, lit.high, high);
    if (how.rule == FOVKIT_RULE_SHADOW && low > high + FOVKIT_SLOPE_TIE) return;
    queue->ring[queue->tail++ & queue->mask] = (beam){low, high, lit.depth + 1, lit.in};
}

/* Paints what a beam sees of `count` cells from column `first` on, and returns their floor. */
FOVKIT_INLINE uint64_t light_chunk(scan how, beam lit, int64_t first, int64_t count)
{
    const quadrant *in = lit.in;
    int64_t cell = in->centre + first;
    uint64_t all = (UINT64_C(1) << count) - 1, walls, seen = all;
    memcpy(&walls, in->walls + lit.depth * in->wall_step + (cell >> 3), sizeof walls);
    walls >>= cell & 7;
    if (how.rule != FOVKIT_RULE_SHADOW) {
        /* Only the two end cells can be touched without their centres being lit. */
        uint64_t dim_first = -fovkit_edge_last_centre(-lit.low, lit.depth, how.rule) > first;
        uint64_t dim_last =
            fovkit_edge_last_centre(lit.high, lit.depth, how.rule) < first + count - 1;
        uint64_t dim = dim_first | dim_last << (count - 1);
        seen ^= how.rule == FOVKIT_RULE_SYMMETRIC ? dim & ~walls : dim;
    }
    if (how.sealed) {
        int32_t line = (int32_t)(in->line + lit.depth * in->step);
        uint64_t pockets = fovkit_edge_pockets(in->plane, (int32_t)cell, line,
                                               line - (int32_t)in->step, (int32_t)in->centre);
        seen &= ~pockets;
        walls |= pockets;
    }
    fovkit_canvas_paint(in->canvas + lit.depth * in->step, in->strip, first - in->first, seen);
    return all & ~walls;
}

/* A beam wider than a chunk, whose runs of floor may go on from one chunk to the next. */
FOVKIT_INLINE void light_wide_row(scan how, beam_queue *queue, beam lit, int64_t first,
                                  int64_t last)
{
    bool goes_on = lit.depth < lit.in->reach, on_floor = false;
    int64_t from = first;
    for (int64_t at = first; at <= last; at += CHUNK) {
        int64_t count = min64(last - at + 1, CHUNK);
        uint64_t floor = light_chunk(how, lit, at, count);
        uint64_t changes = (floor ^ (floor << 1 | on_floor)) & ((UINT64_C(1) << count) - 1);
        for (; changes; changes &= changes - 1, on_floor = !on_floor) {
            int64_t column = at + fovkit_lowest_bit(changes);
            if (on_floor && goes_on) pass_on(how, queue, lit, first, last, from, column - 1);
            from = column;
        }
    }
    if (on_floor && goes_on) pass_on(how, queue, lit, first, last, from, last);
}

FOVKIT_INLINE void light_row(scan how, beam_queue *queue, beam lit)
{
    quadrant *in = lit.in;
    int64_t extent = how.extents[lit.depth];
    if (how.rule == FOVKIT_RULE_SHADOW) extent = min64(extent, lit.depth);
    int64_t first = -min64(fovkit_edge_last_touched(-lit.low, lit.depth, how.rule), extent);
    int64_t last = min64(fovkit_edge_last_touched(lit.high, lit.depth, how.rule), extent);
    first = max64(first, in->first);
    last = min64(last, in->last);
    in->deepest = lit.depth;
    if (FOVKIT_UNLIKELY((uint64_t)(last - first) >= CHUNK)) {
        if (last > first) light_wide_row(how, queue, lit, first, last);
        return;
    }
    uint64_t floor = light_chunk(how, lit, first, last - first + 1);
    if (lit.depth == in->reach) return;
    while (floor) {
        uint64_t past_run = floor + (floor & -floor);
        pass_on(how, queue, lit, first, last, first + fovkit_lowest_bit(floor),
                first + fovkit_lowest_bit(past_run) - 1);
        floor &= past_run;
    }
}

FOVKIT_INLINE void drain(scan how, beam_queue queue)
{
    while (queue.head != queue.tail)
        light_row(how, &queue, queue.ring[queue.head++ & queue.mask]);
}

/* Gives each rule its own loop, with the tests of `how` folded away. */
FOVKIT_INLINE void drain_by_rule(const fovkit_sight *sight, beam_queue queue, fovkit_rule rule,
                                 bool sealed)
{
    const int64_t *reciprocals = ((const fovkit_engine_tables *)sight->tables)->reciprocals;
    if (rule == FOVKIT_RULE_LINE)
        drain((scan){reciprocals, sight->extents, FOVKIT_RULE_LINE, sealed}, queue);
    else if (rule == FOVKIT_RULE_SHADOW)
        drain((scan){reciprocals, sight->extents, FOVKIT_RULE_SHADOW, sealed}, queue);
    else
        drain((scan){reciprocals, sight->extents, FOVKIT_RULE_SYMMETRIC, sealed}, queue);
}

/* A wall that splits a beam at depth d takes 1/d or more out of its quadrant's 2 units of slope, so
 * a quadrant never has more than 2d + 1 beams. */
static beam_queue reserve_queue(const fovkit_sight *sight, fovkit_worker *worker)
{
    int32_t depth = fovkit_min(sight->eye.radius, fovkit_max(sight->box.width, sight->box.height));
    size_t size = (size_t)2 << fovkit_highest_bit(8 * (uint64_t)depth + 8);
    return (beam_queue){fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH, size * sizeof(beam)),
                        size - 1, 0, 0};
}

enum {
    UP,
    DOWN,
    LEFT,
    RIGHT
};

FOVKIT_INLINE quadrant make_quadrant(const fovkit_sight *sight, const fovkit_canvas *canvas,
                                     int side)
{
    fovkit_point at = sight->eye.origin;
    fovkit_rect box = sight->box;
    bool turned = side >= LEFT;
    if (turned) {
        at = (fovkit_point){at.y, at.x};
        box = (fovkit_rect){box.y, box.x, box.height, box.width};
    }
    const fovkit_plane *plane = turned ? &sight->grid->columns : &sight->grid->rows;
    const fovkit_sheet *sheet = turned ? &canvas->columns : &canvas->rows;
    int32_t step = side == UP || side == LEFT ? -1 : 1;
    return (quadrant){.plane = plane,
                      .walls = plane->bits + at.y * plane->stride,
                      .wall_step = step * plane->stride,
                      .canvas = sheet->words + (at.y - box.y),
                      .step = step,
                      .strip = sheet->strip,
                      .line = at.y,
                      .centre = at.x,
                      .first = box.x - at.x,
                      .last = box.x + box.width - 1 - at.x,
                      .reach = step < 0 ? at.y - box.y : box.y + box.height - 1 - at.y};
}

/* Where light may have got to, within the box, given the depth that it reached on each side. */
static fovkit_rect lit_part(const fovkit_sight *sight, const quadrant *sides)
{
    int32_t up = (int32_t)sides[UP].deepest, down = (int32_t)sides[DOWN].deepest;
    int32_t left = (int32_t)sides[LEFT].deepest, right = (int32_t)sides[RIGHT].deepest;
    int32_t half_width = fovkit_max(up, down), half_height = fovkit_max(left, right);
    int32_t diagonal =
        sight->eye.range == FOVKIT_RANGE_SQUARE ? INT32_MAX : sight->eye.radius * 3 / 4 + 1;
    half_width = fovkit_min(half_width, diagonal);
    half_height = fovkit_min(half_height, diagonal);
    up = fovkit_max(up, half_height), down = fovkit_max(down, half_height);
    left = fovkit_max(left, half_width), right = fovkit_max(right, half_width);
    fovkit_point at = sight->eye.origin;
    return fovkit_rect_intersect(
        sight->box, (fovkit_rect){at.x - left, at.y - up, left + right + 1, up + down + 1});
}

fovkit_status FOVKIT_TUNED(fovkit_beams_cast)(const fovkit_sight *sight, fovkit_worker *worker,
                                              fovkit_view *view, fovkit_rule rule)
{
    /* Each quadrant's octants: that of its negative columns, then that of its positive ones. */
    static const int octants[][2] = {
        [UP] = {5, 6}, [DOWN] = {2, 1}, [LEFT] = {4, 3}, [RIGHT] = {7, 0}};
    beam_queue queue = reserve_queue(sight, worker);
    fovkit_canvas canvas;
    if (!queue.ring || !fovkit_canvas_open(&canvas, worker, sight->box) ||
        !fovkit_window_place(&view->allocator, &view->cells, sight->box))
        return FOVKIT_ERROR_MEMORY;

    quadrant sides[4];
    FOVKIT_UNROLL
    for (int side = 0; side < 4; side++) {
        sides[side] = make_quadrant(sight, &canvas, side);
        int64_t low = -(sight->wedge.octants >> octants[side][0] & 1) * FOVKIT_SLOPE_ONE;
        int64_t high = (sight->wedge.octants >> octants[side][1] & 1) * FOVKIT_SLOPE_ONE;
        queue.ring[queue.tail] = (beam){low, high, 1, &sides[side]};
        queue.tail += low < high && sides[side].reach > 0;
    }
    if (sight->def->sealed)
        drain_by_rule(sight, queue, rule, true);
    else
        drain_by_rule(sight, queue, rule, false);

    FOVKIT_TUNED(fovkit_canvas_develop)(&canvas, lit_part(sight, sides), &view->cells);
    fovkit_window_set(&view->cells, sight->eye.origin.x, sight->eye.origin.y);
    return FOVKIT_OK;
}

fovkit_status FOVKIT_TUNED(fovkit_beams_reserve)(const fovkit_sight *sight, fovkit_worker *worker,
                                                 fovkit_view *view)
{
    (void)view;
    fovkit_canvas canvas;
    return reserve_queue(sight, worker).ring && fovkit_canvas_open(&canvas, worker, sight->box)
               ? FOVKIT_OK
               : FOVKIT_ERROR_MEMORY;
}
