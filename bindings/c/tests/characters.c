/* Tunings, the clock, direct control, navigation and a game's own states. */
#include "test.h"

static const char HALL[] = "#..........#\n#..........#\n#@.........#\n############";

static uint32_t spawn(double x, double y) {
    uint32_t character;
    OK(sf_game_spawn(game, 0, &(SfPoint){x, y}, &character));
    return character;
}

static void keys_are_read_and_changed(void) {
    begin(HALL);
    SfTuningOptions options = {.preset = "plain", .scale = 2, .overrides = "jump.height=50\nsets.slow.run.speed=10"};
    uint32_t tuning;
    double number, top = 0;
    char text[32];
    size_t count;
    OK(sf_tuning_load(game, NULL, SF_ONE(options), &tuning));
    OK(sf_tuning_number(game, tuning, "run.speed", &number));
    EXPECT(number == 240);
    REFUSED(INVALID, "not a number", sf_tuning_number(game, tuning, "body.stand", &number));
    OK(sf_tuning_set(game, tuning, "body.stand", "[20, 40.5]"));
    OK(sf_tuning_set(game, tuning, "abilities.dash", "true"));
    OK(sf_tuning_get(game, tuning, "body.stand", text, sizeof text, &count));
    SAME(text, "[20, 40.5]");
    SfPoint arc[200];
    OK(sf_tuning_jump_arc(game, tuning, arc, 200, &count));
    while (count-- > 0) top = fmin(top, arc[count].y);
    EXPECT(fabs(top + 50) < 0.2);

    OK(sf_character_set_tuning(game, hero, tuning));
    OK(sf_character_choose_movement_set(game, hero, "slow"));
    EXPECT(play_for(SF_EVENT_KIND_DASHED, 2, SF_BUTTON_DASH) == 1 && seen.direction.x == 1);
    EXPECT(info(hero).size.x == 20 && info(hero).tuning == tuning);
    SAME(info(hero).movement_set, "slow");
    REFUSED(INVALID, "in use", sf_tuning_remove(game, tuning));
    OK(sf_character_set_tuning(game, hero, 0));
    OK(sf_tuning_remove(game, tuning));
    REFUSED(UNKNOWN_NAME, "tuning", sf_character_set_tuning(game, hero, tuning));
}

static uint32_t frame(double seconds) {
    uint32_t ticks;
    OK(sf_game_update(game, seconds, &ticks, NULL));
    return ticks;
}

static void the_clock_keeps_a_tap_and_can_be_slowed_and_stopped(void) {
    begin(HALL);
    OK(sf_character_press(game, hero, SF_BUTTON_JUMP));
    EXPECT(frame(0.004) == 0 && frame(0.02) == 1 && info(hero).velocity.y < 0);
    OK(sf_clock_set_speed(game, 0.5));
    EXPECT(frame(0.1) == 3);
    OK(sf_clock_hit_stop(game, 0.5));
    EXPECT(frame(0.1) == 0);
    OK(sf_clock_set_paused(game, true));
    SfGameInfo about;
    OK(sf_game_info(game, SF_ONE(about)));
    EXPECT(about.ticks == 4 && about.tick_rate == 60 && about.speed == 0.5 && about.is_paused && about.is_hit_stopped);
    OK(sf_clock_step_once(game));
    EXPECT(frame(0.1) == 1);
}

static void a_frame_can_be_run_tick_by_tick(void) {
    begin(HALL);
    OK(sf_game_begin_frame(game, 2.5 / 60));
    bool first, second, third;
    double alpha;
    OK(sf_game_next_tick(game, &first, NULL));
    OK(sf_character_press(game, hero, SF_BUTTON_JUMP));
    OK(sf_game_next_tick(game, &second, NULL));
    OK(sf_game_next_tick(game, &third, &alpha));
    EXPECT(first && second && !third && info(hero).velocity.y < 0);
    NEAR(alpha, 0.5);
}

