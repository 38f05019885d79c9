/* A choice in words, and as JSON. Strings are the caller's to free. */
#ifndef KIT_SELECT_EXPLAIN_H
#define KIT_SELECT_EXPLAIN_H

#include "select/choice.h"

/* "Use symmetric (avx2)", or what stands in the way. No full stop. */
char *explain_headline(const select_choice *choice);

/* The reason, the cost and the runner-up, in a few sentences. */
char *explain_reason(const select_choice *choice);

/* "100 viewers of radius 16 on caves-256" */
char *explain_workload(const select_choice *choice);

/* All of it, for a terminal. */
char *explain_text(const select_choice *choice);

json_t *explain_json(const select_choice *choice);

#endif
