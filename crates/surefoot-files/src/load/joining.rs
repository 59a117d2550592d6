//! Reads the other rooms of an LDtk project or a Tiled world, so that they play as one level.

use std::collections::BTreeSet;
use std::path::Path;

use surefoot::WorldBuilder;

use super::{add_mapping_file, format_of, mapping_with_files, one_of_several};
use crate::document::Document;
use crate::error::{listed, quoted, suggestion};
use crate::files::{beside, normalised};
use crate::level::{
    Decision, Destination, Doubt, Format, Level, Mapping, Options, OtherRoom, Role, Room,
};
use crate::reading::{Cost, Reading};
use crate::tiled::Projects;
use crate::tiled::world::Placement;
use crate::tree;
use crate::words::squashed;
use crate::{Error, ErrorKind, Files, Point, Rect, Result, Setting, ldtk, limits, meaning, tiled};

/// How many rooms that are left out get a warning each, and how many doubts of other rooms are shown.
const MOST_WARNINGS: usize = 10;
/// Between rooms that only a teleporter joins, in pixels.
const GAP: f64 = 512.0;

/// Gathers rooms. One that cannot be played is left out, with a warning.
pub(super) struct Joining<'a> {
    files: &'a dyn Files,
    options: &'a Options,
    mapping: Mapping,
    /// With their corners in the world as offsets.
    rooms: Vec<OtherRoom>,
    /// Sets of rooms that lie elsewhere, to which a teleporter may lead.
    afar: Vec<Vec<OtherRoom>>,
    cost: Cost,
    left_out: Vec<(String, Error)>,
    /// The names of rooms that are left out because they lie on top of another.
    overlapping: Vec<String>,
}

impl<'a> Joining<'a> {
    pub fn new(files: &'a dyn Files, options: &'a Options) -> Self {
        let mapping = options.mapping.clone();
        Self {
            files,
            options,
            mapping,
            rooms: Vec::new(),
            afar: Vec::new(),
            cost: Cost::default(),
            left_out: Vec::new(),
            overlapping: Vec::new(),
        }
    }

    /// Reads the levels that share a world and a depth with `home`, the nearest first. If any may
    /// have a teleporter, it reads the rest too.
    pub fn add_ldtk(&mut self, project: &ldtk::Project<'_>, home: usize, document: &Document) {
        self.mapping.allow_unmet_names();
        let rooms = &project.rooms;
        let plane =
            |at: usize| (&rooms[at].world, rooms[at].depth, (!rooms[at].spatial).then_some(at));
        let (mut near, mut far): (Vec<_>, Vec<_>) =
            (0..rooms.len()).filter(|&at| at != home).partition(|&at| plane(at) == plane(home));
        let distance = |at: usize| (rooms[at].area.centre() - rooms[home].area.centre()).length();
        near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        self.add_plane(project, &near, vec![rooms[home].area]);

        let mapping =
            mapping_with_files(&self.mapping, &mut Reading::new(self.files), project.path);
        let given = mapping.iter().flat_map(|it| &it.entries).map(|it| &it.given);
        let own = document.layers.iter().flat_map(|it| &it.objects).map(|it| &it.properties);
        let others = self.rooms.iter().flat_map(|it| &it.level.objects).map(|it| &it.properties);
        if given.chain(own).chain(others).all(|it| it.get("teleport_to").is_none()) {
            return;
        }
        far.sort_by_key(|&at| plane(at));
        let (joined, left_out, overlapping) =
            (self.rooms.len(), self.left_out.len(), self.overlapping.len());
        for group in far.chunk_by(|&a, &b| plane(a) == plane(b)) {
            self.add_plane(project, group, Vec::new());
            self.afar.push(self.rooms.split_off(joined));
        }
        self.left_out.truncate(left_out);
        self.overlapping.truncate(overlapping);
    }

