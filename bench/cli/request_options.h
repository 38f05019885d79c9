/* The options that describe a game's workload and needs, which `select` and `report` share. */
#ifndef KIT_CLI_REQUEST_OPTIONS_H
#define KIT_CLI_REQUEST_OPTIONS_H

#include "select/request.h"

/* As typed. Start from zeros. */
typedef struct request_options {
    char *map, *kind, *size, *radius, *form, *viewers, *scene, *threads;
    char *max_error, *budget, *memory;
    char **needs, **instruction_sets;
    map_options maps;
} request_options;

void request_options_add(GOptionContext *context, request_options *options);

/* The request points into the options. */
bool request_options_read(const request_options *options, select_request *request, GError **error);

void request_options_clear(request_options *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(request_options, request_options_clear)

#endif
