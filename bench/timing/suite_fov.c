/* The `fov` suite: which views are timed, on which maps and at which radii.
 *
 * Every variant and form at every size and radius would take an hour. So the default run varies
 * one thing at a time, and the user's maps, sizes and radii get the rest.
 */
#include "peers/libtcod.h"
#include "timing/views.h"

static const int32_t default_radii[] = {8, 16, 32, 64, 128};
static const int32_t swept_sizes[] = {32, 128, 256, 1024, 4096};
static const int32_t swept_densities[] = {2, 5, 10, 20, 40};
constexpr int USUAL_SIZE = 512;
constexpr int SWEEP_RADIUS = 16;
constexpr int FORM_RADIUS = 32;
constexpr int MAPS_WITH_FORMS = 2;
constexpr int SMALL_BATCH = 4;

/* What is timed on a map at a radius, beyond `auto`, its rival and the plugins. */
typedef unsigned extras;
enum {
    TUNED_VARIANTS = 1 << 0,
    REFERENCES = 1 << 1,
    TARGET_FORMS = 1 << 2, /* those with a target at every radius */
    ALL_FORMS = 1 << 3
};

typedef struct planner {
    timing_plan *plan;
    const timing_request *request;
    view_answers *answers;
    const int32_t *radii;
    size_t radius_count;
    plugin_verdict **verdicts; /* for each subject */
} planner;

/* One algorithm on one map at one radius. */
typedef struct workload {
    timing_plan *plan;
    const char *algorithm, *name, *group;
    view_job job;
} workload;

typedef struct form {
    const char *suffix;
    const timing_steps *steps;
    fovkit_range range;
    fovkit_walls walls;
    fovkit_falloff falloff;
    bool sealed, cone, polygon;
    size_t batch;
} form;

static const form plain_form = {"", .steps = &view_steps};
static const form copy_form = {"+copy", .steps = &copy_steps};
static const form polygon_form = {"+polygon", &view_steps, .polygon = true};
static const form other_forms[] = {
    {"+falloff", &copy_steps, .falloff = FOVKIT_FALLOFF_SMOOTH},
    {"+sees", .steps = &sees_steps},
    {"+batch", &batch_steps, .batch = TIMING_VIEWERS},
    {"+small-batch", &batch_steps, .batch = SMALL_BATCH},
    {"+round", &view_steps, .range = FOVKIT_RANGE_ROUND},
    {"+square", &view_steps, .range = FOVKIT_RANGE_SQUARE},
    {"+diamond", &view_steps, .range = FOVKIT_RANGE_DIAMOND},
    {"+cone", &cone_steps, .cone = true},
    {"+no-walls", &view_steps, .walls = FOVKIT_WALLS_NONE},
    {"+facing", &view_steps, .walls = FOVKIT_WALLS_FACING},
    {"+sealed", &view_steps, .sealed = true},
};

/* A reference may spend milliseconds on a wide view. Unless it is a rival, it gets only the first
 * few of the viewers there. The number follows from the radius, so that runs can be compared. */
static size_t reference_viewers(int32_t radius)
{
    constexpr size_t CELLS = 1 << 19;
    constexpr size_t FEWEST = 18;
    size_t side = 2 * (size_t)radius + 1;
    return CLAMP(CELLS / (side * side), FEWEST, TIMING_VIEWERS);
}

/* Adds the case that `who` begins: its variant or peer, and any steps of its own. */
static void add(const workload *work, const form *shape, timing_case who)
{
    view_job job = work->job;
    job.def.range = shape->range;
    job.def.walls = shape->walls;
    job.def.sealed = shape->sealed;
    job.falloff = shape->falloff;
    if (shape->cone) job.def.cone.angle = 90;
    if (shape->polygon) job.def.output = FOVKIT_OUTPUT_POLYGON;

    g_autofree char *name = g_strconcat(work->algorithm, shape->suffix, nullptr);
    who.suite = "fov";
    who.job = name;
    who.workload = work->name;
    who.group = work->group;
    if (!who.steps) who.steps = shape->steps;
    who.data = &job;
    who.data_size = sizeof job;
    who.items = MAX(shape->batch, 1);
    who.inputs = TIMING_VIEWERS / who.items;
    if (shape == &plain_form && who.variant == FOVKIT_VARIANT_REFERENCE)
        who.inputs = reference_viewers(job.def.radius);
    else if (shape == &plain_form && !who.peer)
        who.ticks = TIMING_VIEWERS;
    (shape->batch ? timing_add_threads : timing_add)(work->plan, &who);
}

static void add_rival([[maybe_unused]] const workload *work)
{
#ifdef KIT_HAVE_LIBTCOD
    constexpr int WARM_CELLS = 6000; /* of three bytes, in a first-level cache */
    constexpr int MOST_AHEAD = 32;
    const fovkit_plugin *rival = libtcod_rival(work->job.def.algorithm);
    if (!rival) return;
    size_t side = 2 * (size_t)work->job.def.radius + 1;
    add(work, &plain_form,
        (timing_case){.peer = "libtcod",
                      .steps = &libtcod_steps,
                      .same_work = rival,
                      .ahead = MIN(WARM_CELLS / (side * side), MOST_AHEAD)});
#endif
}

static void add_variants(const workload *work, extras wanted)
{
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++) {
        extras needed = variant == FOVKIT_VARIANT_REFERENCE ? REFERENCES : TUNED_VARIANTS;
        if (variant == FOVKIT_VARIANT_AUTO ||
            (wanted & needed && fovkit_routine_has_variant(FOVKIT_ROUTINE_VIEW, variant)))
            add(work, &plain_form, (timing_case){.variant = variant});
    }
    add_rival(work);
}

