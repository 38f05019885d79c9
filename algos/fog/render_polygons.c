/* Viewers with polygons, drawn at the image's resolution in place of their cells.
 *
 * Each block of the map that changed is drawn afresh from the viewers that reach it. A viewer gives
 * its polygon, less what high ground and brush hide, and the whole of each wall that it sees.
 */
#include <string.h>

#include "core/parallel.h"
#include "fog/renderer.h"
#include "fov/polygon.h"
#include "grid/grid.h"

/* Bytes on each side of the cover's padded rows. */
constexpr int MARGIN = 16;
constexpr int BLOCK_WIDTH = FOVKIT_STRIP_WIDTH * FOVKIT_MAX_UPSAMPLE;
constexpr int BLOCK_HEIGHT = FOVKIT_BLOCK_ROWS * FOVKIT_MAX_UPSAMPLE;

typedef struct block_canvas {
    const fovkit_renderer *renderer;
    fovkit_worker *worker;
    int32_t strip;
    fovkit_rect cells;
    uint64_t columns; /* those near a polygon */
    uint64_t polygon_cells[FOVKIT_BLOCK_ROWS], others[FOVKIT_BLOCK_ROWS];
    uint8_t pixels[BLOCK_HEIGHT][BLOCK_WIDTH];
} block_canvas;

/* Sets the pixels of some cells in one row of cells of a strip. */
static void fill_cells(uint8_t (*rows)[BLOCK_WIDTH], int32_t factor, uint64_t cells, uint8_t value)
{
    for (; cells; cells &= cells - 1)
        for (int32_t y = 0; y < factor; y++)
            memset(&rows[y][fovkit_lowest_bit(cells) * factor], value, factor);
}

/* Brightens the part of a block's pixels that is under `area`. */
static void rasterize(const block_canvas *canvas, const fovkit_view *view, fovkit_rect area,
                      uint8_t (*rows)[BLOCK_WIDTH])
{
    int32_t factor = canvas->renderer->def.upsample;
    fovkit_image image = {
        &rows[(area.y - canvas->cells.y) * factor][(area.x - canvas->cells.x) * factor],
        area.width * factor, area.height * factor, BLOCK_WIDTH, FOVKIT_FORMAT_GRAY};
    fovkit_raster_def def = {{area.x, area.y}, factor, factor, .antialias = true, .merge = true};
    /* Its scratch is reserved, so it cannot fail. */
    (void)fovkit_raster_draw(canvas->worker, view, &def, &image);
}

/* Another viewer may see the cells that are hidden from this one, so it is drawn apart. */
static void rasterize_except(block_canvas *canvas, const fovkit_view *view, fovkit_rect area,
                             const uint64_t *hidden)
{
    int32_t factor = canvas->renderer->def.upsample;
    uint8_t own[BLOCK_HEIGHT][BLOCK_WIDTH] = {};
    rasterize(canvas, view, area, own);
    for (int32_t y = 0; y < canvas->cells.height; y++)
        fill_cells(&own[y * factor], factor, hidden[y], 0);
    for (int32_t y = 0; y < canvas->cells.height * factor; y++)
        for (int32_t x = 0; x < BLOCK_WIDTH; x++)
            canvas->pixels[y][x] = (uint8_t)fovkit_max(canvas->pixels[y][x], own[y][x]);
}

static void draw_polygon(block_canvas *canvas, const fovkit_gaze *gaze)
{
    fovkit_rect around = fovkit_rect_bordered(gaze->view->cells.rect);
    fovkit_rect area = fovkit_rect_intersect(around, canvas->cells);
    if (area.width == 0) return;
    uint64_t columns = fovkit_low_bits(area.width) << (area.x - canvas->cells.x);
    canvas->columns |= columns;

    uint64_t hidden[FOVKIT_BLOCK_ROWS], any_hidden = 0;
    for (int32_t row = 0; row < canvas->cells.height; row++) {
        int32_t y = canvas->cells.y + row;
        canvas->polygon_cells[row] |= fovkit_window_load(&gaze->view->cells, canvas->cells.x, y);
        hidden[row] = columns & fovkit_fog_hidden(canvas->renderer->fog, gaze, canvas->strip, y);
        any_hidden |= hidden[row];
    }
    if (any_hidden)
        rasterize_except(canvas, gaze->view, area, hidden);
    else
        rasterize(canvas, gaze->view, area, canvas->pixels);
}

static void draw_walls(block_canvas *canvas)
{
    const fovkit_grid *grid = fovkit_fog_grid(canvas->renderer->fog);
    int32_t factor = canvas->renderer->def.upsample;
    for (int32_t row = 0; row < canvas->cells.height; row++) {
        /* A strip starts on a byte, so the load gives all 64 cells. */
        uint64_t walls = fovkit_plane_load(&grid->rows, canvas->cells.x, canvas->cells.y + row);
        fill_cells(&canvas->pixels[row * factor], factor, walls & canvas->polygon_cells[row], 255);
    }
}

