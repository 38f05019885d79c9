/* The study's measures, on maps small enough to count by eye. */
#include <string.h>

#include "check/shrink.h"
#include "check/study.h"
#include "results/results.h"
#include "support/test.h"

/* From rows with a space between them. */
static check_setting *draw(const char *picture)
{
    g_auto(GStrv) rows = g_strsplit(picture, " ", -1);
    check_setting *setting = setting_new((int32_t)strlen(rows[0]), (int32_t)g_strv_length(rows),
                                         (fovkit_point){0, 0}, SETTING_RADIUS);
    CHECK_EACH_CELL (cell, setting_bounds(setting)) {
        *setting_wall(setting, cell) = rows[cell.y][cell.x] == '#';
        if (rows[cell.y][cell.x] == '@') setting->origin = cell;
    }
    return setting;
}

static void expect(check_subject subject, probe_test *test, const char *picture, size_t hits,
                   size_t chances)
{
    g_autoptr(fovkit_context) context = context_for(FOVKIT_VARIANT_AUTO, 1);
    g_autoptr(check_setting) setting = draw(picture);
    g_auto(check_probe) probe = probe_start(&subject, context, setting);
    probe.thorough = true;
    if (probe_run(&probe, test) != hits || probe.chances != chances)
        fail_msg("%s on %s: %u of %zu", subject.info.name, picture, probe.hits->len, probe.chances);
}

#define OURS(name) check_subject_ours(FOVKIT_ALGORITHM_##name)

static void probes_count_what_they_should(void **)
{
    expect(OURS(DISC), probe_wrongly_shown, "@#..", 2, 4);
    expect(OURS(DISC), probe_wrongly_hidden, "@#..", 0, 4);
    expect(OURS(DISC), probe_pillar_shadow, "@#..", 2, 2);
    expect(OURS(SHADOW), probe_pillar_shadow, "@#..", 0, 2);
    expect(OURS(LINE), probe_wall_gaps, "######## @....... ########", 10, 16);
    expect(OURS(LINE), probe_wrongly_hidden, "######## @....... ########", 10, 24);
    expect(OURS(SHADOW), probe_wall_gaps, "######## @....... ########", 0, 16);
    expect(OURS(SHADOW), probe_diagonal_leaks, "@# #.", 1, 1);
    expect(OURS(MESH), probe_diagonal_leaks, "@# #.", 0, 1);
    expect(OURS(SHADOW), probe_leaks, "@# #.", 0, 0);
    expect(OURS(PERMISSIVE), probe_corner_peek, "#####@# ....... #######", 4, 4);
    expect(OURS(LINE), probe_one_way, "@. .# ..", 1, 4);
    expect(OURS(SYMMETRIC), probe_one_way, "@. .# ..", 0, 4);
    expect(OURS(SYMMETRIC), probe_cut_off, "...#... @...#..", 1, 10);
    expect(OURS(SHADOW), probe_flicker, "@. #. ..", 1, 6);
}

static void see_rightward(const fovkit_plugin_map *, const fovkit_plugin_view *view)
{
    for (int32_t x = view->origin.x - view->window.x; x < view->window.width; x++)
        view->seen[x] = view->radius > 1 || x == view->origin.x - view->window.x;
}

static void a_lopsided_algorithm_is_not_exact(void **)
{
    static const fovkit_plugin lopsided = {.name = "lopsided", .see = see_rightward};
    check_subject subject = check_subject_foreign(&lopsided, CHECK_PLUGIN);
    expect(subject, probe_radius, "@.", 1, 10);
    expect(subject, probe_mirror, "@.", 2, 6);
}

static void shrinking_finds_the_least_map(void **)
{
    g_autoptr(fovkit_context) context = context_for(FOVKIT_VARIANT_AUTO, 1);
    check_subject shadow = OURS(SHADOW);
    shrink_hunt hunt = {&shadow, context, probe_diagonal_leaks, false};
    g_autoptr(check_setting) large = draw("@...#.. ...#... ..#...# .#..... #....#.");
    g_autoptr(check_setting) small = shrink(&hunt, large);
    g_autoptr(json_t) rows = shrink_draw(&hunt, small);
    g_autofree char *picture = json_dumps(rows, JSON_COMPACT);
    assert_string_equal(picture, "[\"@#\",\"#!\"]");
}

static void every_artefact_has_its_map(void **)
{
    g_autoptr(GPtrArray) subjects = check_subjects_load(nullptr, nullptr);
    g_autoptr(GPtrArray) maps = g_ptr_array_new();
    g_autoptr(json_t) study = study_run(subjects, maps, nullptr);
    size_t artefacts = 0;
    const char *algorithm, *measure;
    json_t *figures, *figure;
    json_object_foreach (json_object_get(study, "figures"), algorithm, figures) {
        json_object_foreach (figures, measure, figure)
            artefacts += json_real_value(figure) > 0 && !g_str_equal(measure, "error");
        assert_float_equal(
            fact_number(figures, "error"),
            (fact_number(figures, "wrongly-shown") + fact_number(figures, "wrongly-hidden")), 1e-6);
    }
    assert_true(artefacts > 20);
    assert_int_equal(json_array_size(json_object_get(study, "gallery")), artefacts);

    const json_t *matrix = json_object_get(json_object_get(study, "agreement"), "matrix");
    for (guint i = 0; i < subjects->len; i++) {
        const check_subject *subject = subjects->pdata[i];
        figures = json_object_get(json_object_get(study, "figures"), subject->info.name);
        const json_t *with_mesh = json_array_get(json_array_get(matrix, i), FOVKIT_ALGORITHM_MESH);
        assert_float_equal((json_real_value(with_mesh) + fact_number(figures, "error")), 1, 1e-6);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(probes_count_what_they_should),
        cmocka_unit_test(a_lopsided_algorithm_is_not_exact),
        cmocka_unit_test(shrinking_finds_the_least_map),
        cmocka_unit_test(every_artefact_has_its_map),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
