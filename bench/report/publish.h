/* Putting a finished report in its folder. */
#ifndef KIT_REPORT_PUBLISH_H
#define KIT_REPORT_PUBLISH_H

#include "base/error.h"

/* Marks a page as ours. */
#define PUBLISH_SIGNATURE "<meta name=\"generator\" content=\"fovkit\">"

/* Writes index.html, and `figures`, a table from file names to their text. Nothing is replaced
 * until all is on the disk. Figures that only an earlier report linked to go; other files stay. */
bool publish(const char *folder, const char *html, GHashTable *figures, GError **error);

#endif
