/* Surefoot: a deterministic 2D platformer character controller. For C99 and C++11.
 * Licence: MIT or Apache-2.0. Written by bindings/c/generator. Do not edit.
 *
 * Units      Pixels and seconds, with y down and angles clockwise, as in Tiled and LDtk.
 *
 * Errors     A call that can fail returns an SfStatus, which is 0 if it worked. Otherwise sf_last_error() says
 *            why, and the game has not changed. Results come through pointers. No pointer may be null unless
 *            its call says so.
 *
 * Handles    You own each SfFiles, SfLevel, SfGame, SfSnapshot and SfCheck, and free them in any order. Freeing
 *            null does nothing. Every call checks its handles, so a freed or made-up one is an error and not
 *            a crash. Characters, tunings, sprites and objects are numbers that mean something only in their game.
 *
 * Strings    All are UTF-8. The library copies what it needs of yours. Its own are never null, and last as long
 *            as the game or the check that gave them. Do not free them.
 *
 * Threads    A handle may move between threads, and serves one call at a time. A second call at the same moment
 *            gives SF_STATUS_BUSY. Different handles work in parallel.
 *
 * Structs    Later releases add fields at the end, so a struct is passed with its size: SF_ONE(thing). Start
 *            yours from zeros, which are the defaults.
 *
 * Arrays     A call that lists things fills your array up to its capacity, and sets the count to how many there
 *            are. If that is more, it gives SF_STATUS_TOO_SMALL. A null array of capacity 0 only asks for the count.
 */

#ifndef SF_SUREFOOT_H
#define SF_SUREFOOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// A struct and its size, as two arguments.
#define SF_ONE(thing) &(thing), sizeof(thing)

/// An array of structs, the size of one and their number, as three arguments. It cannot take a pointer.
#define SF_ARRAY(array) (array), sizeof((array)[0]), sizeof(array) / sizeof((array)[0])

/// The header's release, as major * 1000000 + minor * 1000 + patch.
#define SF_VERSION 1000

/// How a call went. After anything but 0, `sf_last_error` has the message.
enum SfStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// It worked.
    SF_STATUS_OK = 0,
    /// An argument or a file's content is wrong: NaN, bad UTF-8, a number out of range.
    SF_STATUS_INVALID = 1,
    /// A pointer or a handle is null.
    SF_STATUS_NULL = 2,
    /// A handle has been freed, is of another type, or never came from this library.
    SF_STATUS_BAD_HANDLE = 3,
    /// Another call is using the handle: on another thread, or further up this one.
    SF_STATUS_BUSY = 4,
    /// An array is too short. It is full, and the count says how long it must be.
    SF_STATUS_TOO_SMALL = 5,
    /// There is no such character, object, tuning, key, preset or other name.
    SF_STATUS_UNKNOWN_NAME = 6,
    /// A file is missing or cannot be read.
    SF_STATUS_FILE = 7,
    /// A file or a struct is from a newer release.
    SF_STATUS_VERSION = 8,
    /// A bug in Surefoot. The handles that the call was given can now only be freed.
    SF_STATUS_PANIC = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfStatus SfStatus;
#else
typedef int32_t SfStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What sort of event it is. Later releases add kinds at the end.
enum SfEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// `text` is the new state, and `detail` the old one.
    SF_EVENT_KIND_STATE_CHANGED = 0,
    /// `text` says from what: `ground`, `coyote`, `air`, `wall`, `climb`, `ledge`, `ladder`, `water` or `dash`.
    SF_EVENT_KIND_JUMPED = 1,
    /// `direction` is the dash's.
    SF_EVENT_KIND_DASHED = 2,
    /// The feet met the ground. It has a contact.
    SF_EVENT_KIND_LANDED = 3,
    /// The head met a ceiling. It has a contact.
    SF_EVENT_KIND_HEAD_BUMP = 4,
    /// The body ran into a wall. It has a contact.
    SF_EVENT_KIND_WALL_HIT = 5,
    /// A turn at speed. It has a contact.
    SF_EVENT_KIND_SKID = 6,
    /// A stride's length has been run. It has a contact.
    SF_EVENT_KIND_FOOTSTEP = 7,
    /// A spring or a booster launched the character.
    SF_EVENT_KIND_LAUNCHED = 8,
    /// The character broke a block.
    SF_EVENT_KIND_BROKE = 9,
    /// The middle of the body went under water.
    SF_EVENT_KIND_ENTERED_WATER = 10,
    /// The middle of the body came out of water.
    SF_EVENT_KIND_LEFT_WATER = 11,
    /// The body touched a zone other than a hazard or a layer switch.
    SF_EVENT_KIND_ENTERED_ZONE = 12,
    /// The body no longer touches such a zone.
    SF_EVENT_KIND_LEFT_ZONE = 13,
    /// The character touched a hazard.
    SF_EVENT_KIND_HAZARD = 14,
    /// The character touched a goal.
    SF_EVENT_KIND_GOAL = 15,
    /// The character is on another physics layer.
    SF_EVENT_KIND_CHANGED_LAYER = 16,
    /// A swap of dimensions would have buried the character.
    SF_EVENT_KIND_SWAP_REFUSED = 17,
    /// The body left the level.
    SF_EVENT_KIND_FELL = 18,
    /// A moving solid caught the body, and there was no room.
    SF_EVENT_KIND_CRUSHED = 19,
    /// The body is inside a solid with no way out.
    SF_EVENT_KIND_STUCK = 20,
    /// A teleporter moved the character.
    SF_EVENT_KIND_TELEPORTED = 21,
    /// A crystal gave back something that was spent.
    SF_EVENT_KIND_REFILLED = 22,
    /// The character took a collectible, which is now switched off.
    SF_EVENT_KIND_COLLECTED = 23,
    /// The character is back at its latest checkpoint.
    SF_EVENT_KIND_RESPAWNED = 24,
    /// `text` is what a game's own state said.
    SF_EVENT_KIND_CUSTOM = 25,
    /// The signal `text` came on. From here on, events are the world's and have no character.
    SF_EVENT_KIND_SIGNAL_ON = 26,
    /// The signal `text` went off.
    SF_EVENT_KIND_SIGNAL_OFF = 27,
    /// A key called `text` was picked up.
    SF_EVENT_KIND_KEY_TAKEN = 28,
    /// A key called `text` was spent on a lock.
    SF_EVENT_KIND_UNLOCKED = 29,
    /// A block was stood on, and will crumble, fall or move.
    SF_EVENT_KIND_TRIGGERED = 30,
    /// A mechanism took an object away.
    SF_EVENT_KIND_VANISHED = 31,
    /// A mechanism brought an object back.
    SF_EVENT_KIND_APPEARED = 32,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfEventKind SfEventKind;
