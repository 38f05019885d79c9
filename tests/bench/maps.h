/* Reading maps from bytes, with options typed as on the command line. */
#ifndef TESTS_BENCH_MAPS_H
#define TESTS_BENCH_MAPS_H

#include "bench/command.h"
#include "maps/map.h"

/* Wraps a string literal, which may hold NULs, as the `data, size` of the calls below. */
#define BYTES(literal) literal, sizeof(literal) - 1

/* Writes the file and loads it, or fails the test. `line` is its name, then any options. */
kit_map *load_bytes(const char *line, const void *data, size_t size);

/* `rows` is as in "#./.#": walls and floor, with a slash between rows. */
void assert_walls(const kit_map *map, const char *rows);
void assert_reads(const char *line, const void *data, size_t size, const char *rows);

/* Fails unless the file is refused, in a message with its name and `cause`. */
void assert_unread(const char *line, const void *data, size_t size, const char *cause);

#endif
