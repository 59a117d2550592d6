//! Conversions of vectors. Run it with `--all-features`.

use surefoot::{Controller, Tuning, Vec2, World, vec2};

/// `Narrow` holds `f32`s and `Wide` holds `f64`s.
fn converts<Narrow, Wide>()
where
    Narrow: From<Vec2> + Into<Vec2> + From<[f32; 2]> + Into<[f32; 2]>,
    Wide: From<Vec2> + Into<Vec2> + Into<[f64; 2]>,
{
    let place = vec2(0.1, -7.0);
    assert_eq!(Into::<[f32; 2]>::into(Narrow::from(place)), [0.1, -7.0]);
    assert_eq!(Into::<[f64; 2]>::into(Wide::from(place)), [0.1, -7.0]);
    assert_eq!(Into::<Vec2>::into(Wide::from(place)), place);

    let controller = Controller::new(&Tuning::plain(), 60).unwrap();
    let hero = controller.spawn(&World::default(), Narrow::from([2.5, -7.0])).unwrap();
    assert_eq!(hero.position(), vec2(2.5, -7.0));
}

#[test]
fn arrays_convert() {
    converts::<[f32; 2], [f64; 2]>();
    assert_eq!(Vec2::from([0.1, 0.2]), vec2(0.1, 0.2), "bare numbers keep every bit");
}

#[test]
#[cfg(feature = "mint")]
fn mint_converts() {
    converts::<mint::Vector2<f32>, mint::Vector2<f64>>();
    converts::<mint::Point2<f32>, mint::Point2<f64>>();
}

#[test]
#[cfg(any(feature = "glam027", feature = "glam032", feature = "glam033", feature = "glam034"))]
fn each_glam_converts() {
    #[cfg(feature = "glam027")]
    converts::<glam027::Vec2, glam027::DVec2>();
    #[cfg(feature = "glam032")]
    converts::<glam032::Vec2, glam032::DVec2>();
    #[cfg(feature = "glam033")]
    converts::<glam033::Vec2, glam033::DVec2>();
    #[cfg(feature = "glam034")]
    converts::<glam034::Vec2, glam034::DVec2>();
}
