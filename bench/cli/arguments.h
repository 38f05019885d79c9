/* Parsing a subcommand's arguments. */
#ifndef KIT_CLI_ARGUMENTS_H
#define KIT_CLI_ARGUMENTS_H

#include "base/error.h"

/* Parses the options and leaves only the operands in `argv`: at least `least`, at most `most`. */
bool cli_parse(GOptionContext *options, const GOptionEntry *entries, char ***argv, unsigned least,
               unsigned most, GError **error);

/* A whole number within bounds. `option` names it in the error, as in "--radius". */
bool cli_integer(const char *option, const char *text, int32_t low, int32_t high, int32_t *value,
                 GError **error);

/* The same for a list such as "8,16,32". Returns an array of int32_t, or nullptr. */
GArray *cli_integers(const char *option, const char *text, int32_t low, int32_t high,
                     GError **error);

/* Exactly `count` finite numbers, with commas between. */
bool cli_reals(const char *option, const char *text, unsigned count, double *values,
               GError **error);

/* For options that may be left out: a nullptr `text` keeps the values. These reals run from 0. */
bool cli_optional_integer(const char *option, const char *text, int32_t low, int32_t high,
                          int32_t *value, GError **error);
bool cli_optional_reals(const char *option, const char *text, unsigned count, double high,
                        double *values, GError **error);

/* The value of --radius: cells, or "unlimited". */
bool cli_optional_radius(const char *text, int32_t *radius, GError **error);

/* The value of --color: RRGGBB, in hex. */
bool cli_optional_color(const char *text, fovkit_color *color, GError **error);

/* Fails if `out`, which may be nullptr, is the very file that the command reads. */
bool cli_spare_input(const char *input, const char *out, GError **error);

#endif
