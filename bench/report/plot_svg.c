/* Lays a plot out for gnuplot. The script holds numbers and fixed words; every label is data. */
#include <fovkit/fovkit.h>
#include <math.h>
#include <string.h>

#include "report/gnuplot.h"
#include "report/plot.h"

constexpr int WIDTH = 600;
constexpr int AREA_HEIGHT = 250;
constexpr int FOOT = 54;
constexpr int KEY_ROW = 18;
constexpr int ROW = 22;
constexpr int STEP = 5;
/* More than these cannot be told apart. The CSV has them all. */
constexpr int MOST_SERIES = 12;
constexpr int MOST_CATEGORIES = 80;
constexpr int SERIES_LETTERS = 20;
constexpr int CATEGORY_LETTERS = 30;

/* Pixels: what gnuplot allows for a letter, and what a tick's label needs. */
constexpr double LETTER = 8.4;
constexpr int TICK_WIDTH = 56;

/* Masataka Okabe and Kei Ito's colours, then Paul Tol's, each with a gnuplot shape of its own. */
static const struct {
    const char *color;
    int shape;
} styles[MOST_SERIES] = {
    {"#0072b2", 7},  {"#e69f00", 5},  {"#009e73", 13}, {"#cc79a7", 9},
    {"#d55e00", 11}, {"#56b4e9", 15}, {"#999999", 6},  {"#332288", 8},
    {"#882255", 10}, {"#999933", 14}, {"#000000", 12}, {"#555555", 4},
};
constexpr int NEON_STYLE = 8;
constexpr int TARGET_STYLE = 10;
constexpr int PEER_STYLE = 11;

typedef struct sketch {
    const plot *figure;
    GString *script, *data;
    int blocks; /* of data so far; gnuplot calls them indexes */
    guint series, categories;
    double tops[MOST_CATEGORIES + 1]; /* of the rows, in pixels; the last is the foot of them all */
} sketch;

/* A name of more than `most` characters loses its middle. */
static char *shorten(const char *name, int most)
{
    long length = g_utf8_strlen(name, -1);
    if (length <= most) return g_strdup(name);
    int head = (int)(g_utf8_offset_to_pointer(name, most / 2) - name);
    return g_strdup_printf("%.*s…%s", head, name,
                           g_utf8_offset_to_pointer(name, length - most / 2 + 1));
}

/* In ordinary letters. The reader's browser chooses the font, so this errs on the wide side. */
static double width_of(gunichar c)
{
    if (c >= 0x80 || strchr("MWmw@%", (int)c)) return 1.5;
    if (strchr("fijlrt -.,", (int)c)) return 0.65;
    return g_ascii_isupper(c) || strchr("#&+<=>^~", (int)c) ? 1.2 : 1;
}

/* The room for the longest name, once it is shortened. */
static int longest(const GPtrArray *names, int most)
{
    double room = 0;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *shown = shorten(names->pdata[i], most);
        double width = 0;
        for (const char *next = shown; *next; next = g_utf8_next_char(next))
            width += width_of(g_utf8_get_char(next));
        room = MAX(room, width);
    }
    return (int)ceil(room);
}

/* Starts a block of data, and the element of the plot command that reads it. */
static void start_element(sketch *draft, const char *how)
{
    g_string_append(draft->data, "\n\n");
    g_string_append_printf(draft->script, "%s 'data' index %d %s",
                           draft->blocks == 1 ? "plot" : ", \\\n", draft->blocks, how);
    draft->blocks++;
}

static void add_row(sketch *draft, double first, double second, const char *label)
{
    g_string_append_printf(draft->data, "%.9g\t%.9g\t", first, second);
    gnuplot_label(draft->data, label);
    g_string_append_c(draft->data, '\n');
}

static axis set_axis(sketch *draft, char name, const axis_def *def, double room)
{
    const plot *figure = draft->figure;
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(double));
    if (figure->def.rule > 0) g_array_append_val(values, figure->def.rule);
    for (guint i = 0; i < figure->points->len; i++) {
        const plot_point *point = figure->points->pdata[i];
        const double ends[] = {point->value.low, point->value.high};
        g_array_append_vals(values, def == &figure->def.x ? &point->x : ends,
                            def == &figure->def.x ? 1 : 2);
    }
    axis fitted = axis_fit(def, values, room);
    if (axis_is_logarithmic(def)) g_string_append_printf(draft->script, "set logscale %c\n", name);
    g_string_append_printf(draft->script, "set %crange [%.9g:%.9g]\n", name, fitted.from,
                           fitted.to);
    return fitted;
}

