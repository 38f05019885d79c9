#include "select/export.h"

char *export_profile(const select_platform *platform)
{
    /* The label lands in a comment and in a C string, so it keeps only what is harmless in both. */
    g_autofree char *label = g_strcanon(g_strdup(platform->run->label),
                                        G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS " #()+,-.@", '_');
    GString *text = g_string_new(nullptr);
    g_string_printf(text, "fovkit-profile %d\n# Measured on %s\n", FOVKIT_PROFILE_VERSION, label);
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
        if (platform->picks[routine].variant)
            g_string_append_printf(text, "%s %s\n", fovkit_routine_name(routine),
                                   fovkit_variant_name(platform->picks[routine].variant));
    return g_string_free(g_string_append(text, "end\n"), false);
}

static void append_profiles(GString *text, const select_choice *choice)
{
    for (guint i = 0; i < choice->platforms->len; i++) {
        g_autofree char *profile = export_profile(select_platform_at(choice, i));
        g_auto(GStrv) lines = g_strsplit(g_strchomp(profile), "\n", -1);
        g_autofree char *literal = g_strjoinv("\\n\"\n    \"", lines);
        g_string_append_printf(text, "static const char chosen_profile_%u[] =\n    \"%s\\n\";\n\n",
                               i, literal);
    }
    g_string_append(text, "static const char *const chosen_profiles[] = {");
    for (guint i = 0; i < choice->platforms->len; i++)
        g_string_append_printf(text, "\n    chosen_profile_%u,", i);
    g_string_append(text, "\n};\n");
}

static void append_view(GString *text, const select_choice *choice)
{
    g_autofree char *algorithm = g_ascii_strup(choice->winner->name, -1);
    g_string_append_printf(
        text,
        "\n/* The algorithm is a rule of the game, so it is the same everywhere. */\n"
        "static inline fovkit_view_def chosen_view_def(void)\n{\n"
        "    fovkit_view_def def = fovkit_view_def_default();\n"
        "    def.algorithm = FOVKIT_ALGORITHM_%s;\n",
        algorithm);
    int32_t radius = choice->request.radius;
    if (radius != SELECT_EVERY_RADIUS && radius != FOVKIT_RADIUS_UNLIMITED)
        g_string_append_printf(text, "    def.radius = %d;\n", radius);
    if (g_strcmp0(choice->form, "polygon") == 0)
        g_string_append(text, "    def.output = FOVKIT_OUTPUT_POLYGON;\n");
    else if (choice->request.needs & FOVKIT_PROMISE_POLYGON)
        g_string_append(text, "    def.output = FOVKIT_OUTPUT_BOTH;\n");
    g_string_append(text, "    return def;\n}\n");
}

char *export_snippet(const select_choice *choice)
{
    GString *text = g_string_new("/* Written by `fovkit select`. Include it, or paste it. */\n"
                                 "#include <fovkit/fovkit.h>\n#include <string.h>\n\n");
    append_profiles(text, choice);
    g_string_append_printf(
        text,
        "\n/* `platform` is an index into chosen_profiles. Any of them is safe on any CPU. */\n"
        "static inline fovkit_status chosen_context_create(size_t platform, fovkit_context "
        "**context)\n{\n"
        "    fovkit_context_def def = fovkit_context_def_default();\n"
        "    def.threads = %d;\n"
        "    fovkit_status status = fovkit_context_create(&def, context);\n"
        "    if (status != FOVKIT_OK) return status;\n"
        "    const char *profile = chosen_profiles[platform];\n"
        "    return fovkit_context_load_profile(*context, profile, strlen(profile));\n}\n",
        choice->request.threads);
    if (choice->winner) append_view(text, choice);
    return g_string_free(text, false);
}