static void orders_move_a_character(void) {
    begin(HALL);
    OK(sf_character_walk_to(game, hero, 100, 48));
    EXPECT(info(hero).is_walking_to);
    play(90, 0);
    double stop = info(hero).position.x;
    EXPECT(fabs(stop - 100) < 8);
    OK(sf_character_lock_input(game, hero, 0.5));
    OK(sf_character_modify(game, hero, "speed", 0.25, INFINITY));
    play(20, SF_BUTTON_LEFT);
    NEAR(info(hero).position.x, stop);
    play(40, SF_BUTTON_LEFT);
    double speed;
    OK(sf_tuning_number(game, 0, "run.speed", &speed));
    NEAR(info(hero).own_velocity.x, -speed / 4);
    OK(sf_character_set_facing(game, hero, 256));
    OK(sf_character_set_layer(game, hero, 3));
    EXPECT(info(hero).facing == 1 && info(hero).layer == 3 && info(hero).held == SF_BUTTON_LEFT);

    OK(sf_character_add_impulse(game, hero, 0, -200));
    EXPECT(play_for(SF_EVENT_KIND_LANDED, 60, 0) == 1 && seen.character == hero && seen.speed > 100);
    EXPECT(seen.point.y == 48 && seen.direction.y == -1);
    OK(sf_character_enter_state(game, hero, "hurt"));
    play(1, 0);
    SAME(info(hero).state, "hurt");
    OK(sf_character_set_force(game, hero, 0, -5000));
    play(5, 0);
    EXPECT(info(hero).position.y < 48);
    OK(sf_character_set_force(game, hero, 0, 0));
    OK(sf_character_set_gravity_direction(game, hero, 0, -1));
    add("solid", 1, (SfRect){0, -32, 192, 16});
    play(60, 0);
    EXPECT(info(hero).up.y == 1 && info(hero).position.y == -16);
}

static void the_usual_rules_can_be_switched_off(void) {
    begin("@.*.^..#\n########");
    OK(sf_character_set_paused(game, hero, true));
    play(10, SF_BUTTON_RIGHT);
    EXPECT(info(hero).position.x == 8);
    OK(sf_character_set_paused(game, hero, false));
    OK(sf_character_set_collects(game, hero, false));
    OK(sf_character_set_respawns(game, hero, false));
    EXPECT(play_for(SF_EVENT_KIND_COLLECTED, 90, SF_BUTTON_RIGHT) == 0 && info(hero).is_pushing);
    OK(sf_character_set_respawn_point(game, hero, 20, 16));
    OK(sf_character_respawn(game, hero));
    EXPECT(info(hero).position.x == 20 && info(hero).respawn_point.x == 20);
    bool first, second;
    OK(sf_character_hurt(game, hero, 0, -50, &first));
    play(1, 0);
    OK(sf_character_hurt(game, hero, 0, -50, &second));
    EXPECT(first && !second && info(hero).is_invulnerable);
}

static void a_character_senses_walls_ledges_and_others(void) {
    begin("@#..\n###.");
    uint32_t other = spawn(40, 16);
    double wall, ledge, none;
    OK(sf_character_wall_ahead(game, hero, 20, &wall));
    OK(sf_character_ledge_ahead(game, other, 20, &ledge));
    OK(sf_character_ledge_ahead(game, hero, 20, &none));
    EXPECT(wall >= 0 && wall < 3 && ledge >= 0 && none == -1);

    OK(sf_character_teleport(game, hero, 40, -40));
    bool meets = false;
    SfPoint normal = {0, 0};
    for (int tick = 0; tick < 60 && !meets; tick++) {
        play(1, 0);
        OK(sf_character_meets(game, hero, other, &meets, &normal));
    }
    EXPECT(meets && normal.y == -1);

    OK(sf_character_set_solid(game, other, "solid", 7));
    OK(sf_character_teleport(game, hero, 40, -40));
    play(60, 0);
    SfHit contacts[4];
    size_t count;
    OK(sf_character_contacts(game, hero, SF_ARRAY(contacts), &count));
    EXPECT(count == 1 && contacts[0].object == 7 && info(hero).ground_normal.y == -1);
}

static SfNavigating navigating(void) {
    SfNavigating result;
    OK(sf_character_navigating(game, hero, &result));
    return result;
}

