#include "check/plugin.h"

#include <dlfcn.h>

#include "base/cleanup.h"
#include "base/names.h"

static bool is_well_formed(const fovkit_plugin *plugin, GError **error)
{
    if (!plugin) return kit_bad_input(error, "fovkit_plugin_describe returned NULL");
    if (plugin->version != FOVKIT_PLUGIN_VERSION)
        return kit_bad_input(error,
                             "it is a plugin of version %u, and this fovkit takes version %d",
                             plugin->version, FOVKIT_PLUGIN_VERSION);
    if (!plugin->name || !g_regex_match_simple("^[a-z0-9-]{1,32}\\z", plugin->name, 0, 0))
        return kit_bad_input(error,
                             "its name must be 1 to 32 lower-case letters, digits or hyphens");
    if (!plugin->summary || !g_utf8_validate(plugin->summary, -1, nullptr))
        return kit_bad_input(error, "it needs a summary, in UTF-8");
    if (!plugin->see) return kit_bad_input(error, "it has no 'see' function");
    if (plugin->promises >= FOVKIT_PROMISE_POLYGON)
        return kit_bad_input(error, "it promises a polygon or something unknown, but gives cells");
    fovkit_algorithm same;
    return !plugin->same_as || names_algorithm(plugin->same_as, &same, error);
}

const fovkit_plugin *plugin_load(const char *path, GError **error)
{
    /* dlopen would look for a bare name among the system's libraries. */
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    void *library = dlopen(absolute, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        kit_bad_input(error, "cannot load the plugin %s", dlerror());
        return nullptr;
    }
    union {
        void *address;
        const fovkit_plugin *(*call)(void);
    } describe = {dlsym(library, "fovkit_plugin_describe")};
    if (!describe.address) {
        kit_bad_input(error, "%s is no plugin: it does not define fovkit_plugin_describe", path);
        return nullptr;
    }
    const fovkit_plugin *plugin = describe.call();
    if (is_well_formed(plugin, error)) return plugin;
    g_prefix_error(error, "%s: ", path);
    return nullptr;
}

const char *plugin_standard(const fovkit_plugin *plugin)
{
    if (plugin->same_as) return plugin->same_as;
    return plugin->reference ? "its reference" : "a second call";
}

static bool equals_standard(check_seer *seer, check_seer *standard, const char *name,
                            fovkit_point origin, int32_t radius, GError **error)
{
    g_auto(check_cells) cells = {};
    g_auto(check_cells) expected = {};
    check_seer_look(seer, origin, radius, &cells);
    check_seer_look(standard, origin, radius, &expected);
    if (!check_seer_is_sound(seer, error) || !check_seer_is_sound(standard, error)) return false;
    if (!check_sees(&cells, origin)) return kit_failed(error, "the viewer's own cell is not seen");
    return check_cells_equal(&cells, &expected, name, error);
}

bool plugin_check(const check_subject *subject, const kit_map *map, const fovkit_point *viewers,
                  size_t count, int32_t radius, GError **error)
{
    const fovkit_plugin *plugin = subject->foreign;
    fovkit_plugin plain = *plugin;
    if (plugin->reference) plain.see = plugin->reference;
    check_subject standards[2] = {check_subject_foreign(&plain, CHECK_PLUGIN)};
    const char *names[2] = {plugin->reference ? "its reference" : "a second call", plugin->same_as};
    fovkit_algorithm same;
    if (plugin->same_as && names_algorithm(plugin->same_as, &same, nullptr))
        standards[1] = check_subject_ours(same);

    g_autoptr(fovkit_context) context = nullptr;
    if (!kit_ok(fovkit_context_create(nullptr, &context), error)) return false;
    g_autoptr(check_seer) seer = check_seer_new(subject, context, map);
    for (int which = 0; which < 2 && names[which]; which++) {
        g_autoptr(check_seer) standard = check_seer_new(&standards[which], context, map);
        for (size_t i = 0; i < count; i++)
            if (!equals_standard(seer, standard, names[which], viewers[i], radius, error))
                return check_blame_viewer(viewers[i], radius, error);
    }
    return true;
}
