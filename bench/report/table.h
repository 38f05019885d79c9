/* A table, written as HTML and as CSV at once. */
#ifndef KIT_REPORT_TABLE_H
#define KIT_REPORT_TABLE_H

#include <glib.h>

#include "results/units.h"

typedef struct table {
    GString *html, *csv;
    bool narrow; /* it fits beside a plot */
    guint rows;  /* ended so far, the headings included */
} table;

table table_new();
void table_clear(table *grid);

/* A cell of words. Those of the first row are the headings. */
void table_words(table *grid, const char *words);

/* A cell of words, with a remark beneath them. */
void table_remarked(table *grid, const char *words, const char *remark);

/* A whole row of words. */
void table_row_of(table *grid, const char *const *cells);
#define TABLE_ROW(grid, ...) table_row_of(grid, (const char *const[]){__VA_ARGS__, nullptr})

/* A figure, shown with its unit and saved without. NaN is an empty cell. `shade`, from 0 to 1, is
 * how strongly to tint it. */
void table_figure(table *grid, double value, units_text (*unit)(double), double shade);

void table_end_row(table *grid);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table, table_clear)

#endif
