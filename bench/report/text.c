#include "report/text.h"

#include <math.h>
#include <string.h>

void text_html(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, markup);
}

static void start_field(GString *csv)
{
    if (csv->len > 0 && csv->str[csv->len - 1] != '\n') g_string_append_c(csv, ',');
}

void text_csv_words(GString *csv, const char *words)
{
    g_autoptr(GString) field = g_string_new(words);
    g_string_replace(field, "\"", "\"\"", 0);
    /* Spreadsheets run a field that starts like a formula, even in quotes. */
    char first = words[strspn(words, " \t\r\n")];
    start_field(csv);
    g_string_append_printf(csv, "\"%s%s\"", first && strchr("=+-@", first) ? "'" : "", field->str);
}

void text_csv_number(GString *csv, double number)
{
    start_field(csv);
    if (!isnan(number)) g_string_append_printf(csv, "%.7g", number);
}
