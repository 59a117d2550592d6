//! The picture. It reads the game and never changes it.

use macroquad::prelude::{Color, draw_rectangle, screen_height, screen_width};
use surefoot::animation::Playing;
use surefoot::camera::{Camera, Subject};
use surefoot::{Input, Role, Vec2, vec2};
use surefoot_examples::{Result, Screen, TICK_RATE, assets, write_centred};
use surefoot_files::clips::Clips;
use surefoot_files::rows::Animated;

use crate::rules::{Cue, Game, HEARTS, Stage};

const EFFECT_SECONDS: f64 = 0.3;
const TITLE_SECONDS: f64 = 3.0;
/// An imp is drawn as a slime of another colour.
const IMP: Color = Color::new(1.0, 0.35, 0.75, 1.0);

pub struct View {
    screen: Screen,
    goat: Animated,
    playing: Playing,
    things: Clips,
    effects: Vec<Effect>,
    camera: Camera,
}

/// A clip that plays once, where something happened.
struct Effect {
    clip: &'static str,
    feet: Vec2,
    age: f64,
}

impl View {
    pub fn new(game: &Game) -> Result<Self> {
        // The screen gives it its size.
        let mut camera = Camera::new(Vec2::ZERO);
        camera.cut_to(&subject(game));
        Ok(Self {
            screen: Screen::default(),
            // The clips are named for moves, so no rows are needed to choose among them.
            goat: Animated::new(Clips::load(assets(), "goat.json")?, None, &game.goats)?,
            playing: Playing::default(),
            things: Clips::load(assets(), "things.json")?,
            effects: Vec::new(),
            camera,
        })
    }

    /// Call it after each tick of the game.
    pub fn tick(&mut self, game: &Game, input: Input, cues: &[Cue]) {
        let hero = &game.stage.hero;
        self.goat.animator().update(&mut self.playing, &game.goats, hero, input);
        self.camera.follow(&subject(game), 1.0 / f64::from(TICK_RATE));
        self.effects.retain_mut(|effect| {
            effect.age += 1.0 / f64::from(TICK_RATE);
            effect.age < EFFECT_SECONDS
        });
        for &cue in cues {
            let mut show = |clip, feet| self.effects.push(Effect { clip, feet, age: 0.0 });
            match cue {
                Cue::Coin(middle) => show("sparkle", middle - vec2(0.0, 12.0)),
                Cue::Stomp(feet) => show("squashed", feet),
                Cue::Hurt | Cue::Respawn => show("sparkle", hero.position()),
                Cue::NewLevel => self.camera.cut_to(&subject(game)),
            }
        }
    }

    /// `alpha` is how far this frame is from the previous tick to the latest.
    pub fn draw(&mut self, game: &Game, alpha: f64) {
        let Stage { level, world, hero, slimes, imps, respawner, .. } = &game.stage;
        let seconds = (world.tick() as f64 + alpha) / f64::from(TICK_RATE);
        let feet = hero.position_at(alpha);
        self.screen.look_through(&mut self.camera, level, alpha);
        self.screen.draw_level(level, world, alpha);

        let view = self.screen.view();
        let mut draw = |clip: &str, seconds: f64, feet: Vec2, flip_x: bool| {
            if let Some(mut frame) =
                self.things.get(clip).and_then(|it| it.frame_at(seconds)).copied()
            {
                frame.flip_x = flip_x;
                self.screen.draw_frame(&self.things, frame, feet);
            }
        };
        world.visit_placed(view.grown(16.0), |placed| {
            let clip = match placed.object.role {
                Role::Collectible => "coin",
                Role::Checkpoint if respawner.checkpoint() == Some(placed.handle) => "flag_up",
                Role::Checkpoint => "flag_down",
                _ => return,
            };
            draw(clip, seconds, placed.bounds().feet(), false);
        });
        for slime in slimes {
            draw("slime", seconds, slime.position_at(alpha), slime.facing() < 0);
        }
        for effect in &self.effects {
            draw(effect.clip, effect.age, effect.feet, false);
        }
        for heart in 0..HEARTS {
            let clip = if heart < game.hearts { "heart" } else { "heart_lost" };
            let at = vec2(view.min.x + 12.0 + 12.0 * f64::from(heart), view.max.y - 18.0);
            draw(clip, 0.0, at, false);
        }

        for (imp, _) in imps {
            let frame = self.things.get("slime").and_then(|it| it.frame_at(2.0 * seconds));
            if let Some(mut frame) = frame.copied() {
                frame.flip_x = imp.facing() < 0;
                self.screen.draw_tinted(&self.things, frame, imp.position_at(alpha), IMP);
            }
        }

        let blinks = hero.is_invulnerable() && world.tick() % 8 >= 6;
        if let Some(frame) = self.goat.frame(&self.playing).filter(|_| !blinks) {
            self.screen.draw_frame(self.goat.clips(), frame, feet);
        }
        write_words(game, seconds);
    }
}

fn subject(game: &Game) -> Subject {
    Subject::of(&game.goats, &game.stage.world, &game.stage.hero)
}

fn write_words(game: &Game, seconds: f64) {
    let coins = format!("{} of {} coins", game.coins, game.all_coins);
    write_centred(&coins, (0.87, 0.065), 3);
    if game.is_won {
        let dusk = Color::new(0.17, 0.13, 0.25, 0.6);
        draw_rectangle(0.0, 0.0, screen_width(), screen_height(), dusk);
        write_centred("Home at last!", (0.5, 0.42), 6);
        write_centred(&format!("You found {coins}."), (0.5, 0.53), 3);
        write_centred("Enter plays again, and Esc leaves.", (0.5, 0.62), 2);
    } else if seconds < TITLE_SECONDS {
        write_centred(game.stage.level.title(), (0.5, 0.22), 5);
        write_centred("Arrows or WASD move, and space jumps.", (0.5, 0.29), 2);
    }
}
