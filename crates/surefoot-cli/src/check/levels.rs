//! Which levels a call is about. The rooms of a project are read once, and shared by all its spawns.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use surefoot_files::level::{Level, OtherRoom, Role};
use surefoot_files::{Disk, Point, Rect};

use crate::options::{SceneOptions, announce};
use crate::{Failure, Result};

/// A room this many pixels from those of a spawn may reach into them.
const NEARBY: f64 = 256.0;

/// A spawn, and the world that it is in.
pub struct Subject {
    pub path: PathBuf,
    /// The options that load just this level.
    pub options: SceneOptions,
    pub rooms: Arc<[OtherRoom]>,
    home: usize,
    /// The rooms whose targets it answers for, if the world has other spawns.
    own: Option<Vec<usize>>,
}

impl Subject {
    /// The room that it starts in.
    pub fn level(&self) -> &Level {
        &self.rooms[self.home].level
    }

    pub fn name(&self) -> String {
        match &self.options.level.level {
            Some(_) => format!("{}: {}", self.path.display(), self.level().name),
            None => self.path.display().to_string(),
        }
    }

    /// Where its own rooms lie. It is empty if they all are.
    pub fn focus(&self) -> Vec<Rect> {
        self.own.iter().flatten().map(|&room| self.area(room)).collect()
    }

    pub fn whole_world(&self) -> Level {
        self.joining((0..self.rooms.len()).collect())
    }

    /// Its own rooms and those near them, with the areas of the latter. A route that keeps out of
    /// those holds in the whole world, so a project of many levels takes no longer for each.
    pub fn neighbourhood(&self) -> Option<(Level, Vec<Rect>)> {
        let (own, focus) = (self.own.as_ref()?, self.focus());
        if !own.iter().any(|&room| has(&self.rooms[room].level, |role| role == Role::Goal)) {
            return None;
        }
        let is_near =
            |&room: &usize| focus.iter().any(|area| gap(*area, self.area(room)) <= NEARBY);
        let (near, far): (Vec<_>, Vec<_>) = (0..self.rooms.len()).partition(is_near);
        let is_wired = |&room: &usize| self.rooms[room].level.sends_signals();
        let foreign =
            near.iter().filter(|room| !own.contains(room)).map(|&room| self.area(room)).collect();
        (!far.iter().any(is_wired)).then(|| (self.joining(near), foreign))
    }

    fn joining(&self, mut rooms: Vec<usize>) -> Level {
        rooms.retain(|&room| room != self.home);
        Level::joining(&self.rooms[self.home], rooms.iter().map(|&room| &self.rooms[room]))
    }

    fn area(&self, room: usize) -> Rect {
        area_of(&self.rooms[room]).moved(Point::default() - self.rooms[self.home].offset)
    }
}

fn area_of(room: &OtherRoom) -> Rect {
    room.level.bounds.moved(room.offset)
}

fn gap(one: Rect, other: Rect) -> f64 {
    let across = (one.x - other.right()).max(other.x - one.right());
    across.max(one.y - other.bottom()).max(other.y - one.bottom())
}

fn has(level: &Level, wanted: impl Fn(Role) -> bool) -> bool {
    level.decisions.iter().any(|it| it.role.is_some_and(&wanted) && it.tiles + it.objects > 0)
        || level.objects.iter().any(|it| it.role.is_some_and(&wanted))
}

