/* Running gnuplot so that labels reach it as data, and come back as the text that they were. */
#ifndef KIT_REPORT_GNUPLOT_H
#define KIT_REPORT_GNUPLOT_H

#include "base/error.h"

/* Adds a label to the data. */
void gnuplot_label(GString *data, const char *label);

/* Runs a script that reads the file "data" and writes SVG. Returns the <svg> element, with that
 * title, and with `id` before each of its ids so that several can share a page. */
char *gnuplot_run(const char *script, const char *data, const char *id, const char *title,
                  GError **error);

#endif
