/* From the options of `fovkit effect` to a call of the library. */
#include <float.h>
#include <math.h>

#include "base/names.h"
#include "cli/arguments.h"
#include "cli/effect.h"
#include "effects/props.h"

constexpr int MOST_NUMBERS = 4;

typedef struct setup {
    effect_stage *stage;
    effect_call *call;
    const effect_options *given;
    int32_t seed;
    fovkit_point size; /* of the scene */
    GError **error;
} setup;

/* Numbers. An option that was left out keeps its values. */

bool effect_optional_xy(const char *option, const char *text, fovkit_xy *xy, GError **error)
{
    double values[2] = {xy->x, xy->y};
    if (text && !cli_reals(option, text, 2, values, error)) return false;
    *xy = (fovkit_xy){values[0], values[1]};
    return true;
}

static bool read_floats(const char *option, const char *text, unsigned count, float *values,
                        GError **error)
{
    double read[MOST_NUMBERS];
    if (!text) return true;
    if (!cli_reals(option, text, count, read, error)) return false;
    for (unsigned i = 0; i < count; i++) {
        if (fabs(read[i]) > FLT_MAX)
            return kit_bad_input(error, "%s is too large for a float: '%s'", option, text);
        values[i] = (float)read[i];
    }
    return true;
}

static bool read_amount(const char *option, const char *text, float *value, GError **error)
{
    return read_floats(option, text, 1, value, error) &&
           (*value >= 0 || kit_bad_input(error, "%s takes 0 or more, not '%s'", option, text));
}

/* `form` shows the numbers, as in "X,Y". */
static bool read_pixels(const char *option, const char *form, const char *text, unsigned count,
                        int32_t *values, GError **error)
{
    if (!text) return true;
    g_autofree char *list = g_strdelimit(g_strdup(text), "x", ',');
    g_autoptr(GArray) read = cli_integers(option, list, INT32_MIN, INT32_MAX, nullptr);
    if (!read || read->len != count)
        return kit_bad_input(error, "%s takes %s in whole pixels, not '%s'", option, form, text);
    memcpy(values, read->data, count * sizeof *values);
    return true;
}

/* Images */

static bool read_image(const setup *job, const char *path, fovkit_image *image)
{
    if (!path) return true;
    fovkit_image *read = image_read(path, job->error);
    if (read) *image = stage_keep(job->stage, read);
    return read != nullptr;
}

static bool check_size(const setup *job, const char *path, const fovkit_field *field,
                       const char *other, fovkit_point size)
{
    return (field->width == size.x && field->height == size.y) ||
           kit_bad_input(job->error, "%s is %dx%d, but the %s is %dx%d", path, field->width,
                         field->height, other, size.x, size.y);
}

/* A field of the scene's size. It sets that size if nothing else does. */
static bool read_scene_field(setup *job, const char *path, int32_t channels, fovkit_field *field)
{
    if (!stage_read_field(job->stage, path, channels, field, job->error)) return false;
    if (!job->given->image && !job->given->size)
        job->size = (fovkit_point){field->width, field->height};
    return check_size(job, path, field, "scene", job->size);
}

static bool read_scene(setup *job)
{
    const effect_options *given = job->given;
    fovkit_image *scene = &job->call->scene;
    if (given->image && given->size && job->call->routine != FOVKIT_ROUTINE_WATER)
        return kit_bad_input(job->error, "--size is for a generated scene, and %s has its own",
                             given->image);
    if (!read_image(job, given->image, scene)) return false;
    int32_t size[2] = {given->image ? scene->width : 640, given->image ? scene->height : 360};
    if (!read_pixels("--size", "WxH", given->size, 2, size, job->error)) return false;
    if (MIN(size[0], size[1]) < 1 || MAX(size[0], size[1]) > FOVKIT_MAX_SIDE)
        return kit_bad_input(job->error, "--size takes 1 to %d a side, not '%s'", FOVKIT_MAX_SIDE,
                             given->size);
    job->size = (fovkit_point){size[0], size[1]};
    return image_check_pixels(size[0], size[1], job->error);
}

static void default_to_tiles(const setup *job, props_masonry kind)
{
    if (!job->given->image) job->call->scene = props_tiles(job->stage, job->size, kind, job->seed);
}

static bool read_noise(const setup *job, fovkit_sampler *noise, float *strength)
{
    const effect_options *given = job->given;
    if (!given->noise) noise->image = props_noise(job->stage, job->seed);
    return read_image(job, given->noise, &noise->image) &&
           effect_optional_xy("--noise-tiling", given->noise_tiling, &noise->tiling, job->error) &&
           effect_optional_xy("--noise-offset", given->noise_offset, &noise->offset, job->error) &&
           read_floats("--strength", given->strength, 1, strength, job->error);
}

