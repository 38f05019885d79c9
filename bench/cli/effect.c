/* fovkit effect: an atmosphere effect on the user's images or on props, as a still or a film. */
#include "cli/effect.h"

#include <math.h>
#include <stdio.h>

#include "base/files.h"
#include "base/names.h"
#include "cli/arguments.h"
#include "cli/commands.h"

constexpr int MOST_FRAMES = 9999;
/* An animation is kept in memory until it is written. */
constexpr int64_t MOST_FILM_PIXELS = INT64_C(1) << 30;

/* Sets of effects, in the order of their routines. */
enum : unsigned {
    FOG = 1,
    CLOAK = 2,
    WATER = 4,
    FIRE = 8,
    FLOWS = WATER | FIRE,
    NOISY = FOG | FLOWS,
    ALL = NOISY | CLOAK
};
constexpr int EFFECT_COUNT = 4;

typedef struct effect_option {
    const char *name, *value;
    unsigned effects;
    size_t member;
    const char *help;
} effect_option;

#define MEMBER(name) offsetof(effect_options, name)

static const effect_option option_table[] = {
    {"out", "FILE", ALL, MEMBER(out), "The PNG to write (NAME.png)"},
    {"size", "WxH", ALL, MEMBER(size), "Of a generated scene, or of water (640x360)"},
    {"frames", "N", ALL, MEMBER(frames), "More than 1 makes an animated PNG (1)"},
    {"fps", "N", ALL, MEMBER(fps), "Frames a second (20)"},
    {"time", "S", ALL, MEMBER(time), "The first frame's time, in seconds (0)"},
    {"seed", "N", ALL, MEMBER(seed), "Chooses the generated textures (0)"},
    {"speed", "X,Y", ALL, MEMBER(speed),
     "Of the noise or the cloaks, in widths and heights a second; fire takes Y alone"},
    {"noise", "PNG", NOISY, MEMBER(noise), "noise, of which red and alpha count"},
    {"noise-tiling", "X,Y", NOISY, MEMBER(noise_tiling), "repeats of the noise"},
    {"noise-offset", "X,Y", NOISY, MEMBER(noise_offset), "a shift of the noise (0,0)"},
    {"strength", "S", NOISY, MEMBER(strength), "how far the noise displaces"},
    {"color", "RRGGBB", FOG | CLOAK, MEMBER(color), "the colour of the fog or the rim"},
    {"heights", "PNG", FOG, MEMBER(heights), "a heightmap, seen from above"},
    {"positions", "PNG", FOG, MEMBER(positions), "x, y and z as red, green and blue"},
    {"extent", "X,Y,Z", FOG, MEMBER(extent), "the world's size (100 wide, 20 high)"},
    {"camera", "X,Y,Z", FOG, MEMBER(camera), "the eye (above the middle)"},
    {"density", "D", FOG, MEMBER(density), "a unit of length (0.3)"},
    {"ceiling", "Y", FOG, MEMBER(ceiling), "the top of the fog (0.65 of the world's height)"},
    {"mask", "PNG", CLOAK, MEMBER(mask), "the sprite: its alpha or, if it is opaque, its red"},
    {"normals", "PNG", CLOAK, MEMBER(normals), "a normal map, with green up"},
    {"at", "X,Y", CLOAK, MEMBER(at), "the sprite's top left pixel; repeat it for more cloaks"},
    {"warp", "X,Y", CLOAK, MEMBER(warp), "in fractions of the scene (0.02,0.02)"},
    {"power", "P", CLOAK, MEMBER(power), "higher makes the rim thinner (2)"},
    {"depth", "PNG", CLOAK, MEMBER(depth), "the scene's depth; black is near"},
    {"sprite-depth", "D", CLOAK, MEMBER(sprite_depth), "the sprite's, where white is 1 (0.5)"},
    {"tiling", "X,Y", FLOWS, MEMBER(tiling), "repeats of the texture (1,1)"},
    {"offset", "X,Y", FLOWS, MEMBER(offset), "a shift of the texture (0,0)"},
    {"edge", "RULE", FLOWS, MEMBER(edge), "wrap, as water does, or clamp, as fire does"},
    {"flame", "PNG", FIRE, MEMBER(flame), "the flame, with alpha"},
    {"area", "X,Y,W,H", FIRE, MEMBER(area), "where it burns (a square in the middle)"},
    {"emission", "E", FIRE, MEMBER(emission), "scales the flame's colour (1.5)"},
};
constexpr size_t OPTION_COUNT = G_N_ELEMENTS(option_table);

