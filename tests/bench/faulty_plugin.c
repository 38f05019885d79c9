/* A plugin that sees everything, with the fault that $FAULT names. */
#include <fovkit/plugin.h>
#include <stdlib.h>
#include <string.h>

static bool has_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static void see_all(const fovkit_plugin_map *, const fovkit_plugin_view *view)
{
    size_t area = (size_t)view->window.width * view->window.height;
    memset(view->seen, 255, area + has_fault("overrun"));
}

static void see_nothing(const fovkit_plugin_map *, const fovkit_plugin_view *)
{
}

static bool open_map(fovkit_plugin_map *map)
{
    map->state = has_fault("open") ? nullptr : malloc(1);
    return map->state != nullptr;
}

static void close_map(fovkit_plugin_map *map)
{
    free(map->state);
}

const fovkit_plugin *fovkit_plugin_describe()
{
    static fovkit_plugin plugin;
    plugin = (fovkit_plugin){
        .version = FOVKIT_PLUGIN_VERSION + has_fault("version"),
        .name = has_fault("taken") ? "line" : (has_fault("name") ? "a/b" : "faulty"),
        .summary = "Sees everything",
        .promises = has_fault("promise") ? FOVKIT_PROMISE_NO_LEAKS : 0,
        .see = has_fault("blind") ? see_nothing : see_all,
        .reference = has_fault("reference") ? see_nothing : nullptr,
        .same_as = has_fault("same-as") ? "shadow" : "disc",
        .open = open_map,
        .close = close_map,
    };
    return &plugin;
}
