//! Undoing and redoing.

/// The earlier and the undone versions of a value, which its owner keeps.
pub struct History<T> {
    undo: Vec<T>,
    redo: Vec<T>,
    /// What is being dragged or typed. All of that is one step to undo.
    gesture: Option<&'static str>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { undo: Vec::new(), redo: Vec::new(), gesture: None }
    }
}

impl<T> History<T> {
    /// Keeps the version that an edit has replaced.
    pub fn remember(&mut self, gesture: &'static str, before: T) {
        if self.gesture.replace(gesture) != Some(gesture) {
            self.undo.push(before);
        }
        self.redo.clear();
    }

    /// Keeps the version that a file has replaced.
    pub fn remember_apart(&mut self, before: T) {
        self.gesture = None;
        self.undo.push(before);
        self.redo.clear();
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn travel(&mut self, way: Travel, value: &mut T) {
        let (from, to) = match way {
            Travel::Undo => (&mut self.undo, &mut self.redo),
            Travel::Redo => (&mut self.redo, &mut self.undo),
        };
        to.extend(from.pop().map(|other| std::mem::replace(value, other)));
        self.gesture = None;
    }
}

#[derive(Clone, Copy)]
pub enum Travel {
    Undo,
    Redo,
}
