#include "results/units.h"

#include <glib.h>
#include <math.h>

static units_text with_unit(double value, const char *unit)
{
    units_text made;
    int decimals = value >= 99.95 ? 0 : value >= 9.995 ? 1 : value >= 0.00995 || value == 0 ? 2 : 3;
    g_snprintf(made.text, sizeof made.text, "%.*f%s", decimals, value, unit);
    return made;
}

static units_text scaled(double value, double step, const char *const units[4])
{
    int unit = 0;
    for (; unit < 3 && value >= 999.5; unit++)
        value /= step;
    return with_unit(value, units[unit]);
}

units_text units_time(double nanoseconds)
{
    return scaled(nanoseconds, 1000, (const char *const[]){" ns", " µs", " ms", " s"});
}

units_text units_bytes(double bytes)
{
    return scaled(bytes, 1024, (const char *const[]){" B", " KiB", " MiB", " GiB"});
}

units_text units_ratio(double ratio)
{
    return with_unit(ratio, "x");
}

units_text units_percent(double share)
{
    if (isnan(share)) return (units_text){"unknown"};
    if (share == 0) return (units_text){"0%"};
    if (share < 0.0001) return (units_text){"<0.01%"};
    return with_unit(100 * (share < 1 ? MIN(share, 0.999) : share), "%");
}
