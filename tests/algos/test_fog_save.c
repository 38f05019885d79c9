/* Saving and loading fog. */
#include <stdlib.h>
#include <string.h>

#include "algos/fog_model.h"
#include "algos/fog_sample.h"
#include "support/heap.h"

typedef struct saves {
    test_heap heap;
    fovkit_context *context;
    fovkit_fog *fog; /* blank */
    uint8_t *save;   /* the sample, with room for a unit more */
} saves;

static int set_up(void **state)
{
    saves *at = *state = calloc(1, sizeof *at);
    assert_non_null(at);
    fovkit_context_def def = heap_context_def(&at->heap, 1);
    assert_ok(fovkit_context_create(&def, &at->context));
    at->fog = sample_blank(at->context, 1 << 20);
    at->save = calloc(sample_save_size + 4, 1);
    memcpy(at->save, sample_save, sample_save_size);
    return 0;
}

static int tear_down(void **state)
{
    saves *at = *state;
    fovkit_fog_destroy(at->fog);
    fovkit_context_destroy(at->context);
    assert_int_equal(at->heap.bytes, 0);
    free(at->save);
    free(at);
    return 0;
}

/* The calls that made the sample. It ends with changes that wait for an update. */
static void play_sample(fovkit_context *context, fovkit_fog *fog)
{
    assert_ok(fovkit_fog_set_wall(fog, 12, 2, true));
    assert_ok(fovkit_fog_set_level(fog, 20, 3, 2));
    assert_ok(fovkit_fog_set_brush(fog, 65, 1, 7));
    assert_ok(fovkit_fog_set_allies(fog, 1, 1 << 0));
    fovkit_viewer viewers[FOVKIT_ALGORITHM_COUNT];
    for (int32_t i = 0; i <= FOVKIT_ALGORITHM_DISC; i++) {
        fovkit_viewer_def def = {.team = i % 2, .flying = i == 2};
        def.view = (fovkit_view_def){.origin = {10 * i + 3, i % 6},
                                     .radius = 3 + i,
                                     .algorithm = i,
                                     .range = i % 4,
                                     .walls = i % 3,
                                     .output = FOVKIT_OUTPUT_CELLS,
                                     .sealed = i == 1,
                                     .cone = {-12.5, i == 3 ? 200 : 360},
                                     .raycast = {90, 3, 0.75f, 0.25f}};
        if (i == FOVKIT_ALGORITHM_MESH) {
            def.view.offset = (fovkit_point){-40, 99};
            def.view.output = FOVKIT_OUTPUT_BOTH;
        }
        assert_ok(fovkit_fog_add_viewer(fog, &def, &viewers[i]));
    }
    fovkit_target targets[2];
    assert_ok(fovkit_fog_add_target(fog, (fovkit_rect){1, 1, 1, 1}, 1, &targets[0]));
    assert_ok(fovkit_fog_add_target(fog, (fovkit_rect){62, 0, 4, 2}, UINT64_MAX - 1, &targets[1]));
    assert_ok(fovkit_fog_reveal_rect(fog, 0, (fovkit_rect){30, 0, 3, 2}, 2, nullptr));
    assert_ok(fovkit_fog_reveal_circle(fog, 1, (fovkit_point){0, 5}, 1, FOVKIT_FOREVER, nullptr));
    assert_ok(fovkit_fog_update(context, fog, nullptr));
    assert_ok(fovkit_fog_remove_viewer(fog, viewers[1]));
    assert_ok(fovkit_fog_remove_target(fog, targets[0]));
    assert_ok(fovkit_fog_move_viewer(fog, viewers[6], (fovkit_point){8, 4}));
}

static void the_first_version_opens_and_plays_on(void **state)
{
    saves *at = *state;
    fovkit_fog *played = sample_blank(at->context, 0);
    play_sample(at->context, played);
    const fovkit_grid *walls = fovkit_fog_grid(at->fog);
    assert_ok(fovkit_fog_load(at->fog, sample_save, sample_save_size));
    assert_true(fovkit_grid_is_wall(walls, 12, 2));
    for (int tick = 0; tick < 3; tick++) {
        assert_int_equal(fovkit_fog_hash(at->fog), fovkit_fog_hash(played));
        fovkit_fog_report loaded, original;
        assert_ok(fovkit_fog_update(at->context, at->fog, &loaded));
        assert_ok(fovkit_fog_update(at->context, played, &original));
        assert_int_equal(loaded.event_count, tick == 0 ? 2 : 0);
        assert_int_equal(loaded.event_count, original.event_count);
    }
    fovkit_fog_destroy(played);
}

static void a_save_has_the_same_bytes_everywhere(void **state)
{
    saves *at = *state;
    play_sample(at->context, at->fog);
    size_t size = 0;
    assert_int_equal(fovkit_fog_save(at->fog, at->save, sample_save_size - 1, &size),
                     FOVKIT_ERROR_CAPACITY);
    assert_int_equal(size, sample_save_size);
    memset(at->save, 0, size);
    assert_ok(fovkit_fog_save(at->fog, at->save, size, &size));
    assert_memory_equal(at->save, sample_save, size);
}

