#include "kernels/overlap.h"

#include "core/image.h"

bool fovkit_images_are_same(const fovkit_image *a, const fovkit_image *b)
{
    return a->pixels == b->pixels && a->stride == b->stride && a->width == b->width &&
           a->height == b->height && a->format == b->format;
}

/* An image's rows in the order of their addresses. */
typedef struct row_walk {
    uintptr_t start, last, length, step;
} row_walk;

static row_walk walk_of(const fovkit_image *image)
{
    uintptr_t top = (uintptr_t)image->pixels;
    uintptr_t bottom = (uintptr_t)fovkit_image_row(image, image->height - 1);
    uintptr_t length = (uintptr_t)image->width * fovkit_format_channels(image->format);
    return image->stride > 0 ? (row_walk){top, bottom, length, image->stride}
                             : (row_walk){bottom, top, length, -(uintptr_t)image->stride};
}

bool fovkit_images_overlap(const fovkit_image *a, const fovkit_image *b)
{
    row_walk one = walk_of(a), other = walk_of(b);
    if (one.last + one.length <= other.start || other.last + other.length <= one.start)
        return false;
    while (one.start <= one.last && other.start <= other.last) {
        if (one.start + one.length <= other.start)
            one.start += one.step;
        else if (other.start + other.length <= one.start)
            other.start += other.step;
        else
            return true;
    }
    return false;
}
