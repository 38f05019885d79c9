#include "cli/module.h"

#include <dlfcn.h>

/* The program's RPATH leads to the module, which stays loaded. */
static bool forward(const char *name, GOptionContext *options, char ***argv, GError **error)
{
    union {
        void *address;
        bool (*run)(GOptionContext *options, char ***argv, GError **error);
    } entry;
    void *module = dlopen("fovkit-peers.so", RTLD_NOW);
    entry.address = module ? dlsym(module, name) : nullptr;
    if (!entry.address)
        return kit_bad_input(error, "cannot load the module that is built with this program: %s",
                             dlerror());
    return entry.run(options, argv, error);
}

bool cli_run_check(GOptionContext *options, char ***argv, GError **error)
{
    return forward(__func__, options, argv, error);
}

bool cli_run_bench(GOptionContext *options, char ***argv, GError **error)
{
    return forward(__func__, options, argv, error);
}
