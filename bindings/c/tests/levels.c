/* Levels, their objects, and the checker. */
#include "test.h"

static void begin_bytes(const char *path, const char *content, const SfLevelOptions *options) {
    SfFiles *files;
    SfLevel *level;
    OK(sf_files_new(&files));
    OK(sf_files_add(files, path, (const uint8_t *)content, strlen(content)));
    OK(sf_level_load(files, path, options, sizeof *options, &level));
    OK(sf_files_free(files));
    begin_in(level);
}

static void a_map_from_bytes_is_mapped_and_has_its_entities(void) {
    char *map = read_file(SCENES "yard.tmx", NULL);
    begin_bytes("packed/yard.tmx", map, &(SfLevelOptions){.mapping = "crab=hazard\n\nSolid=solid\n"});
    free(map);
    SfEntity entities[5];
    SfProperty all[3], one;
    size_t count;
    OK(sf_game_entities(game, SF_ARRAY(entities), &count));
    SfEntity crab = entities[4];
    EXPECT(count == 5 && crab.id == 5 && crab.feet.x == 200 && entities[3].bounds.height == 64);
    SAME(crab.name, "Snap");
    SAME(crab.class_name, "crab");
    SAME(crab.role, "hazard");
    OK(sf_entity_properties(game, crab.id, SF_ARRAY(all), &count));
    EXPECT(all[0].kind == SF_VALUE_BOOL && all[0].number == 1 && all[1].kind == SF_VALUE_NUMBER && all[1].number == 2);
    SAME(all[2].text, "snip");
    OK(sf_entity_property(game, 0, "Title", SF_ONE(one)));
    SAME(one.text, "The yard");
    OK(sf_entity_property(game, crab.id, "legs", SF_ONE(one)));
    EXPECT(one.kind == SF_VALUE_NONE);
    REFUSED(UNKNOWN_NAME, "entity", sf_entity_property(game, 99, "legs", SF_ONE(one)));
}

static void an_ldtk_level_is_chosen_and_its_lists_are_flattened(void) {
    SfLevelOptions options = {.level = "Gate", .one_room = 1};
    SfLevel *level;
    OK(sf_level_load(NULL, "crates/surefoot-files/tests/files/samples/keep.ldtk", SF_ONE(options), &level));
    SfProperty all[5], one;
    OK(sf_entity_property(game, 0, "title", SF_ONE(one)));
    OK(sf_game_change_level(game, level));
    OK(sf_level_free(level));
    SAME(one.text, "The yard"); /* A string outlasts its level. */
    OK(sf_entity_property(game, 0, "title", SF_ONE(one)));
    SAME(one.text, "The gate");

    SfGameInfo about;
    SfEntity entities[2];
    size_t count;
    OK(sf_game_info(game, SF_ONE(about)));
    EXPECT(about.bounds.width == 32 && about.background[2] == 0x40 && about.spawn_point.x == 12);
    OK(sf_game_entities(game, SF_ARRAY(entities), &count));
    OK(sf_entity_properties(game, entities[1].id, SF_ARRAY(all), &count));
    EXPECT(count == 5 && all[0].kind == SF_VALUE_GROUP && all[0].number == 2 && all[2].number == 5);
    SAME(all[2].name, "coins.1");
    EXPECT(all[3].kind == SF_VALUE_POINT && all[3].point.x == 20 && all[4].object == entities[0].id);
}

static void what_was_odd_in_a_file_is_a_warning(void) {
    begin_bytes("bare.tmx",
                "<map width='1' height='2' tilewidth='16' tileheight='16'>"
                "<layer name='Solid' width='1' height='2'><data encoding='csv'>0,1</data></layer></map>",
                NULL);
    const char *warnings;
    OK(sf_game_warnings(game, &warnings));
    EXPECT(strstr(warnings, "spawn"));
}

static void a_grid_has_shapes_and_can_be_dug(void) {
    uint32_t numbers[] = {0, 0, 8, 7, 7, 7}, index = 9;
    SfPoint ramp[] = {{0, 16}, {16, 16}, {16, 0}}, rope[] = {{0, -40}, {48, -40}};
    SfGrid grid = {.numbers = numbers, .columns = 3, .rows = 2, .cell = {16, 16}, .origin = {0, 100}};
    SfPart kinds[] = {{.number = 7, .kind = "solid"}, {.number = 8, .kind = "solid", .points = ramp, .point_count = 3}};
    SfPart line = {.kind = "solid{tag = 'rope'}", .id = 4, .points = rope, .point_count = 2, .is_line = 1};
    SfLevel *level;
    OK(sf_level_new(16, &level));
    OK(sf_level_add_grid(level, SF_ONE(grid), SF_ARRAY(kinds), &index));
    OK(sf_level_add(level, SF_ONE(line)));
    OK(sf_level_set_spawn_point(level, 8, 116));
    begin_in(level);
    EXPECT(index == 0 && info(hero).is_grounded);

    bool is_hit;
    SfHit hit;
    OK(sf_game_cast_ray(game, 40, 0, 40, 200, 0, &is_hit, SF_ONE(hit)));
    EXPECT(is_hit && hit.normal.x < 0 && hit.normal.y < 0);
    NEAR(hit.distance, 108);
    OK(sf_game_cast_ray(game, 40, 0, 40, -99, 0, &is_hit, SF_ONE(hit)));
    EXPECT(is_hit && hit.object == 4);
    SAME(hit.tag, "rope");

    SfCell cell, edit;
    int64_t number;
    size_t count;
    OK(sf_tile_cell_at(game, index, 8, 120, &cell));
    OK(sf_tile_get(game, index, cell.column, cell.row, &number));
    EXPECT(number == 7);
    OK(sf_tile_clear(game, index, cell.column, cell.row));
    OK(sf_tile_get(game, index, cell.column, cell.row, &number));
    OK(sf_tile_edits(game, &edit, 1, &count));
    EXPECT(number == -1 && count == 1 && edit.column == 0 && edit.row == 1);
    OK(sf_game_cast_ray(game, 8, 0, 8, 200, 0, &is_hit, SF_ONE(hit)));
    EXPECT(!is_hit);
}

