/* From the ends of rays to an outline, and from the outline to a polygon. */
#include "fov/raycast/raycast.h"

#define SUBCELL (1.0 / FOVKIT_SUBCELLS)

/* One coordinate is the face's own, so all the points on a face are exactly in line. */
FOVKIT_INLINE fovkit_vertex meet_line(double at, bool vertical, fovkit_direction ray)
{
    double other = at * (vertical ? ray.y : ray.x) / (vertical ? ray.x : ray.y);
    return vertical ? (fovkit_vertex){at, other} : (fovkit_vertex){other, at};
}

/* Moves a point along its ray by the wall depth, but not out of the box. */
static void push_into_wall(const fovkit_raycast *cast, fovkit_ray_end *point)
{
    double x = point->ray.x, y = point->ray.y;
    double share = cast->settings.wall_depth / sqrt(x * x + y * y);
    point->at = (fovkit_vertex){point->at.x + x * share, point->at.y + y * share};
    double side = cast->headings[x > 0 ? 0 : 2].limit * SUBCELL;
    if (fabs(point->at.x) > side) point->at = meet_line(copysign(side, x), true, point->ray);
    side = cast->headings[y > 0 ? 1 : 3].limit * SUBCELL;
    if (fabs(point->at.y) > side) point->at = meet_line(copysign(side, y), false, point->ray);
}

FOVKIT_INLINE void add_point(fovkit_raycast *cast, fovkit_vertex at, fovkit_direction ray,
                             bool wall)
{
    fovkit_ray_end *point = &cast->points[cast->point_count++];
    *point = (fovkit_ray_end){at, ray};
    if (cast->settings.wall_depth > 0 && wall) push_into_wall(cast, point);
}

FOVKIT_INLINE void add_corner(fovkit_raycast *cast, fovkit_direction corner, bool wall)
{
    add_point(cast, (fovkit_vertex){corner.x * SUBCELL, corner.y * SUBCELL}, corner, wall);
}

/* Rays that miss run on without end, so between two of them the outline follows the box. */
static void round_the_box(fovkit_raycast *cast, fovkit_direction from, fovkit_direction to)
{
    const fovkit_heading *ways = cast->headings;
    int32_t right = ways[0].limit, bottom = ways[1].limit, left = -ways[2].limit;
    int32_t top = -ways[3].limit;
    const fovkit_direction corners[4] = {
        {right, bottom}, {left, bottom}, {left, top}, {right, top}};
    /* Start a quadrant or two back, so that the corners come in order. */
    int32_t first = from.y < 0 ? 1 + (from.x >= 0) : 3 + (from.x <= 0);
    for (int32_t i = first; i < first + 4; i++)
        if (fovkit_direction_turn(from, corners[i & 3]) > 0 &&
            fovkit_direction_turn(corners[i & 3], to) >= 0)
            add_corner(cast, corners[i & 3], false);
}

/* Whether a hit is at most a cell from a point of the same face. */
FOVKIT_INLINE bool is_beside(const fovkit_hit *hit, fovkit_direction point)
{
    double along = hit->distance * (hit->face.vertical ? hit->ray.y : hit->ray.x) * 0x1p-30;
    return fabs(along - (hit->face.vertical ? point.y : point.x) * SUBCELL) <= 1;
}

/* Two rays that end on neighbouring sides of one cell have its corner between them. A straight
 * join would cut off the corners of every room. */
FOVKIT_INLINE void turn_corner(fovkit_raycast *cast, const fovkit_hit *from, const fovkit_hit *to)
{
    fovkit_face a = from->face, b = to->face;
    fovkit_direction corner = {a.vertical ? a.at : b.at, a.vertical ? b.at : a.at};
    if ((a.vertical != b.vertical) & (a.at != 0) & (b.at != 0) &
            (fovkit_direction_turn(from->ray, corner) > 0) &
            (fovkit_direction_turn(corner, to->ray) > 0) &&
        is_beside(from, corner) && is_beside(to, corner))
        add_corner(cast, corner, a.wall && b.wall);
}

void fovkit_raycast_add(fovkit_raycast *cast, const fovkit_hit *hit)
{
    const fovkit_hit *latest = &cast->latest;
    if (latest->face.at != hit->face.at || latest->face.vertical != hit->face.vertical ||
        hit->face.at == 0) {
        if (latest->face.wall || hit->face.wall)
            turn_corner(cast, latest, hit);
        else
            round_the_box(cast, latest->ray, hit->ray);
    }
    add_point(cast, meet_line(hit->face.at * SUBCELL, hit->face.vertical, hit->ray), hit->ray,
              hit->face.wall);
    cast->latest = *hit;
}

