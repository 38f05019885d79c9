/* Drawing a polygon as a gray mask.
 *
 * Each edge notes the change in coverage that it makes from a pixel to the next on its right, so
 * that a row's running sum is its coverage, and the spans between changes are plain fills. The
 * image is done in bands of rows, which keeps the notes small. The range shape trims each span. */
#include <math.h>

#include "core/image.h"
#include "fov/polygon.h"

constexpr int BAND_ROWS = 32;
constexpr int FULL = 1 << 20; /* the coverage of a whole pixel */

/* In cells: far above the rounding of a vertex, and below the least by which an edge can miss a
 * cell's centre. A pixel whose centre is this near an edge is on it, and so inside. */
constexpr double ON_EDGE = 0x1p-30;

typedef struct raster {
    fovkit_polygon polygon;
    const fovkit_eye *eye;
    const fovkit_raster_def *def;
    fovkit_rect band; /* pixels */
    /* Each has `words` * 64 places for each row of the band. A change counts only if it is noted.
     * Sums of changes may wrap on the way to their total. */
    uint64_t *noted;
    uint32_t *changes;
    size_t words;
} raster;

/* An edge beyond the last pixel changes the two places after it. */
static size_t words_for(int32_t width)
{
    return ((size_t)width + 2 + 63) / 64;
}

size_t fovkit_raster_scratch_bytes(int32_t width)
{
    return BAND_ROWS * words_for(width) * (sizeof(uint64_t) + 64 * sizeof(uint32_t));
}

/* Rounds down or up, to within 0 and `limit`. */
static int32_t floor_within(double value, int32_t limit)
{
    return (int32_t)fovkit_clamp_real(value, 0, limit);
}

static int32_t ceil_within(double value, int32_t limit)
{
    int32_t floor = floor_within(value, limit);
    return floor + (floor < fovkit_min_real(value, limit));
}

/* From the map to pixels, counted from the top left of `within`. */
static fovkit_vertex to_pixels(const fovkit_raster_def *def, fovkit_vertex at, fovkit_rect within)
{
    return (fovkit_vertex){(at.x - def->corner.x) * def->scale_x - within.x,
                           (at.y - def->corner.y) * def->scale_y - within.y};
}

FOVKIT_INLINE void note_change(const raster *r, int32_t x, int32_t y, int32_t change)
{
    size_t place = y * r->words * 64 + x;
    uint64_t *word = &r->noted[place / 64];
    r->changes[place] = (*word >> place % 64 & 1 ? r->changes[place] : 0) + (uint32_t)change;
    *word |= UINT64_C(1) << place % 64;
}

/* The mean over a pixel, whose right side is at `side`, of how much of it lies right of a line
 * that runs evenly from x = low to x = high. */
static double share_right_of(double side, double low, double high)
{
    if (high - low < 0x1p-20) return fovkit_clamp_real(side - low, 0, 1);
    double from = fovkit_clamp_real(side - 1, low, high), to = fovkit_clamp_real(side, low, high);
    return (from - low + (to - from) * (side - (from + to) / 2)) / (high - low);
}

/* Adds the part of an edge within one row. `height` is signed, in FULL a row. */
static void add_area(const raster *r, int32_t y, double x0, double x1, int32_t height)
{
    double low = fovkit_min_real(x0, x1), high = fovkit_max_real(x0, x1);
    int32_t x = floor_within(low, r->band.width), last = floor_within(high, r->band.width);
    int32_t covered = 0;
    for (; x <= last; x++) {
        int32_t now = (int32_t)(height * share_right_of(x + 1, low, high));
        note_change(r, x, y, now - covered);
        covered = now;
    }
    note_change(r, x, y, height - covered);
}

/* The polygon runs clockwise, so an edge that rises has the inside on its right. */
static void add_edge(const raster *r, fovkit_vertex a, fovkit_vertex b)
{
    int32_t sign = b.y < a.y ? 1 : -1, rows = r->band.height;
    fovkit_vertex top = sign > 0 ? b : a, bottom = sign > 0 ? a : b;
    if (bottom.y <= 0 || top.y >= rows || top.y == bottom.y) return;
    double slope = (bottom.x - top.x) / (bottom.y - top.y);
    if (r->def->antialias) {
        for (int32_t y = floor_within(top.y, rows); y < ceil_within(bottom.y, rows); y++) {
            double from = fovkit_max_real(top.y, y), to = fovkit_min_real(bottom.y, y + 1);
            int32_t height = (int32_t)(to * FULL) - (int32_t)(from * FULL);
            add_area(r, y, top.x + (from - top.y) * slope, top.x + (to - top.y) * slope,
                     sign * height);
        }
        return;
    }
    double x = top.x - 0.5 - sign * ON_EDGE * r->def->scale_x;
    for (int32_t y = ceil_within(top.y - 0.5, rows); y < ceil_within(bottom.y - 0.5, rows); y++)
        note_change(r, ceil_within(x + (y + 0.5 - top.y) * slope, r->band.width), y, sign * FULL);
}

