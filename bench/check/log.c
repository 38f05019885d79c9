#include "check/log.h"

#include "results/results.h"

check_log check_log_new()
{
    return (check_log){json_array(), json_array(), 0};
}

void check_log_clear(check_log *log)
{
    json_decref(log->verdicts);
    json_decref(log->accuracy);
}

void check_verdict(check_log *log, const char *job, const char *variant, const char *standard,
                   size_t inputs, const char *failure)
{
    log->failures += failure != nullptr;
    json_array_append_new(log->verdicts,
                          json_pack("{ss ss ss sI sb ss?}", "job", job, "variant", variant,
                                    "standard", standard, "inputs", (json_int_t)inputs, "passed",
                                    !failure, "failure", failure));
}

void check_accuracy(check_log *log, const char *job, const char *variant, double greatest,
                    double mean)
{
    json_array_append_new(log->accuracy, json_pack("{ss ss sf sf}", "job", job, "variant", variant,
                                                   "max_error", greatest, "mean_error", mean));
}

static bool share_a_line(const json_t *a, const json_t *b)
{
    static const char *const keys[] = {"job", "standard", "inputs", "passed"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (!json_equal(json_object_get(a, keys[i]), json_object_get(b, keys[i]))) return false;
    return fact_flag(a, "passed");
}

void check_log_print_verdicts(const check_log *log, FILE *stream)
{
    fputs("Pass or fail\n\n", stream);
    for (size_t i = 0; i < json_array_size(log->verdicts);) {
        const json_t *first = json_array_get(log->verdicts, i);
        g_autoptr(GString) variants = g_string_new(fact_text(first, "variant"));
        while (share_a_line(first, json_array_get(log->verdicts, ++i)))
            g_string_append_printf(variants, " %s",
                                   fact_text(json_array_get(log->verdicts, i), "variant"));
        bool passed = fact_flag(first, "passed");
        fprintf(stream, "  %s  %-24s %-32s against %s", passed ? "pass" : "FAIL",
                fact_text(first, "job"), variants->str, fact_text(first, "standard"));
        if (passed)
            fprintf(stream, ", %.0f inputs\n", fact_number(first, "inputs"));
        else
            fprintf(stream, ": %s\n", fact_text(first, "failure"));
    }
    fputc('\n', stream);
}

void check_log_print_accuracy(const check_log *log, FILE *stream)
{
    if (json_array_size(log->accuracy) == 0) return;
    fprintf(stream, "%-48s %8s %8s\n\n", "Error against the real-number formula, in levels",
            "greatest", "mean");
    for (size_t i = 0; i < json_array_size(log->accuracy); i++) {
        const json_t *row = json_array_get(log->accuracy, i);
        fprintf(stream, "  %-30s %-15s %8.3f %8.3f\n", fact_text(row, "job"),
                fact_text(row, "variant"), fact_number(row, "max_error"),
                fact_number(row, "mean_error"));
    }
    fputc('\n', stream);
}
