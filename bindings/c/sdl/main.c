/* A small game on SDL2. Run it in examples/assets. The arrows or WASD move, space jumps, R restarts and Esc ends it. */
#include "view.h"

static const struct {
    SDL_Scancode key;
    uint32_t button;
} KEYS[] = {
    {SDL_SCANCODE_LEFT, SF_BUTTON_LEFT},   {SDL_SCANCODE_A, SF_BUTTON_LEFT},
    {SDL_SCANCODE_RIGHT, SF_BUTTON_RIGHT}, {SDL_SCANCODE_D, SF_BUTTON_RIGHT},
    {SDL_SCANCODE_UP, SF_BUTTON_UP},       {SDL_SCANCODE_W, SF_BUTTON_UP},
    {SDL_SCANCODE_DOWN, SF_BUTTON_DOWN},   {SDL_SCANCODE_S, SF_BUTTON_DOWN},
    {SDL_SCANCODE_SPACE, SF_BUTTON_JUMP},
};

/* Gives false when the player quits. */
static bool read_keys(Meadow *meadow) {
    uint32_t pressed = 0, held = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type != SDL_KEYDOWN || event.key.repeat) continue;
        SDL_Scancode key = event.key.keysym.scancode;
        if (key == SDL_SCANCODE_ESCAPE) return false;
        if (key == SDL_SCANCODE_R) {
            must(sf_game_free(meadow->game));
            meadow_start(meadow);
        }
        for (size_t i = 0; i < SDL_arraysize(KEYS); i++) pressed |= KEYS[i].key == key ? KEYS[i].button : 0;
    }
    const Uint8 *is_down = SDL_GetKeyboardState(NULL);
    for (size_t i = 0; i < SDL_arraysize(KEYS); i++) held |= is_down[KEYS[i].key] ? KEYS[i].button : 0;
    must(sf_character_hold(meadow->game, meadow->hero, held));
    /* A tap may begin and end between two frames. */
    must(sf_character_press(meadow->game, meadow->hero, pressed));
    return true;
}

static void show_score(SDL_Window *window, const Meadow *it) {
    char title[80];
    const char *ending = it->is_won ? ". You win!" : "";
    SDL_snprintf(title, sizeof title, "Surefoot: %d of %d coins%s", it->coins, it->all_coins, ending);
    if (SDL_strcmp(title, SDL_GetWindowTitle(window)) != 0) SDL_SetWindowTitle(window, title);
}

int main(void) {
    static Meadow meadow;
    meadow_start(&meadow);
    SDL_Window *window = made(SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 3 * VIEW_WIDTH,
                                               3 * VIEW_HEIGHT, SDL_WINDOW_RESIZABLE));
    SDL_Renderer *renderer = made(SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC));
    SDL_RenderSetLogicalSize(renderer, VIEW_WIDTH, VIEW_HEIGHT);
    view_load(renderer, &meadow);

    for (Uint64 before = SDL_GetPerformanceCounter(); read_keys(&meadow);) {
        Uint64 now = SDL_GetPerformanceCounter();
        meadow_update(&meadow, (double)(now - before) / (double)SDL_GetPerformanceFrequency());
        before = now;
        view_draw(renderer, &meadow);
        show_score(window, &meadow);
    }
    must(sf_game_free(meadow.game));
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
