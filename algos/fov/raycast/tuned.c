/* raycast, tuned: the same hits as the reference, without walking a ray.
 *
 * One sweep of the grid's bits lists the faces that the viewer sees, in order of angle. A ray's hit
 * is then a look-up, and the rays between the first and the last on a face need none.
 *
 * The sweep takes a quadrant at a time, turned so that u runs along a heading and v along the next.
 * A beam is the rays whose slopes v / u are from `low` up to, but not including, `high`. It goes
 * out a line of cells at a time. Distances are in subcells. */
#include "fov/raycast/raycast.h"
#include "grid/lane.h"

/* A slope times a distance is whole, or at least 2^-23 from it, and is computed to 2^-29. */
constexpr double NUDGE = 0x1p-26;

/* Steeper than the way to any corner. */
constexpr double UPRIGHT = 0x1p24;

/* Where there are more faces than this to each ray, walking the rays is the cheaper way. */
constexpr int FACES_PER_RAY = 4;

/* The directions from the end of the arc before up to, but not including, `end`. */
typedef struct arc {
    fovkit_direction end;
    fovkit_face face;
} arc;

typedef struct beam {
    double low, high;
    fovkit_direction end; /* the direction of `high` */
    int32_t u;            /* where it enters the line */
    const uint8_t *line;
} beam;

/* A beam that has met a wall, and waits while the rays that pass below the wall are followed. */
typedef struct obstacle {
    beam light;
    int32_t wall;
    bool side_shows;
} obstacle;

typedef struct sweep {
    arc *latest, *full;
    obstacle *pending; /* at most one a line */
} sweep;

typedef struct quadrant {
    int32_t heading;
    fovkit_heading ahead, across;
    ptrdiff_t stride;
} quadrant;

FOVKIT_INLINE double slope_of(fovkit_direction way)
{
    return way.x > 0 ? (double)way.y / way.x : UPRIGHT;
}

/* The whole v at or below a slope's, and the one strictly below; neither past the box. */
FOVKIT_INLINE int32_t v_at(const quadrant *frame, double slope, int32_t u, double nudge)
{
    return (int32_t)fovkit_min64((int64_t)(slope * u + nudge), frame->across.limit);
}

FOVKIT_INLINE int32_t cell_at(const quadrant *frame, int32_t v)
{
    v = fovkit_min(v, frame->across.limit - 1);
    return (int32_t)((uint32_t)(v + FOVKIT_SUBCELLS - frame->across.boundary) / FOVKIT_SUBCELLS);
}

FOVKIT_INLINE int32_t start_of(const quadrant *frame, int32_t cell)
{
    return frame->across.boundary + (cell - 1) * FOVKIT_SUBCELLS;
}

FOVKIT_INLINE fovkit_lane lane_of(const quadrant *frame, const beam *light)
{
    return (fovkit_lane){light->line, frame->across.cell, (frame->heading + 1) & 2 ? -1 : 1};
}

FOVKIT_INLINE void add_arc(sweep *list, const quadrant *frame, fovkit_direction end,
                           fovkit_face face)
{
    fovkit_face before = list->latest->face;
    list->latest += (face.at != before.at) | (face.vertical != before.vertical);
    *list->latest = (arc){fovkit_direction_rotate(end, frame->heading), face};
}

/* Faces across the heading, and along it. */
FOVKIT_INLINE fovkit_face front(const quadrant *frame, int32_t u)
{
    return fovkit_face_across(frame->heading, u, u < frame->ahead.limit);
}

FOVKIT_INLINE fovkit_face side(const quadrant *frame, int32_t v)
{
    return fovkit_face_across(frame->heading + 1, v, v < frame->across.limit);
}

/* Ends a beam that has reached the box. */
FOVKIT_INLINE void miss(sweep *list, const quadrant *frame, const beam *light, int32_t bottom)
{
    int32_t limit = frame->across.limit;
    bool hits_side = v_at(frame, light->high, light->u, -NUDGE) == limit;
    if (bottom < limit)
        add_arc(list, frame, hits_side ? (fovkit_direction){light->u, limit} : light->end,
                front(frame, light->u));
    if (hits_side) add_arc(list, frame, light->end, side(frame, limit));
}

