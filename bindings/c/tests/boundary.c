/* Each mistake gives an error, and leaves the game as it was. */
#include <pthread.h>
#include <stddef.h>

#include "test.h"

static void the_version_is_the_headers(void) {
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", SF_VERSION / 1000000, SF_VERSION / 1000 % 1000, SF_VERSION % 1000);
    SAME(sf_version_text(), text);
    EXPECT(sf_version() == SF_VERSION);
}

static void a_null_stale_or_foreign_handle_is_refused(void) {
    SfLevel *stale, *level;
    OK(sf_level_new(16, &stale));
    OK(sf_level_free(stale));
    OK(sf_level_new(16, &level)); /* It takes the place that has just come free. */
    REFUSED(BAD_HANDLE, "freed", sf_level_set_spawn_point(stale, 0, 0));
    REFUSED(BAD_HANDLE, "freed", sf_level_free(stale));
    REFUSED(BAD_HANDLE, "no SfGame", sf_game_tick((SfGame *)level));
    REFUSED(BAD_HANDLE, "no SfGame", sf_game_free((SfGame *)level));
    REFUSED(BAD_HANDLE, "no SfGame", sf_game_tick((SfGame *)&level));
    REFUSED(BAD_HANDLE, "no SfGame", sf_game_tick((SfGame *)UINTPTR_MAX));
    REFUSED(NULL, "SfGame is null", sf_game_tick(NULL));
    OK(sf_level_free(level));
    OK(sf_level_free(NULL));
}

static void a_handle_that_was_not_made_is_null(void) {
    SfLevel *level = (SfLevel *)&game;
    REFUSED(FILE, "nowhere.tmx: there is no such file", sf_level_load(NULL, "nowhere.tmx", NULL, 0, &level));
    EXPECT(level == NULL);
    REFUSED(INVALID, "above 0", sf_level_new(0, &level));
    REFUSED(NULL, "result", sf_level_new(16, NULL));
}

static void bad_arguments_change_nothing(void) {
    begin("@.\n##");
    add("solid{driven = true}", 1, (SfRect){64, 0, 8, 8});
    uint64_t before = hash();
    SfPoint point;
    SfSnapshot *snapshot;
    SfInput input = {.stick = {NAN, 0}};
    SfPart misspelt = {.kind = "spring{sped = 1}", .rect = {0, 0, 8, 8}};
    SfPart nowhere = {.kind = "solid", .rect = {NAN, 0, 8, 8}}, pointless = {.kind = "solid", .point_count = 3};
    REFUSED(INVALID, "NaN", sf_character_teleport(game, hero, NAN, 0));
    REFUSED(INVALID, "inf", sf_character_set_velocity(game, hero, 0, INFINITY));
    REFUSED(INVALID, "NaN", sf_character_hold_input(game, hero, SF_ONE(input)));
    REFUSED(INVALID, "NaN", sf_game_update(game, NAN, NULL, NULL));
    REFUSED(INVALID, "NaN", sf_character_position_at(game, hero, NAN, &point));
    REFUSED(INVALID, "jump.height must be", sf_tuning_set_number(game, 0, "jump.height", NAN));
    REFUSED(INVALID, "NaN", sf_object_add(game, SF_ONE(nowhere)));
    REFUSED(INVALID, "NaN", sf_object_place(game, 1, 0, 0, NAN, 0, 0));
    REFUSED(INVALID, "no button", sf_character_hold(game, hero, 1 << 20));
    REFUSED(INVALID, "not UTF-8", sf_game_set_signal(game, "caf\xe9", true));
    REFUSED(INVALID, "snapshot", sf_snapshot_from_bytes((const uint8_t *)"rubbish", 7, &snapshot));
    REFUSED(INVALID, "save", sf_game_load_save(game, NULL, 0, NULL));
    REFUSED(NULL, "name is null", sf_game_set_signal(game, NULL, true));
    REFUSED(NULL, "result", sf_game_spawn(game, 0, NULL, NULL));
    REFUSED(NULL, "SfPart is null", sf_object_add(game, NULL, sizeof(SfPart)));
    REFUSED(NULL, "points", sf_object_add(game, SF_ONE(pointless)));
    REFUSED(UNKNOWN_NAME, "no character 9", sf_character_position(game, 9, &point));
    REFUSED(UNKNOWN_NAME, "did you mean `jump.height`", sf_tuning_set(game, 0, "jump.heigth", "1"));
    REFUSED(UNKNOWN_NAME, "speed", sf_object_add(game, SF_ONE(misspelt)));
    EXPECT(hash() == before);
}

static void a_short_array_is_filled_and_not_overrun(void) {
    begin("@\n#");
    uint32_t second, ids[2] = {0, 77};
    size_t count;
    OK(sf_game_spawn(game, 0, NULL, &second));
    OK(sf_game_characters(game, NULL, 0, &count));
    EXPECT(count == 2);
    REFUSED(TOO_SMALL, "room for 1, but there are 2", sf_game_characters(game, ids, 1, &count));
    EXPECT(count == 2 && ids[0] == hero && ids[1] == 77);
    REFUSED(NULL, "result", sf_game_characters(game, NULL, 2, &count));
}

static void structs_of_an_older_or_newer_header_work(void) {
    begin("@.\n##");
    size_t older = offsetof(SfInput, stick), count;
    SfInput input = {.buttons = SF_BUTTON_RIGHT, .stick = {NAN, NAN}}, inputs[2] = {{0}};
    OK(sf_character_hold_input(game, hero, &input, older));
    OK(sf_script_inputs("1 left; 1 jump", inputs, older, 2, &count));
    memcpy(&input, (char *)inputs + older, older);
    EXPECT(input.buttons == SF_BUTTON_JUMP && inputs[1].buttons == 0);

    struct {
        SfInput known;
        double later;
    } newer = {.later = 1};
    REFUSED(VERSION, "older library", sf_character_hold_input(game, hero, &newer.known, sizeof newer));
    OK(sf_script_inputs("1 left", &newer.known, sizeof newer, 1, &count));
    EXPECT(newer.known.buttons == SF_BUTTON_LEFT && newer.later == 0);
    OK(sf_character_hold_input(game, hero, &newer.known, sizeof newer));
    REFUSED(INVALID, "sizeof", sf_character_hold_input(game, hero, &input, 0));
}

enum { THREADS = 4, TICKS = 300 };

static void *tick_when_free(void *unused) {
    SAME(sf_last_error(), "");
    for (int done = 0; done < TICKS;) {
        SfStatus status = sf_game_tick(game);
        EXPECT(status == SF_STATUS_OK || status == SF_STATUS_BUSY);
        if (status == SF_STATUS_OK) done++;
        else sched_yield();
    }
    return unused;
}

static void threads_that_share_a_game_take_turns(void) {
    begin("@..#\n####");
    play(THREADS * TICKS, SF_BUTTON_RIGHT);
    uint64_t alone = hash();
    begin("@..#\n####");
    play(0, SF_BUTTON_RIGHT);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) EXPECT(pthread_create(&threads[i], NULL, tick_when_free, NULL) == 0);
    for (int i = 0; i < THREADS; i++) EXPECT(pthread_join(threads[i], NULL) == 0);
    EXPECT(hash() == alone);
}

void test_boundary(void) {
    the_version_is_the_headers();
    a_null_stale_or_foreign_handle_is_refused();
    a_handle_that_was_not_made_is_null();
    bad_arguments_change_nothing();
    a_short_array_is_filled_and_not_overrun();
    structs_of_an_older_or_newer_header_work();
    threads_that_share_a_game_take_turns();
}
