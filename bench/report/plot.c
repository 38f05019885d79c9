#include "report/plot.h"

#include <math.h>

#include "report/text.h"

plot *plot_new(const plot_def *def)
{
    plot *made = g_new(plot, 1);
    *made = (plot){*def,
                   g_ptr_array_new_with_free_func(g_free),
                   g_ptr_array_new(),
                   g_ptr_array_new(),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                   g_string_chunk_new(256)};
    return made;
}

void plot_free(plot *figure)
{
    g_ptr_array_unref(figure->points);
    g_ptr_array_unref(figure->series);
    g_ptr_array_unref(figure->categories);
    g_hash_table_unref(figure->by_place);
    g_string_chunk_free(figure->names);
    g_free(figure);
}

static const char *enlist(plot *figure, GPtrArray *list, const char *name)
{
    char *kept = g_string_chunk_insert_const(figure->names, name);
    if (!g_ptr_array_find(list, kept, nullptr)) g_ptr_array_add(list, kept);
    return kept;
}

void plot_add(plot *figure, const char *series, const char *category, double x, spread value)
{
    if (!axis_can_show(&figure->def.value, value.low) ||
        !axis_can_show(&figure->def.value, value.high) ||
        (figure->def.kind != PLOT_DOTS && !axis_can_show(&figure->def.x, x)))
        return;
    g_autofree char *place = g_strdup_printf("%s/%s/%a", series, category, x);
    plot_point *point = g_hash_table_lookup(figure->by_place, place);
    if (!point) {
        point = g_new(plot_point, 1);
        *point = (plot_point){enlist(figure, figure->series, series),
                              enlist(figure, figure->categories, category), .x = x};
        g_ptr_array_add(figure->points, point);
        g_hash_table_insert(figure->by_place, g_steal_pointer(&place), point);
    }
    spread_mean_add(&point->mean, value, 1);
    point->value = spread_mean_get(&point->mean);
}

bool plot_is_worth_drawing(const plot *figure)
{
    plot_point *const *points = (plot_point **)figure->points->pdata;
    for (guint i = 0; i < figure->points->len; i++)
        if (figure->def.kind != PLOT_LINES || points[i]->x != points[0]->x) return true;
    return false;
}

static void add_heading(GString *csv, const axis_def *def, const char *part)
{
    g_autofree char *heading = g_strdup_printf("%s%s (%s)", def->title, part, axis_csv_unit(def));
    text_csv_words(csv, heading);
}

char *plot_csv(const plot *figure)
{
    const plot_def *def = &figure->def;
    GString *csv = g_string_new(nullptr);
    text_csv_words(csv, "Series");
    if (def->kind != PLOT_LINES) text_csv_words(csv, "Category");
    if (def->kind != PLOT_DOTS) add_heading(csv, &def->x, "");
    add_heading(csv, &def->value, "");
    add_heading(csv, &def->value, ", low");
    add_heading(csv, &def->value, ", high");
    g_string_append_c(csv, '\n');
    for (guint i = 0; i < figure->points->len; i++) {
        const plot_point *point = figure->points->pdata[i];
        text_csv_words(csv, point->series);
        if (def->kind != PLOT_LINES) text_csv_words(csv, point->category);
        if (def->kind != PLOT_DOTS) text_csv_number(csv, point->x);
        text_csv_number(csv, point->value.middle);
        text_csv_number(csv, point->value.low);
        text_csv_number(csv, point->value.high);
        g_string_append_c(csv, '\n');
    }
    return g_string_free(csv, false);
}