#else
typedef uint32_t SfEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// How a character is getting on with `sf_character_go_to` or `sf_character_follow`.
enum SfNavigating
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// It has no such order.
    SF_NAVIGATING_IDLE = 0,
    /// It is on its way.
    SF_NAVIGATING_MOVING = 1,
    /// The way is not open just now.
    SF_NAVIGATING_WAITING = 2,
    /// It is at its target.
    SF_NAVIGATING_ARRIVED = 3,
    /// There is no way, so it goes as near as it can.
    SF_NAVIGATING_UNREACHABLE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfNavigating SfNavigating;
#else
typedef uint32_t SfNavigating;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What a property holds.
enum SfValue
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// It is not set.
    SF_VALUE_NONE = 0,
    /// `number` is 1 or 0.
    SF_VALUE_BOOL = 1,
    /// `number`.
    SF_VALUE_NUMBER = 2,
    /// `text`: also a path, or the name of an enum's value.
    SF_VALUE_TEXT = 3,
    /// `color`.
    SF_VALUE_COLOR = 4,
    /// `object` is another entity's id.
    SF_VALUE_OBJECT = 5,
    /// `point`.
    SF_VALUE_POINT = 6,
    /// A list or a class, with `number` members. `sf_entity_properties` lists them next, as `loot.0` or `stats.armour`.
    SF_VALUE_GROUP = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfValue SfValue;
#else
typedef uint32_t SfValue;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// Whether something can be reached.
enum SfVerdict
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// There is a route, and it has been replayed.
    SF_VERDICT_REACHABLE = 0,
    /// Each route that was found touches something with no role, which may be a door.
    SF_VERDICT_DEPENDS = 1,
    /// It is out of reach, or the search stopped finding anything new.
    SF_VERDICT_NOT_FOUND = 2,
    /// The search reached a limit, or has not ended yet.
    SF_VERDICT_OUT_OF_BUDGET = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfVerdict SfVerdict;
#else
typedef uint32_t SfVerdict;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The buttons. Join them with `|`.
enum SfButton
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Move left.
    SF_BUTTON_LEFT = 1,
    /// Move right.
    SF_BUTTON_RIGHT = 2,
    /// Climb, swim or aim up.
    SF_BUTTON_UP = 4,
    /// Crouch, roll, drop, or climb, swim or aim down.
    SF_BUTTON_DOWN = 8,
    /// Jump.
    SF_BUTTON_JUMP = 16,
    /// Dash.
    SF_BUTTON_DASH = 32,
    /// Hold on to a wall.
    SF_BUTTON_GRAB = 64,
    /// Run faster.
    SF_BUTTON_SPRINT = 128,
    /// Open the parachute.
    SF_BUTTON_GLIDE = 256,
    /// Swap dimensions.
    SF_BUTTON_DIMENSION = 512,
    /// Your own.
    SF_BUTTON_ACTION1 = 1024,
    /// Your own.
    SF_BUTTON_ACTION2 = 2048,
    /// Your own.
    SF_BUTTON_ACTION3 = 4096,
    /// Your own.
    SF_BUTTON_ACTION4 = 8192,
    /// Your own.
    SF_BUTTON_ACTION5 = 16384,
    /// Your own.
    SF_BUTTON_ACTION6 = 32768,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SfButton SfButton;
#else
typedef uint32_t SfButton;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// A handle: a search for routes. It has its own copy of the level, so it can run on another thread.
typedef struct SfCheck SfCheck;

/// A handle: files in memory, as from an archive. Wherever a call takes one, null means the disk.
typedef struct SfFiles SfFiles;

/// A handle: a level in play, with its tunings and characters.
typedef struct SfGame SfGame;

/// A handle: what a game starts as. What is added here costs snapshots nothing.
typedef struct SfLevel SfLevel;

/// A handle: all that changes in a game, at one tick. It fits only the level that it was taken in.
typedef struct SfSnapshot SfSnapshot;

/// A handle: a character in the middle of a tick. It lasts until its callback returns, and is not freed.
typedef struct SfStep SfStep;

/// How to read a level's file.
typedef struct {
    /// A level of an LDtk project, or a map of a Tiled world. Null is the first with a spawn.
    const char *level;
    /// What the level's names mean, a `NAME=ROLE` on each line: `Lava=hazard`.
    const char *mapping;
    /// Not 0 leaves out the other rooms of its world.
    uint32_t one_room;
    /// Zero.
    uint32_t reserved;
} SfLevelOptions;

/// An upright rectangle. It never grows.
typedef struct {
    /// Its left edge.
    double x;
    /// Its top edge.
    double y;
    /// In pixels.
    double width;
    /// In pixels.
    double height;
} SfRect;

/// A place or a direction, in pixels. It never grows.
typedef struct {
    /// To the right.
    double x;
    /// Downward.
    double y;
} SfPoint;

/// A solid or a zone.
typedef struct {
    /// A role, and perhaps its properties: `solid`, or `one_way{move_y = -64, move_time = 2}`.
    const char *kind;
    /// Your number for it in events and edits, or 0. Parts that share an id are edited together.
    uint64_t id;
    /// Its shape, if it has no points. In a grid, all zeros fills the cell.
    SfRect rect;
    /// The corners of a polygon, which may be concave.
    const SfPoint *points;
    /// How many there are.
    size_t point_count;
    /// Not 0 makes the points a thin line, and not a polygon.
    uint32_t is_line;
    /// In a grid, the number that stands for it. Its shape is then relative to a cell's top left corner.
    uint32_t number;
} SfPart;

