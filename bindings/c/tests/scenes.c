/* Plays the scenes that every language must agree on. Their README describes the commands. */
#include <inttypes.h>

#include "test.h"

typedef struct {
    uint8_t bytes[4096];
    size_t length;
} Bytes;

static struct {
    const char *name, *expected;
    int line;
    SfLevel *level; /* Null once the game has started. */
    SfPart kinds[8];
    size_t kind_count;
    Bytes snapshot, save;
} scene;

static const char *command;
static char *rest;

/* Cuts the text up to `separator` off the front. Gives null at the end. */
static char *cut(char **text, const char *separator) {
    char *start = *text, *end = start + strcspn(start, separator);
    if (!*start) return NULL;
    *text = *end ? end + 1 : end;
    *end = '\0';
    return start;
}

static bool is(const char *name) { return strcmp(command, name) == 0; }
static const char *word(void) { return cut(&rest, " "); }

/* C evaluates arguments in any order, so a line's numbers are read first. */
static double n[128];

static size_t numbers(void) {
    size_t count = 0;
    while (count < sizeof n / sizeof *n && *rest) n[count++] = strtod(word(), NULL);
    return count;
}

static uint32_t id(void) { return (uint32_t)strtoul(word(), NULL, 10); }

static const char *path(const char *name, const char *ending) {
    static char joined[128];
    snprintf(joined, sizeof joined, SCENES "%s%s", name, ending);
    return joined;
}

static void print(const char *line) {
    size_t length = strlen(line);
    scene.line++;
    if (strncmp(scene.expected, line, length) != 0 || scene.expected[length] != '\n') {
        fprintf(stderr, "%s.expected:%d: C printed %s\n", scene.name, scene.line, line);
        exit(1);
    }
    scene.expected += length + 1;
}

static void print_bytes(const Bytes *it) {
    char line[2 * sizeof it->bytes + 1] = "";
    for (size_t i = 0; i < it->length; i++) snprintf(line + 2 * i, 3, "%02x", it->bytes[i]);
    print(line);
}

static Bytes file_or(const Bytes *kept) {
    Bytes result = *kept;
    if (*rest) {
        char *bytes = read_file(path(word(), ""), &result.length);
        EXPECT(result.length <= sizeof result.bytes);
        memcpy(result.bytes, bytes, result.length);
        free(bytes);
    }
    return result;
}

static void add_part(void) {
    SfPoint points[64];
    SfPart part = {.id = id(), .points = points};
    part.kind = word();
    size_t count = numbers();
    if (is("rect")) part.rect = (SfRect){n[0], n[1], n[2], n[3]};
    for (size_t i = 0; is("polygon") && i < count; i += 2) points[part.point_count++] = (SfPoint){n[i], n[i + 1]};
    OK(scene.level ? sf_level_add(scene.level, SF_ONE(part)) : sf_object_add(game, SF_ONE(part)));
}

static void add_grid(void) {
    uint32_t cells[128], count = (uint32_t)numbers() - 2, columns = (uint32_t)n[1];
    for (uint32_t i = 0; i < count; i++) cells[i] = (uint32_t)n[i + 2];
    SfGrid grid = {.numbers = cells, .columns = columns, .rows = count / columns, .cell = {n[0], n[0]}};
    OK(sf_level_add_grid(scene.level, SF_ONE(grid), scene.kinds, sizeof(SfPart), scene.kind_count, NULL));
    scene.kind_count = 0;
}

static bool build(void) {
    if (is("text")) {
        char *drawing = read_file(path(word(), ""), NULL);
        numbers();
        OK(sf_level_from_text(drawing, n[0], &scene.level));
        free(drawing);
    } else if (is("file")) {
        OK(sf_level_load(NULL, path(word(), ""), NULL, 0, &scene.level));
    } else if (is("empty") && numbers()) {
        OK(sf_level_new(n[0], &scene.level));
    } else if (is("kind")) {
        SfPart *kind = &scene.kinds[scene.kind_count++];
        kind->number = id();
        kind->kind = word();
    } else if (is("grid")) {
        add_grid();
    } else if (is("room") && numbers()) {
        OK(sf_level_add_room(scene.level, &(SfRect){n[0], n[1], n[2], n[3]}));
    } else if (is("rect") || is("polygon")) {
        add_part();
    } else if (is("start")) {
        OK(sf_game_free(game));
        OK(sf_game_new(scene.level, id(), &game));
        OK(sf_level_free(scene.level));
        scene.level = NULL;
    } else {
        return false;
    }
    return true;
}

