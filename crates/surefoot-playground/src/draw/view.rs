//! The picture of a session: the camera, and all that is drawn but not simulated.

use std::sync::Arc;

use eframe::egui::{self, Context, Painter, Stroke};
use surefoot::camera::{Camera, Subject};
use surefoot::{Event, Vec2, vec2};

use super::theme::{GOLD, INK, RED, Theme, VIOLET};
use super::{Art, Canvas, Effects, Fills, Mascot, Scene, Sprite, Wiring, backdrop, graph, hints};
use crate::input::Captions;
use crate::session::{Game, OpenLevel, Session};

pub struct View {
    pub shows_art: bool,
    pub shows_collision: bool,
    /// The user's zoom, on top of that which suits the level.
    pub zoom: f64,
    /// How far the user has dragged the view from the camera.
    pub pan: Vec2,
    /// Parts of the screen that hints must not cover.
    pub keep_clear: Vec<egui::Rect>,
    /// Parts of the screen where a press drags something, and so is no button of the key map.
    pub handles: Vec<egui::Rect>,
    pub wiring: Wiring,
    pub sprite: Option<Sprite>,
    level: Arc<OpenLevel>,
    /// As [`Playback::cuts`](crate::session::Playback::cuts) was when it was last followed.
    cuts: u64,
    camera: Camera,
    mascot: Mascot,
    ghost: Mascot,
    companion: Mascot,
    effects: Effects,
    fills: Fills,
    /// Loaded with the first frame, as it needs the window.
    art: Option<Art>,
    art_warnings: Vec<String>,
}

fn subject(level: &OpenLevel, game: &Game) -> Subject {
    let mut subject = Subject::of(&game.controller, &game.world, game.character());
    // Over the top of the bounds, the highest ones below still count.
    let Vec2 { x, y } = subject.centre;
    let areas = level.camera_bounds.iter().map(|it| it.area);
    let below = areas.filter(|it| (it.min.x..=it.max.x).contains(&x) && it.min.y <= y);
    subject.room = below.max_by(|one, other| one.min.y.total_cmp(&other.min.y)).or(subject.room);
    subject
}

impl View {
    pub fn new(session: &Session) -> Self {
        // The first frame gives it its size.
        let mut camera = Camera::new(Vec2::ZERO);
        // Above the level is still in play, so the view goes there too.
        camera.framing.headroom = Some(0.075);
        camera.cut_to(&subject(session.level(), session.game()));
        Self {
            shows_art: true,
            shows_collision: false,
            zoom: 1.0,
            pan: Vec2::ZERO,
            keep_clear: Vec::new(),
            handles: Vec::new(),
            wiring: Wiring::of(&session.game().world),
            sprite: None,
            level: session.level().clone(),
            cuts: session.playback().cuts(),
            camera,
            mascot: Mascot::default(),
            ghost: Mascot::default(),
            companion: Mascot::default(),
            effects: Effects::default(),
            fills: Fills::default(),
            art: None,
            art_warnings: Vec::new(),
        }
    }

    /// Catches up with a new level, a new sprite, or a jump in time.
    pub fn follow(&mut self, context: &Context, session: &Session) {
        let (level, game) = (session.level(), session.game());
        let before = std::mem::replace(&mut self.level, level.clone());
        if !Arc::ptr_eq(&before, level) {
            self.wiring = Wiring::of(&game.world);
            (self.fills, self.art, self.art_warnings) = Default::default();
        }
        if self.art.is_none() {
            let art = Art::load(context, session.store(), &level.level, &mut self.art_warnings);
            // Ground whose picture is missing would be invisible.
            self.shows_collision |= !art.is_empty() && art.lacks_images();
            self.art = Some(art);
        }
        let sheet = session.documents().sprite.value().as_ref();
        if sheet.map(Arc::as_ptr) != self.sprite.as_ref().map(|it| Arc::as_ptr(&it.sheet)) {
            self.sprite = sheet.map(|sheet| Sprite::load(context, session.store(), sheet));
        }
        if std::mem::replace(&mut self.cuts, session.playback().cuts()) != self.cuts {
            // An edit to the level leaves the view where the user has dragged it.
            if Arc::ptr_eq(&before, level) || before.start() != level.start() {
                self.pan = Vec2::ZERO;
            }
            self.camera.cut_to(&subject(level, game));
            self.wiring.forget_timers();
            self.effects = Effects::default();
            self.animate(session, 1.0);
        }
    }

    /// Pans to a point of the world. Play brings the view back.
    pub fn look_at(&mut self, point: Vec2) {
        self.pan = point - self.camera.view_at(1.0).centre();
    }

    pub fn has_art(&self) -> bool {
        self.art.as_ref().is_some_and(|art| !art.is_empty())
    }

