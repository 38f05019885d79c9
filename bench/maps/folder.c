/* Loading many maps at once, from files, folders and generators. */
#include <string.h>

#include "maps/lines.h"

typedef struct collection {
    const map_options *options;
    GPtrArray *maps;
    GHashTable *sources; /* those loaded so far */
    GHashTable *names;
} collection;

/* A name that is taken gains a number: "cave", "cave-2", "cave-3". */
static void name_apart(collection *all, kit_map *map, const char *source)
{
    g_autofree char *stem = g_strdup(map->name);
    for (unsigned number = 2; g_hash_table_contains(all->names, map->name); number++) {
        g_free(map->name);
        map->name = g_strdup_printf("%s-%u", stem, number);
    }
    if (!g_str_equal(stem, map->name))
        map_note(source, "called %s, as another map is called %s", map->name, stem);
    g_hash_table_add(all->names, map->name);
}

static bool add_map(collection *all, const char *source, GError **error)
{
    g_autofree char *canonical = g_canonicalize_filename(source, nullptr);
    if (g_hash_table_contains(all->sources, canonical)) return true;
    kit_map *map = map_load(source, all->options, error);
    if (!map) return false;
    g_hash_table_add(all->sources, g_steal_pointer(&canonical));
    name_apart(all, map, source);
    g_ptr_array_add(all->maps, map);
    return true;
}

/* Any text reads as a map, so the papers that travel with maps are known by name. */
static bool is_paperwork(const char *name)
{
    return g_regex_match_simple("(?i)^(readme|licen[cs]e|copying|notice|credits|authors|changelog|"
                                "changes|notes|sources|todo|cmakelists)([-_. ].*)?\\.txt$",
                                name, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
}

static bool add_found(collection *all, const char *path, GError **error)
{
    g_autoptr(GError) problem = nullptr;
    if (add_map(all, path, &problem)) return true;
    if (problem->domain != MAP_ERROR) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return false;
    }
    if (problem->code == MAP_ERROR_NEEDS_OPTION)
        g_printerr("fovkit: note: skipped %s\n", problem->message);
    return true;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Links to folders are not followed, so the walk ends. */
static bool find_files(const char *folder, GPtrArray *paths, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    if (!entries) return false;
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (name[0] == '.') continue;
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            if (map_has_extension(name) && !is_paperwork(name))
                g_ptr_array_add(paths, g_steal_pointer(&path));
        } else if (g_file_test(path, G_FILE_TEST_IS_DIR) &&
                   !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !find_files(path, paths, error))
            return false;
    }
    return true;
}

static bool add_folder(collection *all, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!find_files(folder, paths, error)) return false;
    g_ptr_array_sort(paths, compare_paths);
    bool any = false;
    for (unsigned i = 0; i < paths->len; i++) {
        if (!add_found(all, paths->pdata[i], error)) return false;
        g_autofree char *canonical = g_canonicalize_filename(paths->pdata[i], nullptr);
        any |= g_hash_table_contains(all->sources, canonical);
    }
    g_autofree char *name = g_filename_display_name(folder);
    return any || kit_bad_input(error, "%s: the folder holds no map that can be read", name);
}

GPtrArray *map_load_all(char *const *sources, const map_options *options, GError **error)
{
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func((GDestroyNotify)map_free);
    g_autoptr(GHashTable) loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    collection all = {options, maps, loaded, names};
    for (char *const *source = sources; *source; source++) {
        bool is_folder = g_file_test(*source, G_FILE_TEST_IS_DIR);
        if (!(is_folder ? add_folder : add_map)(&all, *source, error)) return nullptr;
    }
    if (maps->len > 0) return g_steal_pointer(&maps);
    kit_bad_input(error, "no map was given");
    return nullptr;
}
