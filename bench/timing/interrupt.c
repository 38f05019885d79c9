#include "timing/interrupt.h"

#include <signal.h>
#include <stddef.h>

atomic_int timing_interrupted;

static void note_signal(int number)
{
    timing_interrupted = number;
}

void timing_catch_interrupts(void)
{
    /* The handler stays in place, since timeout(1) and some shells send a signal twice. */
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}
