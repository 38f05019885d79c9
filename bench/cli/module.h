/* The commands that run peers. Peers bring some sixty shared libraries, which take longer to load
 * than `view` takes to run. So a build with peers keeps these commands in fovkit-peers.so, and the
 * program has stand-ins of the same names that load it. */
#ifndef KIT_CLI_MODULE_H
#define KIT_CLI_MODULE_H

#include "base/error.h"

bool cli_run_check(GOptionContext *options, char ***argv, GError **error);
bool cli_run_bench(GOptionContext *options, char ***argv, GError **error);

#endif
