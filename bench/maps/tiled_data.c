/* A chunk's data, from CSV, base64, gzip, zlib or zstd to tile ids. Nothing is ever expanded by
 * more than a block beyond the chunk's stated size, so a decompression bomb costs no memory. */
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "maps/tiled.h"

constexpr int BLOCK_TILES = 8192;

typedef struct stream {
    tiled_sink *sink;
    void *user;
    size_t expected, given;
    uint32_t block[BLOCK_TILES];
} stream;

/* Hands on the first `bytes` of the block, which is full unless it is the last. */
static bool flush(stream *out, size_t bytes, GError **error)
{
    size_t count = bytes / sizeof *out->block;
    if (bytes > (out->expected - out->given) * sizeof *out->block)
        return kit_bad_input(error, "the data holds more than its %zu tiles", out->expected);
    for (size_t i = 0; i < count; i++)
        out->block[i] = GUINT32_FROM_LE(out->block[i]) & MAP_TILE_ID_MASK;
    out->sink(out->user, out->block, count);
    out->given += count;
    return true;
}

static const char *skip_space(const char *c)
{
    while (g_ascii_isspace(*c))
        c++;
    return c;
}

static bool decode_csv(const GString *data, stream *out, GError **error)
{
    size_t count = 0;
    for (const char *c = skip_space(data->str); *c; c = skip_space(c + (*c == ','))) {
        const char *start = c;
        uint64_t tile = 0;
        for (; g_ascii_isdigit(*c) && tile <= UINT32_MAX; c++)
            tile = tile * 10 + (uint64_t)(*c - '0');
        if (c == start || tile > UINT32_MAX) {
            g_autofree char *excerpt =
                text_excerpt((map_text){start, start + strcspn(start + 1, ",") + 1});
            return kit_bad_input(error, "tile %zu is '%s', not a tile id", out->given + count + 1,
                                 g_strchomp(excerpt));
        }
        out->block[count++] = GUINT32_TO_LE((uint32_t)tile);
        if (count == BLOCK_TILES && !flush(out, sizeof out->block, error)) return false;
        count %= BLOCK_TILES;
        c = skip_space(c);
    }
    return flush(out, count * sizeof *out->block, error);
}

static bool decode_binary(const GString *data, stream *out, GError **error)
{
    for (size_t at = 0; at < data->len; at += sizeof out->block) {
        size_t bytes = MIN(data->len - at, sizeof out->block);
        memcpy(out->block, data->str + at, bytes);
        if (!flush(out, bytes, error)) return false;
    }
    return true;
}

static bool decode_deflate(const GString *data, stream *out, GError **error)
{
    constexpr int GZIP_OR_ZLIB = MAX_WBITS + 32;
    z_stream in = {.next_in = (const Bytef *)data->str, .avail_in = (uInt)data->len};
    int status = inflateInit2(&in, GZIP_OR_ZLIB);
    bool good = true;
    while (good && status == Z_OK) {
        in.next_out = (Bytef *)out->block;
        in.avail_out = sizeof out->block;
        status = inflate(&in, Z_NO_FLUSH);
        good = flush(out, sizeof out->block - in.avail_out, error);
    }
    if (good && status != Z_STREAM_END)
        good =
            kit_bad_input(error, "damaged compressed data: %s", in.msg ? in.msg : "it ends early");
    inflateEnd(&in);
    return good;
}

static bool decode_zstd(const GString *data, stream *out, GError **error)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_inBuffer in = {data->str, data->len, 0};
    bool good = context || kit_ok(FOVKIT_ERROR_MEMORY, error);
    for (size_t status = 1; good && status != 0;) {
        ZSTD_outBuffer block = {out->block, sizeof out->block, 0};
        status = ZSTD_decompressStream(context, &block, &in);
        if (ZSTD_isError(status) || (status != 0 && block.pos < block.size))
            good =
                kit_bad_input(error, "damaged compressed data: %s",
                              ZSTD_isError(status) ? ZSTD_getErrorName(status) : "it ends early");
        else
            good = flush(out, block.pos, error);
    }
    ZSTD_freeDCtx(context);
    return good;
}

static bool decode(tiled_chunk *chunk, stream *out, GError **error)
{
    GString *data = chunk->data;
    if (chunk->encoding == TILED_CSV) return decode_csv(data, out, error);
    if (chunk->encoding == TILED_BASE64 && data->len > 1)
        g_base64_decode_inplace(data->str, &data->len);
    if (chunk->compression == TILED_DEFLATE) return decode_deflate(data, out, error);
    if (chunk->compression == TILED_ZSTD) return decode_zstd(data, out, error);
    return decode_binary(data, out, error);
}

bool tiled_decode(tiled_chunk *chunk, tiled_sink *sink, void *user, GError **error)
{
    stream out = {sink, user, .expected = (size_t)chunk->width * chunk->height};
    if (!decode(chunk, &out, error)) return false;
    return out.given == out.expected ||
           kit_bad_input(error, "the data holds %zu tiles, and %dx%d needs %zu", out.given,
                         chunk->width, chunk->height, out.expected);
}
