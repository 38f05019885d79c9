#include "maps/lines.h"

#include <string.h>

map_lines lines_of(map_text text)
{
    bool has_newline = memchr(text.start, '\n', text_length(text));
    return (map_lines){.rest = text, .ending = has_newline ? '\n' : '\r'};
}

bool lines_next(map_lines *lines)
{
    map_text *rest = &lines->rest;
    if (rest->start == rest->end) return false;
    const char *ending = memchr(rest->start, lines->ending, text_length(*rest));
    lines->line = (map_text){rest->start, ending ? ending : rest->end};
    rest->start = ending ? ending + 1 : rest->end;
    while (lines->line.end > lines->line.start && lines->line.end[-1] == '\r')
        lines->line.end--;
    lines->number++;
    return true;
}

bool lines_next_filled(map_lines *lines)
{
    while (lines_next(lines))
        if (text_length(text_trim(lines->line)) > 0) return true;
    return false;
}

bool lines_fail(const map_lines *lines, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return kit_bad_input(error, "line %zu: %s", lines->number, cause);
}

map_text text_of(GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0) data = "";
    map_text text = {data, data + size};
    if (text_starts_with(text, "\xef\xbb\xbf")) text.start += 3;
    return text;
}

map_text text_trim(map_text text)
{
    while (text.start < text.end && g_ascii_isspace(*text.start))
        text.start++;
    while (text.start < text.end && g_ascii_isspace(text.end[-1]))
        text.end--;
    return text;
}

bool text_starts_with(map_text text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text_length(text) >= length && g_ascii_strncasecmp(text.start, prefix, length) == 0;
}

char *text_excerpt(map_text text)
{
    char *excerpt = g_utf8_make_valid(text.start, (gssize)MIN(text_length(text), 40));
    for (char *c = excerpt; *c; c++)
        if (g_ascii_iscntrl(*c)) *c = ' ';
    return excerpt;
}
