/* All the effects in one frame: hills under height fog, a lake, a torch in a ruin, and a cloaked
 * unit, under the fog of war. `atmosphere FILE.ppm` saves the picture. */
#include <fovkit/fovkit.h>
#include <math.h>
#include <string.h>

#include "must.h"

enum {
    WIDTH = 896,
    HEIGHT = 504,
    CELL = 8,      /* pixels a cell of the fog of war */
    TEXTURE = 256, /* pixels a side */
    SPRITE = 88
};

/* The world is measured in pixels, and seen from above. */
static const float water_level = 22;
static const fovkit_point lake = {270, 300}, torch = {604, 252}, spy = {534, 276};

static fovkit_color frame_pixels[HEIGHT][WIDTH];
static float heights[HEIGHT][WIDTH];
static const fovkit_image frame = {&frame_pixels[0][0].r, WIDTH, HEIGHT, 4 * WIDTH,
                                   FOVKIT_FORMAT_RGBA};

static float saturate(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

static float distance(int x, int y, fovkit_point to)
{
    return sqrtf((float)((x - to.x) * (x - to.x) + (y - to.y) * (y - to.y)));
}

static fovkit_color rgb(int r, int g, int b)
{
    return (fovkit_color){(uint8_t)r, (uint8_t)g, (uint8_t)b, 255};
}

static fovkit_color mix(fovkit_color from, fovkit_color to, float amount)
{
    int part = (int)(256 * saturate(amount));
    return rgb(from.r + (to.r - from.r) * part / 256, from.g + (to.g - from.g) * part / 256,
               from.b + (to.b - from.b) * part / 256);
}

static fovkit_image texture_of(fovkit_color *pixels)
{
    return (fovkit_image){&pixels->r, TEXTURE, TEXTURE, 4 * TEXTURE, FOVKIT_FORMAT_RGBA};
}

/* The scenery, which a game would load */

static fovkit_point cell_of(fovkit_point pixel)
{
    return (fovkit_point){pixel.x / CELL, pixel.y / CELL};
}

/* Eight pillars stand round the torch. */
static bool is_pillar(int x, int y)
{
    int across = abs(x / CELL - torch.x / CELL), down = abs(y / CELL - torch.y / CELL);
    return (across / 2 == 7 && down / 2 == 3) || (across / 2 == 3 && down / 2 == 7);
}

static void raise_hills(fovkit_context *context)
{
    static uint8_t noise[HEIGHT][WIDTH];
    const fovkit_image image = {noise[0], WIDTH, HEIGHT, WIDTH, FOVKIT_FORMAT_GRAY};
    MUST(fovkit_noise(context, &(fovkit_noise_def){.seed = 3, .cells = 4, .octaves = 6}, &image));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            float hollow = saturate(1.3F - distance(x, y, lake) / 170);
            float terrace = saturate(3.4F - distance(x, y, torch) / 60);
            float height = 20 + 0.4F * noise[y][x] - 70 * hollow;
            heights[y][x] = height + (104 - height) * terrace * 0.9F;
        }
}

static fovkit_color ground_at(int x, int y)
{
    float height = heights[y][x];
    fovkit_color color = mix(rgb(200, 184, 132), rgb(48, 104, 56), (height - water_level - 3) / 6);
    color = mix(color, rgb(116, 140, 68), (height - 55) / 30);
    color = mix(color, rgb(150, 136, 116), (height - 102) / 12);
    bool joint = x % 16 == 0 || y % 16 == 0;
    fovkit_color slab =
        mix(rgb(132, 122, 116), rgb(170, 158, 142), (float)((x / 16 * 7 ^ y / 16 * 13) % 5) / 4);
    color = mix(color, joint ? rgb(74, 68, 68) : slab, 146 - distance(x, y, torch));
    if (is_pillar(x, y)) return is_pillar(x + 3, y + 3) ? rgb(226, 220, 208) : rgb(84, 78, 80);
    float sunward = x > 1 && y > 1 ? height - heights[y - 2][x - 2] : 0;
    return sunward > 0 ? mix(color, rgb(255, 244, 200), sunward / 16)
                       : mix(color, rgb(10, 20, 36), -sunward / 8);
}

static void draw_ground(void)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            frame_pixels[y][x] = ground_at(x, y);
}

/* The effects */

