/* From cells to pixels: the kernels, the effects and the fog of war. */
#include "report/sections.h"

static bool is_effect(const benchmark *kernel)
{
    for (fovkit_routine routine = FOVKIT_ROUTINE_HEIGHT_FOG; routine <= FOVKIT_ROUTINE_FIRE;
         routine++)
        if (variants_exercises(kernel, routine)) return true;
    return false;
}

static bool is_kernel(const benchmark *of)
{
    return benchmark_is(of, "kernel", nullptr) && of->threads == 1;
}

static void fill_memcpy(plot *figure, const results *run, const char *)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *kernel = run->timed->pdata[i];
        if (!is_kernel(kernel) || !g_str_equal(kernel->variant, "auto")) continue;
        const benchmark *copy = results_sibling(run, kernel, kernel->job, "memcpy", 1);
        if (copy)
            plot_add(figure, kernel->workload, kernel->job, 0,
                     spread_ratio(kernel->time, copy->time));
    }
}

static void add_variants(plot *figure, const results *run, bool effects)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *kernel = run->timed->pdata[i];
        if (!is_kernel(kernel) || is_effect(kernel) != effects ||
            g_str_equal(kernel->variant, "memcpy"))
            continue;
        double megapixels = benchmark_pixels(kernel) / 1e6;
        plot_add(figure, kernel->variant, kernel->job, 0,
                 spread_scale(kernel->time, 1 / megapixels));
    }
}

static void fill_kernels(plot *figure, const results *run, const char *)
{
    add_variants(figure, run, false);
}

static void fill_effects(plot *figure, const results *run, const char *)
{
    add_variants(figure, run, true);
}

static units_text levels(double value)
{
    units_text made;
    g_snprintf(made.text, sizeof made.text, "%.2f", value);
    return made;
}

static void fill_errors(table *grid, const results *run)
{
    grid->narrow = true;
    TABLE_ROW(grid, "Kernel", "Size", "Time", "Greatest error", "Mean error");
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *kernel = run->timed->pdata[i];
        if (!is_kernel(kernel) || kernel->peer || !g_hash_table_add(shown, (char *)kernel->job))
            continue;
        for (guint j = i; j < run->timed->len; j++) {
            const benchmark *other = run->timed->pdata[j];
            if (is_kernel(other) && other->job == kernel->job &&
                other->variant == kernel->variant &&
                benchmark_pixels(other) > benchmark_pixels(kernel))
                kernel = other;
        }
        table_words(grid, kernel->job);
        table_words(grid, kernel->workload);
        table_figure(grid, kernel->time.middle, units_time, 0);
        table_figure(grid, benchmark_counter(kernel, "max_error", NAN), levels, 0);
        table_figure(grid, benchmark_counter(kernel, "mean_error", NAN), levels, 0);
        table_end_row(grid);
    }
}

void section_kernels(page *report)
{
    static const page_plot against_memcpy = {
        "memcpy",
        "Kernels against memcpy",
        "Copying the same bytes is the limit, at 1x. A kernel that works in place touches less "
        "memory, and can come in under it.",
        {PLOT_DOTS, .value = {"Time over memcpy's", AXIS_RATIO}, .rule = 1},
        fill_memcpy};
    static const page_plot kernels = {"kernels",
                                      "Kernels by variant",
                                      "One thread; the mean over the sizes.",
                                      {PLOT_DOTS, .value = {"Time a million pixels", AXIS_TIME}},
                                      fill_kernels};
    static const page_plot effects = {
        "effects",
        "Effects by variant",
        "One thread. OpenCV's is the same effect, composed from its calls.",
        {PLOT_DOTS, .value = {"Time a million pixels", AXIS_TIME}},
        fill_effects};
    page_add_plots(report, &kernels, nullptr);
    page_add_plots(report, &against_memcpy, nullptr);
    page_add_plots(report, &effects, nullptr);
    page_add_tables(report, "kernel-errors", "Time and error at the largest size",
                    "Errors are in levels of 255, against the real-number formula.", fill_errors);
}

static bool is_fog(const benchmark *of)
{
    return benchmark_is(of, "fog", nullptr) && of->threads == 1;
}

static void fill_stages(plot *figure, const results *run, const char *)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *stage = run->timed->pdata[i];
        if (!is_fog(stage) || g_str_equal(stage->subject, "frame")) continue;
        g_autofree char *name = g_strjoin(" ", stage->job, stage->workload, nullptr);
        plot_add(figure, stage->variant, name, 0, stage->time);
    }
}

static void fill_frames(plot *figure, const results *run, const char *)
{
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *frame = run->timed->pdata[i];
        if (!benchmark_is_frame(frame, nullptr) || frame->threads != 1) continue;
        if (frame->peer ? *frame->form != 0 : !g_str_equal(frame->variant, "auto")) continue;
        g_autofree char *name =
            g_strjoin(" ", frame->peer ? frame->variant : benchmark_frame_algorithm(frame),
                      frame->workload, nullptr);
        plot_add(figure, "whole frame", name, 0, frame->time);
        plot_add(figure, "update", name, 0,
                 spread_exact(benchmark_counter(frame, "update_ns", NAN)));
        plot_add(figure, "render", name, 0,
                 spread_exact(benchmark_counter(frame, "render_ns", NAN)));
    }
}

static units_text whole(double value)
{
    units_text made;
    g_snprintf(made.text, sizeof made.text, "%.0f", value);
    return made;
}

static void fill_ticks(table *grid, const results *run)
{
    TABLE_ROW(grid, "Stage", "Scene", "Units", "Mean", "Median", "99th percentile", "Worst",
              "Memory");
    for (guint i = 0; i < run->timed->len; i++) {
        const benchmark *stage = run->timed->pdata[i];
        if (!is_fog(stage) || stage->peer || benchmark_counter(stage, "p50_ns", 0) == 0) continue;
        table_words(grid, stage->job);
        table_words(grid, stage->workload);
        table_figure(grid, benchmark_counter(stage, "units", NAN), whole, 0);
        table_figure(grid, stage->time.middle, units_time, 0);
        table_figure(grid, benchmark_counter(stage, "p50_ns", NAN), units_time, 0);
        table_figure(grid, benchmark_counter(stage, "p99_ns", NAN), units_time, 0);
        table_figure(grid, benchmark_counter(stage, "worst_ns", NAN), units_time, 0);
        table_figure(grid, benchmark_counter(stage, "memory_bytes", NAN), units_bytes, 0);
        table_end_row(grid);
    }
}

void section_fog(page *report)
{
    static const page_plot frames = {
        "fog-frame",
        "The frame by stage",
        "From the units' moves to finished pixels, with each algorithm.",
        {PLOT_DOTS, .value = {"Time a frame", AXIS_TIME}},
        fill_frames};
    static const page_plot stages = {
        "fog-stages",
        "Each stage by variant",
        "The peers are libtcod, libyuv and OpenCV, composed to do the same job.",
        {PLOT_DOTS, .value = {"Time a tick", AXIS_TIME}},
        fill_stages};
    page_add_plots(report, &frames, nullptr);
    page_add_plots(report, &stages, nullptr);
    page_add_tables(report, "fog-ticks", "Tick by tick", "A frame at 60 a second has 16.7 ms.",
                    fill_ticks);
}
