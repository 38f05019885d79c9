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
