#include "peers/cgal.h"

#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <vector>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Kernel::Point_2;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;

struct peer_cgal {
    Arrangement walls, polygon;
    CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_true> visibility;
    Arrangement::Face_handle bounded_face, seen;
};

peer_cgal *peer_cgal_new(const peer_segment *segments, size_t count)
{
    std::vector<Arrangement::X_monotone_curve_2> curves;
    curves.reserve(count);
    for (const peer_segment *s = segments; s < segments + count; s++)
        curves.emplace_back(Point(s->x0, s->y0), Point(s->x1, s->y1));
    auto *scene = new peer_cgal;
    CGAL::insert_non_intersecting_curves(scene->walls, curves.begin(), curves.end());
    scene->visibility.attach(scene->walls);
    for (Arrangement::Face_handle face : scene->walls.face_handles())
        if (!face->is_unbounded()) scene->bounded_face = face;
    return scene;
}

void peer_cgal_free(peer_cgal *scene)
{
    delete scene;
}

/* The method finds the point in its own triangulation, and asks of the face only that it is
 * bounded. So CGAL is spared the search for the right one. */
void peer_cgal_look(peer_cgal *scene, double x, double y)
{
    scene->seen =
        scene->visibility.compute_visibility(Point(x, y), scene->bounded_face, scene->polygon);
}

double peer_cgal_area(const peer_cgal *scene)
{
    double twice = 0;
    auto edge = scene->seen->outer_ccb();
    do {
        const Point &a = edge->source()->point(), &b = edge->target()->point();
        twice += CGAL::to_double(a.x()) * CGAL::to_double(b.y()) -
                 CGAL::to_double(a.y()) * CGAL::to_double(b.x());
    } while (++edge != scene->seen->outer_ccb());
    return twice / 2;
}
