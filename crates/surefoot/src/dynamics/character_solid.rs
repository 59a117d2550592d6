//! Driven solids that go where a character goes.

use crate::mover::Handles;
use crate::tolerance::CONTACT;
use crate::world::DynamicBody;
use crate::{Body, Handle, Pose, Vec2, World};

impl World {
    /// Whether the object is a character's own solid.
    pub fn is_character(&self, handle: Handle) -> bool {
        self.dynamic_body(handle).is_some_and(|dynamic| dynamic.led_at.is_some())
    }

    /// Moves a solid now, so that its top is at the body's head. A move lasts until the next, and
    /// so every other character sees it exactly once, whatever the order of stepping.
    pub(crate) fn follow_character(&mut self, handle: Handle, body: Body, teleported: bool) {
        let Some(index) = self.body_index(handle) else { return };
        let rest = self.entry(handle).outline.bounds;
        let centre = body.feet + body.up * (body.size.y - rest.size().y / 2.0);
        let pose = Pose { offset: centre - rest.centre(), turn: body.up.right() + Vec2::ZERO };
        let (tick, dynamic) = (self.state.tick, &mut self.state.bodies[index]);
        let before = if teleported { pose } else { dynamic.now };
        let range = before.bounds(rest).union(pose.bounds(rest));
        *dynamic = DynamicBody {
            before,
            now: pose,
            next: pose,
            range,
            led_at: Some(tick),
            ..dynamic.clone()
        };
        if teleported {
            self.state.edited_at = Some(tick);
        }
    }

    /// The velocity at which others have pushed a solid since this was last asked.
    pub(crate) fn take_push(&mut self, handle: Handle) -> Vec2 {
        self.body_index(handle)
            .map_or(Vec2::ZERO, |index| std::mem::take(&mut self.state.bodies[index].push))
    }

    /// Hides the solids of the characters above a body. They give way in their own step, so a
    /// carrier can jump or ride a lift.
    pub(crate) fn set_aside_riders(&mut self, own: Handle, body: Body) -> Handles {
        let head = body.centre().dot(body.up) + body.size.y / 2.0;
        let near = body.bounds().grown(body.size.y);
        let is_above = |dynamic: &&DynamicBody| {
            let entry = self.entry(dynamic.handle);
            let corners = dynamic.now.bounds(entry.outline.bounds).corners();
            entry.enabled && corners.iter().all(|corner| corner.dot(body.up) >= head - CONTACT)
        };
        let others = self.state.bodies.iter();
        let others =
            others.filter(|it| it.led_at.is_some() && it.handle != own && it.range.touches(near));
        let riders: Handles = others.filter(is_above).map(|dynamic| dynamic.handle).collect();
        self.show(&riders, false);
        riders
    }

    pub(crate) fn bring_back(&mut self, riders: &Handles) {
        self.show(riders, true);
    }

    /// Driven objects are in no grid, so the flag is all that there is to change.
    fn show(&mut self, solids: &Handles, shown: bool) {
        for handle in solids {
            if let Some(Some(entry)) = self.entries.get_mut(handle.0 as usize) {
                entry.enabled = shown;
            }
        }
    }
}
