/* A tick with its position and events, from C and from Rust by turns. baseline.rs is the Rust side.
 * Usage: tick bindings/scenes/hill.txt [ROUNDS] */
#define _POSIX_C_SOURCE 199309L

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <surefoot.h>

enum { TICKS = 50000, MOST_ROUNDS = 1001 };

double surefoot_baseline(uint32_t ticks, double *sum);

static void must(SfStatus status) {
    if (status != SF_STATUS_OK) {
        fprintf(stderr, "%s\n", sf_last_error());
        exit(1);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double play(SfLevel *level, double *sum) {
    SfGame *game;
    uint32_t hero;
    must(sf_game_new(level, 60, &game));
    must(sf_game_spawn(game, 0, NULL, &hero));
    double start = now();
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        SfPoint feet;
        SfEvent events[32];
        size_t count;
        uint32_t way = tick / 120 % 2 == 0 ? SF_BUTTON_RIGHT : SF_BUTTON_LEFT;
        must(sf_character_hold(game, hero, tick % 45 < 15 ? way | SF_BUTTON_JUMP : way));
        must(sf_game_tick(game));
        must(sf_character_position(game, hero, &feet));
        must(sf_game_events(game, SF_ARRAY(events), &count));
        *sum += feet.x;
        for (size_t i = 0; i < count; i++) *sum += events[i].kind;
    }
    double seconds = now() - start;
    must(sf_game_free(game));
    return seconds;
}

static int compare(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median(double *numbers, int count) {
    qsort(numbers, (size_t)count, sizeof *numbers, compare);
    return numbers[count / 2];
}

int main(int argc, char **argv) {
    static char drawing[4096];
    static double in_c[MOST_ROUNDS], in_rust[MOST_ROUNDS], ratios[MOST_ROUNDS];
    int rounds = argc > 2 ? atoi(argv[2]) : 101;
    if (argc < 2 || rounds < 1 || rounds > MOST_ROUNDS) return fputs("usage: tick LEVEL [ROUNDS]\n", stderr), 2;
    FILE *file = fopen(argv[1], "rb");
    if (!file) return perror(argv[1]), 1;
    drawing[fread(drawing, 1, sizeof drawing - 1, file)] = '\0';
    fclose(file);

    SfLevel *level;
    must(sf_level_from_text(drawing, 16, &level));
    for (int i = 0; i < rounds; i++) {
        double c_sum = 0, rust_sum = 0;
        in_rust[i] = surefoot_baseline(TICKS, &rust_sum);
        in_c[i] = play(level, &c_sum);
        ratios[i] = in_c[i] / in_rust[i];
        if (c_sum != rust_sum) return fputs("C and Rust did not play the same game\n", stderr), 1;
    }
    printf("a tick takes %.0f ns from Rust and %.0f ns from C: %.2f times (medians of %d x %d ticks)\n",
           median(in_rust, rounds) * 1e9 / TICKS, median(in_c, rounds) * 1e9 / TICKS, median(ratios, rounds), rounds,
           TICKS);
    must(sf_level_free(level));
    return 0;
}