static void add_ticks(sketch *draft, const char *how, const axis_def *def, const axis *fitted,
                      double across)
{
    start_element(draft, how);
    for (int i = 0; i < fitted->tick_count; i++)
        add_row(draft, fitted->ticks[i], across, axis_tick_text(def, fitted->ticks[i]).text);
}

/* An algorithm or a variant looks the same in every plot, as do targets and the first peer. */
static int reserved_style(const char *series)
{
    fovkit_algorithm algorithm;
    if (fovkit_algorithm_find(series, &algorithm) == FOVKIT_OK) return algorithm;
    if (g_str_equal(series, PLOT_TARGET)) return TARGET_STYLE;
    for (fovkit_variant variant = 0; variant < FOVKIT_VARIANT_COUNT; variant++)
        if (g_str_equal(series, fovkit_variant_name(variant)))
            return variant == FOVKIT_VARIANT_NEON ? NEON_STYLE : (int)variant;
    return g_regex_match_simple("^(lib|peers|opencv)", series, 0, 0) ? PEER_STYLE : -1;
}

static void choose_styles(const sketch *draft, int *chosen)
{
    bool taken[MOST_SERIES] = {};
    for (guint i = 0; i < draft->series; i++) {
        chosen[i] = reserved_style(draft->figure->series->pdata[i]);
        if (chosen[i] >= 0 && taken[chosen[i]]) chosen[i] = -1;
        if (chosen[i] >= 0) taken[chosen[i]] = true;
    }
    /* Beside reserved styles, the others start where none would be mistaken for an algorithm. */
    guint first_spare = memchr(taken, true, TARGET_STYLE) ? FOVKIT_ALGORITHM_COUNT : 0;
    for (guint i = 0, spare = first_spare; i < draft->series; i++) {
        if (chosen[i] >= 0) continue;
        while (taken[spare])
            spare = (spare + 1) % MOST_SERIES;
        chosen[i] = (int)spare;
        taken[spare] = true;
    }
}

static int by_x(gconstpointer first, gconstpointer second)
{
    double a = (*(plot_point *const *)first)->x, b = (*(plot_point *const *)second)->x;
    return (a > b) - (a < b);
}

/* The points of a series, or of a category, from left to right. */
static GPtrArray *points_of(const plot *figure, const char *series, const char *category)
{
    GPtrArray *points = g_ptr_array_new();
    for (guint i = 0; i < figure->points->len; i++) {
        plot_point *point = figure->points->pdata[i];
        if (point->series == series || g_strcmp0(point->category, category) == 0)
            g_ptr_array_add(points, point);
    }
    g_ptr_array_sort(points, by_x);
    return points;
}

/* A lone series has a line to itself, or shares it with its targets. */
static bool share_a_line(const sketch *draft)
{
    return draft->series == 1 ||
           (draft->series == 2 && g_str_equal(draft->figure->series->pdata[1], PLOT_TARGET));
}

static guint index_in(GPtrArray *names, const char *name)
{
    guint index = 0;
    g_ptr_array_find(names, name, &index);
    return index;
}

/* How many of the first so many series have a point in the category. */
static guint count_in_row(const sketch *draft, const char *category, guint series)
{
    g_autoptr(GPtrArray) points = points_of(draft->figure, nullptr, category);
    guint count = 0;
    for (guint i = 0; i < points->len; i++)
        count += index_in(draft->figure->series, ((plot_point *)points->pdata[i])->series) < series;
    return count;
}

/* Each point of a row lies a little lower than the last, so that none hides another. */
static void stack_rows(sketch *draft)
{
    for (guint row = 0; row < draft->categories; row++) {
        guint count = count_in_row(draft, draft->figure->categories->pdata[row], draft->series);
        draft->tops[row + 1] =
            draft->tops[row] + ROW + (share_a_line(draft) ? 0 : STEP * (MAX(count, 1) - 1));
    }
}

