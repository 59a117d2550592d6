//! A user's own sprite for the character, and the rows that choose its clips.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use surefoot::animation::{Playing, Row};
use surefoot::{Character, Controller, Input};
use surefoot_files::clips::Clips;
use surefoot_files::rows::{Animated, Rows};
use surefoot_files::{Error, Files, Result};

use super::document::Content;

pub struct Sheet {
    pub(crate) clips: Clips,
    /// What multiplies its size, if the user has said.
    scale: Option<f64>,
}

impl Content for Option<Arc<Sheet>> {
    fn is_same(&self, other: &Self) -> bool {
        self.as_ref().map(Arc::as_ptr) == other.as_ref().map(Arc::as_ptr)
    }

    fn onto(&self, newer: &Self) -> Self {
        newer.clone()
    }
}

impl Sheet {
    pub(crate) fn read(files: &dyn Files, path: &Path, scale: Option<f64>) -> Result<Arc<Self>> {
        if let Some(scale) = scale.filter(|it| !(0.001..=1000.0).contains(it)) {
            let problem = format!("the sprite's scale must be from 0.001 to 1000, but is {scale}");
            return Err(Error::new(problem));
        }
        Ok(Arc::new(Self { clips: Clips::load(files, path)?, scale }))
    }

    /// The rows that match its clips to states by their names.
    pub(crate) fn rows_from_names(&self, controller: &Controller) -> Result<Rows> {
        let animated = Animated::new(self.clips.clone(), None, controller)?;
        Ok(Vec::from_iter(animated.animator().rows().cloned()).into())
    }

    pub(crate) fn scale(&self, controller: &Controller) -> f64 {
        let first_frame = self.clips.clips.iter().find_map(|clip| clip.frames.first());
        let height = controller.tuning().body.stand.y;
        let fit = first_frame.map_or(1.0, |it| height / it.source.height.max(1.0));
        // Frames have margins, so only a large difference is taken for one of scale.
        self.scale.unwrap_or(if (0.36..=2.0).contains(&fit) { 1.0 } else { fit * 1.15 })
    }

    pub(crate) fn scale_note(&self, controller: &Controller) -> Option<String> {
        let scale = self.scale(controller);
        (self.scale.is_none() && scale != 1.0)
            .then(|| format!("the sprite is drawn at {scale:.2} times its size to suit the body"))
    }
}

impl Content for Rows {
    fn is_same(&self, other: &Self) -> bool {
        self.rows() == other.rows()
    }

    fn onto(&self, newer: &Self) -> Self {
        let is_same_text = self.to_toml().ok() == newer.to_toml().ok();
        let rewritten = (!is_same_text).then(|| rewritten(newer, self.rows()).ok()).flatten();
        rewritten.unwrap_or_else(|| self.clone())
    }
}

/// The text of `file`, with `rows` in place of its own.
fn rewritten(file: &Rows, rows: &[Row]) -> Result<Rows> {
    let mut file = file.clone();
    for (index, row) in rows.iter().enumerate() {
        match file.rows().get(index) {
            Some(written) if written == row => {}
            Some(_) => file.replace(index, row.clone())?,
            None => file.insert(index, row.clone())?,
        }
    }
    while file.rows().len() > rows.len() {
        file.remove(rows.len())?;
    }
    Ok(file)
}

/// A sheet with those of the rows that fit it. The others stay in their document, to be mended.
pub struct Animation {
    pub(crate) sheet: Arc<Sheet>,
    pub(crate) animated: Animated,
    /// Why the first row that is left out does not fit.
    pub(crate) problem: Option<Error>,
    /// What it was made from.
    rows: Vec<Row>,
    /// For each row in use, its index among them all.
    indices: Vec<usize>,
}

impl Animation {
    pub(crate) fn new(sheet: &Arc<Sheet>, rows: &Rows, controller: &Controller) -> Result<Self> {
        let with = |rows: &Rows| Animated::new(sheet.clips.clone(), Some(rows), controller);
        let mut trial = with(&Rows::default())?.animator().clone();
        let fitting = rows.rows().iter().cloned().enumerate();
        let (indices, fitting): (_, Vec<_>) =
            fitting.filter(|(_, row)| trial.add_row(controller, row.clone()).is_ok()).unzip();
        let (animated, problem) = (with(&fitting.into())?, with(rows).err());
        Ok(Self { sheet: sheet.clone(), animated, problem, rows: rows.rows().to_vec(), indices })
    }

    pub(crate) fn is_of(&self, sheet: &Arc<Sheet>, rows: &Rows) -> bool {
        Arc::ptr_eq(&self.sheet, sheet) && self.rows == rows.rows()
    }

    pub(crate) fn uses_row(&self, index: usize) -> bool {
        self.indices.contains(&index)
    }

    pub(crate) fn row_in_force(&self, playing: &Playing) -> Option<usize> {
        self.indices.get(playing.row()?).copied()
    }

    /// Plays on by a tick. `flags` are those that a game would have set.
    pub(crate) fn update(
        &self,
        playing: &mut Playing,
        flags: &BTreeSet<String>,
        (controller, character, input): (&Controller, &Character, Input),
    ) {
        let animator = self.animated.animator();
        for flag in animator.flags() {
            animator.set_flag(playing, flag, flags.contains(flag));
        }
        animator.update(playing, controller, character, input);
    }
}
