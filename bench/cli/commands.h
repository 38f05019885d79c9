/* The subcommands. Each is one file, and one line in main.c. */
#ifndef KIT_CLI_COMMANDS_H
#define KIT_CLI_COMMANDS_H

#include "base/error.h"

typedef struct cli_command {
    const char *name;
    const char *operands; /* as in the usage line: "MAP" */
    const char *summary;  /* one line */
    const char *examples; /* whole lines, each indented by two spaces */
    /* Adds its entries to `options`, parses the nullptr-terminated `argv` with cli_parse, and does
     * the work. It prints no error: main does, and takes the exit status from its code. */
    bool (*run)(GOptionContext *options, char ***argv, GError **error);
} cli_command;

extern const cli_command list_command;
extern const cli_command view_command;
extern const cli_command map_command;
extern const cli_command fog_command;
extern const cli_command effect_command;
extern const cli_command check_command;
extern const cli_command bench_command;
extern const cli_command report_command;
extern const cli_command select_command;
extern const cli_command compare_command;

#endif
