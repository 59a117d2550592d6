/* What a sample of docs/c.md runs in. `.ci/c` writes the two headers from the page. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <surefoot.h>

#include "functions.h"

int main(void) {
    SfLevel *drawn;
    SfGame *game;
    uint32_t hero;
    sf_level_from_text("@..G\n####", 16, &drawn);
    sf_game_new(drawn, 60, &game);
    sf_game_spawn(game, 0, NULL, &hero);
    {
#include "statements.h"
    }
    /* The samples check no status, but any failure leaves its message. */
    fputs(sf_last_error(), stderr);
    return *sf_last_error() != '\0';
}
