//! What the user can change in the documents.

use surefoot::animation::Row;
use surefoot::tuning::{MovementSet, Value};
use surefoot::{Tuning, Vec2};
use surefoot_files::level::{MappingFile, Role};
use surefoot_files::{Error, Point, Result};

use super::Documents;
use crate::session::files::Store;

#[derive(Clone)]
pub enum Edit {
    /// Sets keys of the tuning. A drag or a run of typing on the same first key is one step to undo.
    Keys(Vec<(&'static str, Value)>),
    /// The same, but all of one drag is one step, whichever keys it changes.
    Fit(Vec<(&'static str, Value)>),
    Sets(Vec<MovementSet>),
    Row(usize, RowEdit),
    /// Gives a role to what a name picks in the level, or with `None` ignores it.
    Role(String, Option<Role>),
    /// Leaves what a name picks to the rules.
    Unmap(String),
    /// Puts the spawn or the goal at a point of the world, or with `None` back.
    Place(Role, Option<Vec2>),
}

#[derive(Clone)]
pub enum RowEdit {
    Insert(Box<Row>),
    Replace(Box<Row>),
    SwapWith(usize),
    Remove,
}

impl Documents {
    /// An edit that is refused changes nothing.
    pub(crate) fn edit(&mut self, store: &Store, edit: Edit) -> Result<()> {
        let mut choice = self.level.value().choice.clone();
        match edit {
            Edit::Keys(ref keys) | Edit::Fit(ref keys) => {
                let gesture =
                    if let Edit::Fit(_) = edit { Some("fit") } else { keys.first().map(|it| it.0) };
                self.edit_tuning(gesture, |tuning| {
                    keys.iter().try_for_each(|(key, value)| Ok(tuning.set(key, value.clone())?))
                })?;
            }
            Edit::Sets(sets) => self.edit_tuning(Some("sets"), |tuning| {
                tuning.sets = sets;
                Ok(())
            })?,
            Edit::Row(index, edit) => self.edit_row(index, edit)?,
            Edit::Role(ref name, _) | Edit::Unmap(ref name) => {
                self.edit_mapping(|file| match edit {
                    Edit::Role(_, role) => file.set_role(name, role),
                    _ => file.remove(name),
                })?;
                // What the command line said would outrank the file.
                choice.reading.mapping = choice.reading.mapping.without(name);
                self.reload_level(store, &choice);
            }
            Edit::Place(role, at) => {
                let at = at.map(Point::from_world).map(|it| Point::new(it.x.round(), it.y.round()));
                if choice.file.is_some() {
                    let (room, at) = at.map(|at| self.in_its_room(at)).unzip();
                    self.edit_mapping(|file| file.set_place(role, at, room.flatten().as_deref()))?;
                }
                // A built-in level has no mapping file, so there it lasts as long as the visit.
                let point = if role == Role::Goal { &mut choice.goal } else { &mut choice.spawn };
                *point = at.filter(|_| choice.file.is_none());
                self.reload_level(store, &choice);
            }
        }
        self.settle(store);
        Ok(())
    }

    fn edit_tuning(
        &mut self,
        gesture: Option<&'static str>,
        change: impl FnOnce(&mut Tuning) -> Result<()>,
    ) -> Result<()> {
        let mut tuning = self.tuning.value().tuning().clone();
        change(&mut tuning)?;
        self.tuning.edit(gesture, self.tuning.value().with(tuning)?);
        Ok(())
    }

    fn edit_row(&mut self, index: usize, edit: RowEdit) -> Result<()> {
        let mut rows = self.rows.value().clone();
        let gesture = matches!(edit, RowEdit::Replace(_)).then_some("row");
        match edit {
            RowEdit::Insert(row) => rows.insert(index, *row),
            RowEdit::Replace(row) => rows.replace(index, *row),
            RowEdit::SwapWith(other) => rows.swap(index, other),
            RowEdit::Remove => rows.remove(index),
        }?;
        self.rows.edit(gesture, rows);
        Ok(())
    }

    fn edit_mapping(&mut self, change: impl FnOnce(&mut MappingFile) -> Result<()>) -> Result<()> {
        if self.level.value().built_in().is_some() {
            return Err(Error::new("a built-in level has no mapping file"));
        }
        let mut file = self.mapping.value().clone();
        change(&mut file)?;
        self.mapping.edit(None, file);
        Ok(())
    }

    /// The name of the room that holds a point, if there are several, and the point in its pixels.
    fn in_its_room(&self, at: Point) -> (Option<String>, Point) {
        let open = self.level.value();
        let holds = |area: surefoot_files::Rect| {
            (area.x..=area.right()).contains(&at.x) && (area.y..=area.bottom()).contains(&at.y)
        };
        let found = open.level.all_rooms().find(|(room, offset)| holds(room.bounds.moved(*offset)));
        let (room, offset) = found.unwrap_or((&open.level, Point::default()));
        ((!open.rooms.is_empty()).then(|| room.name.clone()), at - offset)
    }
}
