/* What the tests share. They run in the repository's root, and the first failure ends them. */
#ifndef TEST_H
#define TEST_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <surefoot.h>

#define SCENES "bindings/scenes/"
#define ASSETS "examples/assets/"

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == SF_STATUS_OK)
#define REFUSED(status, words, call) EXPECT((call) == SF_STATUS_##status && strstr(sf_last_error(), words))
#define SAME(first, second) EXPECT(strcmp(first, second) == 0)
#define NEAR(first, second) EXPECT(fabs((first) - (second)) < 0.01)

void expect(bool holds, const char *text, const char *file, int line);

/* The caller frees it. A NUL follows its bytes. */
char *read_file(const char *path, size_t *length);

/* Most tests play one game with one hero. Each `begin` frees the game before. */
extern SfGame *game;
extern uint32_t hero;
void begin(const char *drawing);
void begin_in(SfLevel *level);
void begin_file(const char *path);

void add(const char *kind, uint64_t id, SfRect rect);
SfCharacter info(uint32_t character);
uint64_t hash(void);

/* Gives how many events of that kind there were. The last of them is kept in `seen`. */
int play_for(SfEventKind kind, int ticks, uint32_t buttons);
void play(int ticks, uint32_t buttons);
extern SfEvent seen;

void test_scenes(void);
void test_boundary(void);
void test_levels(void);
void test_characters(void);
void test_drawing(void);

#endif
