//! Saving tunings.

use std::fs;

use surefoot::Tuning;
use surefoot::tuning::MovementSet;
use surefoot_files::tuning::{Loaded, Options};
use surefoot_files::write_atomically;

use crate::tuning::{KNIGHT, load, read};

#[test]
fn a_new_file_holds_only_what_differs() {
    let mut loaded = Loaded::from_preset("speedster").unwrap();
    loaded.tuning.jump.height = 80.0;
    loaded
        .tuning
        .sets
        .push(MovementSet::new("thin ice").on_surface("ice").with("run.turn_time", 0.5));
    let expected = "version = 1\npreset = \"speedster\"\n\n[jump]\nheight = 80\n\n\
        [sets.\"thin ice\"]\nsurfaces = [\"ice\"]\nrun.turn_time = 0.5\n";
    assert_eq!(loaded.to_toml("").unwrap(), expected);
}

#[test]
fn only_the_lines_that_changed_are_touched() {
    let mut loaded = read(KNIGHT);
    assert_eq!(loaded.to_toml(KNIGHT).unwrap(), KNIGHT);
    (loaded.tuning.run.speed, loaded.tuning.jump.count, loaded.tuning.gravity.angle) =
        (120.0, 1, 0.0);
    let expected = KNIGHT
        .replace("110", "120")
        .replace("count = 2\n", "")
        .replace("1250\n", "1250\nangle = 0\n");
    assert_eq!(loaded.to_toml(KNIGHT).unwrap(), expected);
}

#[test]
fn a_scaled_tuning_is_saved_at_the_files_own_size() {
    let mut loaded = load(KNIGHT, Options::default().with_scale(4.375)).unwrap();
    loaded.tuning.jump.height = 33.3 * 4.375;
    assert_eq!(loaded.to_toml(KNIGHT).unwrap(), KNIGHT.replace("42.5", "33.3"));
}

#[test]
fn any_tuning_saved_over_any_other_reads_back_with_the_comments() {
    let mut all: Vec<_> =
        Tuning::preset_names().map(|name| Loaded::from_preset(name).unwrap()).collect();
    all.extend([read(KNIGHT), read(include_str!("samples/knight.csv"))]);
    let mut reordered = read(KNIGHT);
    reordered.tuning.sets.reverse();
    reordered.tuning.sets[1].values.push(("surfaces.passable".to_owned(), ["reeds"].into()));
    all.push(reordered);
    let commented = KNIGHT.replace("[sets.mud]", "# Ask about this.\n[sets.mud]");
    for loaded in &all {
        for before in
            [&commented, "jump = { height = 3 } # inline\n'run.speed' = 4\n", "# nothing yet\n"]
        {
            let saved = loaded.to_toml(before).unwrap();
            assert_eq!(read(&*saved).tuning, loaded.tuning, "{saved}");
            let mut comments = before.lines().filter_map(|line| line.split_once('#'));
            assert!(comments.all(|(_, comment)| saved.contains(comment)), "{saved}");
            assert!(!before.contains("Old Ash") || saved.contains("Old Ash"));
        }
    }
}

#[test]
fn a_file_that_is_not_a_valid_tuning_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero.toml");
    for before in ["[jump\nheight = 3", "[package]\nname = 'x'", include_str!("samples/knight.csv")]
    {
        fs::write(&path, before).unwrap();
        assert_eq!(read(KNIGHT).save(&path).unwrap_err().file(), Some(&*path));
        assert_eq!(fs::read_to_string(&path).unwrap(), before);
    }
    fs::write(&path, KNIGHT.replace('\n', "\r\n")).unwrap();
    read(KNIGHT).save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), KNIGHT.replace('\n', "\r\n"));
    fs::remove_file(&path).unwrap();
    read(KNIGHT).save(&path).unwrap();
    assert_eq!(read(fs::read(&path).unwrap()), read(KNIGHT));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn writing_keeps_links_and_permissions_and_spares_what_is_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    let set_mode = |mode| fs::set_permissions(&real, fs::Permissions::from_mode(mode)).unwrap();
    write_atomically(&real, "one").unwrap();
    set_mode(0o640);
    symlink(&real, &link).unwrap();
    write_atomically(&link, "two").unwrap();
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    set_mode(0o440);
    assert!(
        write_atomically(&real, "three").is_err() && write_atomically(folder.path(), "").is_err()
    );
    assert_eq!(fs::read_to_string(&real).unwrap(), "two");
}
