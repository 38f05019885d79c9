/* The wall rules, on 64 cells at a time. Each pass runs down one column of a window's words. */
#include "fov/masks.h"

/* One column of words, and the grid's walls beside it. */
typedef struct word_column {
    uint64_t *words;
    ptrdiff_t stride;
    const uint64_t *walls;
    ptrdiff_t wall_stride;
    int shift;
} word_column;

FOVKIT_INLINE word_column column_at(const fovkit_sight *sight, const fovkit_window *cells,
                                    int32_t word, int32_t y)
{
    const fovkit_plane *plane = &sight->grid->rows;
    const uint64_t *line = (const uint64_t *)(plane->bits + y * plane->stride);
    return (word_column){fovkit_window_row(cells, y) + word, cells->stride,
                         line + (cells->rect.x >> 6) + word, plane->stride / 8, cells->rect.x & 63};
}

FOVKIT_INLINE void move_rows(word_column *column, ptrdiff_t rows)
{
    column->words += rows * column->stride;
    column->walls += rows * column->wall_stride;
}

/* The walls under the column's word, or under the one to either side of it. */
FOVKIT_INLINE uint64_t walls_under(word_column column, int side)
{
    return column.walls[side] >> column.shift | column.walls[side + 1] << 1 << (63 - column.shift);
}

static void drop_walls(const fovkit_sight *sight, fovkit_window *cells)
{
    for (int32_t word = 0; word < cells->stride; word++) {
        word_column column = column_at(sight, cells, word, cells->rect.y);
        for (int32_t rows = cells->rect.height; rows > 0; rows--, move_rows(&column, 1))
            *column.words &= ~walls_under(column, 0);
    }
}

/* Whether a cell on the window's border is seen, where the box goes on beyond it. */
static bool touches_border(const fovkit_window *cells, fovkit_rect box)
{
    fovkit_rect rect = cells->rect;
    int32_t bottom = rect.y + rect.height;
    uint64_t left = rect.x > box.x, any = 0;
    uint64_t right = (uint64_t)(rect.x + rect.width < box.x + box.width) << ((rect.width - 1) & 63);
    for (int32_t y = rect.y; (left | right) && y < bottom; y++) {
        const uint64_t *row = fovkit_window_row(cells, y);
        any |= (row[0] & left) | (row[cells->stride - 1] & right);
    }
    for (int32_t word = 0; word < cells->stride; word++) {
        if (rect.y > box.y) any |= fovkit_window_row(cells, rect.y)[word];
        if (bottom < box.y + box.height) any |= fovkit_window_row(cells, bottom - 1)[word];
    }
    return any;
}

/* Adds a border of one cell, as far as the box allows. */
static bool grow(const fovkit_sight *sight, fovkit_worker *worker, fovkit_view *view)
{
    fovkit_window old = view->cells;
    fovkit_rect rect = {old.rect.x - 1, old.rect.y - 1, old.rect.width + 2, old.rect.height + 2};
    rect = fovkit_rect_intersect(sight->box, rect);
    size_t bytes = fovkit_window_bytes(old.rect.width, old.rect.height);
    old.words.data = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH, bytes);
    if (!old.words.data) return false;
    memcpy(old.words.data, view->cells.words.data, bytes);
    if (!fovkit_window_place(&view->allocator, &view->cells, rect)) return false;
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t word = 0; word < view->cells.stride; word++)
            fovkit_window_row(&view->cells, y)[word] =
                fovkit_window_load(&old, rect.x + 64 * word, y);
    return true;
}

/* Where the viewer is, from one column of words: -1 to its left, 0 within it, 1 to its right. */
typedef struct viewer_place {
    int side;
    int64_t bit; /* counted from the column's first */
} viewer_place;

/* A word's cells that are within `extent` of the viewer's column. */
FOVKIT_INLINE uint64_t cells_within(viewer_place viewer, int64_t extent)
{
    int64_t cut_left = fovkit_max64(viewer.bit - extent, 0);
    int64_t cut_right = fovkit_max64(63 - viewer.bit - extent, 0);
    uint64_t cells = UINT64_MAX;
    if (viewer.side >= 0) cells &= UINT64_MAX << (cut_left & 63);
    if (viewer.side <= 0) cells &= UINT64_MAX >> (cut_right & 63);
    if (viewer.side != 0)
        cells &= (uint64_t)(((viewer.side > 0 ? cut_left : cut_right) - 64) >> 63);
    return cells;
}

