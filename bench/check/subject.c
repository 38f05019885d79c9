#include "check/subject.h"

#include <string.h>

#include "check/plugin.h"
#include "peers/libtcod.h"

check_subject check_subject_ours(fovkit_algorithm algorithm)
{
    return (check_subject){*fovkit_algorithm_describe(algorithm), CHECK_OURS, algorithm, nullptr};
}

check_subject check_subject_foreign(const fovkit_plugin *foreign, check_origin origin)
{
    return (check_subject){
        .info = {foreign->name, foreign->summary, foreign->promises, .baseline = false},
        .origin = origin,
        .foreign = foreign,
    };
}

static void add_subject(GPtrArray *subjects, check_subject subject)
{
    g_ptr_array_add(subjects, g_memdup2(&subject, sizeof subject));
}

static gboolean has_name(const void *subject, const void *name)
{
    return g_str_equal(((const check_subject *)subject)->info.name, name);
}

GPtrArray *check_subjects_load(char *const *plugins, GError **error)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func(g_free);
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++)
        add_subject(subjects, check_subject_ours(algorithm));
#ifdef KIT_HAVE_LIBTCOD
    for (const fovkit_plugin *peer = libtcod_algorithms; peer->name; peer++)
        add_subject(subjects, check_subject_foreign(peer, CHECK_PEER));
#endif
    for (; plugins && *plugins; plugins++) {
        const fovkit_plugin *plugin = plugin_load(*plugins, error);
        if (!plugin) return nullptr;
        if (g_ptr_array_find_with_equal_func(subjects, plugin->name, has_name, nullptr)) {
            kit_bad_input(error, "%s: there is already an algorithm named '%s'", *plugins,
                          plugin->name);
            return nullptr;
        }
        add_subject(subjects, check_subject_foreign(plugin, CHECK_PLUGIN));
    }
    return g_steal_pointer(&subjects);
}

GPtrArray *check_maps_load(char *const *paths, const map_options *options, GError **error)
{
    g_autoptr(GPtrArray) maps = paths ? map_load_all(paths, options, error) : g_ptr_array_new();
    for (guint i = 0; maps && i < maps->len; i++) {
        const kit_map *map = maps->pdata[i];
        if (map_wall_count(map) < map_cells(map)) continue;
        kit_bad_input(error, "the map %s has no floor for a viewer to stand on", map->name);
        return nullptr;
    }
    return g_steal_pointer(&maps);
}

json_t *check_subjects_describe(const GPtrArray *subjects)
{
    static const char *const origins[] = {"fovkit", "peer", "plugin"};
    json_t *described = json_object();
    for (guint i = 0; i < subjects->len; i++) {
        const check_subject *subject = subjects->pdata[i];
        json_t *promises = json_array();
        for (int bit = 0; bit < FOVKIT_PROMISE_COUNT; bit++)
            if (subject->info.promises >> bit & 1)
                json_array_append_new(promises, json_string(fovkit_promise_name(1 << bit)));
        json_object_set_new(described, subject->info.name,
                            json_pack("{ss ss so sb}", "origin", origins[subject->origin],
                                      "summary", subject->info.summary, "promises", promises,
                                      "baseline", subject->info.baseline));
    }
    return described;
}

static void note_fault(check_seer *seer, const char *fault)
{
    if (!seer->fault) seer->fault = g_strdup(fault);
}

static void note_status(check_seer *seer, fovkit_status status)
{
    if (status != FOVKIT_OK) note_fault(seer, fovkit_status_message(status));
}

check_seer *check_seer_new(const check_subject *subject, fovkit_context *context,
                           const kit_map *map)
{
    check_seer *seer = g_new(check_seer, 1);
    *seer = (check_seer){.subject = *subject, .map = map, .context = context};
    if (subject->foreign) {
        seer->foreign = (fovkit_plugin_map){map->width, map->height, map->walls, nullptr};
        if (subject->foreign->open && !subject->foreign->open(&seer->foreign)) {
            note_fault(seer, "the plugin could not open the map");
            seer->foreign.walls = nullptr;
        }
    } else {
        g_autoptr(GError) error = nullptr;
        seer->grid = map_grid(map, context, &error);
        if (error) note_fault(seer, error->message);
        note_status(seer, fovkit_view_create(context, &seer->view));
    }
    return seer;
}

void check_seer_free(check_seer *seer)
{
    if (!seer) return;
    if (seer->foreign.walls && seer->subject.foreign->close)
        seer->subject.foreign->close(&seer->foreign);
    fovkit_view_destroy(seer->view);
    fovkit_grid_destroy(seer->grid);
    g_free(seer->fault);
    g_free(seer);
}

static void look_with_ours(check_seer *seer, fovkit_point origin, int32_t radius,
                           const check_cells *cells)
{
    fovkit_view_def def = fovkit_view_def_default();
    def.algorithm = seer->subject.algorithm;
    def.origin = origin;
    def.radius = radius;
    note_status(seer, fovkit_view_compute(seer->context, seer->grid, &def, seer->view));
    for (fovkit_span span = {}; fovkit_view_next_span(seer->view, &span);)
        memset(check_cell(cells, (fovkit_point){span.x, span.y}), 1, span.length);
}

/* The window lies between margins, which catch the usual slip of a row or a cell too many. */
static void look_with_foreign(check_seer *seer, fovkit_point origin, int32_t radius,
                              const check_cells *cells)
{
    constexpr int UNTOUCHED = 0xa5;
    size_t area = check_area(cells->window), margin = 2 * (size_t)cells->window.width + 64;
    g_autofree uint8_t *buffer = memset(g_malloc(area + 2 * margin), UNTOUCHED, area + 2 * margin);
    fovkit_plugin_view view = {origin, MIN(radius, 2 * FOVKIT_MAX_SIDE), cells->window,
                               memset(buffer + margin, 0, area)};
    seer->subject.foreign->see(&seer->foreign, &view);
    for (size_t i = 0; i < margin; i++)
        if (buffer[i] != UNTOUCHED || view.seen[area + i] != UNTOUCHED)
            note_fault(seer, "it writes outside its window");
    size_t next = 0;
    CHECK_EACH_CELL (cell, cells->window) {
        cells->seen[next] = view.seen[next] && check_in_range(origin, radius, cell);
        next++;
    }
}

void check_seer_look(check_seer *seer, fovkit_point origin, int32_t radius, check_cells *cells)
{
    check_cells_reset(cells, check_window(seer->map, origin, radius));
    if (seer->fault) return;
    (seer->subject.foreign ? look_with_foreign : look_with_ours)(seer, origin, radius, cells);
}

bool check_seer_is_sound(const check_seer *seer, GError **error)
{
    return !seer->fault || kit_failed(error, "%s", seer->fault);
}
