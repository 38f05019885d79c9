#include "text.h"

constexpr int DOT = 2; /* pixels */

static const char characters[] = "abcdefghijklmnopqrstuvwxyz0123456789.,:";

/* An octal digit a row, from the top. */
static const Uint16 shapes[sizeof characters - 1] = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
    055655, 044447, 057755, 065555, 025552, 065644, 025573, 065655, 034216, 072222,
    055557, 055552, 055775, 055255, 055222, 071247, 075557, 026227, 061247, 061216,
    055711, 074616, 034757, 071222, 075757, 075716, 000002, 000024, 002020,
};

void text_draw(SDL_Surface *surface, int x, int y, const char *text, Uint32 color)
{
    for (; *text; text++, x += 4 * DOT) {
        const char *found = SDL_strchr(characters, SDL_tolower(*text));
        for (int dot = 0; found && dot < 15; dot++)
            if (shapes[found - characters] >> (14 - dot) & 1)
                SDL_FillRect(surface, &(SDL_Rect){x + dot % 3 * DOT, y + dot / 3 * DOT, DOT, DOT},
                             color);
    }
}