/* Follows the lowest rays of a beam to their end, and returns the new top of the stack. */
FOVKIT_INLINE obstacle *follow(sweep *list, const quadrant *frame, beam light, obstacle *top)
{
    int32_t bottom = v_at(frame, light.low, light.u, NUDGE);
    int32_t next = light.u > 0 ? light.u + FOVKIT_SUBCELLS : frame->ahead.boundary;
    for (; bottom < frame->across.limit && light.u < frame->ahead.limit; next += FOVKIT_SUBCELLS) {
        next = fovkit_min(next, frame->ahead.limit);
        int32_t first = cell_at(frame, bottom);
        int32_t last = cell_at(frame, v_at(frame, light.high, next, -NUDGE));
        /* The cell that the rays start in never blocks. */
        int32_t wall = fovkit_lane_next_wall(lane_of(frame, &light), first + (light.u == 0), last);
        bottom = v_at(frame, light.low, next, NUDGE);
        if (wall <= last) {
            *top++ = (obstacle){light, wall, wall > first};
            light.end = (fovkit_direction){next, start_of(frame, wall)};
            if (bottom >= light.end.y) return top;
            light.high = (double)light.end.y / next;
        }
        light.u = next;
        light.line += frame->stride;
    }
    miss(list, frame, &light, bottom);
    return top;
}

/* Lists the faces of a run of walls. True if some of the beam passes above them. */
FOVKIT_INLINE bool pass_over(sweep *list, const quadrant *frame, obstacle *met)
{
    beam *light = &met->light;
    int32_t highest = v_at(frame, light->high, light->u, -NUDGE), v = start_of(frame, met->wall);
    if (met->side_shows) {
        add_arc(list, frame, highest < v ? light->end : (fovkit_direction){light->u, v},
                side(frame, v));
        if (highest < v) return false;
    }
    int32_t beyond =
        fovkit_lane_next_floor(lane_of(frame, light), met->wall, cell_at(frame, highest));
    v = fovkit_min(start_of(frame, beyond), frame->across.limit);
    add_arc(list, frame, highest < v ? light->end : (fovkit_direction){light->u, v},
            front(frame, light->u));
    light->low = (double)v / light->u;
    return highest >= v;
}

/* Lists the faces from slope `low` to direction `end`. False if they are too many. */
FOVKIT_INLINE bool sweep_quadrant(sweep *list, const fovkit_raycast *cast, int32_t heading,
                                  double low, fovkit_direction end)
{
    const fovkit_plane *plane =
        heading & 1 ? &cast->sight->grid->rows : &cast->sight->grid->columns;
    quadrant frame = {heading, cast->headings[heading], cast->headings[(heading + 1) & 3],
                      heading & 2 ? -plane->stride : plane->stride};
    fovkit_face shut;
    if (fovkit_raycast_is_shut(cast, heading, &shut)) {
        add_arc(list, &frame, end, shut);
        return list->latest < list->full;
    }
    beam light = {low, slope_of(end), end, 0, plane->bits + frame.ahead.cell * plane->stride};
    for (obstacle *top = list->pending;; light = top->light) {
        top = follow(list, &frame, light, top);
        do {
            if (list->latest >= list->full) return false;
            if (top == list->pending) return true;
        } while (!pass_over(list, &frame, --top));
    }
}

/* Lists the faces from just before the first ray to just after the last. */
static bool sweep_rays(sweep list, const fovkit_raycast *cast)
{
    int32_t first = 4 * cast->first / cast->settings.rays;
    int32_t last = 4 * cast->last / cast->settings.rays;
    /* The ends are rounded outward, to slopes as simple as those of corners. */
    fovkit_direction from = fovkit_direction_rotate(cast->rays[cast->first], -first);
    fovkit_direction to = fovkit_direction_rotate(cast->rays[cast->last], -last);
    double low = slope_of((fovkit_direction){(from.x >> 15) + 1, from.y >> 15});
    bool fits = true;
    for (int32_t turn = first; turn <= last && fits; turn++, low = 0) {
        fovkit_direction end = {0, 1};
        if (turn == last) end = (fovkit_direction){to.x >> 15, (to.y >> 15) + 1};
        switch (turn & 3) {
        case 0:
            fits = sweep_quadrant(&list, cast, 0, low, end);
            break;
        case 1:
            fits = sweep_quadrant(&list, cast, 1, low, end);
            break;
        case 2:
            fits = sweep_quadrant(&list, cast, 2, low, end);
            break;
        default:
            fits = sweep_quadrant(&list, cast, 3, low, end);
        }
    }
    return fits;
}

