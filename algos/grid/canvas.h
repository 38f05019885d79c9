/* A canvas: where a scan by quadrants paints what it sees, before that becomes a window.
 *
 * Two quadrants are scanned by rows and two by columns, so there is a sheet for each way. A worker
 * keeps its canvas blank between views, so that a view pays only for the part that it lit.
 */
#ifndef FOVKIT_GRID_CANVAS_H
#define FOVKIT_GRID_CANVAS_H

#include "core/context.h"
#include "core/isa.h"
#include "grid/window.h"

/* Strips 64 cells wide, each a word for every line. Any 64 lines of one are a square block. */
typedef struct fovkit_sheet {
    uint64_t *words;
    ptrdiff_t strip; /* words from one strip to the next */
} fovkit_sheet;

typedef struct fovkit_canvas {
    fovkit_rect box;
    fovkit_sheet rows;    /* line y - box.y, cell x - box.x */
    fovkit_sheet columns; /* line x - box.x, cell y - box.y */
} fovkit_canvas;

/* False if memory ran out. Whatever is painted must then be developed. */
static inline bool fovkit_canvas_open(fovkit_canvas *canvas, fovkit_worker *worker, fovkit_rect box)
{
    ptrdiff_t across = (box.width + 63) >> 6, down = (box.height + 63) >> 6;
    /* A spare strip each, since painting always touches two. */
    ptrdiff_t rows = (across + 1) * down * 64, columns = (down + 1) * across * 64;
    uint64_t *words =
        fovkit_worker_reserve(worker, FOVKIT_SLOT_CANVAS, (rows + columns) * sizeof *words);
    if (words) *canvas = (fovkit_canvas){box, {words, down * 64}, {words + rows, across * 64}};
    return words;
}

/* Sets up to 64 cells from `cell` on, all within the box. `line` points into the first strip. */
static inline void fovkit_canvas_paint(uint64_t *line, ptrdiff_t strip, int64_t cell, uint64_t bits)
{
    uint64_t *word = line + (cell >> 6) * strip;
    word[0] |= bits << (cell & 63);
    word[strip] |= bits >> 1 >> (~cell & 63);
}

#ifdef FOVKIT_ISA
/* Moves all that was painted, which must lie within `lit`, into a window with room for the box. */
void FOVKIT_TUNED(fovkit_canvas_develop)(const fovkit_canvas *canvas, fovkit_rect lit,
                                         fovkit_window *window);
#endif

#endif
