#include "world/cover.h"

#include <fovkit/view.h>
#include <math.h>

constexpr int CELL = FOVKIT_SUBCELLS;

static int32_t cell_of(int64_t position)
{
    return (int32_t)fovkit_floor_div(position, CELL);
}

static void cover_run(fovkit_window *cells, int32_t y, int32_t first, int32_t last)
{
    fovkit_rect run =
        fovkit_rect_intersect(cells->rect, (fovkit_rect){first, y, last - first + 1, 1});
    if (run.width == 0) return;
    int32_t bit = run.x - cells->rect.x;
    fovkit_bits_fill(fovkit_window_row(cells, y), bit, bit + run.width - 1);
}

/* An edge, from top to bottom, and the rows of the window that it reaches into. */
typedef struct edge {
    fovkit_point top, bottom;
    int32_t first_row, last_row;
} edge;

static edge edge_between(const fovkit_window *cells, fovkit_point a, fovkit_point b)
{
    fovkit_point top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
    return (edge){top, bottom, fovkit_max(cell_of(top.y), cells->rect.y),
                  fovkit_min(cell_of(bottom.y - 1), cells->rect.y + cells->rect.height - 1)};
}

/* x at a height, times the edge's own height. */
static int64_t scaled_x(edge side, int32_t y)
{
    return (int64_t)side.top.x * (side.bottom.y - y) + (int64_t)side.bottom.x * (y - side.top.y);
}

/* Marks the first cell whose centre is right of the edge, in each row whose middle it crosses. */
static void toggle_crossings(fovkit_window *cells, edge side)
{
    int64_t height = side.bottom.y - side.top.y;
    for (int32_t y = side.first_row; y <= side.last_row; y++) {
        int32_t middle = y * CELL + CELL / 2;
        if (middle < side.top.y || middle >= side.bottom.y) continue;
        int64_t x = fovkit_ceil_div(scaled_x(side, middle) - height * CELL / 2, height * CELL);
        int32_t bit = fovkit_max((int32_t)x - cells->rect.x, 0);
        if (bit < cells->rect.width)
            fovkit_window_row(cells, y)[bit / 64] ^= UINT64_C(1) << bit % 64;
    }
}

/* The cells that the edge passes through the inside of. */
static void cover_crossed(fovkit_window *cells, edge side)
{
    int64_t height = side.bottom.y - side.top.y, unit = height ? height * CELL : CELL;
    for (int32_t y = side.first_row; y <= side.last_row; y++) {
        int64_t a = height ? scaled_x(side, fovkit_max(y * CELL, side.top.y)) : side.top.x;
        int64_t b =
            height ? scaled_x(side, fovkit_min((y + 1) * CELL, side.bottom.y)) : side.bottom.x;
        cover_run(cells, y, (int32_t)fovkit_floor_div(fovkit_min64(a, b), unit),
                  (int32_t)fovkit_ceil_div(fovkit_max64(a, b), unit) - 1);
    }
}

/* An edge along a cell boundary passes through no cell. Where the shape has neither of those beside
 * it, it takes the one below or to the right; on the map's far edge, there is none to take. */
static void cover_boundary(fovkit_window *cells, edge side)
{
    bool level = side.top.y == side.bottom.y && side.top.y % CELL == 0;
    bool upright = side.top.x == side.bottom.x && side.top.x % CELL == 0;
    if (level == upright) return;
    int32_t left = cell_of(fovkit_min(side.top.x, side.bottom.x)), top = cell_of(side.top.y);
    int32_t right = cell_of(fovkit_max(side.top.x, side.bottom.x) - level);
    fovkit_rect along = {left, top, right - left + 1, cell_of(side.bottom.y - upright) - top + 1};
    along = fovkit_rect_intersect(along, cells->rect);
    for (int32_t y = along.y; y < along.y + along.height; y++)
        for (int32_t x = along.x; x < along.x + along.width; x++)
            if (!fovkit_window_get(cells, x - upright, y - level)) fovkit_window_set(cells, x, y);
}

/* Joins cells that touch only at a corner, by a third in the lower row. */
static void join_diagonals(fovkit_window *cells)
{
    fovkit_rect rect = cells->rect;
    for (int32_t y = rect.y + 1; y < rect.y + rect.height; y++)
        for (int32_t word = 0; word < cells->stride; word++) {
            int32_t x = rect.x + 64 * word;
            uint64_t before =
                fovkit_window_load(cells, x - 1, y) & ~fovkit_window_load(cells, x - 1, y - 1);
            uint64_t after =
                fovkit_window_load(cells, x + 1, y) & ~fovkit_window_load(cells, x + 1, y - 1);
            fovkit_window_row(cells, y)[word] |=
                fovkit_window_row(cells, y - 1)[word] & (before | after);
        }
}

static bool is_flat(const fovkit_point *vertices, size_t count)
{
    int64_t way_x = 0, way_y = 0;
    for (size_t i = 1; i < count; i++) {
        int64_t dx = vertices[i].x - vertices[0].x, dy = vertices[i].y - vertices[0].y;
        if (way_x * dy != way_y * dx) return false;
        if (dx || dy) way_x = dx, way_y = dy;
    }
    return true;
}

static void for_each_edge(fovkit_window *cells, const fovkit_point *vertices, size_t count,
                          void (*visit)(fovkit_window *cells, edge side))
{
    for (size_t i = 0; i < count; i++)
        visit(cells, edge_between(cells, vertices[i], vertices[(i + 1) % count]));
}

static void cover_point(fovkit_window *cells, fovkit_point point)
{
    cover_run(cells, cell_of(point.y), cell_of(point.x), cell_of(point.x));
}

void fovkit_cover_outline(fovkit_window *cells, const fovkit_point *vertices, size_t count)
{
    for_each_edge(cells, vertices, count, toggle_crossings);
    fovkit_window_fill_between_marks(cells);
    for_each_edge(cells, vertices, count, cover_crossed);
    for_each_edge(cells, vertices, count, cover_boundary);
    if (is_flat(vertices, count))
        for (size_t i = 0; i < count; i++)
            cover_point(cells, vertices[i]);
    join_diagonals(cells);
}

void fovkit_cover_circle(fovkit_window *cells, fovkit_point centre, int32_t radius)
{
    cover_point(cells, centre);
    for (int32_t y = cells->rect.y; y < cells->rect.y + cells->rect.height; y++) {
        int64_t dy = fovkit_clamp(centre.y, y * CELL, (y + 1) * CELL) - centre.y;
        int64_t spare = (int64_t)radius * radius - dy * dy;
        if (spare <= 0) continue;
        /* The greatest dx strictly inside. */
        int64_t reach = (int64_t)sqrt((double)(spare - 1));
        cover_run(cells, y, cell_of(centre.x - reach - 1), cell_of(centre.x + reach));
    }
}
