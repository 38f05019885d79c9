/* The sections of the report. Each is one line in report.c. */
#ifndef KIT_REPORT_SECTIONS_H
#define KIT_REPORT_SECTIONS_H

#include "report/page.h"

/* decision.c */
void section_choice(page *report);
void section_platforms(page *report);

/* speed.c */
void section_speed(page *report);

/* views.c */
void section_scaling(page *report);
void section_options(page *report);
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
