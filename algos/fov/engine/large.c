/* Large views from start to end: the four quadrants, their first beams, and the window. */
#include "fov/engine/beams.h"
#include "grid/canvas.h"

/* A wall that splits a beam at depth d takes 1/d or more out of its quadrant's 2 units of slope, so
 * a quadrant never has more than 2d + 1 beams. */
static fovkit_beam_queue reserve_queue(const fovkit_sight *sight, fovkit_worker *worker)
{
    int32_t depth = fovkit_min(sight->eye.radius, fovkit_max(sight->box.width, sight->box.height));
    size_t size = (size_t)2 << fovkit_highest_bit(8 * (uint64_t)depth + 8);
    return (fovkit_beam_queue){
        fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH, size * sizeof(fovkit_side_beam)),
        size - 1, 0, 0};
}

enum {
    UP,
    DOWN,
    LEFT,
    RIGHT
};

FOVKIT_INLINE fovkit_side make_quadrant(const fovkit_sight *sight, const fovkit_canvas *canvas,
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
    return (fovkit_side){.plane = plane,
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
static fovkit_rect lit_part(const fovkit_sight *sight, const fovkit_side *sides)
{
    int32_t up = (int32_t)sides[UP].deepest, down = (int32_t)sides[DOWN].deepest;
    int32_t left = (int32_t)sides[LEFT].deepest, right = (int32_t)sides[RIGHT].deepest;
    int32_t half_width = fovkit_max(up, down), half_height = fovkit_max(left, right);
    int32_t diagonal =
        sight->eye.range == FOVKIT_RANGE_SQUARE ? INT32_MAX : sight->eye.radius * 3 / 4 + 1;
    half_width = fovkit_min(half_width, diagonal);
    half_height = fovkit_min(half_height, diagonal);
    /* One more all round leaves room for facing walls. */
    up = fovkit_max(up, half_height) + 1;
    down = fovkit_max(down, half_height) + 1;
    left = fovkit_max(left, half_width) + 1;
    right = fovkit_max(right, half_width) + 1;
    fovkit_point at = sight->eye.origin;
    return fovkit_rect_intersect(
        sight->box, (fovkit_rect){at.x - left, at.y - up, left + right + 1, up + down + 1});
}

FOVKIT_INLINE void start_from_viewer(const fovkit_sight *sight, fovkit_side *sides,
                                     fovkit_beam_queue *queue)
{
    /* Each quadrant's octants: that of its negative columns, then that of its positive ones. */
    static const int octants[][2] = {
        [UP] = {5, 6}, [DOWN] = {2, 1}, [LEFT] = {4, 3}, [RIGHT] = {7, 0}};
    for (int side = 0; side < 4; side++) {
        int64_t low = -(sight->wedge.octants >> octants[side][0] & 1) * FOVKIT_SLOPE_ONE;
        int64_t high = (sight->wedge.octants >> octants[side][1] & 1) * FOVKIT_SLOPE_ONE;
        queue->ring[queue->tail] = (fovkit_side_beam){low, high, 1, &sides[side]};
        queue->tail += low < high && sides[side].reach > 0;
    }
}

/* Takes the lowest run of rays out of `light`, and gives the slopes of its ends. */
FOVKIT_INLINE void take_run(uint64_t *light, const int64_t *starts, const int64_t *ends,
                            int64_t *run)
{
    uint64_t past_run = *light + (*light & -*light);
    run[0] = starts[fovkit_lowest_bit(*light)];
    run[1] = ends[fovkit_lowest_bit(past_run) - 1];
    *light &= past_run;
}

static_assert(2 * FOVKIT_CORE_RADIUS <= FOVKIT_SIEVE_RADIUS,
              "the core is in range, even of a diamond");

/* Near the viewer the sieve is faster than beams, so they start from the light that it leaves. */
FOVKIT_INLINE void start_from_core(const fovkit_sight *sight, fovkit_rule rule,
                                   const fovkit_canvas *canvas, fovkit_side *sides,
                                   fovkit_beam_queue *queue)
{
    static const int lanes[][2] = {
        [UP] = {0, 1}, [DOWN] = {2, 3}, [LEFT] = {4, 6}, [RIGHT] = {5, 7}};
    fovkit_core core;
    FOVKIT_TUNED(fovkit_sieve_core)(sight, rule, &core);
    uint64_t *lines = canvas->rows.words + (core.rect.y - sight->box.y);
    for (int32_t row = 0; row < core.rect.height; row++)
        fovkit_canvas_paint(lines + row, canvas->rows.strip, core.rect.x - sight->box.x,
                            core.seen[row]);

    const int64_t *starts = ((const fovkit_engine_tables *)sight->tables)->core_slopes;
    const int64_t *ends = starts + (rule == FOVKIT_RULE_SYMMETRIC);
    for (int side = 0; side < 4; side++) {
        fovkit_side *in = &sides[side];
        in->deepest = FOVKIT_CORE_RADIUS;
        if (in->reach <= FOVKIT_CORE_RADIUS) continue;
        uint64_t negative = core.light[lanes[side][0]], positive = core.light[lanes[side][1]];
        int64_t below[2], above[2], depth = FOVKIT_CORE_RADIUS + 1;
        if (negative & positive & 1) { /* one beam across the axis */
            take_run(&negative, starts, ends, below);
            take_run(&positive, starts, ends, above);
            queue->ring[queue->tail++] = (fovkit_side_beam){-below[1], above[1], depth, in};
        }
        while (negative | positive) {
            bool mirrored = negative;
            take_run(mirrored ? &negative : &positive, starts, ends, above);
            queue->ring[queue->tail++] = (fovkit_side_beam){
                mirrored ? -above[1] : above[0], mirrored ? -above[0] : above[1], depth, in};
        }
    }
}

fovkit_status FOVKIT_TUNED(fovkit_large_cast)(const fovkit_sight *sight, fovkit_worker *worker,
                                              fovkit_view *view, fovkit_rule rule)
{
    fovkit_beam_queue queue = reserve_queue(sight, worker);
    fovkit_canvas canvas;
    if (!queue.ring || !fovkit_canvas_open(&canvas, worker, sight->box) ||
        !fovkit_window_place(&view->allocator, &view->cells, sight->box))
        return FOVKIT_ERROR_MEMORY;

    fovkit_side sides[4];
    FOVKIT_UNROLL
    for (int side = 0; side < 4; side++)
        sides[side] = make_quadrant(sight, &canvas, side);
    if (rule != FOVKIT_RULE_LINE && sight->wedge.full)
        start_from_core(sight, rule, &canvas, sides, &queue);
    else
        start_from_viewer(sight, sides, &queue);
    FOVKIT_TUNED(fovkit_beams_follow)(sight, queue, rule);

    FOVKIT_TUNED(fovkit_canvas_develop)(&canvas, lit_part(sight, sides), &view->cells);
    fovkit_window_set(&view->cells, sight->eye.origin.x, sight->eye.origin.y);
    return FOVKIT_OK;
}

fovkit_status FOVKIT_TUNED(fovkit_large_reserve)(const fovkit_sight *sight, fovkit_worker *worker,
                                                 fovkit_view *)
{
    fovkit_canvas canvas;
    return reserve_queue(sight, worker).ring && fovkit_canvas_open(&canvas, worker, sight->box)
               ? FOVKIT_OK
               : FOVKIT_ERROR_MEMORY;
}
