/* A roster: the viewers or the targets of a fog, found by handle or by place.
 *
 * Places are kept in a loose grid with several tiers. An item goes in the tier whose squares are
 * at least its own size, and in the square that holds its top left corner.
 */
#ifndef FOVKIT_FOG_ROSTER_H
#define FOVKIT_FOG_ROSTER_H

#include "core/numbers.h"
#include "fog/marks.h"

/* Squares are 2^5 cells a side in the first tier, and FOVKIT_MAX_SIDE in the last. */
constexpr int FOVKIT_ROSTER_FIRST_SHIFT = 5;
constexpr int FOVKIT_ROSTER_TIERS = 11;

/* Every item starts with this. */
typedef struct fovkit_entry {
    uint32_t generation; /* odd while the slot is in use */
    uint32_t square;     /* an index into `heads`, or FOVKIT_NO_SLOT */
    uint32_t previous, next;
    fovkit_rect place;
} fovkit_entry;

typedef struct fovkit_tier {
    uint32_t first_square, across;
    uint32_t items;
} fovkit_tier;

typedef struct fovkit_roster {
    fovkit_buffer items;
    size_t item_size;
    uint32_t slots; /* ever used */
    fovkit_marks vacant;
    uint32_t vacant_from; /* no slot below it is vacant */
    fovkit_marks pending; /* what the next update must look at */
    uint32_t *heads;      /* each square's first slot */
    fovkit_tier tiers[FOVKIT_ROSTER_TIERS];
} fovkit_roster;

bool fovkit_roster_init(const fovkit_allocator *allocator, fovkit_roster *roster, size_t item_size,
                        fovkit_rect map);
void fovkit_roster_release(const fovkit_allocator *allocator, fovkit_roster *roster);

static inline void *fovkit_roster_item(const fovkit_roster *roster, uint32_t slot)
{
    return (char *)roster->items.data + slot * roster->item_size;
}

/* nullptr for a stale handle. */
static inline void *fovkit_roster_find(const fovkit_roster *roster, uint32_t slot,
                                       uint32_t generation)
{
    if (slot >= roster->slots || generation % 2 == 0) return nullptr;
    fovkit_entry *entry = fovkit_roster_item(roster, slot);
    return entry->generation == generation ? entry : nullptr;
}

/* Each gives a slot whose item is zeroed, has no place and is pending if in use; or FOVKIT_NO_SLOT
 * if memory ran out. The first takes the lowest vacant slot, so that handles depend on nothing that
 * a save lacks. The second adds a slot at the end. */
uint32_t fovkit_roster_add(const fovkit_allocator *allocator, fovkit_roster *roster);
uint32_t fovkit_roster_append(const fovkit_allocator *allocator, fovkit_roster *roster,
                              uint32_t generation);

void fovkit_roster_remove(fovkit_roster *roster, uint32_t slot);

static inline int fovkit_roster_tier(fovkit_rect place)
{
    int32_t last = fovkit_max(fovkit_max(place.width, place.height), 1) - 1;
    return fovkit_highest_bit((uint64_t)(last >> (FOVKIT_ROSTER_FIRST_SHIFT - 1)) | 1);
}

/* Moves an item to another square, in some tier. */
void fovkit_roster_link(fovkit_roster *roster, uint32_t slot, int tier, uint32_t square);

/* `place` must lie within the map. */
FOVKIT_INLINE void fovkit_roster_place(fovkit_roster *roster, uint32_t slot, fovkit_rect place)
{
    fovkit_entry *entry = fovkit_roster_item(roster, slot);
    int index = fovkit_roster_tier(place), shift = FOVKIT_ROSTER_FIRST_SHIFT + index;
    const fovkit_tier *tier = &roster->tiers[index];
    uint32_t square = tier->first_square + (place.y >> shift) * tier->across + (place.x >> shift);
    if (square != entry->square) fovkit_roster_link(roster, slot, index, square);
    entry->place = place;
}

typedef void fovkit_roster_visitor(void *data, uint32_t slot, const void *item);

/* Visits the items whose places overlap `area`, which must lie within the map. */
void fovkit_roster_visit(const fovkit_roster *roster, fovkit_rect area,
                         fovkit_roster_visitor *visit, void *data);

#endif