/* Height fog */

/* Stretches points from 0 to 1 over the world, and sets the defaults that follow from its size. */
static bool build_world(const setup *job)
{
    fovkit_surface *surface = &job->call->surface;
    const fovkit_field *points = &surface->points;
    float pixel = 100.0F / (float)MAX(points->width, points->height);
    float extent[3] = {pixel * (float)points->width, 20, pixel * (float)points->height};
    if (!read_floats("--extent", job->given->extent, 3, extent, job->error)) return false;
    for (size_t i = 0; i < (size_t)points->stride * points->height; i++)
        stage_values(points, 0, 0)[i] *= extent[points->channels == 3 ? i % 3 : 1];
    surface->step =
        (fovkit_xy){(double)extent[0] / points->width, (double)extent[2] / points->height};
    surface->origin = (fovkit_xy){surface->step.x / 2, surface->step.y / 2};

    float across = fmaxf(fmaxf(fabsf(extent[0]), fabsf(extent[2])), 1);
    float camera[3] = {extent[0] / 2, fabsf(extent[1]) + across / 2, extent[2] / 2};
    if (!read_floats("--camera", job->given->camera, 3, camera, job->error)) return false;
    surface->camera = (fovkit_xyz){camera[0], camera[1], camera[2]};
    fovkit_height_fog_def *fog = &job->call->fog;
    fog->density = 0.3F;
    fog->ceiling = 0.65F * extent[1];
    fog->strength = 0.25F * extent[1];
    fog->noise.tiling = (fovkit_xy){1.5 / across, 1.5 / across};
    return true;
}

static bool set_up_height_fog(setup *job)
{
    const effect_options *given = job->given;
    fovkit_field *points = &job->call->surface.points;
    if (given->heights && given->positions)
        return kit_bad_input(job->error, "give --heights or --positions, and not both");
    const char *path = given->heights ? given->heights : given->positions;
    if (!path)
        *points = props_hills(job->stage, job->size, job->seed);
    else if (!read_scene_field(job, path, given->heights ? 1 : 3, points))
        return false;
    if (!given->image) job->call->scene = props_terrain(job->stage, points);
    fovkit_height_fog_def *fog = &job->call->fog;
    return build_world(job) && read_noise(job, &fog->noise, &fog->strength) &&
           effect_optional_xy("--speed", given->speed, &fog->speed, job->error) &&
           read_amount("--density", given->density, &fog->density, job->error) &&
           read_floats("--ceiling", given->ceiling, 1, &fog->ceiling, job->error) &&
           cli_optional_color(given->color, &fog->color, job->error);
}

/* Cloak */

/* A sprite's alpha is its mask. If it is opaque, `opaque_channel` is. */
static bool read_mask(const setup *job, const char *path, int32_t opaque_channel,
                      fovkit_image *mask)
{
    g_autoptr(fovkit_image) sprite = image_read(path, job->error);
    if (!sprite) return false;
    *mask = stage_image(job->stage, sprite->width, sprite->height, FOVKIT_FORMAT_GRAY);
    int32_t channel = opaque_channel;
    for (size_t i = 0; i < image_size(mask); i++)
        if (sprite->pixels[4 * i + 3] < 255) channel = 3;
    for (size_t i = 0; i < image_size(mask); i++)
        mask->pixels[i] = sprite->pixels[4 * i + channel];
    return true;
}

static bool read_normals(const setup *job, fovkit_cloak_def *cloak)
{
    const char *path = job->given->normals;
    fovkit_field *normals = &cloak->normals;
    if (!stage_read_field(job->stage, path, 3, normals, job->error)) return false;
    float *values = stage_values(normals, 0, 0);
    /* A normal map's y is up, and the library's is down. */
    for (size_t i = 0; i < (size_t)normals->stride * normals->height; i++)
        values[i] = i % 3 == 1 ? 1 - 2 * values[i] : 2 * values[i] - 1;
    return check_size(job, path, normals, "mask",
                      (fovkit_point){cloak->mask.width, cloak->mask.height});
}

static bool read_sprite(const setup *job, fovkit_cloak_def *cloak)
{
    const effect_options *given = job->given;
    const char *path = given->mask ? given->mask : given->normals;
    if (!path)
        cloak->mask = props_figure(job->stage, MAX(MIN(job->size.x, job->size.y) * 9 / 10, 1));
    else if (!read_mask(job, path, given->mask ? 0 : 3, &cloak->mask))
        return false;
    if (given->normals) return read_normals(job, cloak);
    cloak->normals = props_inflate(job->stage, &cloak->mask);
    return true;
}

