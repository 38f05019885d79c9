/* Errors of the kit. Each message is one line that names the cause, without a final full stop. */
#ifndef KIT_BASE_ERROR_H
#define KIT_BASE_ERROR_H

#include <fovkit/base.h>
#include <glib.h>

#define KIT_ERROR (kit_error_quark())
GQuark kit_error_quark();

/* The codes are the command's exit statuses. An error of any other domain is bad input. */
typedef enum kit_error_code {
    KIT_ERROR_FAILED = 1,  /* a check or a requirement */
    KIT_ERROR_INPUT = 2,   /* bad usage or input */
    KIT_ERROR_SIGNAL = 128 /* plus the number of the signal that interrupted the work */
} kit_error_code;

/* Each sets the error and returns false. */
bool kit_bad_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool kit_failed(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* True for FOVKIT_OK. Any other status becomes bad input, with the library's message. */
bool kit_ok(fovkit_status status, GError **error);

#endif