    fn add_plane(&mut self, project: &ldtk::Project<'_>, others: &[usize], mut taken: Vec<Rect>) {
        let (rooms, path) = (&project.rooms, project.path);
        for &at in others {
            let Room { name, iid, area, .. } = &rooms[at];
            if lies_on_another(*area, &taken) {
                self.overlapping.push(name.clone());
                continue;
            }
            let count = taken.len() + self.left_out.len() + self.overlapping.len() + 1;
            let level = limits::ROOMS.check(count).and_then(|()| {
                self.read(path, |reading| {
                    reading.sources.push(path.to_owned());
                    project.read(reading, at)
                })
            });
            if self.keep(name, iid, level, area.top_left()) {
                taken.push(*area);
            }
        }
    }

    /// Reads a Tiled world. Play starts in the map that is asked for, or else in the first that
    /// has a spawn, or else in the first.
    pub fn world(
        mut self,
        path: &Path,
        mut maps: Vec<Placement>,
        options: &Options,
    ) -> Result<Level> {
        if let Some(name) = &options.level {
            let chosen = named(&maps, name).map_err(|error| error.in_file(path))?;
            maps[..=chosen].rotate_right(1);
            maps.truncate(if options.one_room { 1 } else { maps.len() });
        }
        let mut beside_it = Reading::new(self.files);
        add_mapping_file(&mut self.mapping, &mut beside_it, &path.with_extension("surefoot.toml"))?;
        if maps.len() > 1 {
            self.mapping.allow_unmet_names();
        }
        let mut projects = Projects::default();
        for Placement { file, corner } in &maps {
            let level = self.read_map(path, file, &mut projects);
            self.keep(
                file,
                &normalised(Path::new(file)).to_string_lossy().replace('\\', "/"),
                level,
                *corner,
            );
            // The map that is asked for comes first, and cannot be left out.
            if self.rooms.is_empty() && options.level.is_some() {
                break;
            }
        }
        if self.rooms.is_empty() {
            return Err(self.left_out.swap_remove(0).1.in_file(path));
        }
        let has_spawn = |room: &OtherRoom| options.level.is_some() || room.level.spawn.is_some();
        let OtherRoom { mut level, offset } =
            self.rooms.remove(self.rooms.iter().position(has_spawn).unwrap_or(0));
        level.sources.push(path.to_owned());
        level.sources.extend(beside_it.sources);
        if options.level.is_none() && maps.len() > 1 {
            level.doubts.push(one_of_several(&level.name, "world", maps.len()));
        }
        if !options.one_room {
            self.join_to(&mut level, offset);
        }
        Ok(level)
    }

    fn read_map(&mut self, world: &Path, file: &str, projects: &mut Projects) -> Result<Level> {
        let path = beside(world, file);
        // Only a plain file is found: reading a pipe or a device could wait for ever.
        let path = self.files.find(&path).ok_or_else(|| {
            Error::new("there is no such file, or it is a pipe or a device")
                .with_kind(ErrorKind::Missing)
                .with_fix("put the map there, or take it out of the world")
                .in_file(&path)
        })?;
        self.read(&path, |reading| {
            reading.file(&path, |reading, text| {
                let root = tree::parse(text)?;
                if tiled::world::recognises(&root) || format_of(&root)? == Format::Ldtk {
                    return Err(Error::new("a world can hold only Tiled maps")
                        .with_kind(ErrorKind::WrongKind)
                        .with_fix("take this file out of the world"));
                }
                tiled::read(reading, &path, &root, projects)
            })
        })
    }

    /// All rooms together have the limits of one level.
    fn read(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Reading<'a>) -> Result<Document>,
    ) -> Result<Level> {
        self.cost.check()?;
        let mut reading = Reading::of_level(self.files, self.options);
        let document = read(&mut reading);
        self.cost.add(&reading);
        let (document, mapping) =
            (document?, mapping_with_files(&self.mapping, &mut reading, path)?);
        meaning::interpret(document, &mapping, reading).map_err(|error| error.in_file(path))
    }