static const char *effect_name(int index)
{
    return fovkit_routine_name(FOVKIT_ROUTINE_HEIGHT_FOG + index);
}

static bool is_list(const effect_option *option)
{
    return option->member == MEMBER(at);
}

static void **slot_of(effect_options *given, const effect_option *option)
{
    return G_STRUCT_MEMBER_P(given, option->member);
}

/* The help of an option that only some effects take starts with their names. */
static char *describe(const effect_option *option)
{
    GString *text = g_string_new(nullptr);
    for (int i = 0; i < EFFECT_COUNT && option->effects != ALL; i++)
        if (option->effects >> i & 1)
            g_string_append_printf(text, "%s%s ", effect_name(i),
                                   option->effects >> i > 1 ? "," : ":");
    return g_string_free(g_string_append(text, option->help), false);
}

static bool check_options(effect_options *given, int effect, GError **error)
{
    if (!given->out) given->out = g_strconcat(effect_name(effect), ".png", nullptr);
    if (!files_has_extension(given->out, ".png"))
        return kit_bad_input(error, "--out takes a .png name, not '%s'", given->out);
    for (const effect_option *option = option_table; option < option_table + OPTION_COUNT;
         option++) {
        const void *value = *slot_of(given, option);
        if (!value) continue;
        if (!(option->effects >> effect & 1))
            return kit_bad_input(error, "%s takes no --%s", effect_name(effect), option->name);
        if (g_str_equal(option->value, "PNG") && !cli_spare_input(value, given->out, error))
            return false;
    }
    return !given->image || cli_spare_input(given->image, given->out, error);
}

typedef struct schedule {
    int32_t frames, frames_per_second;
    double start;
    fovkit_xy cloak_speed;
} schedule;

static bool read_schedule(const effect_options *given, fovkit_routine routine, schedule *plan,
                          GError **error)
{
    *plan = (schedule){1, 20, 0, {0.1, 0}};
    return cli_optional_integer("--frames", given->frames, 1, MOST_FRAMES, &plan->frames, error) &&
           cli_optional_integer("--fps", given->fps, 1, 240, &plan->frames_per_second, error) &&
           (!given->time || cli_reals("--time", given->time, 1, &plan->start, error)) &&
           (routine != FOVKIT_ROUTINE_CLOAK ||
            effect_optional_xy("--speed", given->speed, &plan->cloak_speed, error));
}

/* A sprite that has left the scene comes back at the other side. */
static int32_t drift(int32_t start, double screens, int32_t sprite, int32_t scene)
{
    double lap = scene + sprite, moved = screens * scene;
    if (moved == 0 || !isfinite(moved)) return start;
    double place = fmod(round(moved) + start + sprite, lap);
    return (int32_t)(place < 0 ? place + lap : place) - sprite;
}

static bool draw_frame(const effect_stage *stage, const schedule *plan, int32_t index,
                       const fovkit_image *frame, GError **error)
{
    effect_call call = stage->call;
    call.time = plan->start + (double)index / plan->frames_per_second;
    for (size_t i = 0; i < call.cloak_count && call.routine == FOVKIT_ROUTINE_CLOAK; i++) {
        fovkit_cloak_def *cloak = &call.cloaks[i];
        cloak->at = (fovkit_point){
            drift(cloak->at.x, call.time * plan->cloak_speed.x, cloak->mask.width, frame->width),
            drift(cloak->at.y, call.time * plan->cloak_speed.y, cloak->mask.height, frame->height)};
    }
    return kit_ok(effect_run(stage->context, &call, frame), error);
}