static void add_edges(const raster *r)
{
    const fovkit_vertex *vertices = r->polygon.vertices;
    fovkit_vertex previous = to_pixels(r->def, vertices[r->polygon.count - 1], r->band);
    for (size_t i = 0; i < r->polygon.count; i++) {
        fovkit_vertex next = to_pixels(r->def, vertices[i], r->band);
        add_edge(r, previous, next);
        previous = next;
    }
}

/* How far the range reaches to each side at `dy` cells from the viewer; below 0 if not at all. */
static double range_half_width(const fovkit_eye *eye, double dy)
{
    double reach = eye->radius + (eye->range == FOVKIT_RANGE_ROUND ? 0.5 : 0) + ON_EDGE;
    dy = fabs(dy);
    if (dy > reach) return -FOVKIT_MAX_SIDE;
    if (eye->range == FOVKIT_RANGE_SQUARE) return reach;
    return eye->range == FOVKIT_RANGE_DIAMOND ? reach - dy : sqrt((reach - dy) * (reach + dy));
}

constexpr int FEW_CHORDS = 4;
constexpr int MANY_CHORDS = 16;

/* The pixels of a row that are wholly in range, and those that may be partly. */
typedef struct row_range {
    int32_t begin, full_begin, full_end, end;
    double centre; /* the viewer's x, in pixels */
    double top;    /* from the viewer down to the row, in pixels */
    /* Half the range's width on lines across the row, found when a pixel first needs them. */
    int chords;
    bool has_chords;
    double half_widths[MANY_CHORDS];
} row_range;

/* range_half_width, from pixels to pixels. */
static double half_chord(const raster *r, double dy)
{
    return range_half_width(r->eye, dy / r->def->scale_y) * r->def->scale_x;
}

static void find_row_range(const raster *r, int32_t y, row_range *range)
{
    fovkit_vertex viewer = to_pixels(r->def, r->polygon.viewer, r->band);
    int32_t width = r->band.width;
    double middle = fabs(y + 0.5 - viewer.y);
    if (!r->def->antialias) {
        double half = half_chord(r, middle);
        range->begin = range->full_begin = ceil_within(viewer.x - half - 0.5, width);
        range->end = range->full_end = ceil_within(viewer.x + half - 0.5, width);
        return;
    }
    double widest = half_chord(r, fovkit_max_real(middle - 0.5, 0));
    double narrowest = half_chord(r, middle + 0.5);
    range->begin = floor_within(viewer.x - widest, width);
    range->end = ceil_within(viewer.x + widest, width);
    range->full_begin = ceil_within(viewer.x - narrowest, width);
    range->full_end = floor_within(viewer.x + narrowest, width);
    range->centre = viewer.x;
    range->top = y - viewer.y;
    /* A few lines sample a steep edge as well as many do a flat one. */
    range->chords = widest - narrowest < 1.25 ? FEW_CHORDS : MANY_CHORDS;
    range->has_chords = false;
}

static double share_in_range(const raster *r, row_range *range, int32_t x)
{
    double step = 1.0 / range->chords, left = x - range->centre, sum = 0;
    for (int i = 0; i < range->chords && !range->has_chords; i++)
        range->half_widths[i] = half_chord(r, range->top + (i + 0.5) * step);
    range->has_chords = true;
    for (int i = 0; i < range->chords; i++) {
        double half = range->half_widths[i];
        sum += fovkit_max_real(fovkit_min_real(half, left + 1) - fovkit_max_real(-half, left), 0);
    }
    return sum * step;
}

static uint8_t level_of(int32_t coverage)
{
    return (uint8_t)((fovkit_clamp(coverage, 0, FULL) * 255 + FULL / 2) / FULL);
}

static void brighten(uint8_t *pixel, uint8_t level)
{
    if (*pixel < level) *pixel = level;
}

static void draw_span(const raster *r, row_range *range, int32_t begin, int32_t end,
                      int32_t coverage, uint8_t *pixels)
{
    uint8_t level = level_of(coverage);
    begin = fovkit_max(begin, range->begin);
    end = level ? fovkit_min(end, range->end) : begin;
    for (int32_t x = begin; x < end; x++) {
        if (x < range->full_begin || x >= range->full_end) {
            brighten(&pixels[x], level_of((int32_t)(coverage * share_in_range(r, range, x))));
        } else if (level < UINT8_MAX) {
            brighten(&pixels[x], level);
        } else {
            int32_t count = fovkit_min(end, range->full_end) - x;
            memset(&pixels[x], UINT8_MAX, (size_t)count);
            x += count - 1;
        }
    }
}

