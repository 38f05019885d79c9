#include "cli/arguments.h"

#include <fovkit/view.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

static void drop_argument(char **argument)
{
    g_free(*argument);
    memmove(argument, argument + 1, (g_strv_length(argument + 1) + 1) * sizeof *argument);
}

bool cli_parse(GOptionContext *options, const GOptionEntry *entries, char ***argv, unsigned least,
               unsigned most, GError **error)
{
    if (entries) g_option_context_add_main_entries(options, entries, nullptr);
    g_autoptr(GError) cause = nullptr;
    if (!g_option_context_parse_strv(options, argv, &cause))
        return kit_bad_input(error, "%c%s; see '%s --help'", g_ascii_tolower(*cause->message),
                             cause->message + 1, g_get_prgname());
    drop_argument(*argv); /* the subcommand's name */
    for (char **argument = *argv; *argument; argument++)
        if (g_str_equal(*argument, "--")) {
            drop_argument(argument);
            break;
        }
    unsigned count = g_strv_length(*argv);
    if (count < least)
        return kit_bad_input(error, "an argument is missing; see '%s --help'", g_get_prgname());
    if (count > most) return kit_bad_input(error, "unexpected argument '%s'", (*argv)[most]);
    return true;
}

bool cli_integer(const char *option, const char *text, int32_t low, int32_t high, int32_t *value,
                 GError **error)
{
    gint64 number;
    if (!g_ascii_string_to_signed(text, 10, low, high, &number, nullptr))
        return kit_bad_input(error, "%s takes a whole number from %d to %d, not '%s'", option, low,
                             high, text);
    *value = (int32_t)number;
    return true;
}

GArray *cli_integers(const char *option, const char *text, int32_t low, int32_t high,
                     GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(int32_t));
    if (!*parts) {
        kit_bad_input(error, "%s is empty", option);
        return nullptr;
    }
    for (char **part = parts; *part; part++) {
        int32_t value;
        if (!cli_integer(option, g_strstrip(*part), low, high, &value, error)) return nullptr;
        g_array_append_val(values, value);
    }
    return g_steal_pointer(&values);
}

bool cli_reals(const char *option, const char *text, unsigned count, double *values, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    bool good = g_strv_length(parts) == count;
    for (unsigned i = 0; good && i < count; i++) {
        char *end;
        values[i] = g_ascii_strtod(g_strstrip(parts[i]), &end);
        good = end != parts[i] && !*end && isfinite(values[i]);
    }
    if (good) return true;
    if (count == 1) return kit_bad_input(error, "%s takes a finite number, not '%s'", option, text);
    return kit_bad_input(error, "%s takes %u finite numbers with commas between, not '%s'", option,
                         count, text);
}

bool cli_optional_integer(const char *option, const char *text, int32_t low, int32_t high,
                          int32_t *value, GError **error)
{
    return !text || cli_integer(option, text, low, high, value, error);
}

bool cli_optional_reals(const char *option, const char *text, unsigned count, double high,
                        double *values, GError **error)
{
    if (!text) return true;
    if (!cli_reals(option, text, count, values, error)) return false;
    for (unsigned i = 0; i < count; i++)
        if (values[i] < 0 || values[i] > high)
            return kit_bad_input(error, "%s takes 0 to %g, not '%s'", option, high, text);
    return true;
}

bool cli_optional_radius(const char *text, int32_t *radius, GError **error)
{
    if (!text || g_ascii_strcasecmp(text, "unlimited") != 0)
        return cli_optional_integer("--radius", text, 0, INT32_MAX, radius, error);
    *radius = FOVKIT_RADIUS_UNLIMITED;
    return true;
}

bool cli_optional_color(const char *text, fovkit_color *color, GError **error)
{
    if (!text) return true;
    if (!g_regex_match_simple("^#?[[:xdigit:]]{6}$", text, G_REGEX_DOLLAR_ENDONLY, 0))
        return kit_bad_input(error, "--color takes six hex digits, as in 0c1020, not '%s'", text);
    uint64_t rgb = g_ascii_strtoull(text + (*text == '#'), nullptr, 16);
    *color = (fovkit_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    return true;
}

bool cli_spare_input(const char *input, const char *out, GError **error)
{
    GStatBuf read, written;
    if (!out || g_stat(input, &read) != 0 || g_stat(out, &written) != 0 ||
        read.st_dev != written.st_dev || read.st_ino != written.st_ino)
        return true;
    return kit_bad_input(error, "--out would replace %s, which is being read", input);
}