/* Vertices measured from the viewer, with nothing repeated and no straight angle on a face. */
typedef struct chain {
    fovkit_vertex *vertices;
    size_t count;
} chain;

static bool coincide(fovkit_vertex a, fovkit_vertex b)
{
    return (a.x == b.x) & (a.y == b.y);
}

/* Whether `b` adds nothing between `a` and `c`: it is within a face, or the tip of a spike. */
static bool is_idle(fovkit_vertex a, fovkit_vertex b, fovkit_vertex c)
{
    return ((a.x == b.x) & (b.x == c.x) & (b.x != 0)) | ((a.y == b.y) & (b.y == c.y) & (b.y != 0)) |
           coincide(a, c);
}

FOVKIT_INLINE void extend(chain *line, fovkit_vertex next)
{
    const fovkit_vertex *vertices = line->vertices;
    if (line->count >= 2)
        line->count -= is_idle(vertices[line->count - 2], vertices[line->count - 1], next);
    if (line->count >= 1) line->count -= coincide(vertices[line->count - 1], next);
    line->vertices[line->count++] = next;
}

/* Where the outline from `a` to `b` crosses a direction that lies between them. */
static fovkit_vertex meet_outline(fovkit_ray_end a, fovkit_ray_end b, fovkit_direction ray)
{
    if (fovkit_direction_turn(a.ray, ray) == 0 || coincide(a.at, b.at)) return a.at;
    if (fovkit_direction_turn(b.ray, ray) == 0) return b.at;
    if (a.at.x == b.at.x && a.at.x != 0) return meet_line(a.at.x, true, ray);
    if (a.at.y == b.at.y && a.at.y != 0) return meet_line(a.at.y, false, ray);
    double before = fabs(a.at.x * ray.y - a.at.y * ray.x);
    double after = fabs(b.at.x * ray.y - b.at.y * ray.x);
    if (before == 0 || after == 0) return before == 0 ? a.at : b.at;
    double share = before / (before + after);
    return (fovkit_vertex){a.at.x + share * (b.at.x - a.at.x), a.at.y + share * (b.at.y - a.at.y)};
}

/* The viewer, the outline from one edge of the cone to the other, and the viewer again. */
static void follow_cone(const fovkit_raycast *cast, chain *line)
{
    fovkit_cone cone = cast->sight->def->cone;
    double middle = fmod(cone.direction, 360);
    fovkit_direction from = fovkit_direction_at(middle - cone.angle / 2);
    fovkit_direction to = fovkit_direction_at(middle + cone.angle / 2);
    extend(line, (fovkit_vertex){0, 0});
    if (cone.angle < 90 && fovkit_direction_turn(from, to) <= 0) return;
    const fovkit_ray_end *point = cast->points, *end = point + cast->point_count - 1;
    while (fovkit_direction_turn(point[0].ray, from) < 0 ||
           fovkit_direction_turn(from, point[1].ray) <= 0)
        point++;
    extend(line, meet_outline(point[0], point[1], from));
    for (fovkit_direction passed = from;
         fovkit_direction_turn(passed, to) <= 0 || fovkit_direction_turn(to, point[1].ray) < 0;) {
        extend(line, point[1].at);
        passed = point[1].ray;
        /* Only an outline that goes all round can run out. */
        if (++point == end) point = cast->points;
    }
    extend(line, meet_outline(point[0], point[1], to));
    extend(line, (fovkit_vertex){0, 0});
}

bool fovkit_raycast_polygon(const fovkit_raycast *cast, fovkit_view *view)
{
    chain line = {fovkit_polygon_reserve(view, cast->point_count + 4), 0};
    if (!line.vertices) return false;
    if (cast->sight->wedge.full)
        for (size_t i = 0; i < cast->point_count; i++)
            extend(&line, cast->points[i].at);
    else
        follow_cone(cast, &line);
    /* The chain ends where it began, which may be within a face. */
    size_t count = line.count > 3 ? line.count - 1 : 0;
    size_t first =
        count > 3 && is_idle(line.vertices[count - 1], line.vertices[0], line.vertices[1]);
    fovkit_vertex viewer = fovkit_eye_position(&cast->sight->eye);
    for (size_t i = first; i < count; i++)
        line.vertices[i - first] =
            (fovkit_vertex){viewer.x + line.vertices[i].x, viewer.y + line.vertices[i].y};
    if (count == 0) line.vertices[count++] = viewer;
    view->vertex_count = count - first;
    return true;
}
