/* Looking for one kind of artefact in one algorithm's view of one setting. */
#ifndef KIT_CHECK_PROBE_H
#define KIT_CHECK_PROBE_H

#include "check/setting.h"
#include "check/subject.h"

typedef struct check_probe {
    check_setting *setting;
    check_seer *seer;
    check_cells view;
    bool thorough; /* try every case, where a sample would do for a figure */

    /* What the last test found: where the artefact could have shown, and where it did. */
    size_t chances;
    GArray *hits; /* of fovkit_point */
} check_probe;

/* Computes the view. */
check_probe probe_start(const check_subject *subject, fovkit_context *context,
                        check_setting *setting);
void probe_clear(check_probe *probe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(check_probe, probe_clear)

typedef void probe_test(check_probe *probe);

/* Returns the number of hits. */
size_t probe_run(check_probe *probe, probe_test *test);

/* docs/checking.md defines them. */
probe_test probe_error, probe_wrongly_shown, probe_wrongly_hidden, probe_pillar_shadow,
    probe_corner_peek, probe_flicker, probe_one_way, probe_mirror, probe_radius, probe_wall_gaps,
    probe_leaks, probe_diagonal_leaks, probe_cut_off;

#endif
