/* What every other header uses: status codes, points, rectangles and images. */
#ifndef FOVKIT_BASE_H
#define FOVKIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FOVKIT_LINKAGE extern "C"
#else
#define FOVKIT_LINKAGE extern
#endif

/* A caller defines nothing, whether it links the static library or the shared one. */
#if defined(_WIN32) && defined(FOVKIT_BUILD_DLL)
#define FOVKIT_API FOVKIT_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define FOVKIT_API FOVKIT_LINKAGE __attribute__((visibility("default")))
#else
#define FOVKIT_API FOVKIT_LINKAGE
#endif

/* The longest side of a grid, in cells, or of an image, in pixels. */
#define FOVKIT_MAX_SIDE 32768

/* What a call that can fail returns. */
typedef enum fovkit_status {
    FOVKIT_OK,
    FOVKIT_ERROR_NULL,
    FOVKIT_ERROR_MEMORY,
    FOVKIT_ERROR_SIZE,
    FOVKIT_ERROR_STRIDE,
    FOVKIT_ERROR_FORMAT,
    FOVKIT_ERROR_MISMATCH,
    FOVKIT_ERROR_OVERLAP,
    FOVKIT_ERROR_CAPACITY,
    FOVKIT_ERROR_OFF_MAP,
    FOVKIT_ERROR_RADIUS,
    FOVKIT_ERROR_OFFSET,
    FOVKIT_ERROR_ANGLE,
    FOVKIT_ERROR_NOT_FINITE,
    FOVKIT_ERROR_SETTING,
    FOVKIT_ERROR_ALGORITHM,
    FOVKIT_ERROR_VARIANT,
    FOVKIT_ERROR_NO_POLYGON,
    FOVKIT_ERROR_STALE_HANDLE,
    FOVKIT_ERROR_TEAM,
    FOVKIT_ERROR_LIMIT,
    FOVKIT_ERROR_DAMAGED,
    FOVKIT_ERROR_VERSION,
    FOVKIT_ERROR_SPAN
} fovkit_status;

/* The cause, as a static lower-case phrase. */
FOVKIT_API const char *fovkit_status_message(fovkit_status status);

/* The library's version, such as "0.1.0". */
FOVKIT_API const char *fovkit_version(void);

/* A cell or a pixel. (0,0) is top left; x grows to the right and y downward. */
typedef struct fovkit_point {
    int32_t x, y;
} fovkit_point;

typedef struct fovkit_rect {
    int32_t x, y, width, height;
} fovkit_rect;

/* Eight bits a channel, in memory order. */
typedef enum fovkit_format {
    FOVKIT_FORMAT_GRAY,
    FOVKIT_FORMAT_RGBA,
    FOVKIT_FORMAT_BGRA
} fovkit_format;

/* Pixels that the caller owns. No alignment is needed. */
typedef struct fovkit_image {
    uint8_t *pixels;
    int32_t width, height; /* 1 to FOVKIT_MAX_SIDE */
    ptrdiff_t stride;      /* bytes from a row to the next; negative for a bottom-up image */
    fovkit_format format;
} fovkit_image;

typedef struct fovkit_color {
    uint8_t r, g, b, a;
} fovkit_color;

#endif
