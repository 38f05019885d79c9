/* The fovkit command: finds the subcommand, and turns its error into a line and an exit status. */
#include <locale.h>
#include <stdio.h>

#include "base/names.h"
#include "cli/commands.h"

static const cli_command *const commands[] = {
    &list_command,   &view_command,    &map_command,   &fog_command,
    &effect_command, &check_command,   &bench_command, &report_command,
    &select_command, &compare_command, nullptr,
};

static void print_usage(FILE *stream)
{
    fputs("Usage: fovkit COMMAND [OPTION...]\n\n"
          "Check, benchmark and choose 2D visibility and fog-of-war algorithms.\n\nCommands:\n",
          stream);
    for (const cli_command *const *command = commands; *command; command++)
        fprintf(stream, "  %-8s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'fovkit COMMAND --help' gives a command's options and an example.\n", stream);
}

static bool run_command(char **arguments, GError **error)
{
    const char *names[G_N_ELEMENTS(commands)] = {};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    int index;
    if (!names_find("command", names, arguments[0], &index, error)) return false;
    const cli_command *command = commands[index];

    g_autofree char *program = g_strconcat("fovkit ", command->name, nullptr);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, nullptr);
    g_set_prgname(program);
    g_autoptr(GOptionContext) options = g_option_context_new(command->operands);
    g_option_context_set_summary(options, command->summary);
    g_option_context_set_description(options, examples);
    g_auto(GStrv) argv = g_strdupv(arguments);
    return command->run(options, &argv, error);
}

int main(int argc, char **argv)
{
    /* Text is UTF-8 and numbers have a decimal point, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autoptr(GError) error = nullptr;
    if (argc < 2) {
        print_usage(stderr);
        return KIT_ERROR_INPUT;
    }
    bool help = g_strv_contains((const char *[]){"--help", "-h", "help", nullptr}, argv[1]);
    if (help && argc > 2)
        run_command((char *[]){argv[2], "--help", nullptr}, &error);
    else if (help)
        print_usage(stdout);
    else if (g_str_equal(argv[1], "--version"))
        printf("fovkit %s\n", fovkit_version());
    else
        run_command(argv + 1, &error);

    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        kit_bad_input(&error, "cannot write to standard output");
    if (!error) return 0;
    fprintf(stderr, "fovkit: %s\n", g_strdelimit(g_strchomp(error->message), "\r\n", ' '));
    return error->domain == KIT_ERROR ? error->code : KIT_ERROR_INPUT;
}