static double place_of(const sketch *draft, const plot_point *point, guint series)
{
    if (draft->figure->def.kind != PLOT_DOTS) return point->x;
    guint row = index_in(draft->figure->categories, point->category);
    if (row >= draft->categories) return NAN;
    return draft->tops[row] + ROW / 2.0 +
           (share_a_line(draft) ? 0 : STEP * count_in_row(draft, point->category, series));
}

static void add_series(sketch *draft, guint index, int style)
{
    static const char *const manners[] = {[PLOT_LINES] = "1:2:3:4 with yerrorlines",
                                          [PLOT_DOTS] = "2:1:3:4 with xerrorbars",
                                          [PLOT_FRONT] = "1:2:3:4 with yerrorbars"};
    const plot *figure = draft->figure;
    g_autofree char *how = g_strdup_printf(
        "using %s lc rgb '%s' pt %d ps %g lw 1.6 title columnhead(1)",
        style == TARGET_STYLE && figure->def.kind == PLOT_DOTS ? "2:1 with points"
                                                               : manners[figure->def.kind],
        styles[style].color, styles[style].shape, figure->def.kind == PLOT_FRONT ? 1.2 : 0.75);
    start_element(draft, how);
    g_autofree char *name = shorten(figure->series->pdata[index], SERIES_LETTERS);
    gnuplot_label(draft->data, name);
    g_string_append_c(draft->data, '\n');
    g_autoptr(GPtrArray) points = points_of(figure, figure->series->pdata[index], nullptr);
    for (guint i = 0; i < points->len; i++) {
        const plot_point *point = points->pdata[i];
        g_string_append_printf(draft->data, "%.9g\t%.9g\t%.9g\t%.9g\n",
                               place_of(draft, point, index), point->value.middle, point->value.low,
                               point->value.high);
    }
}

static void add_front(sketch *draft)
{
    g_autoptr(GPtrArray) front = points_of(draft->figure, nullptr, PLOT_ON_FRONT);
    if (front->len == 0) return;
    start_element(draft, "using 1:2 with steps lc rgb '#8a94a3' lw 1.5 dt 2 notitle");
    for (guint i = 0; i < front->len; i++) {
        const plot_point *point = front->pdata[i];
        add_row(draft, point->x, point->value.middle, "");
    }
}

static void lay_out_plane(sketch *draft)
{
    const plot_def *def = &draft->figure->def;
    axis x = set_axis(draft, 'x', &def->x, TICK_WIDTH / (WIDTH - 14 * LETTER));
    axis y = set_axis(draft, 'y', &def->value, 1.5 * KEY_ROW / AREA_HEIGHT);
    g_string_append(draft->script, "set xlabel x_title\nset ylabel value_title\nset lmargin 11\n"
                                   "set rmargin 3\nset grid xtics ytics ls 1\n");
    add_ticks(draft, "using 1:2:xtic(3) with points ps 0 notitle", &def->x, &x, y.ticks[0]);
    add_ticks(draft, "using 2:1:ytic(3) with points ps 0 notitle", &def->value, &y, x.ticks[0]);
    if (def->kind == PLOT_FRONT) add_front(draft);
}

/* With one series, there is room to write its values down the right side. */
static void add_values(sketch *draft, double across)
{
    const plot *figure = draft->figure;
    g_autoptr(GPtrArray) points = points_of(figure, figure->series->pdata[0], nullptr);
    start_element(draft, "using 2:1:y2tic(3) axes x1y2 with points ps 0 notitle");
    for (guint i = 0; i < points->len; i++) {
        const plot_point *point = points->pdata[i];
        add_row(draft, place_of(draft, point, 0), across,
                axis_value_text(&figure->def.value, point->value.middle).text);
    }
}

