/* The range of an axis, and round ticks that have room for their labels. */
#ifndef KIT_REPORT_AXIS_H
#define KIT_REPORT_AXIS_H

#include <glib.h>

#include "results/units.h"

/* All are logarithmic but AXIS_SHARE. */
typedef enum axis_unit {
    AXIS_TIME,
    AXIS_BYTES,
    AXIS_RATIO,
    AXIS_CELLS, /* this and the next two have ticks at the data's own values */
    AXIS_RAYS,
    AXIS_DENSITY,
    AXIS_SHARE
} axis_unit;

typedef struct axis_def {
    const char *title;
    axis_unit unit;
} axis_def;

constexpr int AXIS_MOST_TICKS = 9;

typedef struct axis {
    double from, to;
    double ticks[AXIS_MOST_TICKS];
    int tick_count;
} axis;

bool axis_is_logarithmic(const axis_def *def);
bool axis_can_show(const axis_def *def, double value);

/* Sorts `values`, an array of double that is not empty. `room` is the share of the axis's length
 * that a tick's label needs. */
axis axis_fit(const axis_def *def, GArray *values, double room);

units_text axis_value_text(const axis_def *def, double value);
units_text axis_tick_text(const axis_def *def, double value);
const char *axis_csv_unit(const axis_def *def);

#endif
