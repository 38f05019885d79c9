#include "timing/game_steps.h"

#include "base/cleanup.h"

constexpr int CHECKED_FRAMES = 3;

typedef struct game_state {
    fog_game *game;
    double update_ns, render_ns, frames;
} game_state;

static bool set_up(timing_trial *trial, GError **error)
{
    const game_def *def = &((const game_case *)trial->of->data)->game;
    fog_game *game = ((game_state *)trial->state)->game = game_new(def, trial->context, error);
    if (!game) return false;
    timing_count(trial, "upsample", def->upsample);
    timing_count(trial, "pixels", (double)game_picture(game)->width * game_picture(game)->height);
    if (def->noise) return true;
    timing_count(trial, "units", def->scene.units);
    timing_count(trial, "moving", def->scene.moving);
    timing_count(trial, "cones", def->scene.cones);
    timing_count(trial, "doors", def->scene.doors);
    return true;
}

static void tear_down(timing_trial *trial)
{
    game_state *state = trial->state;
    if (state->frames > 0) {
        timing_count(trial, "update_ns", state->update_ns / state->frames);
        timing_count(trial, "render_ns", state->render_ns / state->frames);
    }
    game_free(state->game);
}

static void prepare_render(void *state, size_t)
{
    fog_game *game = ((game_state *)state)->game;
    game_plan(game);
    game_update(game);
    game_redraw(game);
}

static void run_render(void *state, size_t)
{
    game_render(((game_state *)state)->game);
}

static void prepare_frame(void *state, size_t)
{
    fog_game *game = ((game_state *)state)->game;
    game_plan(game);
    game_redraw(game);
}

static void run_frame(void *data, size_t)
{
    game_state *state = data;
    double start = timing_now();
    game_update(state->game);
    double middle = timing_now();
    game_render(state->game);
    state->update_ns += middle - start;
    state->render_ns += timing_now() - middle;
    state->frames++;
}

/* The same game, all ours, on the variants that set the standard. */
static fog_game *standard_game(const game_case *of, fovkit_context **context, GError **error)
{
    fovkit_context_def settings = fovkit_context_def_default();
    settings.variant = FOVKIT_VARIANT_REFERENCE;
    settings.threads = 1;
    game_def def = of->game;
    def.peer_update = def.peer_render = false;
    if (!kit_ok(fovkit_context_create(&settings, context), error)) return nullptr;
    fovkit_status status =
        fovkit_context_set_variant(*context, FOVKIT_ROUTINE_FOG_RENDER, of->standard);
    return kit_ok(status, error) ? game_new(&def, *context, error) : nullptr;
}

/* A peer fades along another curve, so only its first frame is compared. */
static bool check_peer(timing_trial *trial, fog_game *game, GError **error)
{
    g_autoptr(fovkit_context) context = nullptr;
    g_autoptr(fog_game) standard = standard_game(trial->of->data, &context, error);
    if (!standard) return false;
    game_play(standard, 1);
    game_play(game, 1);
    const fovkit_image *ours = game_picture(standard), *theirs = game_picture(game);
    int difference = 0;
    for (ptrdiff_t i = 0; i < ours->stride * ours->height; i++)
        difference = MAX(difference, ABS(ours->pixels[i] - theirs->pixels[i]));
    timing_count(trial, "difference", difference);
    return difference == 0 || kit_failed(error, "differs by up to %d levels", difference);
}

static bool check(timing_trial *trial, GError **error)
{
    const game_case *of = trial->of->data;
    fog_game *game = ((game_state *)trial->state)->game;
    if (trial->of->peer) return check_peer(trial, game, error);

    g_autofree char *key = g_strconcat(trial->of->job, "/", trial->of->workload, nullptr);
    gpointer expected;
    if (!g_hash_table_lookup_extended(of->checksums, key, nullptr, &expected)) {
        g_autoptr(fovkit_context) context = nullptr;
        g_autoptr(fog_game) standard = standard_game(of, &context, error);
        if (!standard) return false;
        expected = GUINT_TO_POINTER(game_play(standard, CHECKED_FRAMES));
        if (!game_ok(standard, error)) return false;
        g_hash_table_insert(of->checksums, g_steal_pointer(&key), expected);
    }
    uint32_t sum = game_play(game, CHECKED_FRAMES);
    if (!game_ok(game, error)) return false;
    return sum == GPOINTER_TO_UINT(expected) ||
           kit_failed(error, "its first %d frames are not the reference's", CHECKED_FRAMES);
}

const timing_steps game_render_steps = {sizeof(game_state), set_up,     check,
                                        prepare_render,     run_render, tear_down};
const timing_steps game_frame_steps = {sizeof(game_state), set_up,    check,
                                       prepare_frame,      run_frame, tear_down};
