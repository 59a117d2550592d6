#include "rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In px/s: up from a stomp, and away from a slime that hurts. */
static const double BOUNCE = 280, KNOCKBACK = 170;

void must(SfStatus status) {
    if (status == SF_STATUS_OK) return;
    fprintf(stderr, "%s\n", sf_last_error());
    exit(EXIT_FAILURE);
}

static uint32_t load_tuning(SfGame *game, const char *file) {
    SfTuningOptions options = {.file = file};
    uint32_t tuning;
    must(sf_tuning_load(game, NULL, SF_ONE(options), &tuning));
    return tuning;
}

void meadow_start(Meadow *it) {
    memset(it, 0, sizeof *it);
    SfLevel *level;
    must(sf_level_load(NULL, "meadow.tmx", NULL, 0, &level));
    must(sf_game_new(level, 60, &it->game));
    must(sf_level_free(level));

    uint32_t goat = load_tuning(it->game, "goat.toml"), slime = load_tuning(it->game, "slime.toml"), sprite;
    must(sf_game_spawn(it->game, goat, NULL, &it->hero));
    must(sf_sprite_load(it->game, NULL, "goat.json", NULL, goat, &sprite));
    must(sf_character_set_sprite(it->game, it->hero, sprite));
    must(sf_character_set_camera(it->game, it->hero, VIEW_WIDTH, VIEW_HEIGHT));

    must(sf_game_entities(it->game, SF_ARRAY(it->entities), &it->entity_count));
    for (const SfEntity *entity = it->entities; entity < it->entities + it->entity_count; entity++) {
        it->all_coins += strcmp(entity->role, "collectible") == 0;
        if (strcmp(entity->class_name, "slime") != 0) continue;
        uint32_t *id = &it->slimes[it->slime_count++];
        must(sf_game_spawn(it->game, slime, &entity->feet, id));
        must(sf_character_set_collects(it->game, *id, false));
    }
}

/* A slime is a character like the hero. It only has another tuning, and this for a player. */
static void patrol(SfGame *game, uint32_t slime) {
    SfCharacter info;
    double wall, ledge;
    must(sf_character_info(game, slime, SF_ONE(info)));
    must(sf_character_wall_ahead(game, slime, 3, &wall));
    must(sf_character_ledge_ahead(game, slime, 3, &ledge));
    bool must_turn = wall >= 0 || ledge >= 0;
    must(sf_character_hold(game, slime, (info.facing > 0) != must_turn ? SF_BUTTON_RIGHT : SF_BUTTON_LEFT));
}

/* Gives whether the slime was stomped. */
static bool meet(const Meadow *it, uint32_t slime) {
    bool meets;
    SfPoint normal;
    must(sf_character_meets(it->game, it->hero, slime, &meets, &normal));
    if (!meets) return false;
    if (normal.y > -0.5) {
        must(sf_character_hurt(it->game, it->hero, normal.x * KNOCKBACK, -KNOCKBACK, NULL));
        return false;
    }
    SfCharacter hero;
    must(sf_character_info(it->game, it->hero, SF_ONE(hero)));
    must(sf_character_set_velocity(it->game, it->hero, hero.own_velocity.x, -BOUNCE));
    must(sf_game_despawn(it->game, &slime, 1));
    return true;
}

static void after_tick(Meadow *it) {
    SfEvent events[256];
    size_t count;
    must(sf_game_events(it->game, SF_ARRAY(events), &count));
    for (const SfEvent *event = events; event < events + count; event++) {
        it->coins += event->kind == SF_EVENT_KIND_COLLECTED;
        it->is_won |= event->kind == SF_EVENT_KIND_GOAL && event->character == it->hero;
    }
    for (size_t i = it->slime_count; i-- > 0;) {
        patrol(it->game, it->slimes[i]);
        if (meet(it, it->slimes[i])) it->slimes[i] = it->slimes[--it->slime_count];
    }
}

void meadow_update(Meadow *it, double seconds) {
    must(sf_game_begin_frame(it->game, seconds));
    for (bool has_run = true; has_run;) {
        must(sf_game_next_tick(it->game, &has_run, &it->alpha));
        if (has_run) after_tick(it);
    }
}
