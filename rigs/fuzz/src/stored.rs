//! Tunings, recordings and snapshots: whatever is accepted must play, and a tuning must save.

use std::sync::LazyLock;

use surefoot::recording::{Edit, Order, Recorder, Recording, Replay};
use surefoot::{
    Buttons, Character, Controller, Modifier, Motion, Object, Role, Shape, Tuning, World,
    WorldState,
};
use surefoot_files::recording::RecordingFile;
use surefoot_files::tuning::Options;
use surefoot_files::{Files, Result, text};

static AGILE: LazyLock<Controller> =
    LazyLock::new(|| Controller::new(&Tuning::agile(), 60).unwrap());

fn world() -> World {
    World::from_ascii("#..=H..#\n#@B.H~/#\n########", 16.0).unwrap()
}

fn play(controller: &Controller, world: &mut World, characters: &mut [Character]) {
    for tick in 0..12_u32 {
        for character in characters.iter_mut().take(3) {
            controller.tick(world, character, Buttons::from_bits_retain(tick * 0x9E37));
            let sum = character.position() + character.velocity();
            assert!((sum.x + sum.y).is_finite(), "{character:?}");
        }
    }
}

pub fn read_tuning(files: &dyn Files, path: &str) -> Result<()> {
    let loaded = Options::default().with_file(path).load(files, None)?;
    let before = text::read(files, path)?;
    let (mut changed, mut world) = (loaded.clone(), world());
    changed.tuning.dash.speed = 123.0;
    changed.tuning.sets.reverse();
    for before in ["", &before] {
        if let Ok(saved) = changed.to_toml(before) {
            let files = surefoot_files::Memory::new().with("saved", saved.clone());
            let reread = Options::default().with_file("saved").load(&files, None).unwrap();
            assert_eq!(reread.tuning.dash.speed, 123.0, "{saved}");
            assert_eq!(reread.tuning.sets.len(), changed.tuning.sets.len(), "{saved}");
        }
    }
    if let Ok(controller) = Controller::new(&loaded.tuning, 60) {
        let hero = controller.spawn(&world, world.spawn_point()).unwrap();
        play(&controller, &mut world, &mut [hero]);
    }
    Ok(())
}

/// A run with crates, edits and orders: its recording and its last state, as bytes.
static SAMPLES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let controller = Controller::new(&Tuning::speedster(), 60).unwrap();
    let mut recorder = Recorder::new(world(), controller).unwrap();
    let block = Object::solid(Shape::rect((0.0, 30.0), (20.0, 34.0)));
    let mut add = |object: Object| recorder.edit(Edit::Add(object.into())).unwrap().unwrap();
    let lift = add(block.clone().with_motion(Motion::driven()));
    add(block.clone().with_motion(Motion::path([(30.0, 0.0)], 1.0)));
    add(Object::new(Role::Wind((9.0, 0.0).into()), block.shape));
    let tiles = world().tiles().next().unwrap().0;
    recorder.edit(Edit::SetTile(tiles, [5, 0], None)).unwrap();
    recorder.edit(Edit::Place(lift, (3.0, 1.0).into(), 5.0)).unwrap();
    let hero = recorder.spawn(None).unwrap();
    recorder.order(hero, Order::Modify(Modifier::Speed, 2.0, 1.0)).unwrap();
    (0..8).for_each(|_| drop(recorder.tick(&[Buttons::RIGHT.into()])));
    let state = (recorder.stage().world().state(), recorder.stage().characters());
    [postcard::to_stdvec(recorder.recording()).unwrap(), postcard::to_stdvec(&state).unwrap()]
});

/// Each three bytes of `changes` are a place, counted from the end, and a byte to put there.
fn changed(sample: &[u8], changes: &[u8]) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for &[low, high, byte] in changes.as_chunks().0 {
        bytes[sample.len() - 1 - usize::from(u16::from_le_bytes([low, high])) % sample.len()] =
            byte;
    }
    bytes
}

/// A checksum would stop nearly every input, so the first byte picks a format from behind it, and
/// the rest damages a sample. Gives whether the input was one of these.
pub fn read_binary(bytes: &[u8]) -> bool {
    match bytes {
        [1, changes @ ..] => {
            if let Ok(recording) = postcard::from_bytes::<Recording>(&changed(&SAMPLES[0], changes))
                && let Ok(mut replay) = Replay::new(&recording, world())
            {
                (0..40).take_while(|_| replay.step()).count();
            }
        }
        [2, changes @ ..] => {
            let (mut world, bytes) = (world(), changed(&SAMPLES[1], changes));
            if let Ok((state, mut characters)) =
                postcard::from_bytes::<(WorldState, Vec<Character>)>(&bytes)
                && world.restore(&state).is_ok()
            {
                play(&AGILE, &mut world, &mut characters);
            }
        }
        _ if RecordingFile::recognises(bytes) => drop(RecordingFile::from_bytes(bytes)),
        _ => return false,
    }
    true
}
