/* Clipping an outline and turning it into vertices, the only step of `mesh` that rounds. */
#include "fov/mesh/outline.h"

#include <math.h>
#include <stdlib.h>

#include "fov/polygon.h"

void fovkit_outline_reverse(fovkit_outline *outline)
{
    if (outline->failed) return;
    fovkit_piece *pieces = fovkit_outline_pieces(outline);
    fovkit_ray low_start = {1, 0};
    for (ptrdiff_t low = 0, high = (ptrdiff_t)outline->count - 1; low <= high; low++, high--) {
        /* Each piece now starts where it used to end. */
        fovkit_piece old_low = pieces[low], old_high = pieces[high];
        pieces[high] = (fovkit_piece){low < high ? pieces[low + 1].start : low_start, old_low.face};
        pieces[low] = (fovkit_piece){low_start, old_high.face};
        low_start = old_high.start;
    }
}

/* Empties the outline, to be written anew in the other of its two slots. */
static void restart(fovkit_outline *outline)
{
    bool first = outline->slot == FOVKIT_SLOT_SCRATCH;
    outline->slot = first ? FOVKIT_SLOT_SCRATCH_2 : FOVKIT_SLOT_SCRATCH;
    outline->count = 0;
}

/* The face through a point on one of the axes, square to that axis. */
static fovkit_face face_through(int32_t x, int32_t y)
{
    return x ? fovkit_face_at_x(x) : fovkit_face_at_y(y);
}

/* Of the rays of a piece, those that pass either end of its face's stretch within the square end on
 * a side of the square instead. */
static void add_clipped(fovkit_outline *outline, fovkit_piece piece, fovkit_ray end, int32_t reach)
{
    int32_t at = fovkit_clamp(piece.face >> 1, -reach, reach);
    fovkit_ray middle = piece.face & 1 ? (fovkit_ray){at, 0} : (fovkit_ray){0, at};
    fovkit_ray along = {-fovkit_sign(middle.y) * reach, fovkit_sign(middle.x) * reach};
    fovkit_ray first = {middle.x - along.x, middle.y - along.y};
    fovkit_ray last = {middle.x + along.x, middle.y + along.y};

    bool starts_early = fovkit_direction_turn(piece.start, first) > 0;
    bool starts_late = fovkit_direction_turn(piece.start, last) <= 0;
    if (starts_early) fovkit_outline_add(outline, piece.start, face_through(-along.x, -along.y));
    if (!starts_late && fovkit_direction_turn(first, end) > 0)
        fovkit_outline_add(outline, starts_early ? first : piece.start,
                           face_through(middle.x, middle.y));
    if (fovkit_direction_turn(last, end) > 0)
        fovkit_outline_add(outline, starts_late ? piece.start : last,
                           face_through(along.x, along.y));
}

void fovkit_outline_clip_to_square(fovkit_outline *outline, int32_t reach)
{
    if (outline->failed) return;
    const fovkit_piece *pieces = fovkit_outline_pieces(outline);
    size_t count = outline->count;
    restart(outline);
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].face == FOVKIT_FACE_BLIND)
            fovkit_outline_add(outline, pieces[i].start, FOVKIT_FACE_BLIND);
        else
            add_clipped(outline, pieces[i], pieces[i + 1 < count ? i + 1 : 0].start, reach);
    }
}

static bool is_in_second_half_turn(fovkit_ray zero, fovkit_ray ray)
{
    int64_t cross = fovkit_direction_turn(zero, ray);
    return cross < 0 || (cross == 0 && (int64_t)zero.x * ray.x + (int64_t)zero.y * ray.y < 0);
}

/* Whether a turn that starts at `zero` meets `a` strictly before `b`. */
static bool comes_before(fovkit_ray zero, fovkit_ray a, fovkit_ray b)
{
    bool a_late = is_in_second_half_turn(zero, a), b_late = is_in_second_half_turn(zero, b);
    return a_late == b_late ? fovkit_direction_turn(a, b) > 0 : b_late;
}