FOVKIT_INLINE bool ends_after(const arc *part, fovkit_direction ray)
{
    return fovkit_direction_turn(ray, part->end) > 0;
}

/* The arc is most often this one or the next, which is found without a branch. */
FOVKIT_INLINE const arc *find_arc(const arc *part, fovkit_direction ray)
{
    part += !ends_after(part, ray);
    while (!ends_after(part, ray))
        part++;
    return part;
}

FOVKIT_INLINE fovkit_hit look_up(const void *arcs, fovkit_direction ray)
{
    return fovkit_hit_on(find_arc(arcs, ray)->face, ray);
}

/* The last ray, from `ray` on, that is still on an arc. */
FOVKIT_INLINE int32_t last_on_arc(const fovkit_raycast *cast, const arc *part, int32_t ray)
{
    /* Strides are under a quarter turn, so that no ray is mistaken for its opposite. */
    int32_t stride = cast->settings.rays >= 64 ? 8 : 1;
    while (ray + stride <= cast->last && ends_after(part, cast->rays[ray + stride]))
        ray += stride;
    if (stride > 1)
        for (int32_t half = 4; half > 0; half /= 2) {
            int32_t tried = fovkit_min(ray + half, cast->last);
            ray += (tried - ray) & -(int32_t)ends_after(part, cast->rays[tried]);
        }
    return ray;
}

static void sample_arcs(fovkit_raycast *cast, const arc *part)
{
    part = find_arc(part, cast->rays[cast->first]);
    fovkit_hit last = cast->hits[cast->hit_count++] = look_up(part, cast->rays[cast->first]);
    /* Pushed into a wall, the ends of the rays on one face are no longer in line. */
    bool faces_are_flat = cast->settings.wall_depth == 0;
    for (int32_t ray = cast->first; ray < cast->last; ray++) {
        if (faces_are_flat) {
            int32_t skipped = last_on_arc(cast, part, ray);
            last = cast->hits[cast->hit_count] = fovkit_hit_on(part->face, cast->rays[skipped]);
            cast->hit_count += skipped > ray;
            ray = skipped;
            if (ray == cast->last) break;
        }
        const arc *before = part;
        part = find_arc(part, cast->rays[ray + 1]);
        fovkit_hit next = fovkit_hit_on(part->face, cast->rays[ray + 1]);
        fovkit_raycast_add(cast, last, next, before);
        last = next;
    }
    fovkit_raycast_bisect(cast, look_up);
}

static bool take_memory(const fovkit_sight *sight, fovkit_worker *worker, sweep *list)
{
    /* The list is checked against `full` often enough to overshoot by only a few. */
    size_t arcs = FACES_PER_RAY * (size_t)sight->def->raycast.rays;
    size_t lines = (size_t)fovkit_max(sight->box.width, sight->box.height) + 2;
    list->pending = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH_2,
                                          lines * sizeof(obstacle) + (arcs + 8) * sizeof(arc));
    if (!list->pending) return false;
    list->latest = (arc *)(list->pending + lines);
    list->full = list->latest + arcs;
    return true;
}

static fovkit_status trace(fovkit_raycast *cast, fovkit_worker *worker)
{
    sweep list;
    if (!take_memory(cast->sight, worker, &list)) return FOVKIT_ERROR_MEMORY;
    /* The list begins with an arc that no face can extend. */
    *list.latest = (arc){.face.at = INT32_MAX};
    if (!sweep_rays(list, cast)) return fovkit_raycast_walk_all(cast, worker);
    sample_arcs(cast, list.latest + 1);
    return FOVKIT_OK;
}

static fovkit_status cast_view(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    return fovkit_raycast_view(trace, sight, worker, view);
}

static fovkit_status reserve(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    sweep list;
    if (!take_memory(sight, worker, &list)) return FOVKIT_ERROR_MEMORY;
    return fovkit_raycast_reserve(sight, worker, view);
}

const fovkit_caster FOVKIT_TUNED(fovkit_raycast) = {
    .cast = cast_view, .sees = fovkit_raycast_sees, .reserve = reserve};