static void a_character_finds_its_way(void) {
    begin("@....\n#####");
    OK(sf_game_set_navigation_budget(game, 1));
    OK(sf_character_go_to(game, hero, 60, 16));
    play(1, 0);
    EXPECT(navigating() == SF_NAVIGATING_WAITING);
    OK(sf_character_prepare_navigation(game, hero));
    play(90, 0);
    EXPECT(navigating() == SF_NAVIGATING_ARRIVED);
    OK(sf_character_stop_navigating(game, hero));
    EXPECT(navigating() == SF_NAVIGATING_IDLE);
}

static void a_restore_can_keep_the_cast(void) {
    begin(HALL);
    play(3, 0);
    SfSnapshot *snapshot;
    uint64_t ticks;
    OK(sf_game_snapshot(game, &snapshot));
    OK(sf_snapshot_ticks(snapshot, &ticks));
    OK(sf_game_spawn_as(game, 40, 0, 100, 48, 2));
    play(9, SF_BUTTON_RIGHT);
    OK(sf_game_restore_keeping_cast(game, snapshot));
    EXPECT(ticks == 3 && info(hero).position.x == 24 && info(40).layer == 2);
    OK(sf_snapshot_free(snapshot));
}

static SfStep *kept;

static SfStepInfo step_info(SfStep *step) {
    SfStepInfo result;
    OK(sf_step_info(step, SF_ONE(result)));
    return result;
}

static bool should_fly(SfStep *step, void *user) {
    (void)user;
    REFUSED(INVALID, "condition", sf_step_finish(step));
    return step_info(step).pressed & SF_BUTTON_ACTION1;
}

static void light(SfStep *step, void *user) {
    (void)user;
    kept = step;
    REFUSED(BUSY, "in use", sf_game_tick(game));
    REFUSED(BUSY, "in use", sf_game_free(game));
    double to_floor;
    OK(sf_step_sweep(step, 0, 100, &to_floor));
    NEAR(to_floor, 0);
    OK(sf_step_emit(step, "lit"));
    OK(sf_step_set_memory(step, (double[4]){60}));
}

static void fly(SfStep *step, void *user) {
    (void)user;
    SfStepInfo it = step_info(step);
    OK(sf_step_set_velocity(step, it.velocity.x, -it.memory[0]));
    OK(sf_step_steer(step, 0.5));
    OK(sf_step_face(step, -1));
    if (it.held & SF_BUTTON_ACTION1) return;
    OK(sf_step_fall(step));
    EXPECT(step_info(step).velocity.y > -60);
    OK(sf_step_finish(step));
}

static void count_flight(SfStep *step, void *flights) {
    (void)step;
    ++*(int *)flights;
}

static void an_own_state_flies_and_ends(void) {
    begin(HALL);
    int flights = 0;
    SfState states[] = {{"jetpack", "ground air", NULL, &flights, should_fly, light, fly, count_flight}};
    uint32_t tuning;
    OK(sf_tuning_load_with_states(game, NULL, NULL, 0, SF_ARRAY(states), &tuning));
    OK(sf_character_set_tuning(game, hero, tuning));
    EXPECT(play_for(SF_EVENT_KIND_CUSTOM, 20, SF_BUTTON_ACTION1 | SF_BUTTON_RIGHT) == 1);
    SAME(seen.text, "lit");
    NEAR(info(hero).position.y, 28);
    EXPECT(info(hero).position.x > 30 && info(hero).facing == -1);
    REFUSED(BAD_HANDLE, "callback", sf_step_finish(kept));
    play(60, 0);
    EXPECT(flights == 1 && info(hero).is_grounded);
}

void test_characters(void) {
    keys_are_read_and_changed();
    the_clock_keeps_a_tap_and_can_be_slowed_and_stopped();
    a_frame_can_be_run_tick_by_tick();
    orders_move_a_character();
    the_usual_rules_can_be_switched_off();
    a_character_senses_walls_ledges_and_others();
    a_character_finds_its_way();
    a_restore_can_keep_the_cast();
    an_own_state_flies_and_ends();
}
