/* The machine that a run is on. */
#ifndef KIT_TIMING_MACHINE_H
#define KIT_TIMING_MACHINE_H

#include <jansson.h>

#include "base/error.h"

/* Keeps this thread, and those that it starts, on the CPUs of a list such as "0,4-7". */
bool machine_pin(const char *list, GError **error);

/* How many CPUs this process may use. */
int32_t machine_cpu_count();

bool machine_is_emulated();

/* Adds cpu, architecture, system, core_type and governor to a JSON object. */
void machine_describe(json_t *facts);

#endif
