#include "report/table.h"

#include <math.h>

#include "report/text.h"

table table_new()
{
    return (table){g_string_new(nullptr), g_string_new(nullptr), false, 0};
}

void table_clear(table *grid)
{
    g_string_free(grid->html, true);
    g_string_free(grid->csv, true);
}

static void start_cell(table *grid)
{
    if (grid->html->len == 0 || g_str_has_suffix(grid->html->str + grid->html->len - 1, "\n"))
        g_string_append(grid->html, "<tr>");
}

void table_words(table *grid, const char *words)
{
    start_cell(grid);
    text_html(grid->html, grid->rows == 0 ? "<th>%s</th>" : "<td>%s</td>", words);
    text_csv_words(grid->csv, words);
}

void table_remarked(table *grid, const char *words, const char *remark)
{
    start_cell(grid);
    text_html(grid->html, "<td>%s<small>%s</small></td>", words, remark);
    g_autofree char *both = g_strdup_printf("%s (%s)", words, remark);
    text_csv_words(grid->csv, both);
}

void table_row_of(table *grid, const char *const *cells)
{
    for (; *cells; cells++)
        table_words(grid, *cells);
    table_end_row(grid);
}

void table_figure(table *grid, double value, units_text (*unit)(double), double shade)
{
    start_cell(grid);
    g_string_append(grid->html, "<td class=\"figure\"");
    if (shade > 0) text_html(grid->html, " style=\"--shade:%.2f\"", MIN(shade, 1));
    text_html(grid->html, ">%s</td>", isnan(value) ? "–" : unit(value).text);
    text_csv_number(grid->csv, value);
}

void table_end_row(table *grid)
{
    g_string_append(grid->html, "</tr>\n");
    g_string_append_c(grid->csv, '\n');
    grid->rows++;
}