/// A layer of tiles.
typedef struct {
    /// `columns * rows` numbers, row by row from the top. One that no part has is an empty cell.
    const uint32_t *numbers;
    /// How many cells a row has.
    uint32_t columns;
    /// How many rows there are.
    uint32_t rows;
    /// A cell's width and height.
    SfPoint cell;
    /// Its top left corner.
    SfPoint origin;
} SfGrid;

/// A game as a whole.
typedef struct {
    /// How many ticks have passed.
    uint64_t ticks;
    /// How far the latest `sf_game_update` was from the previous tick to the latest, from 0 to 1.
    double alpha;
    /// How fast the clock runs. 1 is normal.
    double speed;
    /// Where the level puts the player's feet.
    SfPoint spawn_point;
    /// Around all rooms, or zeros if there are none.
    SfRect bounds;
    /// Ticks a second.
    uint32_t tick_rate;
    /// How many grids of tiles there are: the file's, and then those that were added.
    uint32_t grid_count;
    /// How many images the level and the sprites use.
    uint32_t image_count;
    /// The level's colour as red, green, blue and alpha, or zeros.
    uint8_t background[4];
    /// Whether the clock is paused.
    bool is_paused;
    /// Whether a hit-stop is running.
    bool is_hit_stopped;
    /// Zero.
    uint8_t reserved[6];
} SfGameInfo;

/// Something that began in a tick. The fields that its kind does not use are zero or empty.
typedef struct {
    /// What happened.
    SfEventKind kind;
    /// To whom, or 0 if it happened to the world.
    uint32_t character;
    /// The id of the solid or the zone.
    uint64_t object;
    /// Where a contact is.
    SfPoint point;
    /// A contact's normal, or a dash's direction.
    SfPoint direction;
    /// How fast a contact closed, in px/s.
    double speed;
    /// The kind's name, such as `landed`.
    const char *name;
    /// What the kind says, or else the object's tag.
    const char *text;
    /// The object's role, unless the event has a contact. After a change of state, the old state.
    const char *detail;
} SfEvent;

/// Which tuning to load. With neither a preset nor a file, it is the level's preset, or else `agile`.
typedef struct {
    /// A built-in tuning such as `plain`, or the base of a file that names none.
    const char *preset;
    /// The path of a TOML tuning, or of FlatRedBall's values CSV.
    const char *file;
    /// A `KEY=VALUE` on each line. These are not scaled.
    const char *overrides;
    /// Multiplies every length. 0 fits the tuning to the tiles of the level's file.
    double scale;
} SfTuningOptions;

/// A character as the latest tick left it.
typedef struct {
    /// The middle of its feet.
    SfPoint position;
    /// Through the level, in px/s.
    SfPoint velocity;
    /// The same without what a platform or a conveyor adds.
    SfPoint own_velocity;
    /// The unit vector from its feet to its head.
    SfPoint up;
    /// The unit vector out of the ground that it stands on, or zero.
    SfPoint ground_normal;
    /// The width and height of its box, which shrinks when it crouches.
    SfPoint size;
    /// The smallest upright rectangle around its box.
    SfRect bounds;
    /// Where it would respawn.
    SfPoint respawn_point;
    /// The name of its state, such as `wall_slide`.
    const char *state;
    /// The movement set that applied, or an empty string.
    const char *movement_set;
    /// How many ticks the state has run.
    uint32_t state_ticks;
    /// The `SfButton`s that it held.
    uint32_t held;
    /// Its tuning's id.
    uint32_t tuning;
    /// 1 if it faces right, -1 if left.
    int32_t facing;
    /// Its physics layer.
    uint8_t layer;
    /// Whether it stands on something.
    bool is_grounded;
    /// Whether it is walking into a wall or a crate.
    bool is_pushing;
    /// Whether the middle of its body is in water.
    bool is_in_water;
    /// Whether it was hurt so lately that it cannot be again.
    bool is_invulnerable;
    /// Whether it is still on its way after `sf_character_walk_to`.
    bool is_walking_to;
    /// Zero.
    uint8_t reserved[2];
} SfCharacter;

/// Where a ray or a body meets a solid.
typedef struct {
    /// The solid's id.
    uint64_t object;
    /// Where they touch.
    SfPoint point;
    /// The unit vector out of the solid.
    SfPoint normal;
    /// How far the ray got.
    double distance;
    /// The solid's tag.
    const char *tag;
} SfHit;

/// All that can be held.
typedef struct {
    /// The `SfButton`s.
    uint32_t buttons;
    /// Zero.
    uint32_t reserved;
    /// An analog stick, each axis from -1 to 1. It adds to the direction buttons.
    SfPoint stick;
    /// From the character to the pointer, at any length, or zero.
    SfPoint aim;
} SfInput;

/// A Tiled object or an LDtk entity, as the file places it.
typedef struct {
    /// The id by which events and edits name it.
    uint64_t id;
    /// Where a character that it stands for has its feet.
    SfPoint feet;
    /// The smallest rectangle that holds it.
    SfRect bounds;
    /// Its name in the editor.
    const char *name;
    /// Tiled's class, or LDtk's identifier.
    const char *class_name;
    /// What Surefoot makes of it, such as `goal`. It is empty for one of your own, such as an enemy.
    const char *role;
} SfEntity;

/// A property of an entity or a level. The fields that its kind does not use are zero or empty.
typedef struct {
    /// Its name.
    const char *name;
    /// Its value, if that is text.
    const char *text;
    /// Its value, if that is a number, or text that reads as one.
    double number;
    /// The entity that it refers to.
    uint64_t object;
    /// The place that it names.
    SfPoint point;
    /// Which of these it holds.
    SfValue kind;
    /// Red, green, blue and alpha.
    uint8_t color[4];
} SfProperty;

/// Where an object is.
typedef struct {
    /// How far its middle has moved from where its shape is.
    SfPoint offset;
    /// How far it has turned about that middle, clockwise.
    double degrees;
    /// Around all its parts, at the latest tick.
    SfRect bounds;
    /// Whether it is switched on, and no mechanism has taken it away.
    bool is_present;
    /// Whether it is a switch that is on, or a plate that is pressed.
    bool is_sending;
    /// Zero.
    uint8_t reserved[6];
} SfPlacement;

