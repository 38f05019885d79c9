/* A tally: how many of a team's viewers see each cell.
 *
 * The counts are bit-sliced, so one vector operation counts hundreds of cells, and they have only
 * three bits. A count sticks at 7 going up and at 0 going down, so it never exceeds the truth, and
 * a cell that lost a viewer that way is marked lossy. A count above 0 is therefore proof of sight.
 * Only a lossy cell at 0 is in doubt, and the update then counts its neighbourhood afresh.
 */
#ifndef FOVKIT_FOG_TALLY_H
#define FOVKIT_FOG_TALLY_H

#include "core/isa.h"
#include "fog/strips.h"

constexpr int FOVKIT_COUNT_BITS = 3;

typedef struct fovkit_count_block {
    uint64_t bits[FOVKIT_COUNT_BITS][FOVKIT_BLOCK_ROWS]; /* the lowest first */
    uint64_t lossy[FOVKIT_BLOCK_ROWS];
} fovkit_count_block;

/* A viewer that moves up or down by no more than this is taken away and added in one pass. */
constexpr int FOVKIT_IMPRINT_STEP = 5;
constexpr int FOVKIT_IMPRINT_MARGIN = FOVKIT_IMPRINT_STEP + FOVKIT_BLOCK_ROWS - 1;

/* The cells that a viewer gives, laid out as a window's are. A margin of empty rows lies above and
 * below them, so that every block within a step of them can be read whole. */
typedef struct fovkit_imprint {
    uint64_t *words;
    fovkit_rect rect; /* all zeros when there are none */
    int32_t stride;
    uint8_t team, level, patch;
} fovkit_imprint;

/* Some of a team's counts. */
typedef struct fovkit_count_area {
    fovkit_count_block *counts; /* of the whole map */
    int32_t strip_blocks;
    fovkit_interval strips, blocks;
} fovkit_count_area;

/* What one team learns of up to 64 blocks that follow each other in a strip. */
typedef struct fovkit_news {
    const fovkit_count_block *sources[FOVKIT_MAX_TEAMS]; /* its own counts and its allies' */
    int32_t source_count;
    uint64_t blocks; /* a bit for each to look at */
    uint64_t *visible, *explored;
} fovkit_news;

typedef struct fovkit_tally_routines {
    /* Takes `before` away and adds `after`. Each is empty, or within a step of every block. */
    void (*count)(const fovkit_count_area *area, const fovkit_imprint *before,
                  const fovkit_imprint *after);
    /* Makes the cells with a count visible and explored, and the others not visible. Returns
     * whether any count was in doubt. */
    bool (*publish)(const fovkit_news *news);
} fovkit_tally_routines;

extern const fovkit_tally_routines fovkit_tally_reference;
FOVKIT_DECLARE_TUNED(fovkit_tally_routines, fovkit_tally);

static inline uint64_t fovkit_count_block_seen(const fovkit_count_block *block, int row)
{
    return block->bits[0][row] | block->bits[1][row] | block->bits[2][row];
}

#endif
