//! Undoing and redoing.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Travel {
    Undo,
    Redo,
}

/// The earlier and the undone versions of a value, which its owner keeps.
#[derive(Clone)]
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
    pub(crate) fn remember(&mut self, gesture: Option<&'static str>, before: T) {
        if std::mem::replace(&mut self.gesture, gesture) != gesture || gesture.is_none() {
            self.undo.push(before);
        }
        self.redo.clear();
    }

    pub(crate) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub(crate) fn can_travel(&self, way: Travel) -> bool {
        !if way == Travel::Undo { &self.undo } else { &self.redo }.is_empty()
    }

    pub(crate) fn travel(&mut self, way: Travel, value: &mut T) {
        let (from, to) = match way {
            Travel::Undo => (&mut self.undo, &mut self.redo),
            Travel::Redo => (&mut self.redo, &mut self.undo),
        };
        to.extend(from.pop().map(|other| std::mem::replace(value, other)));
        self.gesture = None;
    }

    pub(crate) fn versions_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.undo.iter_mut().chain(&mut self.redo)
    }
}
