/* CGAL's triangular expansion, with its exact kernel. It exists if KIT_HAVE_CGAL is defined.
 * cgal.cc is slow to compile, so it depends on no other header of ours. */
#ifndef KIT_PEERS_CGAL_H
#define KIT_PEERS_CGAL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct peer_cgal peer_cgal;

typedef struct peer_segment {
    int x0, y0, x1, y1;
} peer_segment;

/* Triangulates the space between segments that meet only at their ends. */
peer_cgal *peer_cgal_new(const peer_segment *segments, size_t count);
void peer_cgal_free(peer_cgal *scene);

/* Computes the visibility polygon, without spikes, of a point that the segments enclose. */
void peer_cgal_look(peer_cgal *scene, double x, double y);

/* Of the last polygon. */
double peer_cgal_area(const peer_cgal *scene);

#ifdef __cplusplus
}
#endif

#endif
