#include "base/error.h"

GQuark kit_error_quark()
{
    return g_quark_from_static_string("fovkit-error");
}

bool kit_bad_input(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(KIT_ERROR, KIT_ERROR_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

bool kit_failed(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(KIT_ERROR, KIT_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

bool kit_ok(fovkit_status status, GError **error)
{
    return status == FOVKIT_OK || kit_bad_input(error, "%s", fovkit_status_message(status));
}
