//! Driven solids that go where a character goes.

use crate::mover::Handles;
use crate::tolerance::CONTACT;
use crate::{Body, Handle, Pose, Vec2, World};

impl World {
    /// Whether the object is a character's own solid.
    pub fn is_character(&self, handle: Handle) -> bool {
        self.find(handle).and_then(|entry| entry.body()?.led_at).is_some()
    }

    /// Moves a solid now, so that its top is at the body's head. A move lasts until the next, and
    /// so every other character sees it exactly once, whatever the order of stepping.
    pub(crate) fn follow_character(&mut self, handle: Handle, body: Body, teleported: bool) {
        let Some(entry) = self.find(handle).filter(|entry| entry.body().is_some()) else { return };
        let (rest, tick) = (entry.outline.bounds, self.tick());
        let centre = body.feet + body.up * (body.size.y - rest.size().y / 2.0);
        let pose = Pose { offset: centre - rest.centre(), turn: body.up.right() + Vec2::ZERO };
        self.change_body(handle, |solid| {
            solid.before = if teleported { pose } else { solid.now };
            (solid.now, solid.next, solid.led_at) = (pose, pose, Some(tick));
        });
        if teleported {
            self.state.note_edit(pose.bounds(rest));
        }
    }

    /// The velocity at which others have pushed a solid since this was last asked.
    pub(crate) fn take_push(&mut self, handle: Handle) -> Vec2 {
        let mut push = Vec2::ZERO;
        self.change_body(handle, |solid| push = std::mem::take(&mut solid.push));
        push
    }

    /// A character's solid and those of the characters above it. They give way in their own step, so
    /// a carrier can jump or ride a lift.
    pub(crate) fn with_its_riders(&self, own: Handle, body: Body) -> Handles {
        let (mut all, head) =
            (Handles::from_slice(&[own]), body.centre().dot(body.up) + body.size.y / 2.0);
        self.visit_things(body.bounds().grown(body.size.y), |entry| {
            let Some(other) = entry.body().filter(|it| it.led_at.is_some()) else { return };
            let corners = other.now.bounds(entry.outline.bounds).corners();
            all.extend(
                corners
                    .iter()
                    .all(|corner| corner.dot(body.up) >= head - CONTACT)
                    .then_some(entry.handle),
            );
        });
        all
    }
}