/// A cell of a grid. It never grows.
typedef struct {
    /// The grid's index.
    uint32_t grid;
    /// To the right.
    int32_t column;
    /// Downward.
    int32_t row;
} SfCell;

/// A clip whose frames your engine has.
typedef struct {
    /// Its name, such as `run`.
    const char *name;
    /// Its length.
    double seconds;
} SfClip;

/// The clip that a character is playing.
typedef struct {
    /// The clip's name. It is empty until the character has a sprite and has had a tick.
    const char *clip;
    /// How far into it.
    double seconds;
    /// 1 is the normal speed, and below 0 is backward.
    double rate;
    /// Whether to draw it mirrored left to right.
    bool is_mirrored;
    /// Zero.
    uint8_t reserved[7];
} SfAnimation;

/// Part of an image, and where its corners go. Flips and turns are in the corners.
typedef struct {
    /// The part of the image, in its pixels.
    SfRect source;
    /// Where the part's top left corner goes.
    SfPoint top_left;
    /// Where its top right corner goes.
    SfPoint top_right;
    /// Where its bottom right corner goes.
    SfPoint bottom_right;
    /// Where its bottom left corner goes.
    SfPoint bottom_left;
    /// The id of the object that it shows, or 0.
    uint64_t object;
    /// The image's index, for `sf_game_image`.
    uint32_t image;
    /// Red, green, blue and alpha to multiply it by.
    uint8_t color[4];
} SfPicture;

/// A polygon or a line, whose corners are in an array of points that comes with it.
typedef struct {
    /// The object's id, or 0.
    uint64_t object;
    /// What it is, such as `solid` or `hazard`.
    const char *role;
    /// The object's tag.
    const char *tag;
    /// The index of its first corner.
    size_t first_point;
    /// How many corners it has.
    size_t point_count;
    /// Whether the last corner joins the first.
    bool is_closed;
    /// Zero. It leaves no padding for a later field to fall into.
    uint8_t reserved[7];
} SfOutline;

/// What a check finds out besides a route to the goal.
typedef struct {
    /// The fewest seconds between two changes of the buttons, up to 1.
    double reaction;
    /// The most ticks that one search may simulate, or 0 for 200 million.
    uint64_t max_ticks;
    /// Not 0 leaves out checkpoints and collectibles.
    uint32_t goal_only;
    /// Not 0 looks for places from which neither a goal nor a respawn can be reached.
    uint32_t traps;
    /// Not 0 asks whether the level can be finished with each ability switched off.
    uint32_t needs;
    /// Zero.
    uint32_t reserved;
} SfQuestions;

/// What a check has found so far.
typedef struct {
    /// Input that reaches the goal, for `sf_script_inputs`, or an empty string.
    const char *route;
    /// What else there is to say, one sentence on each line.
    const char *notes;
    /// That of the goal or, with no goal, the worst of the other targets'.
    SfVerdict verdict;
    /// Whether every question has its answer, and no search was cut short.
    bool is_decided;
    /// Zero.
    uint8_t reserved[3];
} SfFindings;

/// A goal, a checkpoint or a collectible.
typedef struct {
    /// Its id.
    uint64_t object;
    /// Where it is at the start.
    SfRect bounds;
    /// Where the feet were when the body came nearest to it.
    SfPoint closest;
    /// `goal`, `checkpoint` or `collectible`.
    const char *role;
    /// Why it cannot be reached, such as `too high by 9 px`, or an empty string.
    const char *reason;
    /// Whether it can be reached.
    SfVerdict verdict;
    /// Zero.
    uint32_t reserved;
} SfTarget;

/// A state of your own, such as a jetpack. The callbacks run inside a tick, on its thread, so the game's handle
/// is busy. Any may be null. None may throw or `longjmp`. Keep what changes in the step's memory, which snapshots hold.
typedef struct {
    /// Its name in events, movement sets and animation rows.
    const char *name;
    /// The states that lead to it, between spaces: their names, or `ground`, `air`, `wall` or `any`. Null is `any`.
    const char *leads_from;
    /// The ability that it needs, or null.
    const char *needs;
    /// Passed to each callback. It must last as long as the tuning.
    void *user;
    /// Whether to enter it now. It is asked before the built-in transitions are, and can change nothing.
    bool (*should_enter)(SfStep *step, void *user);
    /// Runs once, when it is entered.
    void (*enter)(SfStep *step, void *user);
    /// Runs each tick, and sets the velocity.
    void (*update)(SfStep *step, void *user);
    /// Runs once, when it is left.
    void (*exit)(SfStep *step, void *user);
} SfState;

/// What a state sees. Vectors are in the character's own frame: y is down along its gravity, and speeds are
/// relative to what it stands on.
typedef struct {
    /// The length of a tick, in seconds.
    double delta;
    /// How long the state has run before this tick.
    double state_time;
    /// The middle of the feet, in the level.
    SfPoint position;
    /// In px/s.
    SfPoint velocity;
    /// The direction held, each axis from -1 to 1.
    SfPoint direction;
    /// The numbers that all of this character's own states share.
    double memory[4];
    /// The `SfButton`s that are held.
    uint32_t held;
    /// Those of them that were not held a tick ago.
    uint32_t pressed;
    /// 1 if it faces right, -1 if left.
    int32_t facing;
    /// Whether it stands on something.
    bool is_grounded;
    /// Whether a wall stopped its latest move.
    bool is_at_wall;
    /// Whether the middle of the body is in water.
    bool is_in_water;
    /// Zero.
    uint8_t reserved;
} SfStepInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/// The library's release, in the form of `SF_VERSION`. A game runs with its header's or any later one.
uint32_t sf_version(void);

/// The library's release as text, such as `0.1.0`.
const char *sf_version_text(void);

/// Why this thread's latest failed call failed. It is never null, and lasts until the next one fails.
const char *sf_last_error(void);

/// How many handles have not been freed, for finding leaks.
size_t sf_handle_count(void);

/// Makes an empty set of files.
SfStatus sf_files_new(SfFiles **files);

/// Copies a file in, or replaces it. A level finds its tilesets by their paths relative to its own.
SfStatus sf_files_add(SfFiles *files, const char *path, const uint8_t *bytes, size_t length);

