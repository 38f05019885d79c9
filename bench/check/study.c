#include "check/study.h"

#include "base/cleanup.h"
#include "check/convergence.h"
#include "check/shrink.h"

typedef struct measure {
    const char *name, *title, *meaning;
    const char *caption; /* of its smallest map; nullptr if it has none of its own */
    probe_test *test;
    setting_family family;
    bool keeps_walls;
} measure;

static const measure measures[] = {
    {"error", "Error", "cells wrongly shown or hidden, of those that it or exact geometry sees",
     nullptr, probe_error, SETTINGS_SAMPLE, false},
    {"wrongly-shown", "Wrongly shown", "cells that exact geometry hides, of the same",
     "seen, though exact geometry hides it", probe_wrongly_shown, SETTINGS_SAMPLE, false},
    {"wrongly-hidden", "Wrongly hidden", "cells that only exact geometry sees, of the same",
     "hidden, though exact geometry sees it", probe_wrongly_hidden, SETTINGS_SAMPLE, false},
    {"one-way", "One-way pairs", "seen floor cells that do not see the viewer back",
     "seen, but does not see the viewer", probe_one_way, SETTINGS_SAMPLE, false},
    {"mirror", "Mirroring", "cells that change when the map is mirrored or transposed",
     "changes when the map is mirrored or transposed", probe_mirror, SETTINGS_SAMPLE, false},
    {"wall-gaps", "Wall gaps", "walls of the viewer's own room or corridor that are hidden",
     "a hidden wall that faces the viewer across open floor", probe_wall_gaps, SETTINGS_ROOMS,
     false},
    {"diagonal-leaks", "Diagonal leaks", "floor seen outside a room whose walls touch at corners",
     "seen, though walls shut it off", probe_diagonal_leaks, SETTINGS_DIAGONALS, false},
    {"cut-off", "Cut off", "seen cells that no chain of seen cells joins to the viewer",
     "seen, but cut off from the rest of the view", probe_cut_off, SETTINGS_SAMPLE, false},
    {"pillar-shadow", "Pillar shadow", "where a lone pillar's shadow is not the exact one, of both",
     "where the pillar's shadow is not the exact one", probe_pillar_shadow, SETTINGS_PILLARS, true},
    {"corner-peek", "Corner peeking", "floor round a corner that is seen from a side passage",
     "seen round the corner", probe_corner_peek, SETTINGS_CORNERS, true},
    {"flicker", "Flicker", "cells that change in one step, while in exact geometry they do not",
     "changes on a step to the right, though not in exact geometry", probe_flicker, SETTINGS_SAMPLE,
     false},
};

typedef struct study {
    const GPtrArray *subjects;
    fovkit_context *context;
    GPtrArray *families[SETTINGS_FAMILIES];
} study;

typedef struct tally {
    size_t hits, chances;
} tally;

static double share(tally counted)
{
    return counted.chances ? (double)counted.hits / (double)counted.chances : 0;
}

static void add_test(tally *counted, check_probe *probe, probe_test *test)
{
    counted->hits += probe_run(probe, test);
    counted->chances += probe->chances;
}

static json_t *figures_of(const study *work, const check_subject *subject)
{
    tally tallies[G_N_ELEMENTS(measures)] = {{0}};
    for (setting_family family = 0; family < SETTINGS_SMALL; family++)
        for (guint i = 0; i < work->families[family]->len; i++) {
            g_auto(check_probe) probe =
                probe_start(subject, work->context, work->families[family]->pdata[i]);
            for (size_t m = 0; m < G_N_ELEMENTS(measures); m++)
                if (measures[m].family == family) add_test(&tallies[m], &probe, measures[m].test);
        }
    json_t *figures = json_object();
    for (size_t m = 0; m < G_N_ELEMENTS(measures); m++)
        json_object_set_new(figures, measures[m].name, json_real(share(tallies[m])));
    return figures;
}

static void add_exhibit(const study *work, const check_subject *subject, const measure *shown,
                        json_t *gallery)
{
    shrink_hunt hunt = {subject, work->context, shown->test, shown->keeps_walls};
    g_autoptr(check_setting) smallest = nullptr;
    if (shown->family == SETTINGS_SAMPLE)
        shrink_among(&hunt, work->families[SETTINGS_SMALL], &smallest);
    if (!smallest) shrink_among(&hunt, work->families[shown->family], &smallest);
    if (!smallest) return; /* a plugin whose answers vary */
    json_array_append_new(gallery, json_pack("{ss ss ss so}", "algorithm", subject->info.name,
                                             "measure", shown->name, "caption", shown->caption,
                                             "rows", shrink_draw(&hunt, smallest)));
}

static void add_overlap(tally *counted, const check_cells *a, const check_cells *b)
{
    size_t both = 0, either = 0;
    for (size_t i = 0, area = check_area(a->window); i < area; i++) {
        both += a->seen[i] & b->seen[i];
        either += a->seen[i] | b->seen[i];
    }
    counted->hits += both;
    counted->chances += either;
}

