/* The thread safety that the headers promise. Each thread must get what a lone one does, and
 * ThreadSanitizer, which CI runs this under, must see no race. */
#include <stdlib.h>

#include "support/scene.h"

constexpr int THREADS = 4;
constexpr int SIDE = 200;
constexpr int PICTURE = 512;
constexpr int VIEWERS = 280;

/* What the threads share, and the digest that each makes of what it reads. */
typedef struct stage {
    fovkit_grid *grid;
    fovkit_view *view;
    fovkit_fog *fog;
    fovkit_view_def defs[VIEWERS];
    uint64_t digests[THREADS];
} stage;

static void mix(uint64_t *digest, uint64_t value)
{
    *digest = (*digest ^ value) * UINT64_C(0x100000001b3) + 1;
}

static void mix_view(uint64_t *digest, const fovkit_view *view)
{
    for (fovkit_span span = {}; fovkit_view_next_span(view, &span);)
        mix(digest, ((uint64_t)span.y * SIDE + span.x) * SIDE + span.length);
}

static fovkit_image new_image(int32_t side, fovkit_format format)
{
    int32_t stride = format == FOVKIT_FORMAT_GRAY ? side : 4 * side;
    return (fovkit_image){calloc(side, stride), side, side, stride, format};
}

static void mix_image(uint64_t *digest, const fovkit_image *image)
{
    for (ptrdiff_t i = 0; i < image->stride * image->height; i += 5)
        mix(digest, image->pixels[i]);
}

static fovkit_fog *populated_fog(fovkit_context *context, const stage *shared)
{
    fovkit_fog *fog;
    assert_ok(fovkit_fog_create(context, shared->grid, nullptr, &fog));
    for (size_t i = 0; i < VIEWERS; i++) {
        fovkit_viewer_def def = {.view = shared->defs[i]};
        fovkit_viewer viewer;
        assert_ok(fovkit_fog_add_viewer(fog, &def, &viewer));
    }
    assert_ok(fovkit_fog_update(context, fog, nullptr));
    return fog;
}

static void mix_fog(uint64_t *digest, fovkit_context *context, const fovkit_fog *fog)
{
    fovkit_image states = new_image(SIDE, FOVKIT_FORMAT_GRAY);
    assert_ok(fovkit_fog_copy(fog, 0, (fovkit_point){0, 0}, &states));
    mix_image(digest, &states);
    mix(digest, fovkit_fog_at(fog, 0, SIDE / 2, SIDE / 2));
    mix(digest, fovkit_fog_within(fog, 0, (fovkit_rect){3, 3, 9, 9}));
    mix(digest, fovkit_fog_hash(fog));

    fovkit_renderer_def def = fovkit_renderer_def_default();
    def.composite = (fovkit_composite_def){FOVKIT_BLEND_ALPHA, {200, 100, 50, 255}};
    fovkit_renderer *renderer;
    fovkit_image frame = new_image(PICTURE, FOVKIT_FORMAT_RGBA);
    assert_ok(fovkit_renderer_create(context, fog, &def, &renderer));
    assert_ok(fovkit_renderer_composite(context, renderer, 0, nullptr, &frame));
    mix_image(digest, &frame);
    fovkit_renderer_destroy(renderer);
    free(frame.pixels);
    free(states.pixels);
}

static int open_stage(void **state)
{
    stage *shared = *state = calloc(1, sizeof *shared);
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    assert_ok(fovkit_grid_create(context, SIDE, SIDE, &shared->grid));
    uint64_t seed = 9;
    FOR_EACH_CELL (cell, shared->grid)
        assert_ok(fovkit_grid_set_wall(shared->grid, cell.x, cell.y, random_next(&seed) % 8 == 0));
    for (size_t i = 0; i < VIEWERS; i++) {
        shared->defs[i] = scene_random_viewer(shared->grid, &seed, i % FOVKIT_ALGORITHM_COUNT);
        shared->defs[i].radius = random_between(&seed, 0, i % 4 ? 10 : 40);
        if (i % 2) scene_random_options(&shared->defs[i], &seed);
    }
    fovkit_view_def def = fovkit_view_def_default();
    def.origin = (fovkit_point){SIDE / 2, SIDE / 2};
    def.algorithm = FOVKIT_ALGORITHM_MESH;
    def.output = FOVKIT_OUTPUT_BOTH;
    shared->view = scene_view(context, shared->grid, &def);
    shared->fog = populated_fog(context, shared);
    fovkit_context_destroy(context);
    return 0;
}

