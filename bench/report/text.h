/* Putting text that may come from anywhere into a page or a CSV, so that it stays text. */
#ifndef KIT_REPORT_TEXT_H
#define KIT_REPORT_TEXT_H

#include <glib.h>

/* Like printf, but each argument is escaped; the format is markup. */
void text_html(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each adds a field, after a comma unless it starts a line. NaN is an empty field. */
void text_csv_words(GString *csv, const char *words);
void text_csv_number(GString *csv, double number);

#endif