/// Frees them. What was loaded from them stays.
SfStatus sf_files_free(SfFiles *files);

/// Makes an empty level. The height of a tile sets the default speed of springs.
SfStatus sf_level_new(double tile, SfLevel **level);

/// Makes a level from a drawing, one character a tile: `#` solid, `=` one-way, `/` and `\` slopes, `@` spawn,
/// `^` hazard, `G` goal, `C` checkpoint, `*` collectible, `H` ladder, `~` water, `S` spring, `B` crate, `.` nothing.
SfStatus sf_level_from_text(const char *drawing, double tile, SfLevel **level);

/// Reads a Tiled map or world, or an LDtk project. `files` and `options` may be null.
SfStatus sf_level_load(SfFiles *files, const char *path, const SfLevelOptions *options, size_t size, SfLevel **level);

/// Adds a solid or a zone.
SfStatus sf_level_add(SfLevel *level, const SfPart *part, size_t size);

/// Adds a layer of tiles, with the parts that its numbers stand for. `index`, which may be null, is
/// what the calls about tiles know it by.
SfStatus sf_level_add_grid(SfLevel *level,
                           const SfGrid *grid,
                           size_t size,
                           const SfPart *parts,
                           size_t part_size,
                           size_t part_count,
                           uint32_t *index);

/// Adds a room. A character that leaves every room has fallen out, and the camera stays inside.
SfStatus sf_level_add_room(SfLevel *level, const SfRect *room);

/// Names an ability of your own, for collectibles to grant. There can be eight.
SfStatus sf_level_add_ability(SfLevel *level, const char *name);

/// Sets where the player's feet start.
SfStatus sf_level_set_spawn_point(SfLevel *level, double x, double y);

/// Frees it. Games that were made from it go on.
SfStatus sf_level_free(SfLevel *level);

/// Makes a game from a copy of a level, with 1 to 1000 ticks a second and no characters yet.
SfStatus sf_game_new(SfLevel *level, uint32_t tick_rate, SfGame **game);

/// Frees it, with every string that it has given.
SfStatus sf_game_free(SfGame *game);

/// Goes on in another level, from tick 0. Tunings, sprites and characters stay, with their abilities,
/// places and speeds.
SfStatus sf_game_change_level(SfGame *game, SfLevel *level);

/// Describes it.
SfStatus sf_game_info(SfGame *game, SfGameInfo *info, size_t size);

/// What was guessed or odd in the files of the level and the tunings, one on each line. Show it to the designer.
SfStatus sf_game_warnings(SfGame *game, const char **warnings);

/// Adds a character, and gives its id, which is never 0. Tuning 0 is the default. Null `feet` are the level's
/// spawn point. It respawns and takes collectibles by itself, until it is told otherwise.
SfStatus sf_game_spawn(SfGame *game, uint32_t tuning, const SfPoint *feet, uint32_t *character);

/// The same with an id of your own, such as a player's number, and on a physics layer from 0 to 15.
SfStatus sf_game_spawn_as(SfGame *game, uint32_t character, uint32_t tuning, double x, double y, uint8_t layer);

/// Takes characters out. Any number cost as much as one.
SfStatus sf_game_despawn(SfGame *game, const uint32_t *characters, size_t count);

/// Lists the characters, in the order of spawning.
SfStatus sf_game_characters(SfGame *game, uint32_t *characters, size_t capacity, size_t *count);

/// Runs one tick, whatever the clock says. Each character holds exactly what it was last given.
SfStatus sf_game_tick(SfGame *game);

/// Runs the ticks that are due after a frame of this many seconds. A press that began and ended since the
/// latest tick still counts. `ticks` is how many ran, and `alpha` is for the calls that draw. Both may be null.
SfStatus sf_game_update(SfGame *game, double seconds, uint32_t *ticks, double *alpha);

/// `sf_game_update` in parts, for rules that must see every tick. Call `sf_game_next_tick` until no tick runs.
SfStatus sf_game_begin_frame(SfGame *game, double seconds);

/// Runs one tick if one is due. The events are then that tick's. `alpha`, which may be null, is right for drawing
/// once no tick has run.
SfStatus sf_game_next_tick(SfGame *game, bool *has_run, double *alpha);

/// Sets how fast time passes in `sf_game_update`: 0.5 is slow motion.
SfStatus sf_clock_set_speed(SfGame *game, double speed);

/// Stops or restarts time. Presses wait for the next tick.
SfStatus sf_clock_set_paused(SfGame *game, bool paused);

/// Pauses, and lets the next `sf_game_update` run one tick.
SfStatus sf_clock_step_once(SfGame *game);

/// Freezes time for a moment, up to 60 seconds.
SfStatus sf_clock_hit_stop(SfGame *game, double seconds);

/// Lists what happened in the latest `sf_game_tick`, `sf_game_update` or `sf_game_next_tick`, in order.
SfStatus sf_game_events(SfGame *game, SfEvent *events, size_t size, size_t capacity, size_t *count);

/// Adds a tuning, and gives its id. `files` and `options` may be null. Games that share snapshots must load
/// theirs in the same order.
SfStatus sf_tuning_load(SfGame *game, SfFiles *files, const SfTuningOptions *options, size_t size, uint32_t *tuning);

/// Drops a tuning that no character uses. Its id may be given out again.
SfStatus sf_tuning_remove(SfGame *game, uint32_t tuning);

/// Changes a key that is a number, such as `jump.height`, for all the tuning's characters.
SfStatus sf_tuning_set_number(SfGame *game, uint32_t tuning, const char *key, double number);

/// Reads a key that is a number.
SfStatus sf_tuning_number(SfGame *game, uint32_t tuning, const char *key, double *number);

/// Changes any key to a value as a tuning file has it: `true`, `2.5` or `[10, 20]`. A word needs no quotes.
SfStatus sf_tuning_set(SfGame *game, uint32_t tuning, const char *key, const char *value);

/// Writes any key's value in that form. The count includes the NUL at its end.
SfStatus sf_tuning_get(SfGame *game, uint32_t tuning, const char *key, char *value, size_t capacity, size_t *count);

/// Lists where the feet are on each tick of a full jump to the right at top speed, from the origin.
SfStatus sf_tuning_jump_arc(SfGame *game, uint32_t tuning, SfPoint *points, size_t capacity, size_t *count);

