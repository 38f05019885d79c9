/* The page's style sheet. */
#ifndef KIT_REPORT_STYLE_H
#define KIT_REPORT_STYLE_H

extern const char report_style[];

#endif
