/* The help for the module's commands, which is wanted without loading it. */
#include "cli/commands.h"
#include "cli/module.h"

const cli_command check_command = {
    "check",
    nullptr,
    "Check every variant against its reference, and measure how the algorithms differ",
    "  fovkit check\n"
    "  fovkit check --map levels/ --plugin mine.so\n",
    cli_run_check,
};

const cli_command bench_command = {
    "bench",
    "--out DIR",
    "Check and time the algorithms and kernels, beside their peers",
    "  fovkit bench --out results\n"
    "  fovkit bench --map levels/ --radius 8,24 --filter 'fov/.*/(auto|libtcod)/' --out results\n",
    cli_run_bench,
};
