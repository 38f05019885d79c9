/* The study as text for a terminal. */
#include <string.h>

#include "check/convergence.h"
#include "check/study.h"
#include "results/results.h"

constexpr int NAME_WIDTH = 20;
constexpr int PAGE_WIDTH = 100;

static const char *text_at(const json_t *array, size_t index)
{
    return json_string_value(json_array_get(array, index));
}

/* Headings are the measures' names, broken at the hyphen. */
static int first_word(const char *name)
{
    const char *hyphen = strchr(name, '-');
    return hyphen ? (int)(hyphen - name) : 0;
}

static int column_width(const char *name)
{
    return MAX(first_word(name), 7) + 1;
}

static void print_headings(const json_t *measures, FILE *stream)
{
    g_autoptr(GString) above = g_string_new(nullptr);
    g_autoptr(GString) below = g_string_new(nullptr);
    for (size_t i = 0; i < json_array_size(measures); i++) {
        const char *name = fact_text(json_array_get(measures, i), "name");
        int first = first_word(name);
        g_string_append_printf(above, "%*.*s", column_width(name), first, name);
        g_string_append_printf(below, "%*s", column_width(name), name + first + (first > 0));
    }
    fprintf(stream, "%*s%s\n", NAME_WIDTH, "", g_strchomp(above->str));
    fprintf(stream, "%*s%s\n", NAME_WIDTH, "", below->str);
}

static void print_figures(const json_t *study, FILE *stream)
{
    const json_t *measures = json_object_get(study, "measures");
    fprintf(stream,
            "How the algorithms differ by design, in per cent (%g viewers at radius %g)\n\n",
            fact_number(study, "views"), fact_number(study, "radius"));
    print_headings(measures, stream);
    const char *name;
    json_t *figures;
    json_object_foreach (json_object_get(study, "figures"), name, figures) {
        fprintf(stream, "%-*s", NAME_WIDTH, name);
        for (size_t i = 0; i < json_array_size(measures); i++) {
            const char *measure = fact_text(json_array_get(measures, i), "name");
            double share = fact_number(figures, measure);
            if (share > 0 && share < 1e-4)
                fprintf(stream, "%*s", column_width(measure), "<0.01");
            else
                fprintf(stream, "%*.*f", column_width(measure), share > 0 ? 2 : 0, 100 * share);
        }
        fputc('\n', stream);
    }
    fputc('\n', stream);
    for (size_t i = 0; i < json_array_size(measures); i++)
        fprintf(stream, "  %-16s %s\n", fact_text(json_array_get(measures, i), "name"),
                fact_text(json_array_get(measures, i), "meaning"));
}

static void print_agreement(const json_t *agreement, FILE *stream)
{
    const json_t *names = json_object_get(agreement, "algorithms");
    fprintf(stream,
            "\nAgreement: cells that both see, in per cent of those that either sees\n\n%*s",
            NAME_WIDTH + 3, "");
    for (size_t b = 0; b < json_array_size(names); b++)
        fprintf(stream, "%6zu", b + 1);
    for (size_t a = 0; a < json_array_size(names); a++) {
        fprintf(stream, "\n%2zu %-*s", a + 1, NAME_WIDTH, text_at(names, a));
        const json_t *row = json_array_get(json_object_get(agreement, "matrix"), a);
        for (size_t b = 0; b < json_array_size(row); b++)
            fprintf(stream, "%6.1f", 100 * json_real_value(json_array_get(row, b)));
    }
    fputc('\n', stream);
}

static int exhibit_width(const json_t *exhibit)
{
    size_t map = strlen(text_at(json_object_get(exhibit, "rows"), 0));
    return (int)MAX(map, strlen(fact_text(exhibit, "algorithm"))) + 3;
}

static void print_side_by_side(GPtrArray *exhibits, FILE *stream)
{
    g_autoptr(GString) line = g_string_new(nullptr);
    for (size_t y = 0; y == 0 || *line->str; y++) {
        g_string_assign(line, "  ");
        for (guint i = 0; i < exhibits->len; i++) {
            const json_t *exhibit = exhibits->pdata[i];
            const char *text = y ? text_at(json_object_get(exhibit, "rows"), y - 1)
                                 : fact_text(exhibit, "algorithm");
            g_string_append_printf(line, "%-*s", exhibit_width(exhibit), text ? text : "");
        }
        fprintf(stream, "%s\n", g_strchomp(line->str));
    }
    g_ptr_array_set_size(exhibits, 0);
}

static void print_exhibits(const json_t *gallery, const char *measure, FILE *stream)
{
    g_autoptr(GPtrArray) shelf = g_ptr_array_new();
    int used = 0;
    for (size_t i = 0; i < json_array_size(gallery); i++) {
        json_t *exhibit = json_array_get(gallery, i);
        if (!g_str_equal(fact_text(exhibit, "measure"), measure)) continue;
        if (used == 0) fprintf(stream, "%s: %s\n", measure, fact_text(exhibit, "caption"));
        used += exhibit_width(exhibit);
        if (used > PAGE_WIDTH && shelf->len) {
            print_side_by_side(shelf, stream);
            used = exhibit_width(exhibit);
        }
        g_ptr_array_add(shelf, exhibit);
    }
    if (shelf->len) print_side_by_side(shelf, stream);
}

void study_print(const json_t *study, FILE *stream)
{
    print_figures(study, stream);
    print_agreement(json_object_get(study, "agreement"), stream);
    convergence_print(json_object_get(study, "raycast"), stream);
    fputs("\nThe smallest map found for each artefact\n"
          "  @ viewer   . floor   # wall   - hidden floor   % hidden wall\n"
          "  The artefact:   ! floor   W wall   ? hidden floor   w hidden wall\n\n",
          stream);
    const json_t *measures = json_object_get(study, "measures");
    for (size_t i = 0; i < json_array_size(measures); i++)
        print_exhibits(json_object_get(study, "gallery"),
                       fact_text(json_array_get(measures, i), "name"), stream);
}
