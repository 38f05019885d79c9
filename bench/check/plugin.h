/* Loading a plugin, and checking its views. */
#ifndef KIT_CHECK_PLUGIN_H
#define KIT_CHECK_PLUGIN_H

#include "check/subject.h"

const fovkit_plugin *plugin_load(const char *path, GError **error);

/* What its cells are compared with, for people. */
const char *plugin_standard(const fovkit_plugin *plugin);

/* Whether the plugin keeps to the interface, gives the same cells twice, and equals its reference
 * and the algorithm that it names, for each of these viewers. */
bool plugin_check(const check_subject *subject, const kit_map *map, const fovkit_point *viewers,
                  size_t count, int32_t radius, GError **error);

#endif