    /// Faults that only show once images are decoded.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.art_warnings.iter().chain(self.sprite.iter().flat_map(|it| &it.warnings))
    }

    /// Follows one tick.
    pub fn see(&mut self, game: &Game, events: &[Event]) {
        let (controller, character) = (&game.controller, game.character());
        let (body, scale) = (controller.body(character), Mascot::scale(controller));
        self.effects.follow(character, &body, scale);
        for event in events {
            self.mascot.react(event, scale);
            self.effects.react(event, &body, scale);
            self.effects.react_at_mechanism(event, &game.world, &self.wiring, scale);
            self.wiring.see(event, game.tick());
        }
        self.camera.follow(&subject(&self.level, game), game.seconds(1));
        if !character.held().is_empty() {
            self.pan *= 0.85;
        }
    }

    pub fn animate(&mut self, session: &Session, seconds: f64) {
        let (game, ghost) = (session.game(), session.playback().ghost());
        let time = game.seconds(game.tick());
        self.mascot.advance(&game.controller, game.character(), time, seconds);
        if let Some(ghost) = ghost {
            self.ghost.advance(&ghost.controller, ghost.character(), time, seconds);
        }
        if let Some(it) = session.companion() {
            self.companion.advance(&it.controller, &it.character, time, seconds);
        }
        self.effects.advance(seconds);
    }

    pub fn canvas(&mut self, painter: Painter, screen: egui::Rect, session: &Session) -> Canvas {
        let (game, alpha) = (session.game(), session.playback().alpha());
        let height = (game.controller.tuning().body.stand.y * 11.5).max(self.level.unit() * 272.0);
        // An upright screen shows more of the sky, so that there is still room to see ahead.
        let points = f64::from(screen.height().min(screen.width()).max(1.0));
        let mut zoom = points / height * self.zoom;
        if self.shows_art && self.has_art() {
            let density = f64::from(painter.pixels_per_point());
            // A level that is a little lower than the view fills it.
            let filling = (points / self.level.level.bounds.height * self.zoom).min(zoom * 1.3);
            zoom = zoom.max(filling);
            if zoom * density > 1.4 {
                // Pixel art is only crisp at a whole multiple.
                zoom = (zoom * density).round().max((filling * density - 0.25).ceil()) / density;
            }
        }
        self.camera.resize(vec2(screen.width().into(), screen.height().into()) / zoom);
        let time = game.seconds(game.tick()) + game.seconds(1) * alpha;
        Canvas {
            painter,
            screen,
            centre: self.camera.view_at(alpha).centre() + self.pan,
            zoom,
            time,
        }
    }

    /// Hints are drawn if there are `captions` for their keys.
    pub fn draw(&mut self, canvas: &Canvas, session: &Session, captions: Option<Captions>) {
        let (game, alpha, level) = (session.game(), session.playback().alpha(), &*self.level);
        let Game { controller, world, player, .. } = game;
        let theme = Theme::named(level.text_of("theme"));
        let scene = Scene {
            canvas,
            world,
            alpha,
            theme,
            wiring: &self.wiring,
            tick_rate: controller.tick_rate(),
            unit: level.unit().max(Mascot::scale(controller)),
            layer: player.character.layer(),
            checkpoint: player.respawner.point(),
            runs_on_curves: controller.tuning().momentum.follow_ground || theme.is_weightless(),
            shows_collision: self.shows_collision,
        };
        let things = scene.things();
        let art = self.art.as_ref().filter(|art| self.shows_art && !art.is_empty());
        let sky = |area: egui::Rect| {
            let scroll = (canvas.centre - world.spawn_point()) / canvas.view().size().y;
            let painter = canvas.painter.with_clip_rect(area);
            backdrop::draw(&painter, canvas.screen, theme, scroll, canvas.time);
        };
        if let Some(art) = art {
            art.draw_behind(&scene, &level.level, sky);
            scene.over_art(&mut self.fills, &things, |thing| art.shows(&level.level, thing));
        } else {
            sky(canvas.screen);
            for bounds in level.camera_bounds.iter().filter(|it| it.is_indoors) {
                scene.back_wall(&mut self.fills, bounds.area);
            }
            scene.behind(&mut self.fills, &things);
        }

        let feet = player.character.position_at(alpha);
        let hints = || {
            // Hints keep their size, so in a far view they would cover the level and each other.
            if let Some(captions) = captions.filter(|_| !player.finished && self.zoom > 0.6) {
                hints::draw(canvas, &level.hints, captions, feet, &self.keep_clear);
            }
        };
        if art.is_none() {
            hints();
        }
        self.effects.draw(canvas);
        if let Some(it) = session.companion() {
            graph::draw(canvas, world, it);
            let feet = it.character.position_at(alpha);
            self.companion.draw(canvas, &it.controller, &it.character, feet);
            // It looks like the player, so it wears a mark.
            let head = feet + it.character.up() * (controller.tuning().body.stand.y * 1.45);
            canvas.painter.circle(canvas.at(head), 5.0, VIOLET, (1.5, INK));
        }
        if let Some(ghost) = session.playback().ghost() {
            let mut faint = Canvas { painter: canvas.painter.clone(), ..*canvas };
            faint.painter.set_opacity(0.35);
            let feet = ghost.character().position_at(alpha);
            self.draw_character(&faint, session, (ghost, &self.ghost), feet);
        }
        self.draw_character(canvas, session, (game, &self.mascot), feet);
        match art {
            Some(art) => {
                art.draw_in_front(&scene, &level.level);
                // The level's own foreground must not hide them.
                hints();
            }
            None => scene.in_front(&mut self.fills, &things),
        }
        if self.shows_collision {
            scene.collision(&mut self.fills, &things);
            let bodies = [controller.hurt_box(game.character()), controller.body(game.character())];
            for (body, colour) in bodies.into_iter().zip([RED, GOLD]) {
                let corners = body.shifted(feet - player.character.position()).corners();
                canvas.outline(corners, Stroke::new(1.5, colour));
            }
        }
    }

    fn draw_character(
        &self,
        canvas: &Canvas,
        session: &Session,
        (game, mascot): (&Game, &Mascot),
        feet: Vec2,
    ) {
        let sprite = self.sprite.as_ref().zip(session.documents().animation.as_ref());
        if sprite.and_then(|(it, animation)| it.draw(canvas, animation, game, feet)).is_none() {
            mascot.draw(canvas, &game.controller, game.character(), feet);
        }
    }
}
