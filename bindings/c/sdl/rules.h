/* The rules: take the coins, stomp the slimes and reach the house. They know of no window or keyboard. */
#ifndef RULES_H
#define RULES_H

#include <surefoot.h>

enum { VIEW_WIDTH = 320, VIEW_HEIGHT = 180, MOST_ENTITIES = 256 };

typedef struct {
    SfGame *game;
    SfEntity entities[MOST_ENTITIES];
    size_t entity_count;
    uint32_t hero, slimes[MOST_ENTITIES];
    size_t slime_count;
    int coins, all_coins;
    bool is_won;
    double alpha; /* How far the frame is from the previous tick to the latest. */
} Meadow;

/* Ends the program with Surefoot's message, unless the call worked. */
void must(SfStatus status);

void meadow_start(Meadow *meadow);
void meadow_update(Meadow *meadow, double seconds);

#endif
