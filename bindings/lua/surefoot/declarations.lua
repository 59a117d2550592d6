-- Written by bindings/c/generator. Do not edit.
return [[
enum SfStatus
 {
    SF_STATUS_OK = 0,
    SF_STATUS_INVALID = 1,
    SF_STATUS_NULL = 2,
    SF_STATUS_BAD_HANDLE = 3,
    SF_STATUS_BUSY = 4,
    SF_STATUS_TOO_SMALL = 5,
    SF_STATUS_UNKNOWN_NAME = 6,
    SF_STATUS_FILE = 7,
    SF_STATUS_VERSION = 8,
    SF_STATUS_PANIC = 9,
};
typedef int32_t SfStatus;
enum SfEventKind
 {
    SF_EVENT_KIND_STATE_CHANGED = 0,
    SF_EVENT_KIND_JUMPED = 1,
    SF_EVENT_KIND_DASHED = 2,
    SF_EVENT_KIND_LANDED = 3,
    SF_EVENT_KIND_HEAD_BUMP = 4,
    SF_EVENT_KIND_WALL_HIT = 5,
    SF_EVENT_KIND_SKID = 6,
    SF_EVENT_KIND_FOOTSTEP = 7,
    SF_EVENT_KIND_LAUNCHED = 8,
    SF_EVENT_KIND_BROKE = 9,
    SF_EVENT_KIND_ENTERED_WATER = 10,
    SF_EVENT_KIND_LEFT_WATER = 11,
    SF_EVENT_KIND_ENTERED_ZONE = 12,
    SF_EVENT_KIND_LEFT_ZONE = 13,
    SF_EVENT_KIND_HAZARD = 14,
    SF_EVENT_KIND_GOAL = 15,
    SF_EVENT_KIND_CHANGED_LAYER = 16,
    SF_EVENT_KIND_SWAP_REFUSED = 17,
    SF_EVENT_KIND_FELL = 18,
    SF_EVENT_KIND_CRUSHED = 19,
    SF_EVENT_KIND_STUCK = 20,
    SF_EVENT_KIND_TELEPORTED = 21,
    SF_EVENT_KIND_REFILLED = 22,
    SF_EVENT_KIND_COLLECTED = 23,
    SF_EVENT_KIND_RESPAWNED = 24,
    SF_EVENT_KIND_CUSTOM = 25,
    SF_EVENT_KIND_SIGNAL_ON = 26,
    SF_EVENT_KIND_SIGNAL_OFF = 27,
    SF_EVENT_KIND_KEY_TAKEN = 28,
    SF_EVENT_KIND_UNLOCKED = 29,
    SF_EVENT_KIND_TRIGGERED = 30,
    SF_EVENT_KIND_VANISHED = 31,
    SF_EVENT_KIND_APPEARED = 32,
};
typedef uint32_t SfEventKind;
enum SfNavigating
 {
    SF_NAVIGATING_IDLE = 0,
    SF_NAVIGATING_MOVING = 1,
    SF_NAVIGATING_WAITING = 2,
    SF_NAVIGATING_ARRIVED = 3,
    SF_NAVIGATING_UNREACHABLE = 4,
};
typedef uint32_t SfNavigating;
enum SfValue
 {
    SF_VALUE_NONE = 0,
    SF_VALUE_BOOL = 1,
    SF_VALUE_NUMBER = 2,
    SF_VALUE_TEXT = 3,
    SF_VALUE_COLOR = 4,
    SF_VALUE_OBJECT = 5,
    SF_VALUE_POINT = 6,
    SF_VALUE_GROUP = 7,
};
typedef uint32_t SfValue;
enum SfVerdict
 {
    SF_VERDICT_REACHABLE = 0,
    SF_VERDICT_DEPENDS = 1,
    SF_VERDICT_NOT_FOUND = 2,
    SF_VERDICT_OUT_OF_BUDGET = 3,
};
typedef uint32_t SfVerdict;
enum SfButton
 {
    SF_BUTTON_LEFT = 1,
    SF_BUTTON_RIGHT = 2,
    SF_BUTTON_UP = 4,
    SF_BUTTON_DOWN = 8,
    SF_BUTTON_JUMP = 16,
    SF_BUTTON_DASH = 32,
    SF_BUTTON_GRAB = 64,
    SF_BUTTON_SPRINT = 128,
    SF_BUTTON_GLIDE = 256,
    SF_BUTTON_DIMENSION = 512,
    SF_BUTTON_ACTION1 = 1024,
    SF_BUTTON_ACTION2 = 2048,
    SF_BUTTON_ACTION3 = 4096,
    SF_BUTTON_ACTION4 = 8192,
    SF_BUTTON_ACTION5 = 16384,
    SF_BUTTON_ACTION6 = 32768,
};
typedef uint32_t SfButton;
typedef struct SfCheck SfCheck;
typedef struct SfFiles SfFiles;
typedef struct SfGame SfGame;
typedef struct SfLevel SfLevel;
typedef struct SfSnapshot SfSnapshot;
typedef struct SfStep SfStep;
typedef struct {
    const char *level;
    const char *mapping;
    uint32_t one_room;
    uint32_t reserved;
} SfLevelOptions;
typedef struct {
    double x;
    double y;
    double width;
    double height;
} SfRect;
typedef struct {
    double x;
    double y;
} SfPoint;
typedef struct {
    const char *kind;
    uint64_t id;
    SfRect rect;
    const SfPoint *points;
    size_t point_count;
    uint32_t is_line;
    uint32_t number;
} SfPart;
typedef struct {
    const uint32_t *numbers;
    uint32_t columns;
    uint32_t rows;
    SfPoint cell;
    SfPoint origin;
} SfGrid;
typedef struct {
    uint64_t ticks;
    double alpha;
    double speed;
    SfPoint spawn_point;
    SfRect bounds;
    uint32_t tick_rate;
    uint32_t grid_count;
    uint32_t image_count;
    uint8_t background[4];
    bool is_paused;
    bool is_hit_stopped;
    uint8_t reserved[6];
} SfGameInfo;
typedef struct {
    SfEventKind kind;
    uint32_t character;
    uint64_t object;
    SfPoint point;
    SfPoint direction;
    double speed;
    const char *name;
    const char *text;
    const char *detail;
} SfEvent;
typedef struct {
    const char *preset;
    const char *file;
    const char *overrides;
    double scale;
} SfTuningOptions;
typedef struct {
    SfPoint position;
    SfPoint velocity;
    SfPoint own_velocity;
    SfPoint up;
    SfPoint ground_normal;
    SfPoint size;
    SfRect bounds;
    SfPoint respawn_point;
    const char *state;
    const char *movement_set;
    uint32_t state_ticks;
    uint32_t held;
    uint32_t tuning;
    int32_t facing;
    uint8_t layer;
    bool is_grounded;
    bool is_pushing;
    bool is_in_water;
    bool is_invulnerable;
    bool is_walking_to;
    uint8_t reserved[2];
} SfCharacter;
typedef struct {
    uint64_t object;
    SfPoint point;
    SfPoint normal;
    double distance;
    const char *tag;
} SfHit;
typedef struct {
    uint32_t buttons;
    uint32_t reserved;
    SfPoint stick;
    SfPoint aim;
} SfInput;
typedef struct {
    uint64_t id;
    SfPoint feet;
    SfRect bounds;
    const char *name;
    const char *class_name;
    const char *role;
} SfEntity;
typedef struct {
    const char *name;
    const char *text;
    double number;
    uint64_t object;
    SfPoint point;
    SfValue kind;
    uint8_t color[4];
} SfProperty;
typedef struct {
    SfPoint offset;
    double degrees;
    SfRect bounds;
    bool is_present;
    bool is_sending;
    uint8_t reserved[6];
} SfPlacement;
typedef struct {
    uint32_t grid;
    int32_t column;
    int32_t row;
} SfCell;
typedef struct {
    const char *name;
    double seconds;
} SfClip;
typedef struct {
    const char *clip;
    double seconds;
    double rate;
    bool is_mirrored;
    uint8_t reserved[7];
} SfAnimation;
typedef struct {
    SfRect source;
    SfPoint top_left;
    SfPoint top_right;
    SfPoint bottom_right;
    SfPoint bottom_left;
    uint64_t object;
    uint32_t image;
    uint8_t color[4];
} SfPicture;
typedef struct {
    uint64_t object;
    const char *role;
    const char *tag;
    size_t first_point;
    size_t point_count;
    bool is_closed;
    uint8_t reserved[7];
} SfOutline;
typedef struct {
    double reaction;
    uint64_t max_ticks;
    uint32_t goal_only;
    uint32_t traps;
    uint32_t needs;
    uint32_t reserved;
} SfQuestions;
typedef struct {
    const char *route;
    const char *notes;
    SfVerdict verdict;
    bool is_decided;
    uint8_t reserved[3];
} SfFindings;
typedef struct {
    uint64_t object;
    SfRect bounds;
    SfPoint closest;
    const char *role;
    const char *reason;
    SfVerdict verdict;
    uint32_t reserved;
} SfTarget;
typedef struct {
    const char *name;
    const char *leads_from;
    const char *needs;
    void *user;
    bool (*should_enter)(SfStep *step, void *user);
    void (*enter)(SfStep *step, void *user);
    void (*update)(SfStep *step, void *user);
    void (*exit)(SfStep *step, void *user);
} SfState;
typedef struct {
    double delta;
    double state_time;
    SfPoint position;
    SfPoint velocity;
    SfPoint direction;
    double memory[4];
    uint32_t held;
    uint32_t pressed;
    int32_t facing;
    bool is_grounded;
    bool is_at_wall;
    bool is_in_water;
    uint8_t reserved;
} SfStepInfo;
uint32_t sf_version(void);
const char *sf_version_text(void);
const char *sf_last_error(void);
size_t sf_handle_count(void);
SfStatus sf_files_new(SfFiles **files);
SfStatus sf_files_add(SfFiles *files, const char *path, const uint8_t *bytes, size_t length);
SfStatus sf_files_free(SfFiles *files);
SfStatus sf_level_new(double tile, SfLevel **level);
SfStatus sf_level_from_text(const char *drawing, double tile, SfLevel **level);
SfStatus sf_level_load(SfFiles *files, const char *path, const SfLevelOptions *options, size_t size, SfLevel **level);
SfStatus sf_level_add(SfLevel *level, const SfPart *part, size_t size);
SfStatus sf_level_add_grid(SfLevel *level, const SfGrid *grid, size_t size, const SfPart *parts, size_t part_size, size_t part_count, uint32_t *index);
SfStatus sf_level_add_room(SfLevel *level, const SfRect *room);
SfStatus sf_level_add_ability(SfLevel *level, const char *name);
SfStatus sf_level_set_spawn_point(SfLevel *level, double x, double y);
SfStatus sf_level_free(SfLevel *level);
SfStatus sf_game_new(SfLevel *level, uint32_t tick_rate, SfGame **game);
SfStatus sf_game_free(SfGame *game);
SfStatus sf_game_change_level(SfGame *game, SfLevel *level);
SfStatus sf_game_info(SfGame *game, SfGameInfo *info, size_t size);
SfStatus sf_game_warnings(SfGame *game, const char **warnings);
SfStatus sf_game_spawn(SfGame *game, uint32_t tuning, const SfPoint *feet, uint32_t *character);
SfStatus sf_game_spawn_as(SfGame *game, uint32_t character, uint32_t tuning, double x, double y, uint8_t layer);
SfStatus sf_game_despawn(SfGame *game, const uint32_t *characters, size_t count);
SfStatus sf_game_characters(SfGame *game, uint32_t *characters, size_t capacity, size_t *count);
SfStatus sf_game_tick(SfGame *game);
SfStatus sf_game_update(SfGame *game, double seconds, uint32_t *ticks, double *alpha);
SfStatus sf_game_begin_frame(SfGame *game, double seconds);
SfStatus sf_game_next_tick(SfGame *game, bool *has_run, double *alpha);
SfStatus sf_clock_set_speed(SfGame *game, double speed);
SfStatus sf_clock_set_paused(SfGame *game, bool paused);
SfStatus sf_clock_step_once(SfGame *game);
SfStatus sf_clock_hit_stop(SfGame *game, double seconds);
SfStatus sf_game_events(SfGame *game, SfEvent *events, size_t size, size_t capacity, size_t *count);
SfStatus sf_tuning_load(SfGame *game, SfFiles *files, const SfTuningOptions *options, size_t size, uint32_t *tuning);
SfStatus sf_tuning_remove(SfGame *game, uint32_t tuning);
SfStatus sf_tuning_set_number(SfGame *game, uint32_t tuning, const char *key, double number);
SfStatus sf_tuning_number(SfGame *game, uint32_t tuning, const char *key, double *number);
SfStatus sf_tuning_set(SfGame *game, uint32_t tuning, const char *key, const char *value);
SfStatus sf_tuning_get(SfGame *game, uint32_t tuning, const char *key, char *value, size_t capacity, size_t *count);
SfStatus sf_tuning_jump_arc(SfGame *game, uint32_t tuning, SfPoint *points, size_t capacity, size_t *count);
SfStatus sf_character_info(SfGame *game, uint32_t character, SfCharacter *info, size_t size);
SfStatus sf_character_position(SfGame *game, uint32_t character, SfPoint *position);
SfStatus sf_character_contacts(SfGame *game, uint32_t character, SfHit *contacts, size_t size, size_t capacity, size_t *count);
SfStatus sf_character_has_ability(SfGame *game, uint32_t character, const char *name, bool *has);
SfStatus sf_character_wall_ahead(SfGame *game, uint32_t character, double reach, double *distance);
SfStatus sf_character_ledge_ahead(SfGame *game, uint32_t character, double reach, double *distance);
SfStatus sf_character_meets(SfGame *game, uint32_t character, uint32_t other, bool *meets, SfPoint *normal);
SfStatus sf_character_teleport(SfGame *game, uint32_t character, double x, double y);
SfStatus sf_character_set_velocity(SfGame *game, uint32_t character, double x, double y);
SfStatus sf_character_add_impulse(SfGame *game, uint32_t character, double x, double y);
SfStatus sf_character_set_force(SfGame *game, uint32_t character, double x, double y);
SfStatus sf_character_hurt(SfGame *game, uint32_t character, double x, double y, bool *was_hurt);
SfStatus sf_character_set_gravity_direction(SfGame *game, uint32_t character, double x, double y);
SfStatus sf_character_set_facing(SfGame *game, uint32_t character, int32_t facing);
SfStatus sf_character_set_layer(SfGame *game, uint32_t character, uint8_t layer);
SfStatus sf_character_enter_state(SfGame *game, uint32_t character, const char *name);
SfStatus sf_character_lock_input(SfGame *game, uint32_t character, double seconds);
SfStatus sf_character_walk_to(SfGame *game, uint32_t character, double x, double y);
SfStatus sf_character_set_ability(SfGame *game, uint32_t character, const char *name, bool on);
SfStatus sf_character_modify(SfGame *game, uint32_t character, const char *what, double factor, double seconds);
SfStatus sf_character_choose_movement_set(SfGame *game, uint32_t character, const char *name);
SfStatus sf_character_set_tuning(SfGame *game, uint32_t character, uint32_t tuning);
SfStatus sf_character_set_respawns(SfGame *game, uint32_t character, bool respawns);
SfStatus sf_character_set_collects(SfGame *game, uint32_t character, bool collects);
SfStatus sf_character_set_paused(SfGame *game, uint32_t character, bool paused);
SfStatus sf_character_set_respawn_point(SfGame *game, uint32_t character, double x, double y);
SfStatus sf_character_respawn(SfGame *game, uint32_t character);
SfStatus sf_character_set_solid(SfGame *game, uint32_t character, const char *kind, uint64_t id);
SfStatus sf_character_hold(SfGame *game, uint32_t character, uint32_t buttons);
SfStatus sf_character_hold_input(SfGame *game, uint32_t character, const SfInput *input, size_t size);
SfStatus sf_character_press(SfGame *game, uint32_t character, uint32_t buttons);
SfStatus sf_script_inputs(const char *script, SfInput *inputs, size_t size, size_t capacity, size_t *count);
SfStatus sf_character_go_to(SfGame *game, uint32_t character, double x, double y);
SfStatus sf_character_follow(SfGame *game, uint32_t character, uint32_t leader, double distance);
SfStatus sf_character_stop_navigating(SfGame *game, uint32_t character);
SfStatus sf_character_navigating(SfGame *game, uint32_t character, SfNavigating *navigating);
SfStatus sf_character_prepare_navigation(SfGame *game, uint32_t character);
SfStatus sf_game_set_navigation_budget(SfGame *game, uint64_t ticks);
SfStatus sf_game_entities(SfGame *game, SfEntity *entities, size_t size, size_t capacity, size_t *count);
SfStatus sf_entity_property(SfGame *game, uint64_t entity, const char *name, SfProperty *property, size_t size);
SfStatus sf_entity_properties(SfGame *game, uint64_t entity, SfProperty *properties, size_t size, size_t capacity, size_t *count);
SfStatus sf_object_add(SfGame *game, const SfPart *part, size_t size);
SfStatus sf_object_remove(SfGame *game, uint64_t object);
SfStatus sf_object_set_enabled(SfGame *game, uint64_t object, bool enabled);
SfStatus sf_object_place(SfGame *game, uint64_t object, double x, double y, double degrees, double pivot_x, double pivot_y);
SfStatus sf_object_warp(SfGame *game, uint64_t object, double x, double y, double degrees, double pivot_x, double pivot_y);
SfStatus sf_object_placement(SfGame *game, uint64_t object, double alpha, SfPlacement *placement, size_t size);
SfStatus sf_game_cast_ray(SfGame *game, double from_x, double from_y, double to_x, double to_y, uint8_t layer, bool *is_hit, SfHit *hit, size_t size);
SfStatus sf_game_signal(SfGame *game, const char *name, bool *on);
SfStatus sf_game_set_signal(SfGame *game, const char *name, bool on);
SfStatus sf_game_keys(SfGame *game, const char *name, uint32_t *count);
SfStatus sf_game_set_keys(SfGame *game, const char *name, uint32_t count);
SfStatus sf_tile_cell_at(SfGame *game, uint32_t grid, double x, double y, SfCell *cell);
SfStatus sf_tile_get(SfGame *game, uint32_t grid, int32_t column, int32_t row, int64_t *number);
SfStatus sf_tile_set(SfGame *game, uint32_t grid, int32_t column, int32_t row, uint32_t number);
SfStatus sf_tile_clear(SfGame *game, uint32_t grid, int32_t column, int32_t row);
SfStatus sf_tile_edits(SfGame *game, SfCell *cells, size_t capacity, size_t *count);
SfStatus sf_sprite_load(SfGame *game, SfFiles *files, const char *path, const char *rows, uint32_t tuning, uint32_t *sprite);
SfStatus sf_sprite_from_clips(SfGame *game, const SfClip *clips, size_t size, size_t count, SfFiles *files, const char *rows, uint32_t tuning, uint32_t *sprite);
SfStatus sf_character_set_sprite(SfGame *game, uint32_t character, uint32_t sprite);
SfStatus sf_character_clear_sprite(SfGame *game, uint32_t character);
SfStatus sf_character_set_animation_flag(SfGame *game, uint32_t character, const char *name, bool on);
SfStatus sf_character_animation(SfGame *game, uint32_t character, SfAnimation *animation, size_t size);
SfStatus sf_character_picture(SfGame *game, uint32_t character, double alpha, bool *has_picture, SfPicture *picture, size_t size);
SfStatus sf_game_image(SfGame *game, uint32_t index, const char **path);
SfStatus sf_game_art(SfGame *game, const SfRect *view, double alpha, SfPicture *pictures, size_t size, size_t capacity, size_t *count);
SfStatus sf_game_outlines(SfGame *game, const SfRect *view, double alpha, SfOutline *outlines, size_t size, size_t capacity, size_t *count, SfPoint *points, size_t point_capacity, size_t *point_count);
SfStatus sf_character_position_at(SfGame *game, uint32_t character, double alpha, SfPoint *position);
SfStatus sf_character_pixel_position(SfGame *game, uint32_t character, double alpha, SfPoint *position);
SfStatus sf_character_set_camera(SfGame *game, uint32_t character, double width, double height);
SfStatus sf_character_set_framing(SfGame *game, uint32_t character, const char *key, double value);
SfStatus sf_character_view(SfGame *game, uint32_t character, double alpha, SfRect *view);
SfStatus sf_character_set_probing(SfGame *game, uint32_t character, bool probing);
SfStatus sf_character_probes(SfGame *game, uint32_t character, SfOutline *outlines, size_t size, size_t capacity, size_t *count, SfPoint *points, size_t point_capacity, size_t *point_count);
SfStatus sf_game_hash(SfGame *game, uint64_t *hash);
SfStatus sf_game_snapshot(SfGame *game, SfSnapshot **snapshot);
SfStatus sf_game_restore(SfGame *game, SfSnapshot *snapshot);
SfStatus sf_game_restore_keeping_cast(SfGame *game, SfSnapshot *snapshot);
SfStatus sf_snapshot_ticks(SfSnapshot *snapshot, uint64_t *ticks);
SfStatus sf_snapshot_to_bytes(SfSnapshot *snapshot, uint8_t *bytes, size_t capacity, size_t *count);
SfStatus sf_snapshot_from_bytes(const uint8_t *bytes, size_t length, SfSnapshot **snapshot);
SfStatus sf_snapshot_free(SfSnapshot *snapshot);
SfStatus sf_game_save(SfGame *game, uint8_t *bytes, size_t capacity, size_t *count);
SfStatus sf_game_load_save(SfGame *game, const uint8_t *bytes, size_t length, const char **unmatched);
SfStatus sf_check_new(SfGame *game, uint32_t character, const SfQuestions *questions, size_t size, SfCheck **check);
SfStatus sf_check_advance(SfCheck *check, uint64_t ticks, bool *is_done);
SfStatus sf_check_ticks(SfCheck *check, uint64_t *ticks);
SfStatus sf_check_findings(SfCheck *check, SfFindings *findings, size_t size);
SfStatus sf_check_targets(SfCheck *check, SfTarget *targets, size_t size, size_t capacity, size_t *count);
SfStatus sf_check_traps(SfCheck *check, SfPoint *traps, size_t capacity, size_t *count);
SfStatus sf_check_path(SfCheck *check, SfOutline *outlines, size_t size, size_t capacity, size_t *count, SfPoint *points, size_t point_capacity, size_t *point_count);
SfStatus sf_check_free(SfCheck *check);
SfStatus sf_tuning_load_with_states(SfGame *game, SfFiles *files, const SfTuningOptions *options, size_t size, const SfState *states, size_t state_size, size_t state_count, uint32_t *tuning);
SfStatus sf_step_info(SfStep *step, SfStepInfo *info, size_t size);
SfStatus sf_step_sweep(SfStep *step, double x, double y, double *distance);
SfStatus sf_step_set_memory(SfStep *step, const double *memory);
SfStatus sf_step_set_velocity(SfStep *step, double x, double y);
SfStatus sf_step_steer(SfStep *step, double factor);
SfStatus sf_step_fall(SfStep *step);
SfStatus sf_step_face(SfStep *step, double side);
SfStatus sf_step_finish(SfStep *step);
SfStatus sf_step_emit(SfStep *step, const char *word);
]]
