/* Walking text line by line, however its lines end. */
#ifndef KIT_MAPS_LINES_H
#define KIT_MAPS_LINES_H

#include "maps/reader.h"

typedef struct map_lines {
    map_text rest;
    map_text line; /* the current one, without its ending */
    size_t number; /* of the current line, from 1 */
    char ending;
} map_lines;

map_lines lines_of(map_text text);

/* Steps to the next line, or returns false. */
bool lines_next(map_lines *lines);

/* Steps to the next line that holds more than white space, or returns false. */
bool lines_next_filled(map_lines *lines);

/* Sets an error about the current line, and returns false. */
bool lines_fail(const map_lines *lines, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static inline size_t text_length(map_text text)
{
    return (size_t)(text.end - text.start);
}

/* The bytes, after any UTF-8 byte-order mark. */
map_text text_of(GBytes *bytes);

/* Without white space at either end. */
map_text text_trim(map_text text);

/* Ignores letter case. */
bool text_starts_with(map_text text, const char *prefix);

/* The start of the text, fit to quote in a message. Free it with g_free. */
char *text_excerpt(map_text text);

#endif
