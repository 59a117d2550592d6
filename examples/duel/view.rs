//! The picture. None of it is rolled back: after a correction, it shows the new present.

use surefoot::animation::Playing;
use surefoot_examples::{Result, Screen, assets, write_centred};
use surefoot_files::clips::Clips;
use surefoot_files::level::Level;
use surefoot_files::rows::Animated;

use crate::rules::Duel;

pub struct View {
    screen: Screen,
    level: Level,
    sprites: [(Animated, Playing); 2],
}

impl View {
    pub fn new(level: Level, duel: &Duel) -> Result<Self> {
        let sprite = |name| -> Result<_> {
            let clips = Clips::load(assets(), name)?;
            Ok((Animated::new(clips, None, &duel.controller)?, Playing::default()))
        };
        let sprites = [sprite("goat.json")?, sprite("rival.json")?];
        Ok(Self { screen: Screen::default(), level, sprites })
    }

    /// Call it after each new tick.
    pub fn tick(&mut self, duel: &Duel) {
        for ((sprite, playing), player) in self.sprites.iter_mut().zip(&duel.players) {
            sprite.animator().update(playing, &duel.controller, player, player.held());
        }
    }

    pub fn draw(&mut self, duel: &Duel, you: usize, alpha: f64, status: &str) {
        self.screen.look_at(&self.level, duel.players[you].position_at(alpha));
        self.screen.draw_level(&self.level, &duel.world, alpha);
        for ((sprite, playing), player) in self.sprites.iter().zip(&duel.players) {
            let blinks = player.is_invulnerable() && duel.world.tick() % 8 >= 6;
            if let Some(frame) = sprite.frame(playing).filter(|_| !blinks) {
                self.screen.draw_frame(sprite.clips(), frame, player.position_at(alpha));
            }
        }
        for (one, (player, across)) in duel.players.iter().zip([0.12, 0.88]).enumerate() {
            let name = if one == you { "you" } else { "rival" };
            write_centred(&format!("{name} {}", player.data), (across, 0.07), 2);
        }
        write_centred(status, (0.5, 0.97), 1);
    }
}
