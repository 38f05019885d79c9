/* The report: one offline page, with its figures as SVG and CSV beside it. */
#ifndef KIT_REPORT_REPORT_H
#define KIT_REPORT_REPORT_H

#include "select/request.h"

/* `runs` is an array of results, and `request` is what the recommendation is for. Writes index.html
 * and figures/ in the folder, which is made if need be. After an error, an earlier report there is
 * as it was. */
bool report_write(const GPtrArray *runs, const select_request *request, const char *folder,
                  GError **error);

#endif
