/* Tracked targets and their events. An update looks only at those that moved, and at those on
 * blocks where some tally changed. */
#include "fog/state.h"

static fovkit_status check(const fovkit_fog *fog, fovkit_rect footprint)
{
    if (!fog) return FOVKIT_ERROR_NULL;
    return fovkit_area_is_valid(footprint) ? FOVKIT_OK : FOVKIT_ERROR_SETTING;
}

fovkit_status fovkit_fog_add_target(fovkit_fog *fog, fovkit_rect footprint, uint64_t user,
                                    fovkit_target *target)
{
    if (!target) return FOVKIT_ERROR_NULL;
    *target = (fovkit_target){};
    fovkit_status status = check(fog, footprint);
    if (status != FOVKIT_OK) return status;
    uint32_t slot = fovkit_roster_add(&fog->allocator, &fog->targets);
    if (slot == FOVKIT_NO_SLOT) return FOVKIT_ERROR_MEMORY;
    fovkit_tracked *tracked = fovkit_roster_item(&fog->targets, slot);
    tracked->user = user;
    *target = (fovkit_target){slot, tracked->entry.generation};
    return fovkit_fog_move_target(fog, *target, footprint);
}

fovkit_status fovkit_fog_move_target(fovkit_fog *fog, fovkit_target target, fovkit_rect footprint)
{
    fovkit_status status = check(fog, footprint);
    if (status != FOVKIT_OK) return status;
    if (!fovkit_roster_find(&fog->targets, target.slot, target.generation))
        return FOVKIT_ERROR_STALE_HANDLE;
    fovkit_roster_place(&fog->targets, target.slot, fovkit_area_clip(footprint, fog->terrain.map));
    fovkit_marks_add(&fog->targets.pending, target.slot);
    return FOVKIT_OK;
}

fovkit_status fovkit_fog_remove_target(fovkit_fog *fog, fovkit_target target)
{
    if (!fog) return FOVKIT_ERROR_NULL;
    if (!fovkit_roster_find(&fog->targets, target.slot, target.generation))
        return FOVKIT_ERROR_STALE_HANDLE;
    fovkit_roster_remove(&fog->targets, target.slot);
    return FOVKIT_OK;
}

bool fovkit_targets_reserve_events(fovkit_fog *fog)
{
    size_t each = fog->def.teams * sizeof(fovkit_fog_event);
    return fovkit_buffer_reserve(&fog->allocator, &fog->events,
                                 fovkit_array_bytes(fog->targets.slots, each));
}

static void mark(void *data, uint32_t slot, const void *)
{
    fovkit_marks_add(data, slot);
}

void fovkit_targets_notice(fovkit_fog *fog, int32_t strip)
{
    fovkit_roster *targets = &fog->targets;
    if (targets->pending.count + targets->vacant.count == targets->slots) return;
    for (int32_t word = 0; word < fog->dirty_words; word++) {
        uint64_t blocks = fovkit_fog_dirty_blocks(fog, UINT32_MAX, strip, word);
        while (blocks) {
            /* Adding its lowest bit clears the lowest run of bits. */
            uint64_t run = blocks & ~(blocks + (blocks & -blocks));
            fovkit_rect area = {strip * FOVKIT_STRIP_WIDTH,
                                (word * 64 + fovkit_lowest_bit(run)) * FOVKIT_BLOCK_ROWS,
                                FOVKIT_STRIP_WIDTH, fovkit_count_bits(run) * FOVKIT_BLOCK_ROWS};
            fovkit_roster_visit(targets, fovkit_rect_intersect(area, fog->terrain.map), mark,
                                &targets->pending);
            blocks ^= run;
        }
    }
}

size_t fovkit_targets_settle(fovkit_fog *fog)
{
    fovkit_fog_event *events = fog->events.data;
    size_t count = 0;
    for (uint32_t slot = 0; fog->targets.pending.count > 0; slot++) {
        slot = fovkit_marks_next(&fog->targets.pending, slot);
        fovkit_marks_remove(&fog->targets.pending, slot);
        fovkit_tracked *tracked = fovkit_roster_item(&fog->targets, slot);
        fovkit_target target = {slot, tracked->entry.generation};
        for (int32_t team = 0; team < fog->def.teams; team++) {
            const fovkit_chart *chart = &fog->teams[team].chart;
            bool seen = fovkit_chart_any(chart, chart->visible, tracked->entry.place);
            if (seen == (tracked->seen_by >> team & 1)) continue;
            tracked->seen_by ^= UINT32_C(1) << team;
            events[count++] = (fovkit_fog_event){target, tracked->user, team, seen};
        }
    }
    return count;
}