/* Water fills a whole image, so it is drawn aside and shown where the ground is low. */
static void draw_lake(fovkit_context *context, fovkit_image noise, double time)
{
    static fovkit_color ripples[TEXTURE * TEXTURE], water[HEIGHT][WIDTH];
    for (int i = 0; i < TEXTURE * TEXTURE; i++) {
        float crest = 1 - (float)abs(noise.pixels[4 * i + 1] - 128) / 24;
        ripples[i] = mix(rgb(18, 92, 150), rgb(130, 206, 230), 0.7F * crest * saturate(crest));
    }
    fovkit_water_def def = fovkit_water_def_default();
    def.texture.image = texture_of(ripples);
    def.texture.tiling = (fovkit_xy){5, 5};
    def.noise.image = noise;
    def.noise.tiling = (fovkit_xy){4, 3};
    def.strength = 0.15F;
    fovkit_image image = frame;
    image.pixels = &water[0][0].r;
    MUST(fovkit_water(context, &def, time, &image));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            frame_pixels[y][x] = mix(frame_pixels[y][x], water[y][x],
                                     sqrtf(saturate((water_level - heights[y][x]) / 12)));
}

/* Mist lies on the lake, and not on its bed. */
static void draw_mist(fovkit_context *context, fovkit_image noise, double time)
{
    static float tops[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            tops[y][x] = fmaxf(heights[y][x], water_level);
    fovkit_surface surface = {.points = {tops[0], WIDTH, HEIGHT, WIDTH, 1},
                              .step = {1, 1},
                              .camera = {(float)WIDTH / 2, 500, (float)HEIGHT / 2}};
    fovkit_height_fog_def def = fovkit_height_fog_def_default();
    def.color = rgb(222, 230, 240);
    def.density = 0.017F;
    def.ceiling = 112;
    def.noise.image = noise;
    def.noise.tiling = (fovkit_xy){1.0 / 900, 1.0 / 500};
    def.strength = 80;
    MUST(fovkit_height_fog(context, &frame, &surface, &def, time, &frame));
}

/* The figure is a ball on an egg, and each gives its own normals. */
static void draw_spy(fovkit_context *context)
{
    static uint8_t mask[SPRITE][SPRITE];
    static float normals[SPRITE][SPRITE][3];
    static const struct {
        float y, half_width, half_height;
    } parts[] = {{55, 24, 32}, {16, 14, 15}};
    for (int part = 0; part < 2; part++)
        for (int y = 0; y < SPRITE; y++)
            for (int x = 0; x < SPRITE; x++) {
                float u = ((float)x - (float)SPRITE / 2) / parts[part].half_width;
                float v = ((float)y - parts[part].y) / parts[part].half_height;
                float inside = 1 - u * u - v * v;
                if (inside <= 0) continue;
                mask[y][x] = (uint8_t)fmaxf(mask[y][x], 255 * saturate(inside * 10));
                memcpy(normals[y][x], (float[]){u, v, sqrtf(inside)}, sizeof normals[y][x]);
            }
    fovkit_cloak_def def = fovkit_cloak_def_default();
    def.at = (fovkit_point){spy.x - SPRITE / 2, spy.y - SPRITE / 2};
    def.mask = (fovkit_image){mask[0], SPRITE, SPRITE, SPRITE, FOVKIT_FORMAT_GRAY};
    def.normals = (fovkit_field){normals[0][0], SPRITE, SPRITE, 3 * SPRITE, 3};
    def.warp = (fovkit_xy){-9.0 / frame.width, -9.0 / frame.height};
    def.color = rgb(20, 140, 255);
    def.power = 1;
    MUST(fovkit_cloak(context, &frame, NULL, &def, 1, &frame));
}

static void draw_torch(fovkit_context *context, fovkit_image noise, double time)
{
    for (int y = torch.y - 120; y < torch.y + 120; y++)
        for (int x = torch.x - 120; x < torch.x + 120; x++) {
            float glow = saturate(1 - distance(x, y, torch) / 120);
            frame_pixels[y][x] = mix(frame_pixels[y][x], rgb(255, 170, 70), 0.7F * glow * glow);
            if (y >= torch.y && y < torch.y + 36 && abs(x - torch.x) < (y < torch.y + 9 ? 8 : 3))
                frame_pixels[y][x] = rgb(58, 36, 26);
        }
    /* Noise moves the flame up and to the left, so it is drawn low and to the right. */
    static fovkit_color flame[TEXTURE * TEXTURE];
    for (int i = 0; i < TEXTURE * TEXTURE; i++) {
        int x = i % TEXTURE - 147, up = 200 - i / TEXTURE;
        x += up > 0 ? x * up / 120 : 0;
        float heat = 1 - distance(x, up > 0 ? up * 2 / 5 : up * 3 / 2, (fovkit_point){0, 0}) / 64;
        flame[i] = mix(rgb(200, 24, 0), rgb(255, 190, 90), heat * 1.2F);
        flame[i].a = (uint8_t)(255 * saturate(6 * heat));
    }
    fovkit_fire_def def = fovkit_fire_def_default();
    def.flame.image = texture_of(flame);
    def.noise.image = noise;
    const fovkit_rect area = {torch.x - 42, torch.y - 79, 88, 104};
    MUST(fovkit_fire(context, &frame, &area, &def, time, &frame));
}

/* The fog of war: a scout carries the torch past the lake and into the ruin. */
static fovkit_fog *explore(fovkit_context *context)
{
    fovkit_grid *grid;
    MUST(fovkit_grid_create(context, WIDTH / CELL, HEIGHT / CELL, &grid));
    for (int y = 0; y < HEIGHT; y += CELL)
        for (int x = 0; x < WIDTH; x += CELL)
            MUST(fovkit_grid_set_wall(grid, x / CELL, y / CELL, is_pillar(x, y)));
    fovkit_fog *fog;
    MUST(fovkit_fog_create(context, grid, NULL, &fog));
    fovkit_grid_destroy(grid);

    fovkit_viewer_def def = fovkit_viewer_def_default();
    def.view.algorithm = FOVKIT_ALGORITHM_MESH;
    def.view.output = FOVKIT_OUTPUT_BOTH;
    def.view.radius = 56;
    const fovkit_point path[] = {{380, 130}, {560, 60}, torch};
    fovkit_viewer scout;
    MUST(fovkit_fog_add_viewer(fog, &def, &scout));
    for (size_t i = 0; i < sizeof path / sizeof *path; i++) {
        MUST(fovkit_fog_move_viewer(fog, scout, cell_of(path[i])));
        MUST(fovkit_fog_update(context, fog, NULL));
    }
    return fog;
}

static void draw_fog_of_war(fovkit_context *context, const fovkit_fog *fog)
{
    fovkit_renderer_def look = fovkit_renderer_def_default();
    look.composite = (fovkit_composite_def){FOVKIT_BLEND_ALPHA, rgb(10, 14, 30)};
    look.explored = 130;
    fovkit_renderer *renderer;
    MUST(fovkit_renderer_create(context, fog, &look, &renderer));
    MUST(fovkit_renderer_composite(context, renderer, 0, NULL, &frame));
    fovkit_renderer_destroy(renderer);
}

/* Prints how much of the frame has changed since the last call. */
static void report(const char *step)
{
    static fovkit_color before[HEIGHT][WIDTH];
    int changed = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            changed += memcmp(&before[y][x], &frame_pixels[y][x], sizeof(fovkit_color)) != 0;
    memcpy(before, frame_pixels, sizeof before);
    printf("%s: %.1f%% of the frame\n", step, 100.0 * changed / (WIDTH * HEIGHT));
}

static bool save(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        fwrite(&frame_pixels[i / WIDTH][i % WIDTH], 3, 1, file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv)
{
    const double time = 86400; /* a game passes its clock */
    fovkit_context *context;
    MUST(fovkit_context_create(NULL, &context));
    /* One noise serves all. Its alpha thins the flame, so that is raised. */
    static fovkit_color noise_pixels[TEXTURE * TEXTURE];
    const fovkit_image noise = texture_of(noise_pixels);
    MUST(fovkit_noise(context, NULL, &noise));
    for (int i = 0; i < TEXTURE * TEXTURE; i++)
        noise_pixels[i].a = (uint8_t)(204 + noise_pixels[i].a / 5);
    raise_hills(context);
    fovkit_fog *fog = explore(context);

    draw_ground();
    report("ground");
    draw_lake(context, noise, time);
    report("water");
    draw_mist(context, noise, time);
    report("height fog");
    draw_torch(context, noise, time);
    report("torch");
    /* Even a shimmer would give away a unit that is out of sight. */
    if (fovkit_fog_at(fog, 0, cell_of(spy).x, cell_of(spy).y) == FOVKIT_FOG_VISIBLE)
        draw_spy(context);
    report("cloak");
    draw_fog_of_war(context, fog);
    report("fog of war");

    fovkit_fog_destroy(fog);
    fovkit_context_destroy(context);
    if (argc < 2 || save(argv[1])) return EXIT_SUCCESS;
    perror(argv[1]);
    return EXIT_FAILURE;
}