static bool place_cloaks(const setup *job, fovkit_cloak_def cloak)
{
    char **places = job->given->at;
    effect_call *call = job->call;
    call->cloak_count = places ? g_strv_length(places) : 1;
    if (call->cloak_count > EFFECT_MAX_CLOAKS)
        return kit_bad_input(job->error, "--at may be given %d times at most", EFFECT_MAX_CLOAKS);
    for (size_t i = 0; i < call->cloak_count; i++) {
        int32_t at[2] = {(job->size.x - cloak.mask.width) / 2,
                         (job->size.y - cloak.mask.height) / 2};
        if (places && !read_pixels("--at", "X,Y", places[i], 2, at, job->error)) return false;
        cloak.at = (fovkit_point){at[0], at[1]};
        call->cloaks[i] = cloak;
    }
    return true;
}

static bool set_up_cloak(setup *job)
{
    const effect_options *given = job->given;
    if (given->sprite_depth && !given->depth)
        return kit_bad_input(job->error, "--sprite-depth needs --depth");
    if (given->depth && !read_scene_field(job, given->depth, 1, &job->call->depth)) return false;
    default_to_tiles(job, PROPS_PAVING);
    fovkit_cloak_def cloak = fovkit_cloak_def_default();
    cloak.depth = 0.5F;
    return read_sprite(job, &cloak) &&
           effect_optional_xy("--warp", given->warp, &cloak.warp, job->error) &&
           read_amount("--power", given->power, &cloak.power, job->error) &&
           read_floats("--sprite-depth", given->sprite_depth, 1, &cloak.depth, job->error) &&
           cli_optional_color(given->color, &cloak.color, job->error) && place_cloaks(job, cloak);
}

/* Water and fire */

static bool read_mapping(const setup *job, fovkit_sampler *texture)
{
    static const char *const edges[] = {
        [FOVKIT_EDGE_WRAP] = "wrap", [FOVKIT_EDGE_CLAMP] = "clamp", nullptr};
    const effect_options *given = job->given;
    int edge = (int)texture->edge;
    if (given->edge && !names_find("edge", edges, given->edge, &edge, job->error)) return false;
    texture->edge = edge;
    return effect_optional_xy("--tiling", given->tiling, &texture->tiling, job->error) &&
           effect_optional_xy("--offset", given->offset, &texture->offset, job->error);
}

static bool set_up_water(setup *job)
{
    fovkit_water_def *water = &job->call->water;
    default_to_tiles(job, PROPS_POOL);
    water->texture.image = job->call->scene;
    job->call->scene = (fovkit_image){.width = job->size.x, .height = job->size.y};
    return read_mapping(job, &water->texture) && read_noise(job, &water->noise, &water->strength) &&
           effect_optional_xy("--speed", job->given->speed, &water->speed, job->error);
}

static bool set_up_fire(setup *job)
{
    const effect_options *given = job->given;
    fovkit_fire_def *fire = &job->call->fire;
    int32_t side = MIN(job->size.x, job->size.y);
    int32_t area[4] = {(job->size.x - side) / 2, (job->size.y - side) / 2, side, side};
    if (!read_pixels("--area", "X,Y,W,H", given->area, 4, area, job->error) ||
        !read_noise(job, &fire->noise, &fire->strength))
        return false;
    if (area[2] < 0 || area[3] < 0)
        return kit_bad_input(job->error, "--area takes no negative side: '%s'", given->area);
    job->call->area = (fovkit_rect){area[0], area[1], area[2], area[3]};
    default_to_tiles(job, PROPS_DARK_BRICKS);
    if (!given->flame) fire->flame.image = props_flame(job->stage, fire->strength);
    return read_image(job, given->flame, &fire->flame.image) && read_mapping(job, &fire->flame) &&
           read_amount("--emission", given->emission, &fire->emission, job->error) &&
           (!given->speed || cli_reals("--speed", given->speed, 1, &fire->speed, job->error));
}

bool effect_set_up(effect_stage *stage, const effect_options *given, GError **error)
{
    setup job = {stage, &stage->call, given, .error = error};
    if (!cli_optional_integer("--seed", given->seed, 0, INT32_MAX, &job.seed, error) ||
        !read_scene(&job))
        return false;
    switch (stage->call.routine) {
    case FOVKIT_ROUTINE_HEIGHT_FOG:
        return set_up_height_fog(&job);
    case FOVKIT_ROUTINE_CLOAK:
        return set_up_cloak(&job);
    case FOVKIT_ROUTINE_WATER:
        return set_up_water(&job);
    default:
        return set_up_fire(&job);
    }
}
