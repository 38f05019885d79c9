/* libtcod's field of view, on maps cropped to the radius. Built in if KIT_HAVE_LIBTCOD is defined.
 */
#ifndef KIT_PEERS_LIBTCOD_H
#define KIT_PEERS_LIBTCOD_H

#include <fovkit/plugin.h>

/* Ends with an entry whose name is nullptr. */
extern const fovkit_plugin libtcod_algorithms[];

/* The one that an algorithm of ours is timed against, or nullptr. */
const fovkit_plugin *libtcod_rival(fovkit_algorithm algorithm);

/* The one whose cells an algorithm of ours must equal, or nullptr. */
const fovkit_plugin *libtcod_twin(fovkit_algorithm algorithm);

/* A libtcod map that holds one viewer's window, so that filling it and casting can be timed apart.
 */
typedef struct libtcod_crop libtcod_crop;

libtcod_crop *libtcod_crop_new(const fovkit_plugin *rival);
void libtcod_crop_free(libtcod_crop *crop);

/* Reads the view's origin, radius and window. */
void libtcod_crop_fill(libtcod_crop *crop, const fovkit_plugin_map *map,
                       const fovkit_plugin_view *view);
void libtcod_crop_cast(libtcod_crop *crop);

#endif
