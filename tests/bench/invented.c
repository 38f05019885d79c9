#include "bench/invented.h"

char *golden_path()
{
    return g_build_filename(g_getenv("FOVKIT_SOURCE"), "tests", "bench", "results-v1.json",
                            nullptr);
}

json_t *golden_results()
{
    g_autofree char *path = golden_path();
    json_t *root = json_load_file(path, 0, nullptr);
    assert_non_null(root);
    return root;
}

json_t *invented_results()
{
    json_t *root = golden_results();
    json_array_clear(json_object_get(root, "benchmarks"));
    return root;
}

json_t *invented_facts(json_t *root)
{
    return json_object_get(json_object_get(root, "context"), "fovkit");
}

json_t *invent(json_t *root, double nanoseconds, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    static const double wobbles[] = {1.01, 0.995, 1, 0.99, 1.005};
    json_t *row = nullptr;
    for (size_t i = 0; i < COUNT_OF(wobbles); i++) {
        row = json_pack("{ss ss sf ss}", "name", name, "run_type", "iteration", "real_time",
                        nanoseconds * wobbles[i], "time_unit", "ns");
        json_array_append_new(json_object_get(root, "benchmarks"), row);
    }
    if (g_regex_match_simple("/(libtcod|opencv|memcpy)/", name, 0, 0))
        json_object_set_new(row, "peer", json_integer(1));
    return row;
}

void invent_failure(json_t *root, const char *name)
{
    json_array_append_new(json_object_get(invented_facts(root), "failed_checks"),
                          json_pack("{ss ss}", "name", name, "reason", "a cell differs"));
}

void scale_times(json_t *root, const char *pattern, double factor)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, nullptr);
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(root, "benchmarks"), index, row) {
        double time = json_number_value(json_object_get(row, "real_time"));
        if (g_regex_match(regex, json_string_value(json_object_get(row, "name")), 0, nullptr))
            json_object_set_new(row, "real_time", json_real(time * factor));
    }
}

void save_results(const json_t *root, const char *path)
{
    assert_int_equal(json_dump_file(root, path, JSON_INDENT(1)), 0);
}
