/* The options on 64 cells at a time. Each pass runs down one column of a window's words. */
#include <math.h>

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
                                    int32_t word)
{
    const fovkit_plane *plane = &sight->grid->rows;
    const uint64_t *line = (const uint64_t *)(plane->bits + cells->rect.y * plane->stride);
    return (word_column){(uint64_t *)cells->words.data + word, cells->stride,
                         line + (cells->rect.x >> 6) + word, plane->stride / 8, cells->rect.x & 63};
}

FOVKIT_INLINE uint64_t walls_in(word_column column, ptrdiff_t row)
{
    const uint64_t *walls = column.walls + row * column.wall_stride;
    return walls[0] >> column.shift | walls[1] << 1 << (63 - column.shift);
}

/* Returns whether any floor is left in the window's first or last column of cells. */
static bool drop_walls(const fovkit_sight *sight, fovkit_window *cells)
{
    fovkit_rect rect = cells->rect, box = sight->box;
    uint64_t at_side = 0;
    for (int32_t word = 0; word < cells->stride; word++) {
        word_column column = column_at(sight, cells, word);
        uint64_t any = 0;
        for (ptrdiff_t row = 0; row < rect.height; row++)
            any |= column.words[row * column.stride] &= ~walls_in(column, row);
        if (word == 0 && rect.x > box.x) at_side |= any & 1;
        if (word == cells->stride - 1 && rect.x + rect.width < box.x + box.width)
            at_side |= any >> ((rect.width - 1) & 63);
    }
    fovkit_window_set(cells, sight->eye.origin.x, sight->eye.origin.y);
    return at_side;
}

/* Whether a seen cell in the first or last row, or the viewer, could face a wall outside. */
static bool faces_out(const fovkit_sight *sight, const fovkit_window *cells)
{
    fovkit_rect rect = cells->rect, box = sight->box;
    int32_t x = sight->eye.origin.x, right = rect.x + rect.width, bottom = rect.y + rect.height;
    uint64_t any = (x == rect.x && x > box.x) || (x == right - 1 && right < box.x + box.width);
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
    fovkit_rect rect =
        fovkit_rect_intersect(sight->box, (fovkit_rect){old.rect.x - 1, old.rect.y - 1,
                                                        old.rect.width + 2, old.rect.height + 2});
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

/* Where the viewer's column lies, as seen from one column of words. */
typedef enum side {
    TO_THE_LEFT,
    WITHIN,
    TO_THE_RIGHT
} side;

/* The floor of a row's word, spread one cell away from the viewer's column. */
FOVKIT_INLINE uint64_t spread(const uint64_t *floor, side viewer, uint64_t own_bit)
{
    if (viewer == TO_THE_LEFT) return floor[0] | floor[0] << 1 | floor[-1] >> 63;
    if (viewer == TO_THE_RIGHT) return floor[0] | floor[0] >> 1 | floor[1] << 63;
    return floor[0] | (floor[0] & -own_bit) << 1 | (floor[0] >> 1 & (own_bit - 1));
}

FOVKIT_INLINE void face_column(const fovkit_sight *sight, fovkit_window *cells, int32_t word,
                               side viewer)
{
    word_column column = column_at(sight, cells, word);
    uint64_t own_bit = UINT64_C(1) << ((sight->eye.origin.x - cells->rect.x) & 63);
    ptrdiff_t middle = sight->eye.origin.y - cells->rect.y, height = cells->rect.height;
    uint64_t level = spread(&column.words[middle * column.stride], viewer, own_bit), nearer = level;
    for (ptrdiff_t row = middle - 1; row >= 0; row--) {
        uint64_t *floor = &column.words[row * column.stride], here = spread(floor, viewer, own_bit);
        *floor |= (here | nearer) & walls_in(column, row);
        nearer = here;
    }
    nearer = level;
    for (ptrdiff_t row = middle; row < height; row++) {
        uint64_t *floor = &column.words[row * column.stride], here = spread(floor, viewer, own_bit);
        *floor |= (here | nearer) & walls_in(column, row);
        nearer = here;
    }
}

/* From the outside in, so that the next column toward the viewer still holds floor alone. */
static void add_facing_walls(const fovkit_sight *sight, fovkit_window *cells)
{
    int32_t own = (sight->eye.origin.x - cells->rect.x) >> 6;
    for (int32_t word = 0; word < own; word++)
        face_column(sight, cells, word, TO_THE_RIGHT);
    for (int32_t word = cells->stride - 1; word > own; word--)
        face_column(sight, cells, word, TO_THE_LEFT);
    face_column(sight, cells, own, WITHIN);
}

/* The range and the cone each cut every row in two places. Rows go in bands, rounded up to whole
 * vectors, and the loops over them are written for the compiler to vectorise. */
enum {
    BAND = 128,
    ROW_GROUP = 4
};

typedef struct row_cuts {
    int32_t at[2][BAND]; /* as dx: the first cell to the right of each cut */
    bool keeps_left[2];
    bool either; /* a cell need only be on the kept side of one cut */
} row_cuts;

FOVKIT_INLINE uint64_t right_of(int32_t bit)
{
    /* In two steps, since a shift by 64 is undefined. */
    uint32_t count = (uint32_t)fovkit_clamp(bit, 0, 64);
    return UINT64_MAX << (uint64_t)(count / 2) << (uint64_t)(count - count / 2);
}

FOVKIT_INLINE void cut_rows(const row_cuts *cuts, fovkit_window *cells, int32_t origin_x,
                            int32_t top, int32_t count, int32_t padded)
{
    /* "Either" is "not neither". */
    uint64_t flip = -(uint64_t)cuts->either;
    uint64_t flips[2] = {-(uint64_t)cuts->keeps_left[0] ^ flip,
                         -(uint64_t)cuts->keeps_left[1] ^ flip};
    ptrdiff_t stride = cells->stride;
    for (int32_t word = 0; word < stride; word++) {
        int32_t bit = origin_x - cells->rect.x - 64 * word;
        uint64_t masks[BAND], *words = fovkit_window_row(cells, top) + word;
        for (int32_t i = 0; i < padded; i++)
            masks[i] = ((right_of(bit + cuts->at[0][i]) ^ flips[0]) &
                        (right_of(bit + cuts->at[1][i]) ^ flips[1])) ^
                       flip;
        FOVKIT_UNROLL_4
        for (int32_t i = 0; i < count; i++)
            words[i * stride] &= masks[i];
    }
}

/* How far the range reaches to either side in a row, in 1/256 of a cell; below 0 if not at all. */
FOVKIT_INLINE int32_t half_width(fovkit_range range, int32_t radius, int32_t dy)
{
    int32_t reach = radius * FOVKIT_SUBCELLS + (range == FOVKIT_RANGE_ROUND) * FOVKIT_SUBCELLS / 2;
    int32_t spare = reach - (dy < 0 ? -dy : dy);
    if (range == FOVKIT_RANGE_DIAMOND) return spare;
    /* The product is below 2^53, and so is exact; its root then rounds down rightly. */
    double square = (double)fovkit_max(spare, 0) * (2 * reach - spare);
    return (range == FOVKIT_RANGE_SQUARE ? reach : (int32_t)sqrt(square)) | spare >> 31;
}

FOVKIT_INLINE void find_range_cuts(const fovkit_sight *sight, int32_t dy, int32_t count,
                                   row_cuts *cuts)
{
    fovkit_eye eye = sight->eye;
    int32_t end = sight->box.x + sight->box.width - eye.origin.x;
    bool centred = (eye.offset.x | eye.offset.y) == 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t half = centred ? sight->extents[dy + i < 0 ? -dy - i : dy + i] * FOVKIT_SUBCELLS
                       : eye.radius == 0 ? -1
                                         : half_width(eye.range, eye.radius,
                                                      (dy + i) * FOVKIT_SUBCELLS - eye.offset.y);
        cuts->at[0][i] = -((half - eye.offset.x) >> 8);
        cuts->at[1][i] = fovkit_min(((half + eye.offset.x) >> 8) + 1, end);
    }
    for (int32_t i = count; i % ROW_GROUP; i++)
        cuts->at[0][i] = cuts->at[1][i] = 0;
    cuts->keeps_left[0] = cuts->either = false;
    cuts->keeps_left[1] = true;
}