static void draw_gaze(void *data, const fovkit_gaze *gaze)
{
    block_canvas *canvas = data;
    if (gaze->view->vertex_count > 0) {
        draw_polygon(canvas, gaze);
        return;
    }
    for (int32_t y = 0; y < canvas->cells.height; y++)
        canvas->others[y] |=
            fovkit_window_load(&gaze->view->cells, canvas->cells.x, canvas->cells.y + y);
}

static void store_pixels(const block_canvas *canvas, const fovkit_image *cover)
{
    int32_t factor = canvas->renderer->def.upsample;
    int32_t left = canvas->cells.x * factor, width = canvas->cells.width * factor;
    for (int32_t y = 0; y < canvas->cells.height * factor; y++) {
        uint8_t *row = fovkit_image_row(cover, canvas->cells.y * factor + y);
        memcpy(row + left, canvas->pixels[y], width);
        if (left == 0) memset(row - MARGIN, row[0], MARGIN);
        if (left + width == cover->width)
            memset(row + cover->width, row[cover->width - 1],
                   cover->stride - MARGIN - cover->width);
    }
}

static void draw_block(const fovkit_renderer *renderer, fovkit_worker *worker, int32_t strip,
                       int32_t block)
{
    const fovkit_chart *chart = fovkit_fog_chart(renderer->fog, renderer->def.team);
    fovkit_rect whole = {strip * FOVKIT_STRIP_WIDTH, block * FOVKIT_BLOCK_ROWS, FOVKIT_STRIP_WIDTH,
                         FOVKIT_BLOCK_ROWS};
    fovkit_rect map = {0, 0, renderer->width, renderer->height};
    block_canvas canvas = {renderer, worker, strip, .cells = fovkit_rect_intersect(whole, map)};
    fovkit_fog_visit_gazes(renderer->fog, renderer->def.team, canvas.cells, draw_gaze, &canvas);
    draw_walls(&canvas);

    fovkit_cover *cover = renderer->cover;
    struct fovkit_cover_block *record = &cover->blocks[strip * chart->blocks + block];
    record->changed = record->columns | canvas.columns;
    record->columns = canvas.columns;
    if (record->changed) store_pixels(&canvas, &cover->image);
    size_t word = fovkit_chart_word(chart, strip, whole.y);
    for (int32_t y = 0; y < FOVKIT_BLOCK_ROWS; y++)
        cover->others[word + y] =
            chart->visible[word + y] & (canvas.columns ? canvas.others[y] : UINT64_MAX);
}

static void draw_block_rows(void *data, fovkit_worker *worker, size_t begin, size_t end)
{
    const fovkit_renderer *renderer = data;
    const fovkit_chart *chart = fovkit_fog_chart(renderer->fog, renderer->def.team);
    for (int32_t block = (int32_t)begin; block < (int32_t)end; block++)
        for (int32_t strip = 0; strip < chart->strips; strip++)
            if (fovkit_renderer_is_behind(renderer,
                                          chart->block_revisions[strip * chart->blocks + block]))
                draw_block(renderer, worker, strip, block);
}

/* One block of memory holds the cover and all that it points to. */
static fovkit_cover *make_cover(const fovkit_renderer *renderer, const fovkit_chart *chart)
{
    size_t blocks = (size_t)chart->strips * chart->blocks, words = blocks * FOVKIT_BLOCK_ROWS;
    fovkit_image image = renderer->shown;
    image.stride = renderer->columns * FOVKIT_TILE_WIDTH + 2 * MARGIN;
    fovkit_cover *cover = fovkit_allocate(
        &renderer->allocator, sizeof *cover + words * sizeof *cover->others +
                                  blocks * sizeof *cover->blocks + image.stride * image.height);
    if (!cover) return nullptr;
    cover->others = (void *)(cover + 1);
    cover->blocks = (void *)(cover->others + words);
    image.pixels = (uint8_t *)(cover->blocks + blocks) + MARGIN;
    cover->image = image;
    return cover;
}

fovkit_status fovkit_cover_draw(fovkit_context *context, fovkit_renderer *renderer)
{
    if (!renderer->cover && !fovkit_fog_has_polygons(renderer->fog, renderer->def.team))
        return FOVKIT_OK;
    fovkit_status status = fovkit_context_reserve(context, FOVKIT_SLOT_SCRATCH,
                                                  fovkit_raster_scratch_bytes(BLOCK_WIDTH));
    if (status != FOVKIT_OK) return status;
    const fovkit_chart *chart = fovkit_fog_chart(renderer->fog, renderer->def.team);
    if (!renderer->cover) renderer->cover = make_cover(renderer, chart);
    if (!renderer->cover) return FOVKIT_ERROR_MEMORY;
    fovkit_parallel_for(context, chart->blocks, 2, draw_block_rows, renderer);
    return FOVKIT_OK;
}
