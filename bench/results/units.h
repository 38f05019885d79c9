/* Figures as people read them: three significant digits and a unit.
 *
 * The text comes back by value, to be used within the same expression: units_time(ns).text.
 */
#ifndef KIT_RESULTS_UNITS_H
#define KIT_RESULTS_UNITS_H

typedef struct units_text {
    char text[32];
} units_text;

units_text units_time(double nanoseconds); /* "1.25 µs" */
units_text units_bytes(double bytes);      /* "48.0 KiB" */
units_text units_ratio(double ratio);      /* "12.4x" */
units_text units_percent(double share);    /* "3.10%", or "unknown" for NaN */

#endif
