/* Lets g_autoptr free the objects of the library and of Jansson. */
#ifndef KIT_BASE_CLEANUP_H
#define KIT_BASE_CLEANUP_H

#include <fovkit/fovkit.h>
#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fovkit_context, fovkit_context_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fovkit_fog, fovkit_fog_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fovkit_grid, fovkit_grid_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fovkit_renderer, fovkit_renderer_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fovkit_view, fovkit_view_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

#endif
