/* Jef Poskanzer's PBM, PGM and PPM, in their plain (P1 to P3) and raw (P4 to P6) forms. */
#include "image/decode.h"

typedef struct parser {
    const uint8_t *start, *next, *end;
    bool plain, bitmap;
    int32_t channels;
    uint32_t width, height, white;
    GError **error;
} parser;

static bool fail(const parser *in, const char *what, const char *problem)
{
    size_t line = 1;
    for (const uint8_t *c = in->start; c < in->next; c++)
        line += *c == '\n';
    return kit_bad_input(in->error, "line %zu: %s %s", line, what, problem);
}

static void skip_comment(parser *in)
{
    if (in->next < in->end && *in->next == '#')
        while (in->next < in->end && *in->next != '\n' && *in->next != '\r')
            in->next++;
}

static void skip_space(parser *in)
{
    for (skip_comment(in); in->next < in->end && g_ascii_isspace(*in->next); skip_comment(in))
        in->next++;
}

/* A number too large for any use comes out as another that is. */
static bool read_number(parser *in, const char *what, bool one_digit, uint32_t *number)
{
    skip_space(in);
    if (in->next == in->end) return fail(in, what, "is missing; the file ends early");
    if (!g_ascii_isdigit(*in->next)) return fail(in, what, "is not a whole number");
    uint64_t value = 0;
    do {
        value = MIN(value * 10 + (*in->next - '0'), UINT32_MAX);
        in->next++;
    } while (in->next < in->end && !one_digit && g_ascii_isdigit(*in->next));
    *number = (uint32_t)value;
    return true;
}

static size_t raw_row_bytes(const parser *in)
{
    return in->bitmap ? (in->width + 7) / 8 : in->width * in->channels * (in->white > 255 ? 2 : 1);
}

/* One byte of white space ends a raw file's header. Two, as CRLF, show in the file's length. */
static bool start_samples(parser *in)
{
    uint64_t least =
        (uint64_t)in->height * (in->plain ? in->width * in->channels : raw_row_bytes(in));
    skip_comment(in);
    size_t left = (size_t)(in->end - in->next);
    if (left <= least)
        return kit_bad_input(in->error, "the file is too short for the %ux%u that it claims",
                             in->width, in->height);
    if (!g_ascii_isspace(*in->next)) return fail(in, "the header", "does not end in white space");
    in->next += left >= least + 2 && in->next[0] == '\r' && in->next[1] == '\n' ? 2 : 1;
    return true;
}

static bool read_header(parser *in)
{
    skip_space(in);
    int kind = in->end - in->next >= 2 && g_ascii_toupper(*in->next) == 'P' ? in->next[1] - '0' : 0;
    if (kind < 1 || kind > 6) return fail(in, "a PBM, PGM or PPM file", "starts with P1 to P6");
    in->next += 2;
    in->plain = kind <= 3;
    in->bitmap = kind % 3 == 1;
    in->channels = kind % 3 == 0 ? 3 : 1;
    in->white = 1;
    if (!read_number(in, "the width", false, &in->width) ||
        !read_number(in, "the height", false, &in->height))
        return false;
    if (!in->width || !in->height || in->width > FOVKIT_MAX_SIDE || in->height > FOVKIT_MAX_SIDE)
        return fail(in, "a side", "must be from 1 to the limit of " G_STRINGIFY(FOVKIT_MAX_SIDE));
    if (!in->bitmap && !read_number(in, "the greatest value", false, &in->white)) return false;
    if (in->white < 1 || in->white > UINT16_MAX)
        return fail(in, "the greatest value", "must be from 1 to 65535");
    return start_samples(in);
}

static bool read_sample(parser *in, uint32_t index, uint32_t *sample)
{
    if (in->plain) return read_number(in, "a pixel", in->bitmap, sample);
    if (in->bitmap)
        *sample = in->next[index / 8] >> (7 - index % 8) & 1;
    else if (in->white > 255)
        *sample = (uint32_t)in->next[2 * index] << 8 | in->next[2 * index + 1];
    else
        *sample = in->next[index];
    return true;
}

/* Stretches a row's samples to 16 bits. In a bitmap, 1 is black. */
static bool widen_row(parser *in, int32_t y, const uint16_t *widened, uint16_t *row)
{
    for (uint32_t i = 0, sample = 0; i < in->width * in->channels; i++) {
        if (!read_sample(in, i, &sample)) return false;
        if (sample > in->white)
            return kit_bad_input(in->error, "pixel %u,%d is %u, above the greatest value of %u",
                                 i / in->channels, y, sample, in->white);
        row[i] = widened[sample ^ in->bitmap];
    }
    return true;
}

/* `row` has room for a row's samples. */
static bool read_rows(parser *in, const image_sink *sink, uint16_t *row)
{
    uint16_t widened[UINT16_MAX + 1];
    widened[0] = 0;
    for (uint32_t sample = 1; sample <= in->white; sample++)
        widened[sample] = GUINT16_TO_BE((uint16_t)(sample * UINT16_MAX / in->white));

    const bool as_stored = !in->plain && (in->white == UINT8_MAX || in->white == UINT16_MAX);
    image_run run = {.channels = in->channels,
                     .wide = !as_stored || in->white == UINT16_MAX,
                     .step = 1,
                     .count = (int32_t)in->width};
    for (; run.y < (int32_t)in->height; run.y++) {
        if (!as_stored && !widen_row(in, run.y, widened, row)) return false;
        run.samples = as_stored ? in->next : (const uint8_t *)row;
        sink->take(sink->user, &run);
        if (!in->plain) in->next += raw_row_bytes(in);
    }
    if (!in->plain) return true;
    skip_space(in);
    return in->next == in->end || fail(in, "the file", "has more pixels than its header says");
}

bool image_decode_netpbm(const void *data, size_t size, const image_sink *sink, GError **error)
{
    parser in = {.start = data, .next = data, .end = (const uint8_t *)data + size, .error = error};
    if (!read_header(&in) || !sink->begin(sink->user, (int32_t)in.width, (int32_t)in.height, error))
        return false;
    uint16_t *row = g_new(uint16_t, in.width *in.channels);
    bool good = read_rows(&in, sink, row);
    g_free(row);
    return good;
}