static void tick(void) {
    SfEvent events[16];
    size_t count;
    OK(sf_game_tick(game));
    OK(sf_game_events(game, SF_ARRAY(events), &count));
    char line[512];
    snprintf(line, sizeof line, "%016" PRIx64, hash());
    for (size_t i = 0; i < count; i++) strcat(strcat(line, " "), events[i].name);
    print(line);
}

static bool play_on(void) {
    SfSnapshot *snapshot = NULL;
    uint32_t made;
    if (is("preset") || is("tuning")) {
        SfTuningOptions options = {0};
        if (is("preset")) options.preset = word();
        else options.file = path(word(), "");
        OK(sf_tuning_load(game, NULL, SF_ONE(options), &made));
    } else if (is("signal")) {
        const char *name = word();
        OK(sf_game_set_signal(game, name, id() == 1));
    } else if (is("ticks")) {
        for (uint32_t left = id(); left > 0; left--) tick();
    } else if (is("snapshot")) {
        OK(sf_game_snapshot(game, &snapshot));
        OK(sf_snapshot_to_bytes(snapshot, scene.snapshot.bytes, sizeof scene.snapshot.bytes, &scene.snapshot.length));
        print_bytes(&scene.snapshot);
    } else if (is("save")) {
        OK(sf_game_save(game, scene.save.bytes, sizeof scene.save.bytes, &scene.save.length));
        print_bytes(&scene.save);
    } else if (is("restore")) {
        Bytes it = file_or(&scene.snapshot);
        OK(sf_snapshot_from_bytes(it.bytes, it.length, &snapshot));
        OK(sf_game_restore(game, snapshot));
    } else if (is("load")) {
        Bytes it = file_or(&scene.save);
        const char *unmatched;
        OK(sf_game_load_save(game, it.bytes, it.length, &unmatched));
        SAME(unmatched, "");
    } else {
        return false;
    }
    OK(sf_snapshot_free(snapshot));
    return true;
}

/* The commands that start with the number of a character, an object, a tuning or a grid. */
static SfStatus change(uint32_t it) {
    const char *name = is("key") || is("ability") ? word() : NULL;
    numbers();
    uint32_t made;
    if (is("key")) return sf_tuning_set_number(game, it, name, n[0]);
    if (is("spawn")) return sf_game_spawn(game, it, NULL, &made);
    if (is("spawn_at")) return sf_game_spawn(game, it, &(SfPoint){n[0], n[1]}, &made);
    if (is("despawn")) return sf_game_despawn(game, &it, 1);
    if (is("teleport")) return sf_character_teleport(game, it, n[0], n[1]);
    if (is("velocity")) return sf_character_set_velocity(game, it, n[0], n[1]);
    if (is("hurt")) return sf_character_hurt(game, it, n[0], n[1], NULL);
    if (is("ability")) return sf_character_set_ability(game, it, name, n[0] == 1);
    if (is("follow")) return sf_character_follow(game, it, (uint32_t)n[0], n[1]);
    if (is("go_to")) return sf_character_go_to(game, it, n[0], n[1]);
    if (is("place")) return sf_object_place(game, it, n[0], n[1], n[2], n[3], n[4]);
    if (is("enable")) return sf_object_set_enabled(game, it, n[0] == 1);
    if (is("remove")) return sf_object_remove(game, it);
    if (is("tile") && n[2] == 0) return sf_tile_clear(game, it, (int32_t)n[0], (int32_t)n[1]);
    if (is("tile")) return sf_tile_set(game, it, (int32_t)n[0], (int32_t)n[1], (uint32_t)n[2]);
    SAME(command, "hold");
    SfInput input = {.buttons = (uint32_t)n[0], .stick = {n[1], n[2]}};
    return sf_character_hold_input(game, it, SF_ONE(input));
}

static void run(const char *name) {
    char *commands = read_file(path(name, ".scene"), NULL), *expected = read_file(path(name, ".expected"), NULL);
    memset(&scene, 0, sizeof scene);
    scene.name = name;
    scene.expected = expected;
    for (char *lines = commands; (rest = cut(&lines, "\n"));) {
        if (!*rest || *rest == '#') continue;
        command = word();
        if (!build() && !play_on()) OK(change(id()));
    }
    SAME(scene.expected, "");
    free(commands);
    free(expected);
}

void test_scenes(void) {
    char *index = read_file(SCENES "index.txt", NULL), *names = index;
    EXPECT(*index);
    for (const char *name; (name = cut(&names, "\n"));) run(name);
    free(index);
}