/* Replaces a word's walls with those in range that face floor. Returns its floor, spread one cell
 * away from the viewer's column, which is what the next row out may face. */
FOVKIT_INLINE uint64_t face_word(word_column column, viewer_place viewer, uint64_t in_range,
                                 uint64_t nearer, uint64_t own_cell)
{
    uint64_t walls = walls_under(column, 0) & ~own_cell, floor = *column.words & ~walls;
    uint64_t spread = floor;
    if (viewer.side < 0)
        spread |= floor << 1 | (column.words[-1] & ~walls_under(column, -1)) >> 63;
    else if (viewer.side > 0)
        spread |= floor >> 1 | (column.words[1] & ~walls_under(column, 1)) << 63;
    else
        spread |=
            (floor & UINT64_MAX << viewer.bit) << 1 | (floor >> 1 & ~(UINT64_MAX << viewer.bit));
    *column.words = floor | ((spread | nearer) & walls & in_range);
    return spread;
}

FOVKIT_INLINE void face_column(const fovkit_sight *sight, fovkit_window *cells, int32_t word,
                               int side)
{
    fovkit_eye eye = sight->eye;
    const uint16_t *extents = sight->extents;
    /* The extents are those of a cell's centre. Any other viewer's range is cut afterwards. */
    int64_t slack = (eye.offset.x | eye.offset.y) ? FOVKIT_MAX_SIDE : 0;
    viewer_place viewer = {side, eye.origin.x - cells->rect.x - 64 * word};
    int32_t above = eye.origin.y - cells->rect.y, below = cells->rect.height - 1 - above;
    word_column up = column_at(sight, cells, word, eye.origin.y), down = up;
    uint64_t own_cell = side == 0 ? UINT64_C(1) << viewer.bit : 0;
    uint64_t upper = face_word(up, viewer, cells_within(viewer, extents[0] + slack), 0, own_cell);
    uint64_t lower = upper;
    for (int32_t dy = 1; dy <= fovkit_max(above, below); dy++) {
        uint64_t in_range = cells_within(viewer, extents[dy] + slack);
        if (dy <= above) {
            move_rows(&up, -1);
            upper = face_word(up, viewer, in_range, upper, 0);
        }
        if (dy <= below) {
            move_rows(&down, 1);
            lower = face_word(down, viewer, in_range, lower, 0);
        }
    }
}

static void face_walls(const fovkit_sight *sight, fovkit_window *cells)
{
    fovkit_point origin = sight->eye.origin;
    int32_t own = (origin.x - cells->rect.x) >> 6, last = cells->stride - 1;
    for (int32_t word = 0; word < own; word++)
        face_column(sight, cells, word, 1);
    for (int32_t word = last; word > own; word--)
        face_column(sight, cells, word, -1);
    face_column(sight, cells, own, 0);

    /* A viewer in a wall counts as floor, which the columns beside its own could not know. */
    for (int32_t x = origin.x - 1;
         x <= origin.x + 1 && fovkit_grid_wall(sight->grid, origin.x, origin.y); x++)
        for (int32_t y = origin.y - 1; y <= origin.y + 1; y++)
            if (fovkit_rect_contains(cells->rect, x, y) && fovkit_grid_wall(sight->grid, x, y) &&
                fovkit_masks_admit(sight, (fovkit_point){x, y}))
                fovkit_window_set(cells, x, y);

    /* The wall that borders the map is no part of it. */
    if (cells->rect.x + cells->rect.width == sight->grid->width) {
        uint64_t on_map = UINT64_MAX >> (-cells->rect.width & 63);
        for (int32_t y = cells->rect.y; y < cells->rect.y + cells->rect.height; y++)
            fovkit_window_row(cells, y)[last] &= on_map;
    }
}

bool FOVKIT_TUNED(fovkit_masks_apply_walls)(const fovkit_sight *sight, fovkit_worker *worker,
                                            fovkit_view *view)
{
    if (sight->def->walls == FOVKIT_WALLS_NONE) {
        drop_walls(sight, &view->cells);
        return true;
    }
    if (touches_border(&view->cells, sight->box) && !grow(sight, worker, view)) return false;
    face_walls(sight, &view->cells);
    return true;
}
