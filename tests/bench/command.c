#include "bench/command.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

int scratch_enter(void **state)
{
    *state = g_dir_make_tmp("fovkit-test-XXXXXX", nullptr);
    return *state ? g_chdir(*state) : -1;
}

int scratch_leave(void **state)
{
    char *argv[] = {"rm", "-rf", *state, nullptr};
    bool removed =
        g_chdir("/") == 0 && g_spawn_sync(nullptr, argv, nullptr, G_SPAWN_SEARCH_PATH, nullptr,
                                          nullptr, nullptr, nullptr, nullptr, nullptr);
    g_free(*state);
    return removed ? 0 : -1;
}

const command_result *command_run(const char *format, ...)
{
    static command_result result;
    g_clear_pointer(&result.out, g_free);
    g_clear_pointer(&result.err, g_free);

    va_list list;
    va_start(list, format);
    g_autofree char *arguments = g_strdup_vprintf(format, list);
    va_end(list); /* NOLINT(clang-analyzer-security.VAList): it misses C23's va_start */
    g_autofree char *program = g_shell_quote(g_getenv("FOVKIT"));
    g_autofree char *line = g_strjoin(" ", program, arguments, nullptr);
    int status;
    assert_true(g_spawn_command_line_sync(line, &result.out, &result.err, &status, nullptr));
    if (!WIFEXITED(status)) fail_msg("fovkit %s crashed: %s", arguments, result.err);
    result.status = WEXITSTATUS(status);
    return &result;
}

const char *command_output(const command_result *result)
{
    if (result->status != 0) fail_msg("exit status %d: %s", result->status, result->err);
    return result->out;
}

void assert_refused(const command_result *result, const char *cause)
{
    assert_contains(result->err, cause);
    assert_int_equal(result->status, 2);
    assert_ptr_equal(strchr(result->err, '\n'), result->err + strlen(result->err) - 1);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part)) fail_msg("expected '%s' in: %s", part, text);
}

void write_text(const char *path, const char *text)
{
    assert_true(g_file_set_contents(path, text, -1, nullptr));
}
