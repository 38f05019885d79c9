/* The figures of a plot, which become an SVG and a CSV. */
#ifndef KIT_REPORT_PLOT_H
#define KIT_REPORT_PLOT_H

#include "base/error.h"
#include "report/axis.h"
#include "results/statistics.h"

typedef enum plot_kind {
    PLOT_LINES, /* values against x, a line for each series */
    PLOT_DOTS,  /* a row for each category, with values along it */
    PLOT_FRONT  /* a point for each series, and steps through those marked as on the front */
} plot_kind;

/* Series and categories with a meaning of their own. */
#define PLOT_TARGET "target"
#define PLOT_ON_FRONT "on the front"

typedef struct plot_def {
    plot_kind kind;
    axis_def x; /* not used by PLOT_DOTS */
    axis_def value;
    double rule; /* where PLOT_DOTS draws a line to compare with, or 0 */
} plot_def;

typedef struct plot_point {
    const char *series, *category;
    double x;
    spread_mean mean;
    spread value;
} plot_point;

typedef struct plot {
    plot_def def;
    GPtrArray *points;              /* of plot_point */
    GPtrArray *series, *categories; /* their names, which are unique pointers, as they first came */
    GHashTable *by_place;
    GStringChunk *names;
} plot;

plot *plot_new(const plot_def *def);
void plot_free(plot *figure);

/* Values added at the same place become their geometric mean. One that the axes cannot show, such
 * as NaN, is dropped. Use "" and 0 for a category or an x that the kind has no use for. */
void plot_add(plot *figure, const char *series, const char *category, double x, spread value);

/* Whether there is anything to see: lines need more than one x. */
bool plot_is_worth_drawing(const plot *figure);

char *plot_csv(const plot *figure);

/* One <svg> element, drawn by gnuplot. Its ids begin with `id`. */
char *plot_svg(const plot *figure, const char *id, const char *title, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(plot, plot_free)

#endif
