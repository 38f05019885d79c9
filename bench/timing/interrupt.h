/* Ctrl-C ends a run at the next call, so that what was measured can be saved. */
#ifndef KIT_TIMING_INTERRUPT_H
#define KIT_TIMING_INTERRUPT_H

#include <stdatomic.h>

/* The signal that came, or 0. */
extern atomic_int timing_interrupted;

/* Catches SIGINT and SIGTERM. Another, a second or two after the first, ends the program. */
void timing_catch_interrupts();

#endif
