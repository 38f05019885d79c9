#include "report/axis.h"

#include <math.h>

#include "results/statistics.h"

/* The share of the axis's length that is kept clear at each end. */
constexpr double PADDING = 0.04;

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

/* The highest rung that is not above the value. */
static int rung_under(axis_unit unit, int ladder, double value)
{
    int index = 0;
    while (rung(unit, ladder, index) > value)
        index--;
    while (rung(unit, ladder, index + 1) <= value)
        index++;
    return index;
}

/* Adds a tick, unless it would crowd the last one. */
static bool add_tick(axis *made, double value, double room)
{
    if (made->tick_count == AXIS_MOST_TICKS ||
        (made->tick_count > 0 &&
         value < made->ticks[made->tick_count - 1] * pow(made->to / made->from, room)))
        return false;
    made->ticks[made->tick_count++] = value;
    return true;
}

/* Widens the range to round numbers, and takes the finest ladder that has room. */
static void climb(axis *made, axis_unit unit, double room)
{
    made->from = rung(unit, 0, rung_under(unit, 0, made->from));
    made->to = rung(unit, 0, rung_under(unit, 0, made->to) + 1);
    bool fits = false;
    for (int ladder = 0; !fits; ladder++) {
        made->tick_count = 0;
        fits = true;
        for (int i = rung_under(unit, ladder, made->from); rung(unit, ladder, i) <= made->to; i++)
            if (rung(unit, ladder, i) >= made->from)
                fits &= add_tick(made, rung(unit, ladder, i), room);
    }
}

static void count_up(axis *made)
{
    double step = rung(AXIS_SHARE, 1, rung_under(AXIS_SHARE, 1, MAX(made->to / 6, 1e-4)) + 1);
    int steps = MAX((int)ceil(made->to / step), 1);
    *made = (axis){.to = steps * step, .tick_count = steps + 1};
    for (int i = 0; i <= steps; i++)
        made->ticks[i] = step * i;
}

axis axis_fit(const axis_def *def, GArray *values, double room)
{
    spread_of(values);
    axis made = {.from = g_array_index(values, double, 0),
                 .to = g_array_index(values, double, values->len - 1)};
    if (def->unit == AXIS_SHARE) {
        count_up(&made);
        made.from = -made.to * PADDING;
        made.to -= made.from;
        return made;
    }
    if (def->unit < AXIS_CELLS)
        climb(&made, def->unit, room);
    else
        for (guint i = 0; i < values->len; i++)
            add_tick(&made, g_array_index(values, double, i), room);
    double margin = pow(made.to / made.from, PADDING);
    made.from /= margin;
    made.to *= margin;
    return made;
}
