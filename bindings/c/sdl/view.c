/* Surefoot says which part of which image goes where. Coins and slimes are the game's own to draw. */
#include "view.h"

#include <SDL_image.h>

enum { MOST_IMAGES = 16, MOST_PICTURES = 2048 };

static SDL_Texture *images[MOST_IMAGES], *things;

void *made(void *thing) {
    if (thing) return thing;
    SDL_Log("%s", SDL_GetError());
    exit(EXIT_FAILURE);
}

void view_load(SDL_Renderer *renderer, const Meadow *it) {
    SfGameInfo info;
    must(sf_game_info(it->game, SF_ONE(info)));
    SDL_assert_release(info.image_count <= MOST_IMAGES);
    for (uint32_t i = 0; i < info.image_count; i++) {
        const char *path;
        must(sf_game_image(it->game, i, &path));
        images[i] = made(IMG_LoadTexture(renderer, path));
    }
    things = made(IMG_LoadTexture(renderer, "things.png"));
    SDL_SetRenderDrawColor(renderer, info.background[0], info.background[1], info.background[2], 255);
}

/* Everything is rounded to whole pixels, so that no seam shows between tiles. */
static SDL_FPoint on_screen(SfPoint point, SfRect view) {
    double x = SDL_round(point.x) - SDL_round(view.x), y = SDL_round(point.y) - SDL_round(view.y);
    return (SDL_FPoint){(float)x, (float)y};
}

static void draw_picture(SDL_Renderer *renderer, const SfPicture *it, SfRect view) {
    int width, height;
    SDL_QueryTexture(images[it->image], NULL, NULL, &width, &height);
    float left = (float)(it->source.x / width), right = (float)((it->source.x + it->source.width) / width);
    float top = (float)(it->source.y / height), bottom = (float)((it->source.y + it->source.height) / height);
    SDL_Color color = {it->color[0], it->color[1], it->color[2], it->color[3]};
    SDL_Vertex corners[] = {
        {on_screen(it->top_left, view), color, {left, top}},
        {on_screen(it->top_right, view), color, {right, top}},
        {on_screen(it->bottom_right, view), color, {right, bottom}},
        {on_screen(it->bottom_left, view), color, {left, bottom}},
    };
    SDL_RenderGeometry(renderer, images[it->image], corners, 4, (const int[]){0, 1, 2, 0, 2, 3}, 6);
}

/* The frames of a clip lie side by side in things.png, a pixel apart. */
typedef struct {
    SDL_Rect first;
    Uint32 frames;
} Clip;

static const Clip SLIME = {{0, 0, 20, 16}, 4}, COIN = {{105, 0, 12, 12}, 4};

static void draw_thing(SDL_Renderer *renderer, Clip clip, SfPoint feet, SfRect view) {
    SDL_Rect source = clip.first;
    source.x += (int)(SDL_GetTicks() / 150 % clip.frames) * (source.w + 1);
    SDL_FPoint at = on_screen(feet, view);
    SDL_Rect place = {(int)at.x - source.w / 2, (int)at.y - source.h, source.w, source.h};
    SDL_RenderCopy(renderer, things, &source, &place);
}

void view_draw(SDL_Renderer *renderer, const Meadow *it) {
    static SfPicture pictures[MOST_PICTURES];
    SfRect view;
    size_t count;
    must(sf_character_view(it->game, it->hero, it->alpha, &view));
    must(sf_game_art(it->game, &view, it->alpha, SF_ARRAY(pictures), &count));
    SDL_RenderClear(renderer);
    for (size_t i = 0; i < count; i++) draw_picture(renderer, &pictures[i], view);

    for (const SfEntity *entity = it->entities; entity < it->entities + it->entity_count; entity++) {
        if (SDL_strcmp(entity->role, "collectible") != 0) continue;
        SfPlacement coin;
        must(sf_object_placement(it->game, entity->id, it->alpha, SF_ONE(coin)));
        if (coin.is_present) draw_thing(renderer, COIN, entity->feet, view);
    }
    for (size_t i = 0; i < it->slime_count; i++) {
        SfPoint feet;
        must(sf_character_pixel_position(it->game, it->slimes[i], it->alpha, &feet));
        draw_thing(renderer, SLIME, feet, view);
    }
    bool has_picture;
    must(sf_character_picture(it->game, it->hero, it->alpha, &has_picture, SF_ONE(pictures[0])));
    if (has_picture) draw_picture(renderer, &pictures[0], view);
    SDL_RenderPresent(renderer);
}
