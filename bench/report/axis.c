#include "report/axis.h"

#include <math.h>

#include "results/statistics.h"

/* Of the axis's length: kept clear at each end, and between ticks at the data's own values. */
#define PADDING 0.04
#define TICK_GAP 0.115

static units_text whole_number(double value)
{
    units_text made;
    g_snprintf(made.text, sizeof made.text, "%.0f", value);
    return made;
}

static const struct {
    const char *name;
    units_text (*text)(double value);
} units[] = {
    [AXIS_TIME] = {"ns", units_time},        [AXIS_BYTES] = {"bytes", units_bytes},
    [AXIS_RATIO] = {"ratio", units_ratio},   [AXIS_CELLS] = {"cells", whole_number},
    [AXIS_RAYS] = {"rays", whole_number},    [AXIS_DENSITY] = {"share", units_percent},
    [AXIS_SHARE] = {"share", units_percent},
};

bool axis_is_logarithmic(const axis_def *def)
{
    return def->unit != AXIS_SHARE;
}

bool axis_can_show(const axis_def *def, double value)
{
    return value < 1e18 && (value > 1e-9 || (value == 0 && !axis_is_logarithmic(def)));
}

const char *axis_csv_unit(const axis_def *def)
{
    return units[def->unit].name;
}

units_text axis_value_text(const axis_def *def, double value)
{
    return units[def->unit].text(value);
}

units_text axis_tick_text(const axis_def *def, double value)
{
    units_text full = axis_value_text(def, value), brief = full;
    char *unit;
    double number = g_ascii_strtod(full.text, &unit);
    if (def->unit == AXIS_DENSITY && number >= 1) number = round(number);
    if (unit != full.text) g_snprintf(brief.text, sizeof brief.text, "%g%s", number, unit);
    return brief;
}

/* Rung 0 is 1. Each ladder is coarser than the last. */
static double rung(axis_unit unit, int ladder, int index)
{
    static const struct {
        int count;
        double steps[6];
    } decades[] = {{6, {1, 1.5, 2, 3, 5, 7}}, {3, {1, 2, 5}}, {2, {1, 3}}};
    if (unit == AXIS_BYTES) return pow(2, index * (ladder + 1));
    if (ladder > 2) return pow(10, index * (ladder - 2));
    int count = decades[ladder].count, decade = (int)floor((double)index / count);
    return decades[ladder].steps[index - decade * count] * pow(10, decade);
}

static void climb(axis *made, axis_unit unit)
{
    for (int ladder = 0; made->tick_count == 0; ladder++) {
        int first = 0;
        while (rung(unit, ladder, first) > made->from)
            first--;
        while (rung(unit, ladder, first + 1) <= made->from)
            first++;
        int last = first + 1;
        while (rung(unit, ladder, last) < made->to)
            last++;
        for (int i = first; last - first < AXIS_MOST_TICKS - 1 && i <= last; i++)
            made->ticks[made->tick_count++] = rung(unit, ladder, i);
    }
}

static void count_up(axis *made)
{
    int index = -12;
    while (rung(AXIS_SHARE, 1, index) * 6 < made->to)
        index++;
    double step = rung(AXIS_SHARE, 1, index);
    for (int i = 0; i < 2 || step * (i - 1) < made->to; i++)
        made->ticks[made->tick_count++] = step * i;
}

static void mark_values(axis *made, const GArray *values)
{
    double gap = pow(made->to / made->from, TICK_GAP);
    for (guint i = 0; i < values->len && made->tick_count < AXIS_MOST_TICKS; i++) {
        double value = g_array_index(values, double, i);
        if (i == 0 || value > made->ticks[made->tick_count - 1] * gap)
            made->ticks[made->tick_count++] = value;
    }
}

axis axis_fit(const axis_def *def, GArray *values)
{
    spread_of(values);
    axis made = {.from = g_array_index(values, double, 0),
                 .to = g_array_index(values, double, values->len - 1)};
    if (def->unit == AXIS_SHARE)
        count_up(&made);
    else if (def->unit >= AXIS_CELLS)
        mark_values(&made, values);
    else
        climb(&made, def->unit);
    double from = made.ticks[0], to = made.to;
    for (int i = 0; i < made.tick_count; i++)
        to = MAX(to, made.ticks[i]);
    double margin = axis_is_logarithmic(def) ? pow(to / from, PADDING) : (to - from) * PADDING;
    made.from = axis_is_logarithmic(def) ? from / margin : from - margin;
    made.to = axis_is_logarithmic(def) ? to * margin : to + margin;
    return made;
}
