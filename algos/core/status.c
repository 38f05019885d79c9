#include <fovkit/base.h>

static const char *const messages[] = {
    [FOVKIT_OK] = "no error",
    [FOVKIT_ERROR_NULL] = "a required pointer is NULL",
    [FOVKIT_ERROR_MEMORY] = "out of memory",
    [FOVKIT_ERROR_SIZE] = "a width or height is not between 1 and 32768",
    [FOVKIT_ERROR_STRIDE] = "the stride is shorter than a row, or too long for any memory",
    [FOVKIT_ERROR_FORMAT] = "an image has the wrong pixel format",
    [FOVKIT_ERROR_MISMATCH] = "the sizes of the arguments do not match",
    [FOVKIT_ERROR_OVERLAP] = "the output overlaps an input",
    [FOVKIT_ERROR_CAPACITY] = "the buffer is too small",
    [FOVKIT_ERROR_OFF_MAP] = "the position is off the map",
    [FOVKIT_ERROR_RADIUS] = "the radius is negative",
    [FOVKIT_ERROR_OFFSET] = "the offset leaves the cell, or the algorithm needs a cell's centre",
    [FOVKIT_ERROR_ANGLE] = "the cone's angle is not between 0 and 360 degrees",
    [FOVKIT_ERROR_NOT_FINITE] = "a number is NaN or infinite",
    [FOVKIT_ERROR_SETTING] = "a setting is outside its documented range",
    [FOVKIT_ERROR_ALGORITHM] = "no such algorithm",
    [FOVKIT_ERROR_VARIANT] = "this build or CPU cannot run that variant",
    [FOVKIT_ERROR_NO_POLYGON] = "the algorithm or view has no polygon",
    [FOVKIT_ERROR_STALE_HANDLE] = "the handle was removed or never given out",
    [FOVKIT_ERROR_TEAM] = "no such team",
    [FOVKIT_ERROR_LIMIT] = "the data needs more memory than the load limit allows",
    [FOVKIT_ERROR_DAMAGED] = "the data is damaged or of another kind",
    [FOVKIT_ERROR_VERSION] = "the data is from a newer version of fovkit",
    [FOVKIT_ERROR_SPAN] = "an image that is sampled spans 2 GiB or more",
};

const char *fovkit_status_message(fovkit_status status)
{
    return (size_t)status < sizeof messages / sizeof *messages ? messages[status]
                                                               : "unknown status";
}

const char *fovkit_version()
{
    return FOVKIT_BUILD_VERSION;
}