/// Describes a character.
SfStatus sf_character_info(SfGame *game, uint32_t character, SfCharacter *info, size_t size);

/// Only the middle of its feet.
SfStatus sf_character_position(SfGame *game, uint32_t character, SfPoint *position);

/// Lists the solids that it touched in the latest tick, the ground included.
SfStatus sf_character_contacts(SfGame *game,
                               uint32_t character,
                               SfHit *contacts,
                               size_t size,
                               size_t capacity,
                               size_t *count);

/// Whether a move such as `dash`, or an ability of your own, is on for it now.
SfStatus sf_character_has_ability(SfGame *game, uint32_t character, const char *name, bool *has);

/// The distance to a wall that it faces, or -1 if there is none within `reach`.
SfStatus sf_character_wall_ahead(SfGame *game, uint32_t character, double reach, double *distance);

/// The distance to a drop that it faces, or -1 if there is none within `reach`.
SfStatus sf_character_ledge_ahead(SfGame *game, uint32_t character, double reach, double *distance);

/// Whether it touched another character at any moment of the latest tick. `normal`, which may be null, is
/// the unit vector out of the other: one that points up is a stomp.
SfStatus sf_character_meets(SfGame *game, uint32_t character, uint32_t other, bool *meets, SfPoint *normal);

/// Puts its feet somewhere else, and keeps its velocity.
SfStatus sf_character_teleport(SfGame *game, uint32_t character, double x, double y);

/// Sets its own velocity, in px/s. That ends a dash or a hold on a wall.
SfStatus sf_character_set_velocity(SfGame *game, uint32_t character, double x, double y);

/// Adds to its velocity, as a blast would.
SfStatus sf_character_add_impulse(SfGame *game, uint32_t character, double x, double y);

/// Sets a steady acceleration, in pixels a second squared, until it is set to zero.
SfStatus sf_character_set_force(SfGame *game, uint32_t character, double x, double y);

/// Knocks it back at this velocity, unless it is invulnerable. `was_hurt` may be null.
SfStatus sf_character_hurt(SfGame *game, uint32_t character, double x, double y, bool *was_hurt);

/// Points its gravity this way, or the tuning's way with zero.
SfStatus sf_character_set_gravity_direction(SfGame *game, uint32_t character, double x, double y);

/// Turns it left if `facing` is negative, and otherwise right.
SfStatus sf_character_set_facing(SfGame *game, uint32_t character, int32_t facing);

/// Moves it to a physics layer from 0 to 15.
SfStatus sf_character_set_layer(SfGame *game, uint32_t character, uint8_t layer);

/// Makes it enter a state on its next tick.
SfStatus sf_character_enter_state(SfGame *game, uint32_t character, const char *name);

/// Ignores its input for this long. Infinity is until it is called with 0.
SfStatus sf_character_lock_input(SfGame *game, uint32_t character, double seconds);

/// Ignores its input, and walks until it is level with a point or a wall stops it.
SfStatus sf_character_walk_to(SfGame *game, uint32_t character, double x, double y);

/// Gives or takes a move, such as `dash`, whatever its tuning says.
SfStatus sf_character_set_ability(SfGame *game, uint32_t character, const char *name, bool on);

/// Multiplies `speed`, `gravity` or `jump_height` for a while. Infinity is until the next call.
SfStatus sf_character_modify(SfGame *game, uint32_t character, const char *what, double factor, double seconds);

/// Makes it use a movement set whatever the conditions say, or with null go by them again.
SfStatus sf_character_choose_movement_set(SfGame *game, uint32_t character, const char *name);

/// Gives it another tuning from its next tick.
SfStatus sf_character_set_tuning(SfGame *game, uint32_t character, uint32_t tuning);

/// Sets whether it goes back to its checkpoint by itself after a hazard, a fall or a crush.
SfStatus sf_character_set_respawns(SfGame *game, uint32_t character, bool respawns);

/// Sets whether the collectibles that it touches are switched off.
SfStatus sf_character_set_collects(SfGame *game, uint32_t character, bool collects);

/// Sets whether ticks pass it by.
SfStatus sf_character_set_paused(SfGame *game, uint32_t character, bool paused);

/// Sets where it respawns until it touches a checkpoint.
SfStatus sf_character_set_respawn_point(SfGame *game, uint32_t character, double x, double y);

/// Puts it back at its latest checkpoint now.
SfStatus sf_character_respawn(SfGame *game, uint32_t character);

/// Gives it a `solid` or a `one_way` with this id, which carries and blocks others. A null kind takes that away.
SfStatus sf_character_set_solid(SfGame *game, uint32_t character, const char *kind, uint64_t id);

/// Holds these `SfButton`s from now on. Presses are worked out from what was held a tick before.
SfStatus sf_character_hold(SfGame *game, uint32_t character, uint32_t buttons);

/// The same with a stick and an aim.
SfStatus sf_character_hold_input(SfGame *game, uint32_t character, const SfInput *input, size_t size);

/// Notes presses that may be over already, for the next tick of `sf_game_update`. Call it on key-down events.
SfStatus sf_character_press(SfGame *game, uint32_t character, uint32_t buttons);

/// Lists the input of each tick of a script, such as `30 right; 12 right jump` or a check's route.
SfStatus sf_script_inputs(const char *script, SfInput *inputs, size_t size, size_t capacity, size_t *count);

/// Makes it find its own way to a point. It ignores its input until `sf_character_stop_navigating`.
SfStatus sf_character_go_to(SfGame *game, uint32_t character, double x, double y);

/// The same after another character, until it is within `distance` pixels of it.
SfStatus sf_character_follow(SfGame *game, uint32_t character, uint32_t leader, double distance);

/// Hands it back to its input at once.
SfStatus sf_character_stop_navigating(SfGame *game, uint32_t character);

/// How it is getting on.
SfStatus sf_character_navigating(SfGame *game, uint32_t character, SfNavigating *navigating);

/// Builds its navigation graph now, as on a loading screen, and not in its first tick on the way.
SfStatus sf_character_prepare_navigation(SfGame *game, uint32_t character);