static void a_pickup_grants_an_ability_and_a_key_is_counted(void) {
    SfLevel *level;
    OK(sf_level_from_text("@......#\n########", 16, &level));
    OK(sf_level_add_ability(level, "grapple"));
    begin_in(level);
    add("collectible{grants = 'grapple'}", 1, (SfRect){32, 4, 8, 8});
    add("collectible{gives_key = 'gold'}", 2, (SfRect){48, 4, 8, 8});
    add("zone{sends = 'red'}", 3, (SfRect){64, 4, 8, 8});
    OK(sf_game_set_keys(game, "gold", 2));
    EXPECT(play_for(SF_EVENT_KIND_KEY_TAKEN, 60, SF_BUTTON_RIGHT) == 1 && seen.object == 2 && seen.character == 0);
    SAME(seen.text, "gold");
    SAME(seen.detail, "collectible");
    bool has, is_on;
    uint32_t keys;
    SfPlacement key, button;
    OK(sf_character_has_ability(game, hero, "grapple", &has));
    OK(sf_game_signal(game, "red", &is_on));
    OK(sf_game_keys(game, "gold", &keys));
    OK(sf_object_placement(game, 2, 1, SF_ONE(key)));
    OK(sf_object_placement(game, 3, 1, SF_ONE(button)));
    EXPECT(has && is_on && keys == 3 && !key.is_present && button.is_present && button.is_sending);
}

static void a_warp_turns_about_its_pivot(void) {
    begin("@\n#");
    add("solid{driven = true}", 1, (SfRect){100, 0, 40, 10});
    OK(sf_object_warp(game, 1, 5, 0, 90, 100, 0));
    SfPlacement it;
    OK(sf_object_placement(game, 1, 1, SF_ONE(it)));
    EXPECT(it.bounds.x == 95 && it.bounds.height == 40 && it.degrees == 90 && it.offset.y == 15);
}

static SfCheck *checked(const SfQuestions *questions) {
    SfCheck *check;
    SfFindings early;
    OK(sf_check_new(game, hero, questions, sizeof *questions, &check));
    OK(sf_check_findings(check, SF_ONE(early)));
    EXPECT(early.verdict == SF_VERDICT_OUT_OF_BUDGET && !early.is_decided);
    for (bool is_done = false; !is_done;) OK(sf_check_advance(check, 10000, &is_done));
    return check;
}

static void use_plain_preset(void) {
    uint32_t plain;
    OK(sf_tuning_load(game, NULL, &(SfTuningOptions){.preset = "plain"}, sizeof(SfTuningOptions), &plain));
    OK(sf_character_set_tuning(game, hero, plain));
}

static void the_checker_gives_a_route_that_plays_and_a_reason_for_a_no(void) {
    begin("......###\n@..#.G#*#\n#########");
    use_plain_preset();
    SfCheck *check = checked(NULL);
    SfFindings findings;
    SfTarget targets[2];
    SfOutline line;
    static SfInput inputs[600];
    static SfPoint points[600];
    size_t count, point_count;
    uint64_t ticks;
    OK(sf_check_findings(check, SF_ONE(findings)));
    OK(sf_check_targets(check, SF_ARRAY(targets), &count));
    OK(sf_check_ticks(check, &ticks));
    EXPECT(findings.verdict == SF_VERDICT_REACHABLE && targets[1].verdict == SF_VERDICT_NOT_FOUND && ticks > 0);
    EXPECT(findings.is_decided && strstr(targets[1].reason, "walled"));
    OK(sf_check_path(check, SF_ONE(line), 1, &count, points, 600, &point_count));
    EXPECT(line.point_count == point_count && points[0].x < 16 && points[point_count - 1].x > 70);

    OK(sf_script_inputs(findings.route, SF_ARRAY(inputs), &count));
    int goals = 0;
    for (size_t i = 0; i < count; i++) goals += play_for(SF_EVENT_KIND_GOAL, 1, inputs[i].buttons);
    EXPECT(goals == 1);
    OK(sf_check_free(check));
}

static void the_checker_finds_a_pit_with_no_way_out(void) {
    begin("#####\n#G@.#\n###.#\n###.#\n###.#\n###.#\n###.#\n###.#\n#####");
    use_plain_preset();
    SfCheck *check = checked(&(SfQuestions){.traps = 1});
    SfPoint traps[4];
    size_t count;
    OK(sf_check_traps(check, traps, 4, &count));
    EXPECT(count == 1 && traps[0].y == 128);
    OK(sf_check_free(check));
}

void test_levels(void) {
    a_map_from_bytes_is_mapped_and_has_its_entities();
    an_ldtk_level_is_chosen_and_its_lists_are_flattened();
    what_was_odd_in_a_file_is_a_warning();
    a_grid_has_shapes_and_can_be_dug();
    a_pickup_grants_an_ability_and_a_key_is_counted();
    a_warp_turns_about_its_pivot();
    the_checker_gives_a_route_that_plays_and_a_reason_for_a_no();
    the_checker_finds_a_pit_with_no_way_out();
}
