//! A folder with a level in it, and the way to run the command there.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Desk(TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub const SPAWN: &str = r#"<object id="2" type="spawn" x="40" y="160"><point/></object>"#;

impl Desk {
    /// `cave.tmx` has a floor at y = 160 and a spawn at x = 40.
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.level("cave.tmx", SPAWN);
        desk
    }

    pub fn level(&self, name: &str, objects: &str) {
        let map = format!(
            r#"<map width="40" height="12" tilewidth="16" tileheight="16"><objectgroup name="things">
                 <object id="1" type="solid" x="0" y="160" width="640" height="32"/>{objects}
               </objectgroup></map>"#
        );
        self.write(name, map);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Arguments are split at spaces, and `~` is a space within one.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        command.current_dir(self.0.path()).args(line.split(' ').map(|word| word.replace('~', " ")));
        command
    }

    pub fn call(&self, line: &str) -> Outcome {
        let done = self.command(line).output().unwrap();
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: done.status.code().unwrap(), out, err }
    }

    /// Standard output of a call that must succeed.
    pub fn says(&self, line: &str) -> String {
        let Outcome { status, out, err } = self.call(line);
        assert_eq!(status, 0, "{line}: {err}");
        out
    }

    pub fn json(&self, line: &str) -> Vec<Value> {
        self.says(&format!("{line} --json"))
            .lines()
            .map(|row| serde_json::from_str(row).unwrap())
            .collect()
    }

    pub fn refuses(&self, line: &str, naming: &[&str]) {
        let Outcome { status, err, .. } = self.call(line);
        assert!(
            status == 2 && naming.iter().all(|word| err.contains(word)),
            "{line}: {status}, {err}"
        );
    }
}