/// Spreads the work on navigation graphs: about this many simulated ticks in each tick. With 0, the default, it is
/// done at once. Keep that with rollback, as a tick that is played again may otherwise choose another way.
SfStatus sf_game_set_navigation_budget(SfGame *game, uint64_t ticks);

/// Lists every object of the level's file, in all its rooms.
SfStatus sf_game_entities(SfGame *game, SfEntity *entities, size_t size, size_t capacity, size_t *count);

/// One property of an entity, or with 0 of the level. Letter case and separators in its name do not matter.
/// A missing one has the kind `SF_VALUE_NONE`.
SfStatus sf_entity_property(SfGame *game, uint64_t entity, const char *name, SfProperty *property, size_t size);

/// Lists all its properties.
SfStatus sf_entity_properties(SfGame *game,
                              uint64_t entity,
                              SfProperty *properties,
                              size_t size,
                              size_t capacity,
                              size_t *count);

/// Adds a solid or a zone while playing.
SfStatus sf_object_add(SfGame *game, const SfPart *part, size_t size);

/// Takes an object out. One that the level started with is only switched off.
SfStatus sf_object_remove(SfGame *game, uint64_t object);

/// Switches an object on or off.
SfStatus sf_object_set_enabled(SfGame *game, uint64_t object, bool enabled);

/// Moves an object with `driven = true` during the next tick, so that it carries and pushes. It is turned
/// clockwise about the pivot, and then moved by `x` and `y`, both from where its shape is.
SfStatus sf_object_place(SfGame *game,
                         uint64_t object,
                         double x,
                         double y,
                         double degrees,
                         double pivot_x,
                         double pivot_y);

/// The same at once, leaving riders behind. It moves crates too.
SfStatus sf_object_warp(SfGame *game,
                        uint64_t object,
                        double x,
                        double y,
                        double degrees,
                        double pivot_x,
                        double pivot_y);

/// Where an object is, `alpha` of the way from the previous tick to the latest.
SfStatus sf_object_placement(SfGame *game, uint64_t object, double alpha, SfPlacement *placement, size_t size);

/// Finds the first solid on a line, on a physics layer. If there is none, `hit` is left as it was.
SfStatus sf_game_cast_ray(SfGame *game,
                          double from_x,
                          double from_y,
                          double to_x,
                          double to_y,
                          uint8_t layer,
                          bool *is_hit,
                          SfHit *hit,
                          size_t size);

/// Whether a signal is on.
SfStatus sf_game_signal(SfGame *game, const char *name, bool *on);

/// Turns a signal on or off.
SfStatus sf_game_set_signal(SfGame *game, const char *name, bool on);

/// How many keys of a name have been taken and not spent.
SfStatus sf_game_keys(SfGame *game, const char *name, uint32_t *count);

/// Sets that number.
SfStatus sf_game_set_keys(SfGame *game, const char *name, uint32_t count);

/// The cell of a grid that holds a point.
SfStatus sf_tile_cell_at(SfGame *game, uint32_t grid, double x, double y, SfCell *cell);

/// The number of the solid tile in a cell, or -1 if there is none. The kinds of a file's grid count from 1.
SfStatus sf_tile_get(SfGame *game, uint32_t grid, int32_t column, int32_t row, int64_t *number);

/// Fills a cell with a solid tile.
SfStatus sf_tile_set(SfGame *game, uint32_t grid, int32_t column, int32_t row, uint32_t number);

/// Empties a cell. Zones that were painted as tiles are objects, and stay.
SfStatus sf_tile_clear(SfGame *game, uint32_t grid, int32_t column, int32_t row);

/// Lists the cells that differ from how the level started.
SfStatus sf_tile_edits(SfGame *game, SfCell *cells, size_t capacity, size_t *count);

/// Reads Aseprite's JSON or an `.achx`, and gives the sprite's id. `rows` is the path of a file of animation rows,
/// which may name the own states of `tuning`. With null, clips are matched to states by their names.
SfStatus sf_sprite_load(SfGame *game,
                        SfFiles *files,
                        const char *path,
                        const char *rows,
                        uint32_t tuning,
                        uint32_t *sprite);

/// The same for clips that your engine plays.
SfStatus sf_sprite_from_clips(SfGame *game,
                              const SfClip *clips,
                              size_t size,
                              size_t count,
                              SfFiles *files,
                              const char *rows,
                              uint32_t tuning,
                              uint32_t *sprite);

/// Chooses its clips from this sprite.
SfStatus sf_character_set_sprite(SfGame *game, uint32_t character, uint32_t sprite);

/// Takes its sprite away.
SfStatus sf_character_clear_sprite(SfGame *game, uint32_t character);

/// Sets a flag that its sprite's rows ask about.
SfStatus sf_character_set_animation_flag(SfGame *game, uint32_t character, const char *name, bool on);

/// The clip that it is playing.
SfStatus sf_character_animation(SfGame *game, uint32_t character, SfAnimation *animation, size_t size);

/// The frame to draw. There is one once it has a sprite from a file and has had a tick. Until then `picture` is
/// left as it was.
SfStatus sf_character_picture(SfGame *game,
                              uint32_t character,
                              double alpha,
                              bool *has_picture,
                              SfPicture *picture,
                              size_t size);

/// The path of an image that the level or a sprite uses. Loading it is your part. Indices never change.
SfStatus sf_game_image(SfGame *game, uint32_t index, const char **path);

/// Lists the pictures of the level's file in `view`, from back to front.
SfStatus sf_game_art(SfGame *game,
                     const SfRect *view,
                     double alpha,
                     SfPicture *pictures,
                     size_t size,
                     size_t capacity,
                     size_t *count);

/// Lists each solid, tile and zone in `view`, for a game with no art or for debugging.
SfStatus sf_game_outlines(SfGame *game,
                          const SfRect *view,
                          double alpha,
                          SfOutline *outlines,
                          size_t size,
                          size_t capacity,
                          size_t *count,
                          SfPoint *points,
                          size_t point_capacity,
                          size_t *point_count);

/// Where to draw its feet, `alpha` of the way from the previous tick to the latest.
SfStatus sf_character_position_at(SfGame *game, uint32_t character, double alpha, SfPoint *position);