/* The save must be refused, with the fog and its memory as they were. */
static fovkit_status refusal(saves *at, size_t size)
{
    uint64_t hash = fovkit_fog_hash(at->fog);
    size_t held = at->heap.bytes;
    fovkit_status status = fovkit_fog_load(at->fog, at->save, size);
    assert_int_not_equal(status, FOVKIT_OK);
    assert_int_equal(fovkit_fog_hash(at->fog), hash);
    assert_int_equal(at->heap.bytes, held);
    return status;
}

static void damage_is_refused(void **state)
{
    saves *at = *state;
    for (size_t bit = 0; bit < 8 * sample_save_size; bit++) {
        at->save[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(refusal(at, sample_save_size), FOVKIT_ERROR_DAMAGED);
        at->save[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    for (size_t size = 0; size <= sample_save_size + 4; size++) {
        if (size == sample_save_size) continue;
        memcpy(at->save, sample_save, sample_save_size);
        assert_int_equal(refusal(at, size), FOVKIT_ERROR_DAMAGED);
        sample_seal(at->save, size);
        assert_int_equal(refusal(at, size), FOVKIT_ERROR_DAMAGED);
    }
}

static void set_unit(saves *at, size_t unit, uint32_t value)
{
    memcpy(at->save, sample_save, sample_save_size);
    for (int i = 0; i < 4; i++)
        at->save[4 * unit + i] = (uint8_t)(value >> 8 * i);
    sample_seal(at->save, sample_save_size);
}

static void a_foreign_save_names_its_fault(void **state)
{
    saves *at = *state;
    const fovkit_status by_unit[] = {FOVKIT_ERROR_DAMAGED, FOVKIT_ERROR_VERSION,
                                     FOVKIT_ERROR_MISMATCH, FOVKIT_ERROR_MISMATCH,
                                     FOVKIT_ERROR_MISMATCH};
    for (size_t unit = 0; unit < COUNT_OF(by_unit); unit++) {
        set_unit(at, unit, 30000);
        assert_int_equal(refusal(at, sample_save_size), by_unit[unit]);
    }
}

static void any_value_under_a_right_checksum_is_refused_or_works(void **state)
{
    saves *at = *state;
    const uint32_t values[] = {0, 1, 70, INT32_MAX, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(values) * (sample_save_size / 4 - 2); i++) {
        set_unit(at, i / COUNT_OF(values), values[i % COUNT_OF(values)]);
        if (fovkit_fog_load(at->fog, at->save, sample_save_size) == FOVKIT_OK)
            assert_ok(fovkit_fog_update(at->context, at->fog, nullptr));
        else
            refusal(at, sample_save_size);
    }
}

static void a_failed_load_changes_nothing(void **state)
{
    saves *at = *state;
    size_t calls = at->heap.calls;
    assert_ok(fovkit_fog_load(at->fog, at->save, sample_save_size));
    calls = at->heap.calls - calls;
    assert_ok(fovkit_fog_update(at->context, at->fog, nullptr));
    for (size_t turn = 1; turn <= calls; turn++) {
        at->heap.fail_at = at->heap.calls + turn;
        assert_int_equal(refusal(at, sample_save_size), FOVKIT_ERROR_MEMORY);
    }
}

static void a_small_save_cannot_claim_much_memory(void **state)
{
    saves *at = *state;
    fovkit_grid *grid;
    assert_ok(fovkit_grid_create(at->context, 512, 512, &grid));
    fovkit_fog_def def = {.teams = 1, .load_limit = 200000};
    for (int claim = 0; claim < 3; claim++) {
        fovkit_fog *fog;
        assert_ok(fovkit_fog_create(at->context, grid, &def, &fog));
        fovkit_viewer_def viewer = fovkit_viewer_def_default();
        for (int i = 0; claim == 0 && i < 4; i++)
            assert_ok(fovkit_fog_add_viewer(fog, &viewer, &(fovkit_viewer){}));
        assert_ok(fovkit_fog_set_level(fog, 0, 0, claim == 1));
        assert_ok(fovkit_fog_set_brush(fog, 0, 0, claim == 2));
        size_t size;
        uint8_t *save = save_of(fog, &size);
        assert_in_range(size, 1, 1000);
        assert_int_equal(fovkit_fog_load(fog, save, size), FOVKIT_ERROR_LIMIT);
        free(save);
        fovkit_fog_destroy(fog);
    }
    fovkit_grid_destroy(grid);
}

#define WITH_SAMPLE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main()
{
    const struct CMUnitTest tests[] = {
        WITH_SAMPLE(the_first_version_opens_and_plays_on),
        WITH_SAMPLE(a_save_has_the_same_bytes_everywhere),
        WITH_SAMPLE(damage_is_refused),
        WITH_SAMPLE(a_foreign_save_names_its_fault),
        WITH_SAMPLE(any_value_under_a_right_checksum_is_refused_or_works),
        WITH_SAMPLE(a_failed_load_changes_nothing),
        WITH_SAMPLE(a_small_save_cannot_claim_much_memory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
