/* From the ends of rays to an outline, and from the outline to a polygon. */
#include "fov/raycast/raycast.h"

constexpr double SUBCELL = 1.0 / FOVKIT_SUBCELLS;

/* The products fit in 53 bits, so one coordinate is exactly `at`: a face's points are in line. */
FOVKIT_INLINE fovkit_vertex meet_line(double at, bool vertical, fovkit_direction ray)
{
    double toward = fovkit_face_pick(vertical, ray.x, ray.y);
    return (fovkit_vertex){at * ray.x / toward, at * ray.y / toward};
}

/* Moves a point along its ray by the wall depth, but not out of the box. */
static fovkit_vertex push_into_wall(const fovkit_raycast *cast, fovkit_vertex at,
                                    fovkit_direction ray)
{
    double x = ray.x, y = ray.y, share = cast->settings.wall_depth / sqrt(x * x + y * y);
    at = (fovkit_vertex){at.x + x * share, at.y + y * share};
    double side = cast->headings[x > 0 ? 0 : 2].limit * SUBCELL;
    if (fabs(at.x) > side) at = meet_line(copysign(side, x), true, ray);
    side = cast->headings[y > 0 ? 1 : 3].limit * SUBCELL;
    return fabs(at.y) > side ? meet_line(copysign(side, y), false, ray) : at;
}

static bool coincide(fovkit_vertex a, fovkit_vertex b)
{
    return (a.x == b.x) & (a.y == b.y);
}

/* Whether three points are on one face, and that not through the viewer. */
static bool share_face(fovkit_vertex a, fovkit_vertex b, fovkit_vertex c)
{
    return ((a.x == b.x) & (b.x == c.x) & (b.x != 0)) | ((a.y == b.y) & (b.y == c.y) & (b.y != 0));
}

/* A point on the same face as the last two replaces the last. */
FOVKIT_INLINE void add_point(fovkit_raycast *cast, fovkit_vertex at, fovkit_direction ray,
                             bool wall)
{
    if (cast->settings.wall_depth > 0 && wall) at = push_into_wall(cast, at, ray);
    size_t count = cast->point_count;
    if (count >= 2) count -= share_face(cast->points[count - 2].at, cast->points[count - 1].at, at);
    cast->points[count] = (fovkit_ray_end){at, ray};
    cast->point_count = count + 1;
}

FOVKIT_INLINE fovkit_vertex in_cells(fovkit_direction subcells)
{
    return (fovkit_vertex){subcells.x * SUBCELL, subcells.y * SUBCELL};
}

/* Rays that miss run on without end, so between two of them the outline follows the box. */
static void round_the_box(fovkit_raycast *cast, fovkit_direction from, fovkit_direction to)
{
    const fovkit_heading *ways = cast->headings;
    int32_t right = ways[0].limit, bottom = ways[1].limit, left = -ways[2].limit;
    int32_t top = -ways[3].limit;
    const fovkit_direction corners[4] = {
        {right, bottom}, {left, bottom}, {left, top}, {right, top}};
    /* Start a quadrant back, so that the corners come in order. */
    int32_t first = from.y < 0 ? 1 + (from.x >= 0) : 3 + (from.x <= 0);
    for (int32_t i = first; i < first + 4; i++) {
        fovkit_direction corner = corners[i & 3];
        if (fovkit_direction_turn(from, corner) > 0 && fovkit_direction_turn(corner, to) >= 0)
            add_point(cast, in_cells(corner), corner, false);
    }
}

/* Two rays that end on neighbouring sides of one cell have its corner between them. A straight
 * join would cut off the corners of every room. */
FOVKIT_INLINE void turn_corner(fovkit_raycast *cast, const fovkit_hit *hits, fovkit_vertex from,
                               fovkit_vertex to)
{
    fovkit_face a = hits[0].face, b = hits[1].face;
    fovkit_direction corner = {fovkit_face_pick(a.vertical, a.at, b.at),
                               fovkit_face_pick(b.vertical, a.at, b.at)};
    bool near = (fabs(to.x - from.x) <= 1) & (fabs(to.y - from.y) <= 1);
    int64_t after = fovkit_direction_turn(hits[0].ray, corner);
    int64_t before = fovkit_direction_turn(corner, hits[1].ray);
    if ((a.vertical != b.vertical) & (a.at != 0) & (b.at != 0) & near & (after > 0) & (before > 0))
        add_point(cast, in_cells(corner), corner, a.wall && b.wall);
}

void fovkit_raycast_outline(fovkit_raycast *cast)
{
    fovkit_vertex last = {0, 0};
    for (const fovkit_hit *hit = cast->hits; hit < cast->hits + cast->hit_count; hit++) {
        fovkit_face face = hit->face;
        fovkit_vertex at = meet_line(face.at * SUBCELL, face.vertical, hit->ray);
        if (hit > cast->hits) {
            fovkit_face before = hit[-1].face;
            bool changes = (before.at != face.at) | (before.vertical != face.vertical) | !face.at;
            if (changes & !before.wall & !face.wall)
                round_the_box(cast, hit[-1].ray, hit->ray);
            else
                turn_corner(cast, hit - 1, last, at);
        }
        add_point(cast, at, hit->ray, face.wall);
        last = at;
    }
}

/* The polygon's vertices, measured from the viewer. */
typedef struct chain {
    fovkit_vertex *vertices;
    size_t count;
} chain;

/* Drops a vertex that is repeated, or is the tip of a spike. */
FOVKIT_INLINE void extend(chain *line, fovkit_vertex next)
{
    if (line->count >= 2 && coincide(line->vertices[line->count - 2], next)) line->count--;
    if (line->count >= 1 && coincide(line->vertices[line->count - 1], next)) line->count--;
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
        count > 3 && share_face(line.vertices[count - 1], line.vertices[0], line.vertices[1]);
    fovkit_vertex viewer = fovkit_eye_position(&cast->sight->eye);
    for (size_t i = first; i < count; i++)
        line.vertices[i - first] =
            (fovkit_vertex){viewer.x + line.vertices[i].x, viewer.y + line.vertices[i].y};
    if (count == 0) line.vertices[count++] = viewer;
    view->vertex_count = count - first;
    return true;
}
