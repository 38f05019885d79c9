#include "timing/interrupt.h"

#include <signal.h>
#include <time.h>

atomic_int timing_interrupted;

static void note_signal(int number)
{
    /* timeout(1) and some shells send a signal twice at once, which must not lose the results. */
    static atomic_llong first;
    if (!timing_interrupted) first = time(nullptr);
    timing_interrupted = number;
    if (time(nullptr) - first < 2) return;
    signal(number, SIG_DFL);
    raise(number);
}

void timing_catch_interrupts()
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}
