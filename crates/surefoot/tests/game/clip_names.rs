//! Rows from the names of clips.

use surefoot::animation::{Faces, Row, rows_from_names};

fn rows(names: &str) -> Vec<Row> {
    rows_from_names(names.split(','))
}

/// The clip of the last row that names this state.
fn clip_for<'a>(rows: &'a [Row], state: &str) -> Option<&'a str> {
    rows.iter().rfind(|row| row.states.iter().any(|it| it == state)).map(|row| row.clip.as_str())
}

#[test]
fn names_match_in_any_case_with_any_separators_and_filler() {
    for names in [
        "idle,wall_slide",
        "IDLE,WALLSLIDE",
        "Fox-Idle-01,Fox-Wall-Slide-01",
        "Idle (32x32),Wall Slide (32x32)",
        "idle_loop,wallSlideAnim",
    ] {
        let (idle, slide) = names.split_once(',').unwrap();
        assert_eq!(
            (&*rows(names)[0].clip, clip_for(&rows(names), "wall_slide")),
            (idle, Some(slide))
        );
    }
}

#[test]
fn synonyms_and_fall_backs_cover_a_small_sprite() {
    let rows = rows("cheer,stand,duck,leap,climb,hang,hit");
    let clips = [
        "crouch_move",
        "roll",
        "wall_jump",
        "ladder",
        "wall_climb",
        "wall_slide",
        "ledge_hang",
        "hurt",
    ];
    assert_eq!(
        clips.map(|state| clip_for(&rows, state).unwrap()),
        ["duck", "duck", "leap", "climb", "climb", "hang", "hang", "hit"]
    );
    assert_eq!((&*rows[0].clip, clip_for(&rows, "swim")), ("stand", None));
}

#[test]
fn the_character_with_the_most_moves_is_taken_from_a_shared_sheet() {
    let rows =
        rows("BatIdle,BatFly,KnightRunJumpRight,KnightJumpShoot,KnightJump,KnightIdle,KnightRun");
    assert_eq!(
        (&*rows[0].clip, clip_for(&rows, "jump"), clip_for(&rows, "glide")),
        ("KnightIdle", Some("KnightJump"), None)
    );
}

#[test]
fn sides_pair_up_and_a_lone_left_clip_is_mirrored_the_other_way() {
    for (right, left) in [
        ("IdleRight", "IdleLeft"),
        ("idle_r", "idle_l"),
        ("right idle", "left idle"),
        ("idle", "idleleft"),
    ] {
        let rows = rows(&format!("IdleDown,{left},{right}"));
        assert_eq!((&*rows[0].clip, rows[0].left.as_deref()), (right, Some(left)));
    }
    assert_eq!(rows("IdleLeft")[0].faces, Faces::Left);
}

#[test]
fn with_no_telling_name_the_first_clip_always_plays() {
    assert_eq!(rows("Tag,Tag 2"), [Row::new("Tag")]);
    assert_eq!(rows_from_names([]), []);
}
