/* Google Benchmark, for C. */
#ifndef KIT_SHIM_SHIM_H
#define KIT_SHIM_SHIM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shim_job {
    /* Makes so many calls. If `manual` is set, it returns the nanoseconds that count. */
    double (*body)(void *user, size_t calls);
    void *user;
    size_t calls;
    bool manual;
} shim_job;

/* Nanoseconds a call. A manual job's CPU time would hold its untimed work, so it is the wall time.
 */
typedef struct shim_time {
    double wall, cpu;
} shim_time;

/* Times one repetition. */
shim_time shim_run(const shim_job *job);

typedef struct shim_machine {
    int cpus;
    double megahertz;
    bool scaling; /* the clock frequency may change */
} shim_machine;

shim_machine shim_describe_machine();

#ifdef __cplusplus
}
#endif

#endif