/* The edge of a cone, exactly diagonal where it should be. */
static fovkit_ray ray_at(double degrees)
{
    fovkit_direction d = fovkit_direction_at(degrees);
    return (fovkit_ray){d.x, abs(abs(d.x) - abs(d.y)) <= 1 ? fovkit_sign(d.y) * abs(d.x) : d.y};
}

/* Turns a cone's edge by 2^-22 of a radian, forward or back. */
static fovkit_ray nudge(fovkit_ray edge, int32_t way)
{
    return (fovkit_ray){edge.x - way * edge.y / (1 << 22), edge.y + way * edge.x / (1 << 22)};
}

/* Keeps the pieces between `from` and `to`. One that barely reaches into the cone would make a
 * spike, so the edge moves in to its end. */
static void add_between(fovkit_outline *outline, const fovkit_piece *pieces, size_t count,
                        fovkit_ray from, fovkit_ray to)
{
    fovkit_ray inner_from = nudge(from, 1), inner_to = nudge(to, -1), previous = inner_from;
    size_t at = 0;
    while (at + 1 < count && !comes_before(pieces[0].start, inner_from, pieces[at + 1].start))
        at++;
    fovkit_ray start = pieces[at].start;
    fovkit_outline_add(outline, comes_before(from, start, inner_from) ? start : from,
                       pieces[at].face);
    for (;; previous = start) {
        at = at + 1 < count ? at + 1 : 0;
        start = pieces[at].start;
        if (!comes_before(inner_from, previous, start) ||
            !comes_before(inner_from, start, inner_to))
            break;
        fovkit_outline_add(outline, start, pieces[at].face);
    }
    fovkit_outline_add(outline, comes_before(inner_to, start, to) ? start : to, FOVKIT_FACE_BLIND);
}

void fovkit_outline_cut_to_cone(fovkit_outline *outline, fovkit_cone cone)
{
    if (outline->failed) return;
    const fovkit_piece *pieces = fovkit_outline_pieces(outline);
    size_t count = outline->count;
    double middle = fmod(cone.direction, 360), half = cone.angle / 2;
    restart(outline);
    /* Degrees. In a thinner cone the nudged edges could pass each other. */
    constexpr double thinnest = 1.0 / 16384;
    if (cone.angle < thinnest)
        fovkit_outline_add(outline, pieces[0].start, FOVKIT_FACE_BLIND);
    else
        add_between(outline, pieces, count, ray_at(middle - half), ray_at(middle + half));
}

/* Where a ray meets a face. The sums stay within 2^53, so only the division rounds, and the vertex
 * is the same whichever point of the ray gave its direction. */
FOVKIT_INLINE fovkit_vertex meet(fovkit_vertex viewer, fovkit_ray ray, fovkit_face face)
{
    double distance = abs(face >> 1) * (1.0 / FOVKIT_SUBCELLS);
    double toward = fovkit_max(abs(face & 1 ? ray.x : ray.y), 1);
    return (fovkit_vertex){(viewer.x * toward + distance * ray.x) / toward,
                           (viewer.y * toward + distance * ray.y) / toward};
}

fovkit_status fovkit_outline_to_polygon(const fovkit_outline *outline, const fovkit_eye *eye,
                                        fovkit_view *view)
{
    fovkit_vertex *vertices =
        outline->failed ? nullptr : fovkit_polygon_reserve(view, 2 * outline->count);
    if (!vertices) return FOVKIT_ERROR_MEMORY;

    const fovkit_piece *pieces = fovkit_outline_pieces(outline);
    fovkit_vertex viewer = fovkit_eye_position(eye), *next = vertices;
    fovkit_face face = pieces[outline->count - 1].face;
    /* The turn may start in the middle of a face. */
    for (size_t i = pieces[0].face == face; i < outline->count; face = pieces[i++].face) {
        fovkit_vertex end = meet(viewer, pieces[i].start, face);
        fovkit_vertex start = meet(viewer, pieces[i].start, pieces[i].face);
        *next = end;
        next += face != FOVKIT_FACE_BLIND; /* both its ends are the viewer */
        *next = start;
        next += (end.x != start.x) | (end.y != start.y);
    }
    if (next == vertices) *next++ = viewer;
    view->vertex_count = (size_t)(next - vertices);
    return FOVKIT_OK;
}
