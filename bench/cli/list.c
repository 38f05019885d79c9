/* fovkit list: the names that the other commands take. */
#include <stdio.h>

#include "base/cleanup.h"
#include "base/names.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "maps/map.h"

static void list_algorithms()
{
    puts("Algorithms (--algo), and what each promises:");
    const fovkit_algorithm usual = fovkit_view_def_default().algorithm;
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++) {
        const fovkit_algorithm_info *info = fovkit_algorithm_describe(algorithm);
        printf("  %-12s %s%s\n  %-12s promises:", info->name, info->summary,
               algorithm == usual ? " (the default)" : "", "");
        for (unsigned promise = 1; promise < 1U << FOVKIT_PROMISE_COUNT; promise <<= 1)
            if (info->promises & promise) printf(" %s", fovkit_promise_name(promise));
        puts(info->promises ? "" : " none");
    }
}

static void list_promises()
{
    puts("\nPromises:");
    for (unsigned promise = 1; promise < 1U << FOVKIT_PROMISE_COUNT; promise <<= 1)
        printf("  %-12s %s\n", fovkit_promise_name(promise), names_promise_meaning(promise));
}

static void list_variants(const fovkit_context *context)
{
    puts("\nViews, kernels and fog, with the variants (--variant) that this machine runs.\n"
         "All give the same bytes, and 'auto' takes the one marked *:");
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++) {
        printf("  %-12s", fovkit_routine_name(routine));
        for (fovkit_variant variant = FOVKIT_VARIANT_REFERENCE; variant < FOVKIT_VARIANT_COUNT;
             variant++)
            if (fovkit_routine_has_variant(routine, variant))
                printf(" %s%s", fovkit_variant_name(variant),
                       variant == fovkit_context_variant(context, routine) ? "*" : "");
        putchar('\n');
    }
}

static void list_generators()
{
    printf("\nMap generators, %d to %d cells a side, named as in caves-256 or rooms-80x50:\n",
           MAP_GENERATED_MIN_SIDE, MAP_GENERATED_MAX_SIDE);
    for (const map_generator *generator = map_generators; generator->name; generator++)
        printf("  %-12s %s\n", generator->name, generator->summary);
}

static bool run(GOptionContext *options, char ***argv, GError **error)
{
    g_autoptr(fovkit_context) context = nullptr;
    if (!cli_parse(options, nullptr, argv, 0, 0, error) ||
        !kit_ok(fovkit_context_create(nullptr, &context), error))
        return false;
    list_algorithms();
    list_promises();
    list_variants(context);
    list_generators();
    return true;
}

const cli_command list_command = {
    .name = "list",
    .operands = "",
    .summary = "List the algorithms, their promises, the kernels, variants and map generators",
    .examples = "  fovkit list\n",
    .run = run,
};
