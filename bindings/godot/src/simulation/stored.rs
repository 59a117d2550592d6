//! Snapshots and saves: the facade's, with what the scene needs to be matched with them.

use godot::classes::ResourceLoader;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use surefoot_game::{Error, Result, Snapshot};
use xxhash_rust::xxh3::xxh3_64;

use super::{Inbox, Simulation};
use crate::convert::reported;
use crate::level::{Edits, SPARE, Views};

const SIGNATURE: &[u8] = b"Surefoot in Godot\0";

/// The variant is the format's version.
#[derive(Serialize, Deserialize)]
enum Envelope {
    V1(Stored),
}

#[derive(Serialize, Deserialize)]
struct Stored {
    views: Views,
    edits: Edits,
    /// The level's scene and a few of its keys. A snapshot needs neither, as the core knows its level.
    landmarks: (String, Vec<u64>),
    /// The facade's bytes.
    content: Vec<u8>,
}

fn seal(
    views: &Views,
    edits: &Edits,
    landmarks: (String, Vec<u64>),
    content: Vec<u8>,
) -> PackedByteArray {
    let envelope =
        Envelope::V1(Stored { views: views.clone(), edits: edits.clone(), landmarks, content });
    let mut bytes = postcard::to_extend(&envelope, SIGNATURE.to_vec()).expect("it is plain data");
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes.into()
}

fn unseal(bytes: &PackedByteArray) -> Result<Stored> {
    let parts = bytes.as_slice().split_last_chunk().filter(|it| it.0.starts_with(SIGNATURE));
    let (sealed, sum) = parts
        .ok_or_else(|| Error::new("these bytes are no snapshot or save of a SurefootWorld"))?;
    if xxh3_64(sealed).to_le_bytes() != *sum {
        return Err(Error::new("the bytes are damaged: their checksum is wrong"));
    }
    let Envelope::V1(stored) = postcard::from_bytes(&sealed[SIGNATURE.len()..]).map_err(|_| {
        Error::new("the bytes are from a later release").with_fix("update the addon")
    })?;
    Ok(stored)
}

/// All that Surefoot has changed in a level, at one tick. Get one from `SurefootWorld.snapshot`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct SurefootSnapshot {
    snapshot: Snapshot,
    views: Views,
    edits: Edits,
}

#[godot_api]
impl SurefootSnapshot {
    /// How many ticks had passed.
    #[func]
    fn get_tick(&self) -> i64 {
        self.snapshot.ticks().cast_signed()
    }

    /// The snapshot as bytes, to send to a peer that has the same scene.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        seal(&self.views, &self.edits, Default::default(), self.snapshot.to_bytes())
    }

    /// Reads what `to_bytes` gave. Gives `null` if the bytes are damaged, or are something else.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<SurefootSnapshot>> {
        let Stored { views, edits, content, .. } = reported(unseal(&bytes))?;
        Some(Gd::from_object(Self {
            snapshot: reported(Snapshot::from_bytes(&content))?,
            views,
            edits,
        }))
    }
}

impl Simulation {
    pub fn snapshot(&mut self, inbox: &Inbox) -> Gd<SurefootSnapshot> {
        self.follow(inbox);
        let (views, edits) = (self.level.ledger.views.clone(), self.level.ledger.edits.clone());
        Gd::from_object(SurefootSnapshot { snapshot: self.game.snapshot(), views, edits })
    }

    pub fn restore(&mut self, inbox: &Inbox, stored: &SurefootSnapshot) -> Result<()> {
        self.follow(inbox);
        let mut cells = self.game.edited_tiles();
        self.renumbering(&stored.views, |it| {
            it.game.restore_keeping_cast(&stored.snapshot)?;
            it.level.ledger.restored(stored.edits.clone(), &stored.views);
            Ok(())
        })?;
        self.level.ledger.drive_all();
        cells.extend(self.game.edited_tiles());
        self.level.rewrite_cells(cells, &mut self.game);
        Ok(())
    }

    pub fn save(&mut self, inbox: &Inbox) -> PackedByteArray {
        self.follow(inbox);
        seal(
            &self.level.ledger.views,
            &self.level.edits_to_save(),
            (self.level.scene(), self.level.landmarks()),
            self.game.save(),
        )
    }

    pub fn load_save(&mut self, inbox: &Inbox, bytes: &PackedByteArray) -> Result<()> {
        let Stored { views, edits, landmarks, content } = unseal(bytes)?;
        surefoot_game::Game::check_save(&content)?;
        self.follow(inbox);
        let ((theirs, landmarks), ours) = (landmarks, self.level.scene());
        // A scene whose file is gone may have been renamed.
        if theirs != ours
            && !ours.is_empty()
            && !theirs.is_empty()
            && ResourceLoader::singleton().exists(&theirs)
        {
            return Err(Error::new(format!("the save is of another level, {theirs}"))
                .with_fix("change to that scene first"));
        }
        if !self.level.has_any(&landmarks) {
            return Err(Error::new(
                "the save is of another level: none of its nodes' paths is here",
            ));
        }
        self.renumbering(&views, |it| {
            // So that the save finds what has been added since play began, too.
            it.level.ledger.adopt(&views);
            it.game.change_level(it.level.blueprint());
            // What it misses are nodes that the scene no longer has, which is the scene's to say.
            it.game.load_save(&content)?;
            it.level.ledger.loaded(&edits, &mut it.game);
            Ok(())
        })?;
        self.level.rewrite_cells(self.game.edited_tiles(), &mut self.game);
        Ok(())
    }

    /// Runs `load`, after which views have the numbers that they have in `views`.
    fn renumbering<T>(
        &mut self,
        views: &Views,
        load: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        // Whoever is still on the spare layer afterwards was not loaded, and needs its new number.
        if !self.level.ledger.views.extends(views) {
            self.for_members(|member, stage| {
                drop(stage.game.control(member.id).map(|mut it| it.set_layer(SPARE)))
            });
        }
        let loaded = load(self);
        self.level.ledger.flush(&mut self.game);
        self.for_members(|member, stage| member.catch_up(stage));
        self.show(1.0, true);
        loaded
    }
}
