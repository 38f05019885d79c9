#include "cli/request_options.h"

#include "base/names.h"
#include "cli/arguments.h"
#include "select/variants.h"

constexpr int MOST_VIEWERS = 10000000;

typedef struct unit {
    const char *name;
    double factor;
} unit;

static const unit share_units[] = {{"", 1}, {"%", 0.01}, {0}};
static const unit time_units[] = {{"", 1e6},   {"s", 1e9}, {"ms", 1e6}, {"us", 1e3},
                                  {"µs", 1e3}, {"ns", 1},  {0}};
static const unit byte_units[] = {{"", 1},       {"B", 1},        {"K", 0x1p10},   {"KiB", 0x1p10},
                                  {"kB", 1e3},   {"M", 0x1p20},   {"MiB", 0x1p20}, {"MB", 1e6},
                                  {"G", 0x1p30}, {"GiB", 0x1p30}, {"GB", 1e9},     {0}};

void request_options_add(GOptionContext *context, request_options *options)
{
    const GOptionEntry entries[] = {
        {"map", 0, 0, G_OPTION_ARG_FILENAME, &options->map,
         "The game's map, timed or not (the main maps of the results)", "MAP"},
        {"kind", 0, 0, G_OPTION_ARG_STRING, &options->kind,
         "Or its kind, such as caves; see 'fovkit list'", "KIND"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &options->size, "And its cells a side", "N"},
        {"radius", 0, 0, G_OPTION_ARG_STRING, &options->radius,
         "In cells, or 'unlimited' (every radius timed)", "R"},
        {"form", 0, 0, G_OPTION_ARG_STRING, &options->form,
         "Cost another form of view, such as cone or polygon", "FORM"},
        {"viewers", 0, 0, G_OPTION_ARG_STRING, &options->viewers, "Views computed each frame (1)",
         "N"},
        {"scene", 0, 0, G_OPTION_ARG_STRING, &options->scene,
         "Or whole fog frames of a timed scene (your own, if bench had one)", "SCENE"},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &options->threads, "Threads that share them (1)",
         "N"},
        {"need", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->needs,
         "A promise to keep, such as symmetric; may be repeated", "PROPERTY"},
        {"max-error", 0, 0, G_OPTION_ARG_STRING, &options->max_error,
         "The greatest share of wrong cells, such as 2% or 0.02", "SHARE"},
        {"budget", 0, 0, G_OPTION_ARG_STRING, &options->budget,
         "A frame at the 99th percentile, such as 2ms or 500us", "TIME"},
        {"memory", 0, 0, G_OPTION_ARG_STRING, &options->memory,
         "The most for the grid, tables and views, such as 4MiB", "BYTES"},
        {"isa", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->instruction_sets,
         "Stay within this instruction set; one for each architecture", "VARIANT"},
        {0},
    };
    g_option_context_add_main_entries(context, entries, nullptr);
    g_option_context_add_group(context, map_options_group(&options->maps));
}

void request_options_clear(request_options *options)
{
    char *texts[] = {options->map,    options->kind,    options->size,    options->radius,
                     options->form,   options->viewers, options->threads, options->max_error,
                     options->budget, options->memory,  options->scene};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(options->needs);
    g_strfreev(options->instruction_sets);
    map_options_clear(&options->maps);
}

/* `usage` says what the option takes. A nullptr text leaves the value as it is. */
static bool read_quantity(const char *usage, const char *text, const unit *units, double most,
                          double *value, GError **error)
{
    if (!text) return true;
    char *rest;
    double number = g_ascii_strtod(text, &rest);
    for (const unit *next = units; rest != text && next->name; next++) {
        *value = number * next->factor;
        if (g_ascii_strcasecmp(rest + (*rest == ' '), next->name) == 0 && *value >= 0 &&
            *value <= most)
            return true;
    }
    return kit_bad_input(error, "%s, not '%s'", usage, text);
}

static bool read_needs(char *const *texts, uint32_t *needs, GError **error)
{
    const char *names[FOVKIT_PROMISE_COUNT + 1] = {};
    for (int bit = 0; bit < FOVKIT_PROMISE_COUNT; bit++)
        names[bit] = fovkit_promise_name(1 << bit);
    g_autofree char *joined = texts ? g_strjoinv(",", (char **)texts) : g_strdup("");
    g_auto(GStrv) parts = g_strsplit(joined, ",", -1);
    for (char **part = parts; *part; part++) {
        int bit;
        if (!names_find("property", names, g_strstrip(*part), &bit, error)) return false;
        *needs |= 1U << bit;
    }
    return true;
}

/* Not names_variant: the platform is usually another machine, with other instructions. */
static bool read_instruction_sets(char *const *texts, uint32_t *variants, GError **error)
{
    const char *names[FOVKIT_VARIANT_COUNT] = {};
    for (int i = FOVKIT_VARIANT_PORTABLE; i < FOVKIT_VARIANT_COUNT; i++)
        names[i - FOVKIT_VARIANT_PORTABLE] = fovkit_variant_name(i);
    if (texts) *variants = 0;
    for (; texts && *texts; texts++) {
        int index;
        if (!names_find("instruction set", names, *texts, &index, error)) return false;
        *variants |= variants_within(FOVKIT_VARIANT_PORTABLE + index);
    }
    return true;
}

static bool read_kind(const char *text, const char **kind, GError **error)
{
    if (!text) return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const map_generator *generator = map_generators; generator->name; generator++)
        g_ptr_array_add(names, (char *)generator->name);
    g_ptr_array_add(names, nullptr);
    int index;
    if (!names_find("kind of map", (const char **)names->pdata, text, &index, error)) return false;
    *kind = map_generators[index].name;
    return true;
}

bool request_options_read(const request_options *options, select_request *request, GError **error)
{
    *request = select_request_default();
    request->map = options->map;
    request->map_options = &options->maps;
    request->form = options->form;
    request->scene = options->scene;
    request->describes_views = options->map || options->kind || options->size || options->radius ||
                               options->form || options->viewers;
    if (request->scene && request->describes_views)
        return kit_bad_input(
            error, "a scene has its own map and viewers; describe them to 'fovkit bench'");
    if (options->map && (options->kind || options->size))
        return kit_bad_input(
            error, "--map has a kind and a size of its own; give it without --kind and --size");
    return cli_optional_radius(options->radius, &request->radius, error) &&
           cli_optional_integer("--size", options->size, 1, FOVKIT_MAX_SIDE, &request->size,
                                error) &&
           cli_optional_integer("--viewers", options->viewers, 1, MOST_VIEWERS, &request->viewers,
                                error) &&
           cli_optional_integer("--threads", options->threads, 1, FOVKIT_MAX_THREADS,
                                &request->threads, error) &&
           read_kind(options->kind, &request->kind, error) &&
           read_needs(options->needs, &request->needs, error) &&
           read_instruction_sets(options->instruction_sets, &request->variants, error) &&
           read_quantity("--max-error takes a share up to 1, such as 2% or 0.02",
                         options->max_error, share_units, 1, &request->max_error, error) &&
           read_quantity("--budget takes a time, such as 2ms or 500us", options->budget, time_units,
                         1e15, &request->budget_ns, error) &&
           read_quantity("--memory takes a size, such as 512KiB or 4MiB", options->memory,
                         byte_units, 1e15, &request->max_bytes, error);
}