pub fn load(paths: &[PathBuf], options: &SceneOptions, goal_only: bool) -> Result<Vec<Subject>> {
    let (mut subjects, mut has_targets) = (Vec::new(), options.start.goal.is_some());
    let is_target = |role| {
        role == Role::Goal || !goal_only && matches!(role, Role::Checkpoint | Role::Collectible)
    };
    for path in paths {
        let is_whole = options.start.spawn.is_none() && options.start.goal.is_none();
        let levels = match is_whole {
            true => Level::load_all(&Disk, path, &options.level.to_library()?)?,
            false => vec![options.level.load(path)?],
        };
        let is_alone = levels.len() == 1 && levels[0].other_rooms.is_empty();
        for level in levels {
            announce(&level, options.start.spawn.is_some());
            refuse_unread_rooms(&level)?;
            has_targets |= level.all_rooms().any(|(room, _)| has(room, is_target));
            let is_a_project =
                is_whole && options.level.level.is_none() && level.room.is_some() && !is_alone;
            subjects.extend(subjects_of(path, options, level, is_a_project));
        }
    }
    if !has_targets {
        let failure = Failure::new("there is no goal to search for")
            .with_fix("give an object the class `goal`, or name a place with --goal=X,Y");
        return Err(if let [only] = paths { failure.about(only.display()) } else { failure });
    }
    Ok(subjects)
}

/// What such a room holds might be on the way, or might be the goal.
fn refuse_unread_rooms(level: &Level) -> Result<()> {
    let Some((name, error)) = level.unread_rooms.first() else { return Ok(()) };
    Err(Failure::from(error.clone())
        .about(format_args!("the room {name:?} cannot be read, so there is no verdict")))
}

/// One for the level or, in an LDtk project, one for each room that has a spawn.
fn subjects_of(
    path: &Path,
    options: &SceneOptions,
    level: Level,
    is_a_project: bool,
) -> Vec<Subject> {
    let rooms: Arc<[OtherRoom]> = level.into_rooms().into();
    let starts = |&at: &usize| {
        let (level, first) = (&rooms[at].level, &rooms[0].level);
        level.spawn.is_some()
            && level
                .room
                .as_ref()
                .zip(first.room.as_ref())
                .is_some_and(|it| it.0.is_joined_to(it.1))
    };
    let mut homes: Vec<usize> = (0..rooms.len()).filter(|at| is_a_project && starts(at)).collect();
    homes.extend(homes.is_empty().then_some(0));
    let shares = share_out(&rooms, &homes);
    let subject = |(&home, own): (&usize, Vec<usize>)| {
        let mut options = options.clone();
        if let Some(room) = rooms[home].level.room.as_ref().filter(|_| is_a_project) {
            options.level.level = Some(room.iid.clone());
        }
        Subject {
            path: path.to_owned(),
            options,
            rooms: rooms.clone(),
            home,
            own: (homes.len() > 1).then_some(own),
        }
    };
    homes.iter().zip(shares).map(subject).collect()
}

/// Gives each room to the home from which the fewest rooms lead to it, or else to the first.
fn share_out(rooms: &[OtherRoom], homes: &[usize]) -> Vec<Vec<usize>> {
    let mut shares: Vec<Vec<usize>> = homes.iter().map(|&home| vec![home]).collect();
    let mut left: Vec<usize> =
        (0..rooms.len()).filter(|room| homes.binary_search(room).is_err()).collect();
    let mut queue: VecDeque<(usize, usize)> = homes.iter().copied().enumerate().collect();
    while let Some((share, room)) = queue.pop_front() {
        for next in
            left.extract_if(.., |next| gap(area_of(&rooms[room]), area_of(&rooms[*next])) <= 1.0)
        {
            shares[share].push(next);
            queue.push_back((share, next));
        }
    }
    shares[0].extend(left);
    shares
}

/// `file` for one level. For several, `file` with each level's name before its extension.
pub fn files_like(file: &Path, levels: &[Subject]) -> Vec<PathBuf> {
    if levels.len() == 1 {
        return vec![file.to_owned()];
    }
    let mut taken = BTreeSet::new();
    let name_for = |level: &Subject| {
        let letters = level.level().name.chars().take(60);
        let plain: String = letters.map(|it| if it.is_alphanumeric() { it } else { '_' }).collect();
        let (mut unique, mut count) = (plain.clone(), 1);
        while !taken.insert(unique.to_lowercase()) {
            count += 1;
            unique = format!("{plain}-{count}");
        }
        let mut name = file.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{unique}"));
        if let Some(extension) = file.extension() {
            name.push(".");
            name.push(extension);
        }
        file.with_file_name(name)
    };
    levels.iter().map(name_for).collect()
}
