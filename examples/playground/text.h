/* A font of 3 by 5 dots, so that the playground needs nothing but SDL. */
#ifndef PLAYGROUND_TEXT_H
#define PLAYGROUND_TEXT_H

#include <SDL.h>

/* Letters, digits and the marks . , : show; anything else is a space. */
void text_draw(SDL_Surface *surface, int x, int y, const char *text, Uint32 color);

#endif
