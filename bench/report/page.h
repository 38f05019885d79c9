/* The report in the making: a page and the files beside it, all in memory until it is whole.
 *
 * What has nothing to show is left out, and so is a section that ends up empty. After an error the
 * calls do nothing, so sections need not check each one.
 */
#ifndef KIT_REPORT_PAGE_H
#define KIT_REPORT_PAGE_H

#include "report/plot.h"
#include "report/table.h"
#include "report/text.h"
#include "select/choice.h"

#define PAGE_FIGURES "figures"

typedef struct page {
    const GPtrArray *runs;       /* of results, emulated ones included */
    const select_choice *choice; /* its platforms are the runs whose times count */
    GString *html;               /* of the section being written */
    GHashTable *files;           /* from a name in PAGE_FIGURES to its text */
    GError *error;
} page;

/* Adds one platform's figures. `facet` is the page_plot's. */
typedef void page_filler(plot *figure, const results *run, const char *facet);

typedef struct page_plot {
    const char *name; /* of its files; a number is added if it is taken */
    const char *title, *caption;
    plot_def def;
    page_filler *fill;
} page_plot;

/* A plot for each platform, side by side. `facet`, such as a map's name, may be nullptr. */
void page_add_plots(page *report, const page_plot *what, const char *facet);

/* A plot that has been filled already. `subtitle` may be nullptr. */
void page_add_plot(page *report, const page_plot *what, const char *subtitle, const plot *figure);

void page_add_table(page *report, const char *name, const char *title, const char *caption,
                    const table *grid);

/* A table for each platform. */
void page_add_tables(page *report, const char *name, const char *title, const char *caption,
                     void (*fill)(table *grid, const results *run));

/* Puts markup round what has been added since `start`, if anything has. */
void page_wrap(page *report, size_t start, const char *opening, const char *closing);

/* These set it side by side, or hide it behind a line that unfolds. */
void page_abreast(page *report, size_t start);
void page_fold(page *report, size_t start, const char *summary);

/* The study of the first run that has one, or nullptr. It is the same on every machine. */
json_t *page_study(const page *report);

#endif