static json_t *agreement(const study *work)
{
    const GPtrArray *sample = work->families[SETTINGS_SAMPLE];
    size_t count = work->subjects->len;
    tally *tallies = g_new0(tally, count * count);
    check_probe *probes = g_new(check_probe, count);
    for (guint i = 0; i < sample->len; i++) {
        for (size_t a = 0; a < count; a++)
            probes[a] = probe_start(work->subjects->pdata[a], work->context, sample->pdata[i]);
        for (size_t a = 0; a < count; a++)
            for (size_t b = 0; b < count; b++)
                add_overlap(&tallies[a * count + b], &probes[a].view, &probes[b].view);
        for (size_t a = 0; a < count; a++)
            probe_clear(&probes[a]);
    }
    json_t *names = json_array(), *matrix = json_array();
    for (size_t a = 0; a < count; a++) {
        const check_subject *subject = work->subjects->pdata[a];
        json_array_append_new(names, json_string(subject->info.name));
        json_array_append_new(matrix, json_array());
        for (size_t b = 0; b < count; b++)
            json_array_append_new(json_array_get(matrix, a),
                                  json_real(share(tallies[a * count + b])));
    }
    g_free(probes);
    g_free(tallies);
    return json_pack("{so so}", "algorithms", names, "matrix", matrix);
}

static json_t *rows_of(const check_cells *cells, fovkit_rect bounds)
{
    json_t *rows = json_array();
    char *row = g_malloc(bounds.width);
    CHECK_EACH_CELL (cell, bounds) {
        row[cell.x] = check_sees(cells, cell) ? '1' : '0';
        if (cell.x == bounds.width - 1)
            json_array_append_new(rows, json_stringn(row, bounds.width));
    }
    g_free(row);
    return rows;
}

/* The setting of the sample in which the shadows matter most, as each algorithm sees it. */
static json_t *scene(const study *work)
{
    const GPtrArray *sample = work->families[SETTINGS_SAMPLE];
    check_subject shadow = check_subject_ours(FOVKIT_ALGORITHM_SHADOW);
    check_setting *chosen = sample->pdata[0];
    for (size_t i = 0, most = 0; i < sample->len; i++) {
        g_auto(check_probe) probe = probe_start(&shadow, work->context, sample->pdata[i]);
        if (probe_run(&probe, probe_error) * probe.chances <= most) continue;
        most = probe.hits->len * probe.chances;
        chosen = probe.setting;
    }
    g_autoptr(check_setting) near = setting_crop(chosen->map, chosen->origin, SETTING_RADIUS + 1);
    fovkit_rect bounds = setting_bounds(near);
    json_t *views = json_object();
    for (guint i = 0; i < work->subjects->len; i++) {
        g_auto(check_probe) probe = probe_start(work->subjects->pdata[i], work->context, near);
        json_object_set_new(views, probe.seer->subject.info.name, rows_of(&probe.view, bounds));
    }
    return json_pack("{so s[ii] si so}", "map",
                     rows_of(&(check_cells){bounds, near->map->walls}, bounds), "viewer",
                     near->origin.x, near->origin.y, "radius", near->radius, "views", views);
}

static json_t *describe(const study *work, const GPtrArray *maps)
{
    json_t *names = json_array(), *meanings = json_array();
    for (guint i = 0; i < maps->len; i++)
        json_array_append_new(names, json_string(((const kit_map *)maps->pdata[i])->name));
    for (const measure *each = measures; each < measures + G_N_ELEMENTS(measures); each++)
        json_array_append_new(meanings, json_pack("{ss ss ss}", "name", each->name, "title",
                                                  each->title, "meaning", each->meaning));
    json_t *figures = json_object(), *gallery = json_array();
    for (guint i = 0; i < work->subjects->len; i++) {
        const check_subject *subject = work->subjects->pdata[i];
        json_t *own = figures_of(work, subject);
        json_object_set_new(figures, subject->info.name, own);
        for (const measure *each = measures; each < measures + G_N_ELEMENTS(measures); each++)
            if (each->caption && json_real_value(json_object_get(own, each->name)) > 0)
                add_exhibit(work, subject, each, gallery);
    }
    return json_pack("{si si so so so so so so}", "radius", SETTING_RADIUS, "views",
                     (int)work->families[SETTINGS_SAMPLE]->len, "maps", names, "measures", meanings,
                     "figures", figures, "agreement", agreement(work), "gallery", gallery, "scene",
                     scene(work));
}

static GPtrArray *generated_maps()
{
    GPtrArray *maps = g_ptr_array_new_with_free_func((GDestroyNotify)map_free);
    for (const map_generator *kind = map_generators; kind->name; kind++) {
        g_autofree char *name = g_strconcat(kind->name, "-256", nullptr);
        g_ptr_array_add(maps, map_generate(name, 0, nullptr));
    }
    return maps;
}

json_t *study_run(const GPtrArray *subjects, const GPtrArray *maps, GError **error)
{
    g_autoptr(fovkit_context) context = nullptr;
    if (!kit_ok(fovkit_context_create(nullptr, &context), error)) return nullptr;
    g_autoptr(GPtrArray) generated = maps->len ? nullptr : generated_maps();
    if (generated) maps = generated;

    study work = {.subjects = subjects, .context = context};
    for (setting_family family = 0; family < SETTINGS_FAMILIES; family++)
        work.families[family] = settings_of(family, maps);
    json_t *raycast = convergence_measure(context, work.families[SETTINGS_SAMPLE], error);
    json_t *described = raycast ? describe(&work, maps) : nullptr;
    json_object_set_new(described, "raycast", raycast);
    for (setting_family family = 0; family < SETTINGS_FAMILIES; family++)
        g_ptr_array_unref(work.families[family]);
    return described;
}