    /// Keeps a room unless the simulation would refuse it. `key` is what its ids are made from.
    fn keep(&mut self, name: &str, key: &str, level: Result<Level>, offset: Point) -> bool {
        let playable = |level: Level| {
            limits::coordinate("its place in the world", offset.x.abs().max(offset.y.abs()))?;
            level.add_to(&mut WorldBuilder::new(), Point::default()).map(|_| level)
        };
        match level.and_then(playable) {
            Ok(mut level) => {
                level.tell_ids_apart(key);
                self.rooms.push(OtherRoom { level, offset });
                true
            }
            Err(error) => {
                self.left_out.push((name.to_owned(), error));
                false
            }
        }
    }

    /// Adds the far rooms that teleporters lead to, set by set, to the right of all the others.
    fn bring_near(&mut self, home: &Level, corner: Point) {
        let targets = |level: &Level| {
            let all = level.objects.iter().filter_map(|it| it.behaviour.teleport_to.as_ref());
            all.filter_map(|it| if let Destination::Object(id) = it { Some(*id) } else { None })
                .collect::<Vec<_>>()
        };
        let area = |it: &OtherRoom| it.level.bounds.moved(it.offset);
        let mut wanted = BTreeSet::from_iter(targets(home));
        wanted.extend(self.rooms.iter().flat_map(|it| targets(&it.level)));
        let mut edge = self
            .rooms
            .iter()
            .map(|it| area(it).right())
            .fold(home.bounds.right() + corner.x, f64::max);
        let is_wanted = |rooms: &[OtherRoom], wanted: &BTreeSet<u64>| {
            rooms.iter().flat_map(|it| &it.level.objects).any(|it| wanted.contains(&it.id))
        };
        while let Some(at) = self.afar.iter().position(|rooms| is_wanted(rooms, &wanted)) {
            let rooms = self.afar.remove(at);
            let shift = edge + GAP - rooms.iter().map(|it| area(it).x).fold(f64::MAX, f64::min);
            for mut room in rooms {
                room.offset.x += shift;
                edge = edge.max(area(&room).right());
                wanted.extend(targets(&room.level));
                self.rooms.push(room);
            }
        }
    }

    /// Gives the rooms to `home`, whose top left corner in the world is `corner`.
    pub fn join_to(mut self, home: &mut Level, corner: Point) {
        self.bring_near(home, corner);
        if let Some(iid) =
            home.room.as_ref().map(|room| room.iid.clone()).filter(|_| !self.rooms.is_empty())
        {
            home.tell_ids_apart(&iid);
        }
        for mut room in std::mem::take(&mut self.rooms) {
            room.offset = room.offset - corner;
            let corners = room.level.bounds.moved(room.offset).corners();
            let reach = corners.iter().map(|at| at.x.abs().max(at.y.abs())).fold(0.0, f64::max);
            match limits::coordinate("its distance", reach) {
                Ok(_) => home.other_rooms.push(room),
                Err(error) => self.left_out.push((room.level.name, error)),
            }
        }
        let decisions = home.other_rooms.iter().flat_map(|room| &room.level.decisions);
        let reasons: BTreeSet<&str> = decisions.map(|it| it.reason.as_str()).collect();
        for entry in self.mapping.entries.iter().filter(|it| reasons.contains(it.reason().as_str()))
        {
            home.warnings.retain(|warning| !warning.starts_with(&entry.complaint()));
        }
        drop_lone_exits(home);
        home.share_places(self.options.level.is_none());
        gather_doubts(home);
        let unread = self
            .left_out
            .iter()
            .map(|(name, error)| (name, error.to_string().replace("\n  ", "; ")));
        let overlapping =
            self.overlapping.iter().map(|name| (name, "it lies on top of another room".to_owned()));
        for (name, cause) in unread.chain(overlapping).take(MOST_WARNINGS) {
            home.warnings.push(format!("the room {} is left out: {cause}", quoted(name)));
        }
        if let Some(more @ 1..) =
            (self.left_out.len() + self.overlapping.len()).checked_sub(MOST_WARNINGS)
        {
            home.warnings.push(format!("{more} more rooms are left out"));
        }
        home.unread_rooms = self.left_out;
    }
}

