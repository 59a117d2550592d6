#include "test.h"

SfGame *game;
uint32_t hero;
SfEvent seen;

void expect(bool holds, const char *text, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: expected %s\nthe latest error: %s\n", file, line, text, sf_last_error());
    exit(1);
}

char *read_file(const char *path, size_t *length) {
    enum { MOST = 1 << 16 };
    FILE *file = fopen(path, "rb");
    char *bytes = calloc(MOST, 1);
    if (!file || !bytes) {
        perror(path);
        exit(1);
    }
    size_t count = fread(bytes, 1, MOST - 1, file);
    EXPECT(feof(file));
    fclose(file);
    if (length) *length = count;
    return bytes;
}

void begin_in(SfLevel *level) {
    OK(sf_game_free(game));
    OK(sf_game_new(level, 60, &game));
    OK(sf_level_free(level));
    OK(sf_game_spawn(game, 0, NULL, &hero));
}

void begin(const char *drawing) {
    SfLevel *level;
    OK(sf_level_from_text(drawing, 16, &level));
    begin_in(level);
}

void begin_file(const char *path) {
    SfLevel *level;
    OK(sf_level_load(NULL, path, NULL, 0, &level));
    begin_in(level);
}

void add(const char *kind, uint64_t id, SfRect rect) {
    SfPart part = {.kind = kind, .id = id, .rect = rect};
    OK(sf_object_add(game, SF_ONE(part)));
}

SfCharacter info(uint32_t character) {
    SfCharacter result;
    OK(sf_character_info(game, character, SF_ONE(result)));
    return result;
}

uint64_t hash(void) {
    uint64_t result;
    OK(sf_game_hash(game, &result));
    return result;
}

int play_for(SfEventKind kind, int ticks, uint32_t buttons) {
    int found = 0;
    OK(sf_character_hold(game, hero, buttons));
    while (ticks-- > 0) {
        SfEvent events[16];
        size_t count;
        OK(sf_game_tick(game));
        OK(sf_game_events(game, SF_ARRAY(events), &count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind != kind) continue;
            seen = events[i];
            found++;
        }
    }
    return found;
}

void play(int ticks, uint32_t buttons) { EXPECT(play_for(SF_EVENT_KIND_STUCK, ticks, buttons) == 0); }

int main(void) {
    test_boundary();
    test_levels();
    test_characters();
    test_drawing();
    test_scenes();
    EXPECT(sf_handle_count() == 1);
    OK(sf_game_free(game));
    EXPECT(sf_handle_count() == 0);
    puts("c: the tests and the shared scenes pass");
    return 0;
}