static void draw_row(const raster *r, int32_t y, row_range *range, uint8_t *pixels)
{
    const uint32_t *changes = r->changes + y * r->words * 64;
    uint32_t coverage = 0;
    int32_t begin = 0;
    for (size_t word = 0; word < r->words; word++) {
        for (uint64_t bits = r->noted[y * r->words + word]; bits; bits &= bits - 1) {
            int32_t x = (int32_t)word * 64 + fovkit_lowest_bit(bits);
            draw_span(r, range, begin, x, (int32_t)coverage, pixels);
            coverage += changes[x];
            begin = x;
        }
    }
}

/* The pixels that the polygon could reach. */
static fovkit_rect find_bounds(const raster *r, const fovkit_image *image)
{
    fovkit_vertex low = r->polygon.viewer, high = low;
    for (size_t i = 0; i < r->polygon.count; i++) {
        fovkit_vertex at = r->polygon.vertices[i];
        low = (fovkit_vertex){fovkit_min_real(low.x, at.x), fovkit_min_real(low.y, at.y)};
        high = (fovkit_vertex){fovkit_max_real(high.x, at.x), fovkit_max_real(high.y, at.y)};
    }
    low = to_pixels(r->def, low, (fovkit_rect){});
    high = to_pixels(r->def, high, (fovkit_rect){});
    int32_t x = floor_within(low.x, image->width), y = floor_within(low.y, image->height);
    return (fovkit_rect){x, y, ceil_within(high.x, image->width) - x,
                         ceil_within(high.y, image->height) - y};
}

fovkit_status fovkit_raster_draw(fovkit_worker *worker, const fovkit_view *view,
                                 const fovkit_raster_def *def, const fovkit_image *image)
{
    raster r = {.eye = &view->eye, .def = def};
    fovkit_status status = fovkit_view_polygon(view, &r.polygon);
    if (status != FOVKIT_OK) return status;
    r.noted = fovkit_worker_reserve(worker, FOVKIT_SLOT_SCRATCH,
                                    fovkit_raster_scratch_bytes(image->width));
    if (!r.noted) return FOVKIT_ERROR_MEMORY;
    for (int32_t y = 0; y < image->height && !def->merge; y++)
        memset(fovkit_image_row(image, y), 0, (size_t)image->width);

    fovkit_rect bounds = find_bounds(&r, image);
    if (r.polygon.count == 0 || bounds.width == 0) return FOVKIT_OK;
    r.words = words_for(bounds.width);
    r.changes = (uint32_t *)(r.noted + BAND_ROWS * r.words);
    for (int32_t top = bounds.y, end = bounds.y + bounds.height; top < end; top += BAND_ROWS) {
        r.band = (fovkit_rect){bounds.x, top, bounds.width, fovkit_min(end - top, BAND_ROWS)};
        memset(r.noted, 0, r.band.height * r.words * sizeof *r.noted);
        add_edges(&r);
        row_range range = {};
        for (int32_t y = 0; y < r.band.height; y++) {
            find_row_range(&r, y, &range);
            draw_row(&r, y, &range, fovkit_image_row(image, top + y) + bounds.x);
        }
    }
    return FOVKIT_OK;
}

fovkit_raster_def fovkit_raster_def_default()
{
    return (fovkit_raster_def){.scale_x = 1, .scale_y = 1};
}

static bool is_valid_scale(double scale)
{
    return scale >= 1.0 / FOVKIT_MAX_SIDE && scale <= FOVKIT_MAX_SIDE;
}

fovkit_status fovkit_view_rasterize(fovkit_context *context, const fovkit_view *view,
                                    const fovkit_raster_def *def, const fovkit_image *image)
{
    fovkit_status status = context && view ? fovkit_image_check(image, 1) : FOVKIT_ERROR_NULL;
    if (status != FOVKIT_OK) return status;
    fovkit_raster_def placed = def ? *def : fovkit_raster_def_default();
    if (!isfinite(placed.corner.x) || !isfinite(placed.corner.y) || !isfinite(placed.scale_x) ||
        !isfinite(placed.scale_y))
        return FOVKIT_ERROR_NOT_FINITE;
    if (!is_valid_scale(placed.scale_x) || !is_valid_scale(placed.scale_y))
        return FOVKIT_ERROR_SETTING;
    return fovkit_raster_draw(&context->workers[0], view, &placed, image);
}