/// The same in whole pixels, rounded together with what it rides so that it does not shimmer.
SfStatus sf_character_pixel_position(SfGame *game, uint32_t character, double alpha, SfPoint *position);

/// Gives it a camera that shows this many pixels, or resizes the one that it has.
SfStatus sf_character_set_camera(SfGame *game, uint32_t character, double width, double height);

/// Changes one number of its camera: `offset_x`, `offset_y`, `dead_zone_left`, `dead_zone_top`, `dead_zone_right`,
/// `dead_zone_bottom`, `look_ahead_x`, `look_ahead_y`, `max_look_ahead_x`, `max_look_ahead_y`, `look_ahead_time`,
/// `lag_time`, `room_time`, `snap_time` or `headroom`. A negative number turns the last two off.
SfStatus sf_character_set_framing(SfGame *game, uint32_t character, const char *key, double value);

/// What its camera shows.
SfStatus sf_character_view(SfGame *game, uint32_t character, double alpha, SfRect *view);

/// Sets whether to keep its probes.
SfStatus sf_character_set_probing(SfGame *game, uint32_t character, bool probing);

/// Lists the rays and boxes with which it felt for solids in its latest tick. Their role is `hit` or `miss`.
SfStatus sf_character_probes(SfGame *game,
                             uint32_t character,
                             SfOutline *outlines,
                             size_t size,
                             size_t capacity,
                             size_t *count,
                             SfPoint *points,
                             size_t point_capacity,
                             size_t *point_count);

/// A hash of all that decides play. It is the same in every language and on every platform.
SfStatus sf_game_hash(SfGame *game, uint64_t *hash);

/// Takes a snapshot. It costs as much as the characters, whatever the level's size.
SfStatus sf_game_snapshot(SfGame *game, SfSnapshot **snapshot);

/// Goes back, or forward, to a snapshot. Characters come and go with it. One that is here already keeps its
/// input, sprite and camera.
SfStatus sf_game_restore(SfGame *game, SfSnapshot *snapshot);

/// The same for an engine whose scene says who is there: no character comes or goes, and each keeps its tuning.
SfStatus sf_game_restore_keeping_cast(SfGame *game, SfSnapshot *snapshot);

/// How many ticks had passed.
SfStatus sf_snapshot_ticks(SfSnapshot *snapshot, uint64_t *ticks);

/// Writes its bytes, which any language can read.
SfStatus sf_snapshot_to_bytes(SfSnapshot *snapshot, uint8_t *bytes, size_t capacity, size_t *count);

/// Reads such bytes. Damaged ones are refused.
SfStatus sf_snapshot_from_bytes(const uint8_t *bytes, size_t length, SfSnapshot **snapshot);

/// Frees it.
SfStatus sf_snapshot_free(SfSnapshot *snapshot);

/// Writes a saved game: what has been taken and opened, and where each character is. Unlike a snapshot, it loads
/// after the level has been edited.
SfStatus sf_game_save(SfGame *game, uint8_t *bytes, size_t capacity, size_t *count);

/// Loads a saved game. Spawn the characters first: each takes the place of the saved one with its id.
/// `unmatched`, which may be null, is what the save names and the game no longer has, one on each line.
SfStatus sf_game_load_save(SfGame *game, const uint8_t *bytes, size_t length, const char **unmatched);

/// Prepares to check the level as it is now, from where a character is. `questions` may be null.
SfStatus sf_check_new(SfGame *game, uint32_t character, const SfQuestions *questions, size_t size, SfCheck **check);

/// Simulates about this many more ticks. Call it until it is done: in a loop, or once a frame.
SfStatus sf_check_advance(SfCheck *check, uint64_t ticks, bool *is_done);

/// How many ticks it has simulated.
SfStatus sf_check_ticks(SfCheck *check, uint64_t *ticks);

/// What is known so far. It plays the route, so do not ask after every advance.
SfStatus sf_check_findings(SfCheck *check, SfFindings *findings, size_t size);

/// Lists each goal, checkpoint and collectible.
SfStatus sf_check_targets(SfCheck *check, SfTarget *targets, size_t size, size_t capacity, size_t *count);

/// Lists where the feet are in each trap.
SfStatus sf_check_traps(SfCheck *check, SfPoint *traps, size_t capacity, size_t *count);

/// Lists the way of the body's middle along the route, as lines with the role `route`. A teleport leaves a gap.
SfStatus sf_check_path(SfCheck *check,
                       SfOutline *outlines,
                       size_t size,
                       size_t capacity,
                       size_t *count,
                       SfPoint *points,
                       size_t point_capacity,
                       size_t *point_count);

/// Frees it, with every string that it has given.
SfStatus sf_check_free(SfCheck *check);

/// `sf_tuning_load` with states of your own. Where several could be entered, the first is. Navigation and checks
/// do not use them.
SfStatus sf_tuning_load_with_states(SfGame *game,
                                    SfFiles *files,
                                    const SfTuningOptions *options,
                                    size_t size,
                                    const SfState *states,
                                    size_t state_size,
                                    size_t state_count,
                                    uint32_t *tuning);

/// Describes the character.
SfStatus sf_step_info(SfStep *step, SfStepInfo *info, size_t size);

/// How far the body could move along `x` and `y` before it meets a solid, or -1 if it meets none.
SfStatus sf_step_sweep(SfStep *step, double x, double y, double *distance);

/// Sets the memory from an array of four numbers.
SfStatus sf_step_set_memory(SfStep *step, const double *memory);

/// Sets the velocity for this tick's move.
SfStatus sf_step_set_velocity(SfStep *step, double x, double y);

/// Runs or, in the air, steers as the built-in states do, at `factor` times the top speed.
SfStatus sf_step_steer(SfStep *step, double factor);

/// Falls for a tick, as the built-in states do.
SfStatus sf_step_fall(SfStep *step);

/// Faces the way of `side`'s sign.
SfStatus sf_step_face(SfStep *step, double side);

/// Ends the state. The next tick goes on to running, falling or whatever fits.
SfStatus sf_step_finish(SfStep *step);

/// Reports a custom event. Each different word is kept until the program ends.
SfStatus sf_step_emit(SfStep *step, const char *word);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SF_SUREFOOT_H */
