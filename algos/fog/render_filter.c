#include "fog/render_filter.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The exact weights of one phase, out of 2 * factor * FOVKIT_TAPS_ONE. */
typedef struct exact_weights {
    int32_t first, last; /* the outermost cells with any weight */
    int32_t by_cell[FOVKIT_FILTER_MAX_TAPS];
} exact_weights;

/* Each of the blur's taps reads an enlarged pixel, which in turn reads two cells. */
static exact_weights combine(const fovkit_taps *blur, int32_t factor, int32_t phase)
{
    exact_weights exact = {.first = fovkit_upsample_phase(phase - blur->reach, factor).first};
    for (int32_t tap = -blur->reach; tap <= blur->reach; tap++) {
        fovkit_phase between = fovkit_upsample_phase(phase + tap, factor);
        int32_t *cells = &exact.by_cell[between.first - exact.first];
        cells[0] += blur->weights[abs(tap)] * (2 * factor - between.weight);
        cells[1] += blur->weights[abs(tap)] * between.weight;
        exact.last = between.first + (between.weight > 0);
    }
    return exact;
}

/* The largest weight takes up the rounding of the others, so that a flat image stays flat. */
static void scale(const exact_weights *exact, int32_t factor, int32_t sum, uint16_t *weights)
{
    int64_t one = 2 * factor * FOVKIT_TAPS_ONE;
    int32_t largest = 0, rest = sum;
    for (int32_t tap = 0; tap < FOVKIT_FILTER_MAX_TAPS; tap++) {
        weights[tap] = (uint16_t)(((int64_t)exact->by_cell[tap] * sum + one / 2) / one);
        rest -= weights[tap];
        if (exact->by_cell[tap] > exact->by_cell[largest]) largest = tap;
    }
    weights[largest] = (uint16_t)(weights[largest] + rest);
}

void fovkit_filter_make(int32_t factor, float spread, uint8_t explored, fovkit_filter *filter)
{
    fovkit_taps blur = fovkit_taps_for_spread(spread);
    *filter = (fovkit_filter){.factor = factor};
    for (int32_t i = 0; i < factor; i++) {
        exact_weights exact = combine(&blur, factor, i);
        fovkit_filter_phase *phase = &filter->phases[i];
        phase->first = exact.first;
        scale(&exact, factor, 1 << FOVKIT_FILTER_DOWN_BITS, phase->down);
        scale(&exact, factor, 1 << FOVKIT_FILTER_ACROSS_BITS, phase->across_bytes);
        scale(&exact, factor, explored << FOVKIT_FILTER_ACROSS_BITS,
              phase->across[FOVKIT_FOG_EXPLORED]);
        scale(&exact, factor, 255 << FOVKIT_FILTER_ACROSS_BITS, phase->across[FOVKIT_FOG_VISIBLE]);
        filter->taps = fovkit_max(filter->taps, (exact.last - exact.first + 2) & ~1);
        filter->reach = fovkit_max(filter->reach, fovkit_max(-exact.first, exact.last));
    }
}

/* Adds one cell to a table that is complete for the cells before it in the group. */
static void add_cell(const fovkit_filter *filter, int32_t first_pixel, int32_t cell, int32_t bit,
                     fovkit_group_table *table)
{
    for (int32_t x = 0; x < FOVKIT_CHUNK_WIDTH; x++) {
        const fovkit_filter_phase *phase = &filter->phases[(first_pixel + x) % filter->factor];
        int32_t tap = cell - fovkit_filter_first(filter, first_pixel + x);
        bool within = tap >= 0 && tap < filter->taps;
        int32_t explored = within ? phase->across[FOVKIT_FOG_EXPLORED][tap] : 0;
        int32_t visible = within ? phase->across[FOVKIT_FOG_VISIBLE][tap] - explored : 0;
        for (int32_t cells = 0; cells < bit; cells++) {
            table->explored[cells | bit][x] = (uint16_t)(table->explored[cells][x] + explored);
            table->visible[cells | bit][x] = (uint16_t)(table->visible[cells][x] + visible);
        }
    }
}

void fovkit_row_tables_make(const fovkit_filter *filter, fovkit_row_tables *tables)
{
    int32_t kinds = FOVKIT_CHUNK_WIDTH % filter->factor ? filter->factor : 1;
    int32_t cells = (kinds + FOVKIT_CHUNK_WIDTH - 2) / filter->factor + 1 + 2 * filter->reach;
    tables->count = (int32_t)fovkit_ceil_div(cells, FOVKIT_GROUP_CELLS);
    assert(kinds * tables->count <= FOVKIT_MAX_GROUPS);
    for (int32_t i = 0; i < kinds * tables->count; i++) {
        fovkit_group_table *table = &tables->groups[i];
        int32_t first_cell = i % tables->count * FOVKIT_GROUP_CELLS - filter->reach;
        memset(table, 0, sizeof *table);
        for (int32_t cell = 0; cell < FOVKIT_GROUP_CELLS; cell++)
            add_cell(filter, i / tables->count, first_cell + cell, 1 << cell, table);
    }
}
