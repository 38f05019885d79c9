/* A small fog that uses everything that a save can hold, for the tests and the fuzzer of saves. */
#ifndef TESTS_ALGOS_FOG_SAMPLE_H
#define TESTS_ALGOS_FOG_SAMPLE_H

#include <fovkit/fog.h>

/* Its save in version 1 of the format. Every later release must open it. */
extern const uint8_t sample_save[];
extern const size_t sample_save_size;

/* An empty fog of the sample's size and teams, or nullptr. */
fovkit_fog *sample_blank(const fovkit_context *context, size_t load_limit);

/* Makes the checksum of a save right again, as docs/fog.md defines it. */
void sample_seal(uint8_t *save, size_t size);

#endif
