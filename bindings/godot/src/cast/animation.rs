//! Plays a character's clips on an `AnimatedSprite2D` or an `AnimationPlayer`.

use godot::classes::{AnimatedSprite2D, AnimationPlayer, Sprite2D};
use godot::prelude::*;
use surefoot_game::{Character, Error, Result};

use crate::level::{Alarm, Effects, later};

pub struct Player {
    pub node: InstanceId,
    clip: String,
    seconds: f64,
    rate: f64,
}

/// Each clip's name, and its length in seconds.
pub type Clips = Vec<(String, f64)>;

fn clips_of(node: Gd<Node>) -> Option<Clips> {
    match_class! { node,
        sprite @ AnimatedSprite2D => {
            let frames = sprite.get_sprite_frames()?;
            let clip = |name: &GString| {
                let key = StringName::from(name);
                let length: f32 = (0..frames.get_frame_count(&key)).map(|it| frames.get_frame_duration(&key, it)).sum();
                (length > 0.0).then(|| (name.to_string(), f64::from(length) / frames.get_animation_speed(&key)))
            };
            Some(frames.get_animation_names().as_slice().iter().filter_map(clip).collect())
        },
        player @ AnimationPlayer => {
            let clip = |name: &GString| {
                let animation = player.get_animation(&StringName::from(name)).filter(|_| *name != "RESET")?;
                Some((name.to_string(), animation.get_length().into()))
            };
            Some(player.get_animation_list().as_slice().iter().filter_map(clip).collect())
        },
        _ => None,
    }
}

impl Player {
    /// Goes off when a node that [`Self::find`] looks at gets other clips.
    pub fn alarm(character: &Gd<Node2D>, path: &NodePath) -> Alarm {
        let (mut alarm, children) = (Alarm::default(), character.get_children());
        let named = character.get_node_or_null(path).filter(|it| !children.contains(it));
        for node in children.iter_shared().chain(named) {
            let signal = ["sprite_frames_changed", "animation_list_changed"]
                .into_iter()
                .find(|it| node.has_signal(*it));
            signal.into_iter().for_each(|signal| alarm.listen(node.clone().upcast(), signal));
        }
        alarm
    }

    /// The node at `path`, or with an empty path the child that seems to be meant.
    pub fn find(character: &Gd<Node2D>, path: &NodePath) -> Result<Option<(Self, Clips)>> {
        let with_clips = |node: Gd<Node>| Some((node.clone(), clips_of(node)?));
        let found = if path.is_empty() {
            let children: Vec<_> =
                character.get_children().iter_shared().filter_map(with_clips).collect();
            // A player with no such clip is there for something else, such as a flash on being hit.
            let moves = |clips: &Clips| {
                let is_a_move =
                    |name: String| ["idle", "run", "walk"].iter().any(|it| name.contains(it));
                clips.iter().any(|clip| is_a_move(clip.0.to_lowercase()))
            };
            let player =
                children.iter().find(|it| it.0.is_class("AnimationPlayer") && moves(&it.1));
            player.or(children.iter().find(|it| it.0.is_class("AnimatedSprite2D"))).cloned()
        } else {
            let problem =
                "animation_node must be an AnimationPlayer, or an AnimatedSprite2D with frames";
            Some(
                character
                    .get_node_or_null(path)
                    .and_then(with_clips)
                    .ok_or_else(|| Error::new(problem))?,
            )
        };
        let player = |node: Gd<Node>| Self {
            node: node.instance_id(),
            clip: String::new(),
            seconds: 0.0,
            rate: 1.0,
        };
        Ok(found.filter(|it| !it.1.is_empty()).map(|(node, clips)| (player(node), clips)))
    }

    pub fn follow(&mut self, character: &Character, effects: &mut Effects) {
        let Some(now) = character.animation() else { return };
        let starts =
            now.clip != self.clip || now.seconds < self.seconds && character.state_ticks() <= 1;
        self.seconds = now.seconds;
        if starts || now.rate != self.rate {
            (self.clip, self.rate) = (now.clip.to_owned(), now.rate);
            let (clip, rate) = (StringName::from(now.clip), now.rate as f32);
            later(effects, self.node, move |node: Gd<Node>| play(node, &clip, rate, starts));
        }
    }
}

fn play(node: Gd<Node>, clip: &StringName, rate: f32, starts: bool) {
    match_class! { node,
        mut sprite @ AnimatedSprite2D => {
            if starts {
                sprite.stop();
            }
            sprite.play_ex().name(clip).custom_speed(rate).done();
        },
        mut player @ AnimationPlayer => {
            if starts && StringName::from(&player.get_current_animation().to_string()) == *clip {
                player.stop();
            }
            player.play_ex().name(clip).custom_speed(rate).done();
        },
    }
}

/// Flips the sprites among a character's children, and the one that is animated.
pub struct Mirror(pub Option<bool>);

impl Mirror {
    pub fn follow(
        &mut self,
        owner: InstanceId,
        player: Option<&Player>,
        character: &Character,
        effects: &mut Effects,
    ) {
        let is_mirrored = character.animation().map_or(character.facing() < 0, |it| it.is_mirrored);
        if self.0.replace(is_mirrored) == Some(is_mirrored) {
            return;
        }
        let flip = move |node: Gd<Node>| {
            match_class! { node,
                mut sprite @ AnimatedSprite2D => sprite.set_flip_h(is_mirrored),
                mut sprite @ Sprite2D => sprite.set_flip_h(is_mirrored),
            }
        };
        later(effects, owner, move |node: Gd<Node>| {
            node.get_children().iter_shared().for_each(flip)
        });
        player.into_iter().for_each(|player| later(effects, player.node, flip));
    }
}
