/* A point is in sight when the segment to it enters no wall and, short of its end, does not graze
 * walls on both its left and its right. Floor is seen when its centre is in sight, and a wall when
 * some point of its outline is.
 *
 * If any such point is, one is on a line from the viewer through a corner: the wall's own, or that
 * of a wall in between. So there are finitely many segments to try. Lengths are in 1/256 of a cell,
 * measured from the viewer. */
#include "check/oracle_mesh.h"

constexpr int CELL = FOVKIT_SUBCELLS;

typedef struct vector {
    int64_t x, y;
} vector;

typedef struct viewer {
    const fovkit_grid *grid;
    vector at; /* from the map's corner */
    fovkit_point own;
} viewer;

/* The points t * direction, for t from 0 to end.x / end.y. */
typedef struct segment {
    vector direction, end;
} segment;

static int64_t cross(vector a, vector b)
{
    return a.x * b.y - a.y * b.x;
}

static int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* On a boundary, the viewer's own cell is the last floor that it touches, in reading order, or else
 * the last cell of the map that it touches. */
static viewer place_viewer(const fovkit_grid *grid, const fovkit_view_def *def)
{
    vector at = {def->origin.x * CELL + CELL / 2 + def->offset.x,
                 def->origin.y * CELL + CELL / 2 + def->offset.y};
    fovkit_point last = {(int32_t)lesser(at.x / CELL, fovkit_grid_width(grid) - 1),
                         (int32_t)lesser(at.y / CELL, fovkit_grid_height(grid) - 1)};
    for (int32_t y = last.y; (y + 1) * CELL >= at.y; y--)
        for (int32_t x = last.x; (x + 1) * CELL >= at.x; x--)
            if (!fovkit_grid_is_wall(grid, x, y)) return (viewer){grid, at, {x, y}};
    return (viewer){grid, at, last};
}

static bool blocks(const viewer *v, int32_t x, int32_t y)
{
    return (x != v->own.x || y != v->own.y) && fovkit_grid_is_wall(v->grid, x, y);
}

/* Corner 0 to 3 of a cell. */
static vector corner_of(const viewer *v, int32_t x, int32_t y, int corner)
{
    return (vector){(int64_t)(x + corner % 2) * CELL - v->at.x,
                    (int64_t)(y + corner / 2) * CELL - v->at.y};
}

/* Narrows [enter, leave], fractions x / y, to where t * step is from `low` to low + CELL. */
static bool clip_axis(int64_t step, int64_t low, vector *enter, vector *leave)
{
    if (step == 0) return low <= 0 && low + CELL >= 0;
    vector first = step > 0 ? (vector){low, step} : (vector){-low - CELL, -step};
    vector last = {first.x + CELL, first.y};
    if (cross(first, *enter) > 0) *enter = first;
    if (cross(last, *leave) < 0) *leave = last;
    return cross(*enter, *leave) <= 0;
}

/* Whether a segment meets a closed cell, and from when to when. */
static bool meets(const viewer *v, segment s, int32_t x, int32_t y, vector *enter, vector *leave)
{
    vector low = corner_of(v, x, y, 0);
    *enter = (vector){0, 1};
    *leave = s.end;
    return clip_axis(s.direction.x, low.x, enter, leave) &&
           clip_axis(s.direction.y, low.y, enter, leave);
}

constexpr int ON_LEFT = 1;
constexpr int ON_RIGHT = 2;
constexpr int ON_BOTH = 3;

/* The sides of a segment on which a cell lies, if they meet between the segment's ends. A segment
 * that enters the cell has it on both. */
static unsigned sides_met(const viewer *v, segment s, int32_t x, int32_t y)
{
    vector enter, leave;
    if (!meets(v, s, x, y, &enter, &leave) || leave.x == 0 || cross(enter, s.end) == 0) return 0;
    unsigned sides = 0;
    for (int corner = 0; corner < 4; corner++) {
        int64_t turn = cross(s.direction, corner_of(v, x, y, corner));
        sides |= turn < 0 ? ON_LEFT : turn > 0 ? ON_RIGHT : 0;
    }
    return sides;
}

/* A viewer on the corner where two walls meet is on its own cell's side of them. */
static bool passes_through_pinch(const viewer *v, vector direction)
{
    if (v->at.x % CELL || v->at.y % CELL) return false;
    int32_t dx = v->at.x / CELL == v->own.x ? -1 : 1, dy = v->at.y / CELL == v->own.y ? -1 : 1;
    return direction.x * dx >= 0 && direction.y * dy >= 0 && blocks(v, v->own.x + dx, v->own.y) &&
           blocks(v, v->own.x, v->own.y + dy);
}

/* The cells of row y that are near the line from the viewer to the middle of the target: all that
 * a segment to any point of the target could meet. */
static void cells_near(const viewer *v, fovkit_point target, int32_t y, int32_t *first,
                       int32_t *last)
{
    int64_t dx = target.x - v->own.x, dy = target.y - v->own.y, row = y - v->own.y;
    int64_t from = dy ? (row - 2) * dx / dy : 0, to = dy ? (row + 2) * dx / dy : dx;
    *first = v->own.x + (int32_t)greater(lesser(from, to) - 2, lesser(dx, 0) - 1);
    *last = v->own.x + (int32_t)lesser(greater(from, to) + 2, greater(dx, 0) + 1);
}

typedef bool wall_test(const viewer *v, fovkit_point target, fovkit_point wall, void *data);

/* Whether `test` holds for any wall near the way to the target. */
static bool any_wall(const viewer *v, fovkit_point target, wall_test *test, void *data)
{
    int32_t step = target.y < v->own.y ? -1 : 1;
    for (int32_t y = v->own.y - step, first, last; y != target.y + 2 * step; y += step) {
        cells_near(v, target, y, &first, &last);
        for (int32_t x = first; x <= last; x++)
            if (blocks(v, x, y) && test(v, target, (fovkit_point){x, y}, data)) return true;
    }
    return false;
}

typedef struct passage {
    segment path;
    unsigned sides;
} passage;

static bool closes(const viewer *v, fovkit_point, fovkit_point wall, void *data)
{
    passage *p = data;
    p->sides |= sides_met(v, p->path, wall.x, wall.y);
    return p->sides == ON_BOTH;
}

static bool is_open(const viewer *v, fovkit_point target, segment s)
{
    return !passes_through_pinch(v, s.direction) && !any_wall(v, target, closes, &(passage){s, 0});
}

/* Whether the target is in sight along the line through one of the wall's corners. */
static bool shows_target(const viewer *v, fovkit_point target, fovkit_point wall, void *)
{
    for (int corner = 0; corner < 4; corner++) {
        segment s = {corner_of(v, wall.x, wall.y, corner), {INT32_MAX, 1}};
        vector enter, leave;
        if (!meets(v, s, target.x, target.y, &enter, &leave)) continue;
        s.end = enter;
        if (enter.x == 0 || is_open(v, target, s)) return true;
    }
    return false;
}

bool oracle_mesh_sees(const fovkit_grid *grid, const fovkit_view_def *def, fovkit_point target)
{
    viewer v = place_viewer(grid, def);
    if (target.x == v.own.x && target.y == v.own.y) return true;
    if (blocks(&v, target.x, target.y)) return any_wall(&v, target, shows_target, nullptr);
    vector low = corner_of(&v, target.x, target.y, 0);
    return is_open(&v, target, (segment){{low.x + CELL / 2, low.y + CELL / 2}, {1, 1}});
}