FOVKIT_INLINE void find_cone_cuts(const fovkit_sight *sight, int32_t dy, int32_t padded,
                                  row_cuts *cuts)
{
    fovkit_cone_edge from = fovkit_cone_edge_of(sight, true),
                     to = fovkit_cone_edge_of(sight, false);
    for (int32_t i = 0; i < padded; i++) {
        cuts->at[0][i] = fovkit_cone_edge_cut(from, dy + i);
        cuts->at[1][i] = fovkit_cone_edge_cut(to, dy + i);
    }
    cuts->keeps_left[0] = from.keeps_left;
    cuts->keeps_left[1] = to.keeps_left;
    cuts->either = sight->wedge.reflex;
}

static void cut(const fovkit_sight *sight, fovkit_window *cells, bool to_range)
{
    fovkit_point origin = sight->eye.origin;
    int32_t bottom = cells->rect.y + cells->rect.height;
    for (int32_t top = cells->rect.y; top < bottom; top += BAND) {
        int32_t count = fovkit_min(bottom - top, BAND),
                padded = (count + ROW_GROUP - 1) & -ROW_GROUP;
        row_cuts cuts;
        if (to_range) {
            find_range_cuts(sight, top - origin.y, count, &cuts);
            cut_rows(&cuts, cells, origin.x, top, count, padded);
        }
        if (!sight->wedge.full) {
            find_cone_cuts(sight, top - origin.y, padded, &cuts);
            cut_rows(&cuts, cells, origin.x, top, count, padded);
        }
    }
    fovkit_window_set(cells, origin.x, origin.y);
}

static fovkit_status apply(const fovkit_sight *sight, fovkit_worker *worker, bool in_range,
                           fovkit_view *view)
{
    fovkit_walls walls = sight->def->walls;
    bool floor_at_side = walls != FOVKIT_WALLS_SEEN && drop_walls(sight, &view->cells);
    if (walls == FOVKIT_WALLS_FACING) {
        if ((floor_at_side || faces_out(sight, &view->cells)) && !grow(sight, worker, view))
            return FOVKIT_ERROR_MEMORY;
        add_facing_walls(sight, &view->cells);
        in_range = false;
    }
    cut(sight, &view->cells, !in_range);
    return FOVKIT_OK;
}

const fovkit_masks FOVKIT_TUNED(fovkit_masks) = {apply};
