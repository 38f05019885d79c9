#include "fog/roster.h"

#include <string.h>

bool fovkit_roster_init(const fovkit_allocator *allocator, fovkit_roster *roster, size_t item_size,
                        fovkit_rect map)
{
    *roster = (fovkit_roster){.item_size = item_size};
    uint32_t squares = 0;
    for (int tier = 0; tier < FOVKIT_ROSTER_TIERS; tier++) {
        int shift = FOVKIT_ROSTER_FIRST_SHIFT + tier;
        uint32_t across = ((map.width - 1) >> shift) + 1, down = ((map.height - 1) >> shift) + 1;
        roster->tiers[tier] = (fovkit_tier){.first_square = squares, .across = across};
        squares += across * down;
    }
    roster->heads = fovkit_allocate(allocator, squares * sizeof *roster->heads);
    if (!roster->heads) return false;
    for (uint32_t square = 0; square < squares; square++)
        roster->heads[square] = FOVKIT_NO_SLOT;
    return true;
}

void fovkit_roster_release(const fovkit_allocator *allocator, fovkit_roster *roster)
{
    fovkit_buffer_release(allocator, &roster->items);
    fovkit_buffer_release(allocator, &roster->vacant.words);
    fovkit_buffer_release(allocator, &roster->pending.words);
    fovkit_release(allocator, roster->heads);
}

static fovkit_entry *entry_at(const fovkit_roster *roster, uint32_t slot)
{
    return fovkit_roster_item(roster, slot);
}

static void reset(fovkit_roster *roster, uint32_t slot, uint32_t generation)
{
    fovkit_entry *entry = memset(entry_at(roster, slot), 0, roster->item_size);
    *entry = (fovkit_entry){.generation = generation, .square = FOVKIT_NO_SLOT};
    bool used = generation % 2;
    fovkit_marks_add(used ? &roster->pending : &roster->vacant, slot);
    fovkit_marks_remove(used ? &roster->vacant : &roster->pending, slot);
    if (!used && slot < roster->vacant_from) roster->vacant_from = slot;
}

uint32_t fovkit_roster_append(const fovkit_allocator *allocator, fovkit_roster *roster,
                              uint32_t generation)
{
    uint32_t slots = roster->slots + 1;
    size_t bytes = fovkit_array_bytes(slots, roster->item_size);
    if (slots > INT32_MAX || !fovkit_buffer_reserve(allocator, &roster->items, bytes) ||
        !fovkit_marks_reserve(allocator, &roster->vacant, slots) ||
        !fovkit_marks_reserve(allocator, &roster->pending, slots))
        return FOVKIT_NO_SLOT;
    reset(roster, roster->slots, generation);
    return roster->slots++;
}

uint32_t fovkit_roster_add(const fovkit_allocator *allocator, fovkit_roster *roster)
{
    uint32_t slot = fovkit_marks_next(&roster->vacant, roster->vacant_from);
    if (slot == FOVKIT_NO_SLOT) return fovkit_roster_append(allocator, roster, 1);
    roster->vacant_from = slot + 1;
    reset(roster, slot, entry_at(roster, slot)->generation + 1);
    return slot;
}

static void unlink_entry(fovkit_roster *roster, const fovkit_entry *entry)
{
    if (entry->square == FOVKIT_NO_SLOT) return;
    if (entry->previous == FOVKIT_NO_SLOT)
        roster->heads[entry->square] = entry->next;
    else
        entry_at(roster, entry->previous)->next = entry->next;
    if (entry->next != FOVKIT_NO_SLOT) entry_at(roster, entry->next)->previous = entry->previous;
    roster->tiers[fovkit_roster_tier(entry->place)].items--;
}

void fovkit_roster_remove(fovkit_roster *roster, uint32_t slot)
{
    unlink_entry(roster, entry_at(roster, slot));
    reset(roster, slot, entry_at(roster, slot)->generation + 1);
}

void fovkit_roster_link(fovkit_roster *roster, uint32_t slot, int tier, uint32_t square)
{
    fovkit_entry *entry = entry_at(roster, slot);
    unlink_entry(roster, entry);
    entry->square = square;
    entry->previous = FOVKIT_NO_SLOT;
    entry->next = roster->heads[square];
    if (entry->next != FOVKIT_NO_SLOT) entry_at(roster, entry->next)->previous = slot;
    roster->heads[square] = slot;
    roster->tiers[tier].items++;
}

static void visit_square(const fovkit_roster *roster, uint32_t square, fovkit_rect area,
                         fovkit_roster_visitor *visit, void *data)
{
    for (uint32_t slot = roster->heads[square]; slot != FOVKIT_NO_SLOT;) {
        const fovkit_entry *entry = entry_at(roster, slot);
        if (fovkit_rect_intersect(entry->place, area).width > 0) visit(data, slot, entry);
        slot = entry->next;
    }
}

void fovkit_roster_visit(const fovkit_roster *roster, fovkit_rect area,
                         fovkit_roster_visitor *visit, void *data)
{
    for (int index = 0; index < FOVKIT_ROSTER_TIERS && area.width > 0; index++) {
        const fovkit_tier *tier = &roster->tiers[index];
        if (tier->items == 0) continue;
        /* An item reaches no further than the square after its own. */
        int shift = FOVKIT_ROSTER_FIRST_SHIFT + index;
        int32_t left = fovkit_max((area.x >> shift) - 1, 0);
        int32_t top = fovkit_max((area.y >> shift) - 1, 0);
        for (int32_t y = top; y <= (area.y + area.height - 1) >> shift; y++)
            for (int32_t x = left; x <= (area.x + area.width - 1) >> shift; x++)
                visit_square(roster, tier->first_square + y * tier->across + x, area, visit, data);
    }
}
