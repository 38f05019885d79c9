#include "check/promises.h"

#include "base/cleanup.h"
#include "check/shrink.h"

static const struct {
    fovkit_promise promise;
    probe_test *test;
    setting_family family;
    guint stride; /* every so many settings are tried */
} trials[] = {
    {FOVKIT_PROMISE_SYMMETRIC, probe_one_way, SETTINGS_SMALL, 3},
    {FOVKIT_PROMISE_EXACT, probe_mirror, SETTINGS_SMALL, 1},
    {FOVKIT_PROMISE_EXACT, probe_radius, SETTINGS_SMALL, 1},
    {FOVKIT_PROMISE_NO_LEAKS, probe_leaks, SETTINGS_ROOMS, 1},
    {FOVKIT_PROMISE_NO_WALL_GAPS, probe_wall_gaps, SETTINGS_ROOMS, 1},
    {FOVKIT_PROMISE_SEALED, probe_diagonal_leaks, SETTINGS_DIAGONALS, 1},
};

static bool report_breach(const shrink_hunt *hunt, fovkit_promise promise,
                          const check_setting *setting, GError **error)
{
    g_autoptr(check_setting) smallest = shrink(hunt, setting);
    g_autoptr(json_t) rows = shrink_draw(hunt, smallest);
    g_autoptr(GString) picture = g_string_new(nullptr);
    for (size_t y = 0; y < json_array_size(rows); y++)
        g_string_append_printf(picture, " %s", json_string_value(json_array_get(rows, y)));
    return kit_failed(error, "it breaks its promise '%s' on the map whose rows are%s",
                      fovkit_promise_name(promise), picture->str);
}

bool promises_check(const check_subject *subject, size_t *views, GError **error)
{
    g_autoptr(fovkit_context) context = nullptr;
    if (!kit_ok(fovkit_context_create(nullptr, &context), error)) return false;
    for (size_t t = 0; t < G_N_ELEMENTS(trials); t++) {
        if (!(subject->info.promises & trials[t].promise)) continue;
        shrink_hunt hunt = {subject, context, trials[t].test, false};
        g_autoptr(GPtrArray) settings = settings_of(trials[t].family, nullptr);
        for (guint i = 0; i < settings->len; i += trials[t].stride, ++*views)
            if (shrink_shows(&hunt, settings->pdata[i]))
                return report_breach(&hunt, trials[t].promise, settings->pdata[i], error);
    }
    return true;
}
