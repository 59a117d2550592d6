/* Art, frames, outlines and the camera. */
#include "test.h"

static void a_map_gives_its_art_in_the_cameras_view(void) {
    begin_file(ASSETS "meadow.tmx");
    SfRect view, shifted;
    REFUSED(INVALID, "no camera", sf_character_view(game, hero, 1, &view));
    OK(sf_character_set_camera(game, hero, 64, 48));
    OK(sf_character_view(game, hero, 1, &view));
    static SfPicture pictures[200];
    size_t count;
    const char *path;
    OK(sf_game_art(game, &view, 1, SF_ARRAY(pictures), &count));
    SfPicture tile = pictures[count - 1];
    OK(sf_game_image(game, tile.image, &path));
    SAME(path, ASSETS "tiles.png");
    EXPECT(view.width == 64 && tile.source.width == 16 && tile.color[3] == 255);
    EXPECT(tile.top_right.x == tile.top_left.x + 16 && tile.bottom_left.y == tile.top_left.y + 16);
    REFUSED(UNKNOWN_NAME, "no image", sf_game_image(game, 99, &path));

    OK(sf_character_set_framing(game, hero, "offset_x", 20));
    play(90, 0);
    OK(sf_character_view(game, hero, 1, &shifted));
    EXPECT(shifted.x > view.x + 5);
}

static void a_character_is_drawn_between_its_ticks(void) {
    begin("@........\n#########");
    play(20, SF_BUTTON_RIGHT);
    SfPoint before, now, drawn, pixel;
    double alpha;
    OK(sf_character_position(game, hero, &before));
    OK(sf_game_update(game, 1.25 / 60, NULL, &alpha));
    OK(sf_character_position(game, hero, &now));
    OK(sf_character_position_at(game, hero, alpha, &drawn));
    OK(sf_character_pixel_position(game, hero, alpha, &pixel));
    NEAR(drawn.x, before.x + (now.x - before.x) / 4);
    EXPECT(pixel.x == round(drawn.x));
}

static SfAnimation animation(void) {
    SfAnimation result;
    OK(sf_character_animation(game, hero, SF_ONE(result)));
    return result;
}

static void a_sprite_gives_the_frame_to_draw(void) {
    begin("....@\n#####");
    uint32_t sprite;
    bool has_picture;
    SfPicture picture;
    OK(sf_sprite_load(game, NULL, ASSETS "goat.json", NULL, 0, &sprite));
    OK(sf_character_set_sprite(game, hero, sprite));
    play(10, SF_BUTTON_LEFT);
    OK(sf_character_picture(game, hero, 1, &has_picture, SF_ONE(picture)));
    SAME(animation().clip, "run");
    EXPECT(has_picture && animation().is_mirrored && picture.top_left.x == picture.top_right.x + 24);
    OK(sf_character_clear_sprite(game, hero));
    OK(sf_character_picture(game, hero, 1, &has_picture, SF_ONE(picture)));
    EXPECT(!has_picture);
    SAME(animation().clip, "");
}

static void rows_choose_among_an_engines_clips(void) {
    begin("@\n#");
    const char rows[] = "[[row]]\nclip = 'stand'\n[[row]]\nclip = 'shoot'\nflags = ['shooting']";
    SfClip clips[] = {{"stand", 1}, {"shoot", 0.5}};
    SfFiles *files;
    uint32_t sprite;
    OK(sf_files_new(&files));
    OK(sf_files_add(files, "rows.toml", (const uint8_t *)rows, strlen(rows)));
    OK(sf_sprite_from_clips(game, SF_ARRAY(clips), files, "rows.toml", 0, &sprite));
    OK(sf_files_free(files));
    OK(sf_character_set_sprite(game, hero, sprite));
    OK(sf_character_set_animation_flag(game, hero, "shooting", true));
    play(7, 0);
    SAME(animation().clip, "shoot");
    NEAR(animation().seconds, 0.1);
}

static void outlines_index_their_points(void) {
    begin("@.^\n#..");
    SfOutline outlines[32];
    SfPoint points[128];
    SfRect view = {0, 0, 48, 32};
    size_t count, point_count;
    EXPECT(sf_game_outlines(game, &view, 1, outlines, sizeof *outlines, 1, &count, points, 1, &point_count) ==
           SF_STATUS_TOO_SMALL);
    EXPECT(count == 2 && point_count == 8);
    OK(sf_game_outlines(game, &view, 1, SF_ARRAY(outlines), &count, points, 128, &point_count));
    SfOutline hazard = outlines[strcmp(outlines[0].role, "solid") == 0];
    SAME(hazard.role, "hazard");
    EXPECT(hazard.is_closed && hazard.point_count == 4 && points[hazard.first_point].x >= 32);

    OK(sf_character_set_probing(game, hero, true));
    play(1, SF_BUTTON_RIGHT);
    OK(sf_character_probes(game, hero, SF_ARRAY(outlines), &count, points, 128, &point_count));
    EXPECT(count > 0 && outlines[count - 1].first_point + outlines[count - 1].point_count == point_count);
}

void test_drawing(void) {
    a_map_gives_its_art_in_the_cameras_view();
    a_character_is_drawn_between_its_ticks();
    a_sprite_gives_the_frame_to_draw();
    rows_choose_among_an_engines_clips();
    outlines_index_their_points();
}
