#ifndef VIEW_H
#define VIEW_H

#include <SDL.h>

#include "rules.h"

/* Ends the program with SDL's message, if what SDL gave is null. */
void *made(void *thing);

void view_load(SDL_Renderer *renderer, const Meadow *meadow);
void view_draw(SDL_Renderer *renderer, const Meadow *meadow);

#endif