static int close_stage(void **state)
{
    stage *shared = *state;
    fovkit_fog_destroy(shared->fog);
    fovkit_view_destroy(shared->view);
    fovkit_grid_destroy(shared->grid);
    free(shared);
    return 0;
}

static void expect_agreement(stage *shared, fovkit_task *reader)
{
    shared->digests[0] = 0;
    reader(shared, 0);
    uint64_t alone = shared->digests[0];
    for (size_t i = 0; i < THREADS; i++)
        shared->digests[i] = 0;
    run_on_pthreads(nullptr, reader, shared, THREADS);
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(shared->digests[i], alone);
}

static void read_grid(void *data, int32_t thread)
{
    stage *shared = data;
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    for (const fovkit_view_def *def = shared->defs; def < shared->defs + VIEWERS; def++) {
        fovkit_view *view = scene_view(context, shared->grid, def);
        mix_view(&shared->digests[thread], view);
        fovkit_view_destroy(view);
        bool seen;
        fovkit_point target = {def->origin.x + 5, def->origin.y - 3};
        assert_ok(fovkit_query_sees(context, shared->grid, def, target, &seen));
        mix(&shared->digests[thread], seen);
    }
    fovkit_context_destroy(context);
}

static void threads_share_a_grid(void **state)
{
    expect_agreement(*state, read_grid);
}

static void read_view(void *data, int32_t thread)
{
    stage *shared = data;
    uint64_t *digest = &shared->digests[thread];
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    fovkit_image image = new_image(SIDE, FOVKIT_FORMAT_GRAY);
    mix_view(digest, shared->view);
    mix(digest, fovkit_view_count(shared->view));
    assert_ok(fovkit_view_copy(context, shared->view, (fovkit_point){0, 0}, FOVKIT_FALLOFF_SMOOTH,
                               &image));
    mix_image(digest, &image);
    assert_ok(fovkit_view_rasterize(context, shared->view, nullptr, &image));
    mix_image(digest, &image);
    free(image.pixels);
    fovkit_context_destroy(context);
}

static void threads_share_a_view(void **state)
{
    expect_agreement(*state, read_view);
}

static void read_fog(void *data, int32_t thread)
{
    stage *shared = data;
    fovkit_context *context = context_for(FOVKIT_VARIANT_AUTO, 1);
    mix_fog(&shared->digests[thread], context, shared->fog);
    fovkit_context_destroy(context);
}

static void threads_share_a_fog_with_a_renderer_each(void **state)
{
    expect_agreement(*state, read_fog);
}

static void count_and_run(void *user, fovkit_task *task, void *data, int32_t count)
{
    ++*(int *)user;
    run_on_pthreads(nullptr, task, data, count);
}

/* The batch, the update and the picture must each reach the job system, unless `threads` is 1. */
static uint64_t digest_of_jobs(const stage *shared, int32_t threads)
{
    int runs = 0;
    fovkit_context_def def = {.jobs = {count_and_run, &runs}, .threads = threads};
    fovkit_context *context;
    assert_ok(fovkit_context_create(&def, &context));
    uint64_t digest = 0;
    fovkit_view *views[VIEWERS];
    for (size_t i = 0; i < VIEWERS; i++)
        assert_ok(fovkit_view_create(context, &views[i]));
    assert_ok(fovkit_view_compute_batch(context, shared->grid, shared->defs, views, VIEWERS));
    for (size_t i = 0; i < VIEWERS; i++) {
        mix_view(&digest, views[i]);
        fovkit_view_destroy(views[i]);
    }
    assert_int_equal(runs > 0, threads > 1);
    runs = 0;
    fovkit_fog *fog = populated_fog(context, shared);
    assert_int_equal(runs > 0, threads > 1);
    runs = 0;
    mix_fog(&digest, context, fog);
    assert_int_equal(runs > 0, threads > 1);
    fovkit_fog_destroy(fog);
    fovkit_context_destroy(context);
    return digest;
}

static void a_job_system_changes_no_result(void **state)
{
    assert_int_equal(digest_of_jobs(*state, THREADS), digest_of_jobs(*state, 1));
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_grid),
        cmocka_unit_test(threads_share_a_view),
        cmocka_unit_test(threads_share_a_fog_with_a_renderer_each),
        cmocka_unit_test(a_job_system_changes_no_result),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
