/* The inside of a renderer.
 *
 *   render_sight.c     copies the fog's changes into bit planes, and notes which they are
 *   render_polygons.c  draws polygon viewers at the image's resolution
 *   render_tiles.c     filters the tiles that those changes reach, and fades them
 *   render_frame.c     lays the result over a frame
 *
 * The last two are tuned, and run together a band of tiles at a time (render_pass.c).
 * render_reference.c does their work on the whole image, and defines the bytes.
 */
#ifndef FOVKIT_FOG_RENDERER_H
#define FOVKIT_FOG_RENDERER_H

#include "core/context.h"
#include "core/image.h"
#include "fog/render_filter.h"
#include "fog/render_viewport.h"
#include "fog/watch.h"

/* In pixels of the image. A row of a tile is one cache line, and a row of tiles is a band. */
constexpr int FOVKIT_TILE_WIDTH = 64;
constexpr int FOVKIT_TILE_HEIGHT = 32;

enum {
    FOVKIT_TILE_STALE = 1,         /* bands only: `changes` has bits */
    FOVKIT_TILE_FADING = 2,        /* `shown` may differ from `target` */
    FOVKIT_TILE_FLAT = 4,          /* every pixel of `target` is the tile's level */
    FOVKIT_TILE_DIRTY_TEXTURE = 8, /* changed since fovkit_renderer_texture */
    FOVKIT_TILE_DIRTY_FADE = 16,   /* changed since fovkit_renderer_fade */
    FOVKIT_TILE_DIRTY = FOVKIT_TILE_DIRTY_TEXTURE | FOVKIT_TILE_DIRTY_FADE
};

typedef struct fovkit_tile {
    uint8_t flags, level;
} fovkit_tile;

/* Rows of one bit a cell. Each has a word before the map and two after it, which in the planes of
 * cells repeat the edge, so that the filter needs no special case there. */
typedef struct fovkit_bit_rows {
    uint64_t *words;
    int32_t stride;
} fovkit_bit_rows;

/* Strip 0 of a row. */
static inline uint64_t *fovkit_bit_row(const fovkit_bit_rows *rows, int32_t y)
{
    return rows->words + (size_t)y * rows->stride + 1;
}

/* What polygon viewers see. It is made when the first of them appears. */
typedef struct fovkit_cover {
    fovkit_image image; /* the share of each pixel that is seen; rows repeat their ends as well */
    uint64_t *others;   /* laid out as a chart: the cells that other viewers see */
    struct fovkit_cover_block {
        uint64_t columns; /* those in which the image may not be 0 */
        uint64_t changed; /* those in which it may differ from what it was before */
    } *blocks;
} fovkit_cover;

/* How many levels a pixel may rise and fall: 0 to 255. */
typedef struct fovkit_steps {
    int32_t up, down;
} fovkit_steps;

struct fovkit_renderer {
    fovkit_row_tables tables;
    fovkit_filter filter, cover_filter;
    fovkit_renderer_def def;
    fovkit_allocator allocator;

    const fovkit_fog *fog;
    int32_t width, height; /* of the map */
    uint64_t revision;     /* of the fog when it was last read; 0 to read all of it */
    fovkit_bit_rows explored, visible;
    fovkit_bit_rows changes; /* a row a band: the columns that changed within its reach */
    bool stale;              /* some band is */
    fovkit_cover *cover;

    /* Rows are padded to whole tiles. */
    fovkit_image target, shown;
    fovkit_image colored; /* made on demand */
    int32_t columns, bands;
    fovkit_tile *tiles;
    uint8_t *band_flags; /* at least the flags of the band's tiles */
    fovkit_rect *rects;
    fovkit_format texture_format; /* the last that was asked for */

    bool started;
    fovkit_steps owed;           /* time that has passed, and that `shown` does not show yet */
    double carry_up, carry_down; /* fractions of a level */
    fovkit_buffer samples;       /* of fovkit_samples */
};

static inline fovkit_tile *fovkit_band_tiles(const fovkit_renderer *renderer, int32_t band)
{
    return renderer->tiles + (size_t)band * renderer->columns;
}

static inline int32_t fovkit_band_height(const fovkit_renderer *renderer, int32_t band)
{
    return fovkit_min(FOVKIT_TILE_HEIGHT, renderer->shown.height - band * FOVKIT_TILE_HEIGHT);
}

/* Sets flags on every tile. */
void fovkit_renderer_flag_all(fovkit_renderer *renderer, uint8_t flags);

/* Lists the tiles that have a flag, and clears it. */
fovkit_dirty fovkit_renderer_take_dirty(fovkit_renderer *renderer, uint8_t flag);

/* Brings the planes up to date with the fog. */
fovkit_status fovkit_renderer_read(fovkit_context *context, fovkit_renderer *renderer);

/* Whether a chart's block or strip with this revision has to be read again. */
static inline bool fovkit_renderer_is_behind(const fovkit_renderer *renderer, uint64_t revision)
{
    return revision > renderer->revision || renderer->revision == 0;
}

/* Brings the cover up to date, first making it if it is needed. */
fovkit_status fovkit_cover_draw(fovkit_context *context, fovkit_renderer *renderer);

/* A polygon brightens what the cells give, by the share of the pixel that it covers. */
static inline uint8_t fovkit_cover_pixel(uint8_t cells, uint8_t cover)
{
    return (uint8_t)(cells + (uint16_t)((255 - cells) * cover + 127) / 255);
}

/* The fog's colour with no alpha, as a pixel of the coloured texture. */
static inline uint32_t fovkit_renderer_color(const fovkit_renderer *renderer)
{
    fovkit_color color = renderer->def.composite.color;
    bool swapped = renderer->colored.format == FOVKIT_FORMAT_BGRA;
    return (swapped ? color.b : color.r) | color.g << 8 | (swapped ? color.r : color.b) << 16;
}

/* One pass over the image. Its parts happen in this order. */
typedef struct fovkit_pass {
    fovkit_renderer *renderer;
    bool filter; /* brings `target` up to date with the planes */
    fovkit_steps steps;
    bool color;                    /* brings `colored` up to date */
    const fovkit_overlay *overlay; /* or nullptr */
} fovkit_pass;

/* Takes the memory that a pass needs for frames this wide. */
fovkit_status fovkit_pass_reserve(fovkit_context *context, fovkit_renderer *renderer,
                                  int32_t frame_width);
void fovkit_pass_run(fovkit_context *context, const fovkit_pass *pass);
void fovkit_pass_reference(const fovkit_pass *pass);

typedef struct fovkit_tile_painter {
    void (*advance)(const fovkit_pass *pass, int32_t band); /* filters and fades */
    void (*color)(const fovkit_renderer *renderer, int32_t band);
} fovkit_tile_painter;

typedef struct fovkit_frame_painter {
    /* For an overlay that is aligned: the frame's rows under one band. */
    void (*aligned)(const fovkit_renderer *renderer, const fovkit_overlay *overlay, int32_t band);
    /* For any other: its rows from `begin` to `end`. `scratch` holds three rows of samples. */
    void (*scaled)(const fovkit_renderer *renderer, const fovkit_overlay *overlay, int32_t begin,
                   int32_t end, uint8_t *scratch);
} fovkit_frame_painter;

#endif
