/* Running the command as a user does. Every test gets a scratch folder as its working directory:
 * list it with COMMAND_TEST. */
#ifndef TESTS_BENCH_COMMAND_H
#define TESTS_BENCH_COMMAND_H

#include <glib.h>

#include "support/test.h"

#define COMMAND_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

typedef struct command_result {
    int status;
    char *out, *err;
} command_result;

/* Runs fovkit. The arguments are split as a shell would split them, but not expanded. The result
 * lasts until the next run. */
const command_result *command_run(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Fails unless the run exited 0, and returns its standard output. */
const char *command_output(const command_result *result);

/* Fails unless the run exited 2 with one line on standard error that holds `cause`. */
void assert_refused(const command_result *result, const char *cause);

void assert_contains(const char *text, const char *part);

void write_text(const char *path, const char *text);

#endif