static void add_forms(const workload *work, const check_subject *subject, extras wanted)
{
    const timing_case usual = {.variant = FOVKIT_VARIANT_AUTO};
    bool shadowcasts = subject->algorithm == FOVKIT_ALGORITHM_SHADOW ||
                       subject->algorithm == FOVKIT_ALGORITHM_SYMMETRIC;
    if (shadowcasts || wanted & ALL_FORMS) add(work, &copy_form, usual);
    if (wanted & ALL_FORMS)
        for (size_t i = 0; i < G_N_ELEMENTS(other_forms); i++)
            add(work, &other_forms[i], usual);
    if (subject->info.promises & FOVKIT_PROMISE_POLYGON) add(work, &polygon_form, usual);
    if (subject->algorithm == FOVKIT_ALGORITHM_RAYCAST)
        add(work, &polygon_form, (timing_case){.variant = FOVKIT_VARIANT_REFERENCE});
}

static void add_workload(const planner *p, timing_site *site, int32_t radius, extras wanted)
{
    g_autofree char *name = g_strdup_printf("%s/r%d", site->name, radius);
    g_autofree char *group = g_strdup_printf("%s/r%d", site->series, radius);
    for (guint i = 0; i < p->request->subjects->len; i++) {
        const check_subject *subject = p->request->subjects->pdata[i];
        workload work = {
            p->plan, subject->info.name, name, group, {.site = site, .answers = p->answers}};
        work.job.def = fovkit_view_def_default();
        work.job.def.algorithm = subject->algorithm;
        work.job.def.radius = radius;
        if (subject->origin == CHECK_PLUGIN) {
            work.job.plugin = subject;
            work.job.verdict = p->verdicts[i];
            add(&work, &plain_form, (timing_case){.plugin = true, .steps = &plugin_steps});
        } else if (subject->origin == CHECK_OURS) {
            add_variants(&work, wanted);
            if (wanted & TARGET_FORMS && !subject->info.baseline) add_forms(&work, subject, wanted);
        }
    }
}

static timing_site *generated_site(const planner *p, const char *kind, int32_t size)
{
    g_autofree char *name = g_strdup_printf("%s-%d", kind, size);
    timing_site *site = timing_site_get(p->plan, name, nullptr);
    site->series = g_intern_string(kind);
    return site;
}

/* `chosen` is for a map that the user named, or of a size that they did. */
static void add_site(const planner *p, timing_site *site, bool chosen, bool shows_forms)
{
    for (size_t i = 0; i < p->radius_count; i++) {
        int32_t radius = p->radii[i];
        extras wanted = TARGET_FORMS | TUNED_VARIANTS;
        if (chosen || p->request->radii || i == 0) wanted |= REFERENCES;
        if (p->request->radii || (shows_forms && radius == FORM_RADIUS)) wanted |= ALL_FORMS;
        add_workload(p, site, radius, wanted);
    }
}

static void add_generated(const planner *p, const char *kind)
{
    const GArray *sizes = p->request->sizes;
    bool shows_forms = g_str_equal(kind, "caves") || g_str_equal(kind, "pillars");
    if (!sizes) add_site(p, generated_site(p, kind, USUAL_SIZE), false, shows_forms);
    for (guint i = 0; sizes && i < sizes->len; i++)
        add_site(p, generated_site(p, kind, g_array_index(sizes, int32_t, i)), true, shows_forms);
}

static void add_sweeps(const planner *p)
{
    int32_t radius = p->request->radii ? p->radii[0] : SWEEP_RADIUS;
    for (const map_generator *kind = map_generators; kind->name; kind++)
        for (size_t i = 0; i < G_N_ELEMENTS(swept_sizes); i++)
            add_workload(p, generated_site(p, kind->name, swept_sizes[i]), radius, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(swept_densities); i++) {
        g_autofree char *kind = g_strdup_printf("noise%d", swept_densities[i]);
        timing_site *site = generated_site(p, kind, USUAL_SIZE);
        site->in_density_sweep = true;
        site->series = "densities";
        add_workload(p, site, radius, 0);
    }
}

static bool plan_views(timing_plan *plan, const timing_request *request, GError **)
{
    plugin_verdict **verdicts =
        timing_keep(plan, g_new(plugin_verdict *, request->subjects->len), g_free);
    for (guint i = 0; i < request->subjects->len; i++)
        verdicts[i] = timing_keep(plan, g_new0(plugin_verdict, 1), plugin_verdict_free);
    planner p = {plan,
                 request,
                 timing_keep(plan, view_answers_new(), view_answers_free),
                 default_radii,
                 G_N_ELEMENTS(default_radii),
                 verdicts};
    if (request->radii) {
        p.radii = &g_array_index(request->radii, int32_t, 0);
        p.radius_count = request->radii->len;
    }
    for (guint i = 0; i < request->maps->len; i++) {
        const kit_map *map = request->maps->pdata[i];
        add_site(&p, timing_site_get(plan, map->name, map), true, i < MAPS_WITH_FORMS);
    }
    if (request->maps->len) return true;

    for (const map_generator *kind = map_generators; kind->name; kind++)
        add_generated(&p, kind->name);
    if (!request->sizes) add_sweeps(&p);
    return true;
}

const timing_suite fov_suite = {"fov", nullptr, plan_views};
