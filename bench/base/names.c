#include "base/names.h"

bool names_find(const char *what, const char *const *names, const char *text, int *index,
                GError **error)
{
    for (*index = 0; names[*index]; ++*index)
        if (g_ascii_strcasecmp(names[*index], text) == 0) return true;
    g_autofree char *known = g_strjoinv(", ", (char **)names);
    return kit_bad_input(error, "unknown %s '%s'; known: %s", what, text, known);
}

bool names_algorithm(const char *text, fovkit_algorithm *algorithm, GError **error)
{
    const char *names[FOVKIT_ALGORITHM_COUNT + 1] = {};
    for (int i = 0; i < FOVKIT_ALGORITHM_COUNT; i++)
        names[i] = fovkit_algorithm_describe(i)->name;
    int index;
    if (!names_find("algorithm", names, text, &index, error)) return false;
    *algorithm = index;
    return true;
}

bool names_variant(const char *text, fovkit_variant *variant, GError **error)
{
    const char *names[FOVKIT_VARIANT_COUNT + 1] = {};
    for (int i = 0; i < FOVKIT_VARIANT_COUNT; i++)
        names[i] = fovkit_variant_name(i);
    int index;
    if (!names_find("variant", names, text, &index, error)) return false;
    *variant = index;
    return fovkit_variant_supported(*variant) ||
           kit_bad_input(error, "this machine cannot run the variant '%s'; see 'fovkit list'",
                         text);
}

const char *names_promise_meaning(fovkit_promise promise)
{
    switch (promise) {
    case FOVKIT_PROMISE_SYMMETRIC:
        return "floor A sees floor B exactly when B sees A";
    case FOVKIT_PROMISE_EXACT:
        return "mirrors with the map, and a larger radius changes no nearer cell";
    case FOVKIT_PROMISE_NO_LEAKS:
        return "nothing outside a closed room is seen from within it";
    case FOVKIT_PROMISE_NO_WALL_GAPS:
        return "the sides of a rectangular room or corridor are seen whole";
    case FOVKIT_PROMISE_SEALED:
        return "walls that touch at a corner always block sight";
    case FOVKIT_PROMISE_POLYGON:
        return "gives a polygon, and takes viewers between cell centres";
    }
    return "";
}