static void lay_out_rows(sketch *draft)
{
    const plot *figure = draft->figure;
    int left = longest(figure->categories, CATEGORY_LETTERS) + 3,
        right = share_a_line(draft) ? 9 : 4;
    axis x =
        set_axis(draft, 'x', &figure->def.value, TICK_WIDTH / (WIDTH - (left + right) * LETTER));
    g_string_append_printf(draft->script,
                           "set xlabel value_title\nset yrange [%g:0]\nset y2range [%g:0]\n"
                           "set grid xtics ls 1\nset lmargin %d\nset rmargin %d\n",
                           draft->tops[draft->categories], draft->tops[draft->categories], left,
                           right);
    if (share_a_line(draft))
        g_string_append(draft->script, "set y2tics () scale 0 tc rgb '#1b2330'\n");
    for (guint row = 0; row < draft->categories; row += 2)
        g_string_append_printf(draft->script,
                               "set object rect from graph 0, first %g to graph 1, first %g behind "
                               "fc rgb '#f4f6f9' fs solid noborder\n",
                               draft->tops[row], draft->tops[row + 1]);
    if (figure->def.rule > 0)
        g_string_append_printf(
            draft->script,
            "set arrow from first %g, graph 0 to first %g, graph 1 nohead lc rgb '#8a94a3'\n",
            figure->def.rule, figure->def.rule);
    add_ticks(draft, "using 1:2:xtic(3) with points ps 0 notitle", &figure->def.value, &x, 0);
    start_element(draft, "using 2:1:ytic(3) with points ps 0 notitle");
    for (guint row = 0; row < draft->categories; row++) {
        g_autofree char *name = shorten(figure->categories->pdata[row], CATEGORY_LETTERS);
        add_row(draft, (draft->tops[row] + draft->tops[row + 1]) / 2, x.ticks[0], name);
    }
    if (share_a_line(draft)) add_values(draft, x.ticks[0]);
}

/* The key runs along the top, in as many columns as its longest name allows. */
static void set_canvas(sketch *draft)
{
    guint columns =
        (guint)((WIDTH - 20) / (LETTER * (longest(draft->figure->series, SERIES_LETTERS) + 6)));
    guint key_rows = (draft->series + columns - 1) / columns, head = 14 + KEY_ROW * key_rows;
    double area =
        draft->figure->def.kind == PLOT_DOTS ? draft->tops[draft->categories] : AREA_HEIGHT;
    double height = head + area + FOOT;
    g_string_append_printf(
        draft->script,
        "set terminal svg size %d,%g dynamic noenhanced font 'Arial,12' background 'white'\n"
        "set tmargin at screen %g\nset bmargin at screen %g\n"
        "set key at screen 0.5, screen %g center top Left reverse samplen 1.5 "
        "vertical maxrows %u\n",
        WIDTH, height, 1 - head / height, FOOT / height, 1 - 4 / height, key_rows);
}

char *plot_svg(const plot *figure, const char *id, const char *title, GError **error)
{
    g_autoptr(GString) data = g_string_new(nullptr);
    g_autoptr(GString) script = g_string_new(
        "set encoding utf8\nset datafile separator tab\n"
        "stats 'data' index 0 using (x_title = strcol(1), value_title = strcol(2), 0) nooutput\n"
        "set style line 1 lc rgb '#dfe3ea' lw 1 dt solid\nset border 1 lc rgb '#8a94a3'\n"
        "set xtics () scale 0 nomirror tc rgb '#3c4655'\nset ytics () scale 0 nomirror tc rgb "
        "'#3c4655'\n"
        "set errorbars 0.6\n");
    sketch draft = {figure,
                    script,
                    data,
                    1,
                    MIN(figure->series->len, MOST_SERIES),
                    MIN(figure->categories->len, MOST_CATEGORIES),
                    .tops = {}};
    gnuplot_label(data, figure->def.x.title ? figure->def.x.title : "none");
    g_string_append_c(data, '\t');
    gnuplot_label(data, figure->def.value.title);
    g_string_append_c(data, '\n');

    stack_rows(&draft);
    set_canvas(&draft);
    (figure->def.kind == PLOT_DOTS ? lay_out_rows : lay_out_plane)(&draft);
    int chosen[MOST_SERIES] = {};
    choose_styles(&draft, chosen);
    for (guint i = 0; i < draft.series; i++)
        add_series(&draft, i, chosen[i]);
    g_string_append_c(script, '\n');
    return gnuplot_run(script->str, data->str, id, title, error);
}
