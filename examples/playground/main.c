/* A playground for fog of war, on SDL2. This file is the window: input, drawing and the clock. */
#include <SDL.h>
#include <math.h>
#include <stdio.h>

#include "game.h"
#include "text.h"

constexpr int CELL = 16; /* pixels */
constexpr int FIELD_WIDTH = MAP_WIDTH * CELL;
constexpr int FIELD_HEIGHT = MAP_HEIGHT * CELL;
constexpr int PANEL_HEIGHT = 44;
constexpr int FRAME_MS = 16;

static const char help[] =
    "WASD or arrows: walk    mouse: aim    left, right button: draw, erase    "
    "Tab: algorithm    B: blur    Esc: quit";

/* Running means, in milliseconds. */
typedef struct frame_times {
    double whole, fog;
} frame_times;

static double now()
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void press(game *world, SDL_Keycode key)
{
    game_walk(world, (key == SDLK_d || key == SDLK_RIGHT) - (key == SDLK_a || key == SDLK_LEFT),
              (key == SDLK_s || key == SDLK_DOWN) - (key == SDLK_w || key == SDLK_UP));
    if (key == SDLK_TAB) world->algorithm = (world->algorithm + 1) % FOVKIT_ALGORITHM_COUNT;
    if (key == SDLK_b) world->blur = world->blur < FOVKIT_MAX_BLUR_SPREAD ? world->blur + 1 : 0;
}

/* Paints each cell on the pointer's way to (x, y), so that a quick stroke leaves no gaps. */
static void paint(game *world, int x, int y, int dx, int dy, Uint32 buttons)
{
    if (!(buttons & (SDL_BUTTON_LMASK | SDL_BUTTON_RMASK))) return;
    int steps = abs(dx) + abs(dy) + 1;
    for (int i = 0; i < steps; i++)
        game_set_wall(world,
                      (fovkit_point){(x - dx * i / steps) / CELL, (y - dy * i / steps) / CELL},
                      buttons & SDL_BUTTON_LMASK);
}

/* False when it is time to quit. */
static bool read_input(game *world)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
        if (event.type == SDL_KEYDOWN) press(world, event.key.keysym.sym);
        if (event.type == SDL_MOUSEBUTTONDOWN)
            paint(world, event.button.x, event.button.y, 0, 0, SDL_BUTTON(event.button.button));
        if (event.type == SDL_MOUSEMOTION)
            paint(world, event.motion.x, event.motion.y, event.motion.xrel, event.motion.yrel,
                  event.motion.state);
    }
    int x, y;
    SDL_GetMouseState(&x, &y);
    world->aim = atan2(y - (world->player.y + 0.5) * CELL, x - (world->player.x + 0.5) * CELL) *
                 45 / atan(1);
    return true;
}

static void fill_cell(SDL_Surface *frame, fovkit_point cell, int margin, Uint32 color)
{
    int side = CELL - 2 * margin;
    SDL_FillRect(frame, &(SDL_Rect){cell.x * CELL + margin, cell.y * CELL + margin, side, side},
                 color);
}

static void draw_field(SDL_Surface *frame, const game *world)
{
    for (fovkit_point cell = {0, 0}; cell.y < MAP_HEIGHT; cell.y++)
        for (cell.x = 0; cell.x < MAP_WIDTH; cell.x++) {
            Uint32 floor = (cell.x + cell.y) % 2 ? 0xd9c9a3 : 0xd1c098;
            fill_cell(frame, cell, 0, game_is_wall(world, cell) ? 0x5f7fa8 : floor);
        }
    for (int i = 0; i < ENEMIES; i++)
        if (world->enemies[i].seen) fill_cell(frame, world->enemies[i].cell, 2, 0xd62828);
    fill_cell(frame, world->player, 2, 0x1b8a3c);
}

static void draw_panel(SDL_Window *window, SDL_Surface *frame, const game *world, frame_times times)
{
    char state[96], clock[64];
    snprintf(state, sizeof state, "%s, blur %.0f, at %d,%d, enemies in sight: %d",
             fovkit_algorithm_describe(world->algorithm)->name, world->blur, world->player.x,
             world->player.y, world->enemies_seen);
    snprintf(clock, sizeof clock, "frame %.2f ms, of which fog %.2f ms", times.whole, times.fog);
    SDL_FillRect(frame, &(SDL_Rect){0, FIELD_HEIGHT, FIELD_WIDTH, PANEL_HEIGHT}, 0x20242c);
    text_draw(frame, 8, FIELD_HEIGHT + 8, state, 0xffffff);
    text_draw(frame, FIELD_WIDTH - 304, FIELD_HEIGHT + 8, clock, 0xffd166);
    text_draw(frame, 8, FIELD_HEIGHT + 26, help, 0xa8b0bd);
    SDL_SetWindowTitle(window, state);
}

static void play(SDL_Window *window, SDL_Surface *frame)
{
    fovkit_image field = {frame->pixels, FIELD_WIDTH, FIELD_HEIGHT, frame->pitch,
                          FOVKIT_FORMAT_BGRA};
    game world;
    game_open(&world);
    frame_times times = {};
    for (double last = now(); read_input(&world);) {
        double start = now(), seconds = start - last;
        last = start;
        game_update(&world, seconds);
        double updated = now();
        draw_field(frame, &world);
        double drawn = now();
        game_cover(&world, seconds, &field);
        times.fog += (1000 * (updated - start + now() - drawn) - times.fog) / 16;

        draw_panel(window, frame, &world, times);
        SDL_BlitSurface(frame, nullptr, SDL_GetWindowSurface(window), nullptr);
        SDL_UpdateWindowSurface(window);
        double spent = 1000 * (now() - start);
        times.whole += (spent - times.whole) / 16;
        if (spent < FRAME_MS) SDL_Delay((Uint32)(FRAME_MS - spent));
    }
    game_close(&world);
}

int main(int, char **)
{
    int height = FIELD_HEIGHT + PANEL_HEIGHT;
    SDL_Window *window = SDL_CreateWindow("fovkit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          FIELD_WIDTH, height, 0);
    /* 0xRRGGBB is blue, green, red and a spare byte in memory. */
    SDL_Surface *frame =
        SDL_CreateRGBSurfaceWithFormat(0, FIELD_WIDTH, height, 32, SDL_PIXELFORMAT_RGB888);
    bool ready = window && frame;
    if (ready)
        play(window, frame);
    else
        fprintf(stderr, "playground: %s\n", SDL_GetError());
    SDL_FreeSurface(frame);
    SDL_Quit();
    return !ready;
}