static bool shoot(const effect_stage *stage, const schedule *plan, const char *path, GError **error)
{
    int32_t width = stage->call.scene.width, height = stage->call.scene.height;
    if ((int64_t)width * height * plan->frames > MOST_FILM_PIXELS)
        return kit_bad_input(error, "--frames takes at most %d at %dx%d",
                             (int)(MOST_FILM_PIXELS / width / height), width, height);
    g_autoptr(fovkit_image) frame = image_new(width, height, FOVKIT_FORMAT_RGBA, error);
    if (!frame) return false;
    if (plan->frames == 1)
        return draw_frame(stage, plan, 0, frame, error) && image_write(frame, path, error);
    g_autoptr(image_animation) animation = image_animation_new((uint16_t)plan->frames_per_second);
    for (int32_t i = 0; i < plan->frames; i++)
        if (!draw_frame(stage, plan, i, frame, error) ||
            !image_animation_add(animation, frame, error))
            return false;
    return image_animation_write(animation, path, error);
}

static bool make_picture(effect_options *given, char **operands, GError **error)
{
    const char *names[EFFECT_COUNT + 1] = {};
    for (int i = 0; i < EFFECT_COUNT; i++)
        names[i] = effect_name(i);
    if (!operands[0])
        return kit_bad_input(error, "name an effect: %s, %s, %s or %s", names[0], names[1],
                             names[2], names[3]);
    given->image = operands[1];
    int effect;
    if (!names_find("effect", names, operands[0], &effect, error) ||
        !check_options(given, effect, error))
        return false;
    g_autoptr(effect_stage) stage = stage_new(FOVKIT_ROUTINE_HEIGHT_FOG + effect, error);
    schedule plan;
    if (!stage || !read_schedule(given, stage->call.routine, &plan, error) ||
        !effect_set_up(stage, given, error) || !shoot(stage, &plan, given->out, error))
        return false;
    printf("Wrote %s, %dx%d", given->out, stage->call.scene.width, stage->call.scene.height);
    if (plan.frames > 1) printf(", an animation of %d frames", plan.frames);
    putchar('\n');
    return true;
}

static bool run(GOptionContext *options, char ***argv, GError **error)
{
    effect_options given = {};
    GOptionEntry entries[OPTION_COUNT + 1] = {};
    g_autoptr(GPtrArray) helps = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const effect_option *option = &option_table[i];
        g_ptr_array_add(helps, describe(option));
        entries[i] = (GOptionEntry){.long_name = option->name,
                                    .short_name = option->member == MEMBER(out) ? 'o' : 0,
                                    .arg = is_list(option) ? G_OPTION_ARG_FILENAME_ARRAY
                                                           : G_OPTION_ARG_FILENAME,
                                    .arg_data = slot_of(&given, option),
                                    .description = helps->pdata[i],
                                    .arg_description = option->value};
    }
    bool done =
        cli_parse(options, entries, argv, 0, 2, error) && make_picture(&given, *argv, error);
    g_clear_pointer(&given.at, g_strfreev);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        g_free(*slot_of(&given, &option_table[i]));
    return done;
}

const cli_command effect_command = {
    .name = "effect",
    .operands = "NAME [IMAGE]",
    .summary = "Run height-fog, cloak, water or fire on a PNG, or on generated textures",
    .examples =
        "  fovkit effect fire\n"
        "  fovkit effect water tiles.png --size 800x600 --tiling 4,3 --frames 40\n"
        "  fovkit effect height-fog land.png --heights dem.png --ceiling 8 --out misty.png\n"
        "  fovkit effect cloak street.png --mask spy.png --at 40,60 --at 90,60\n"
        "  fovkit effect fire hall.png --flame flame.png --area 100,20,64,96 --frames 40\n",
    .run = run,
};