fn lies_on_another(area: Rect, taken: &[Rect]) -> bool {
    taken.iter().any(|other| {
        let width = area.right().min(other.right()) - area.x.max(other.x);
        let height = area.bottom().min(other.bottom()) - area.y.max(other.y);
        let smaller = (area.width * area.height).min(other.width * other.height);
        width.max(0.0) * height.max(0.0) > smaller / 2.0
    })
}

/// Adds the other rooms' doubts, but for those that a setting already named would settle.
fn gather_doubts(home: &mut Level) {
    let most = home.doubts.len() + MOST_WARNINGS;
    for OtherRoom { level, .. } in &home.other_rooms {
        for Doubt { message, setting } in &level.doubts {
            if home.doubts.len() < most && home.doubts.iter().all(|known| known.setting != *setting)
            {
                let message = format!("the room {}: {message}", quoted(&level.name));
                home.doubts.push(Doubt::new(message, setting.clone()));
            }
        }
    }
}

/// A lone door only leads from room to room if any room has a real goal, or several such doors.
fn drop_lone_exits(home: &mut Level) {
    let is_lone = |it: &Decision| it.rule_name == meaning::LONE_EXIT;
    let is_real = |it: &Decision| it.role == Some(Role::Goal) && !is_lone(it);
    let rooms = || home.all_rooms().map(|(room, _)| room);
    let has_goal = rooms().any(|room| room.decisions.iter().any(is_real));
    let classes = rooms().flat_map(Level::entities).map(|it| it.class.clone());
    let common: BTreeSet<_> = classes.filter(|class| !class.is_empty()).collect();
    let drop_from = |room: &mut Level| {
        let mut goals = room.objects.iter().filter(|it| it.role == Some(Role::Goal));
        if (has_goal || goals.any(|it| common.contains(&it.class)))
            && let Some(decision) = room.decisions.iter_mut().find(|it| is_lone(it))
        {
            room.doubts.retain(|doubt| !doubt.message.ends_with(&decision.reason));
            (decision.role, decision.reason) = (None, "other rooms have ways out".to_owned());
            room.drop_goals();
        }
    };
    home.other_rooms.iter_mut().for_each(|room| drop_from(&mut room.level));
    drop_from(home);
}

/// The map with this path in the world, or this name with or without its extension.
fn named(maps: &[Placement], name: &str) -> Result<usize> {
    let fits = |map: &Placement| {
        let path = normalised(Path::new(&map.file));
        let spellings = [Some(path.as_os_str()), path.file_name(), path.file_stem()];
        spellings.into_iter().flatten().any(|it| squashed(&it.to_string_lossy()) == squashed(name))
    };
    let exactly = |map: &Placement| {
        map.file == name || Path::new(&map.file).file_stem() == Some(name.as_ref())
    };
    for fits in [&exactly as &dyn Fn(&Placement) -> bool, &fits] {
        let found: Vec<usize> = (0..maps.len()).filter(|&at| fits(&maps[at])).collect();
        match found[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                let files = listed(found.iter().map(|&at| maps[at].file.as_str()));
                return Err(Error::new(format!("several maps are called {}", quoted(name)))
                    .with_kind(ErrorKind::Ambiguous)
                    .settled_by(Setting::Level)
                    .with_fix(format!("pick one of {files}")));
            }
        }
    }
    let files = || maps.iter().map(|map| map.file.as_str());
    Err(Error::new(format!("the world has no map {}", quoted(name)))
        .with_kind(ErrorKind::UnknownName)
        .settled_by(Setting::Level)
        .with_fix(format!("{}its maps are {}", suggestion(name, files()), listed(files()))))
}
