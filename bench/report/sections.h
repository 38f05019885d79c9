/* The sections of the report. Each is one line in report.c. */
#ifndef KIT_REPORT_SECTIONS_H
#define KIT_REPORT_SECTIONS_H

#include "report/page.h"

/* decision.c */
void section_choice(page *report);
void section_platforms(page *report);

/* speed.c */
void section_speed(page *report);

/* scaling.c */
void section_scaling(page *report);

/* What a plain view is called in a plot of all the algorithms; nullptr if it is not shown. One of
 * libtcod's is enough for scale. */
const char *view_series(const benchmark *view);

/* options.c */
void section_options(page *report);

/* memory.c */
void section_memory(page *report);

/* pixels.c */
void section_kernels(page *report);
void section_fog(page *report);

/* study.c */
void section_correctness(page *report);

/* pictures.c */
void section_pictures(page *report);
void section_gallery(page *report);

#endif
