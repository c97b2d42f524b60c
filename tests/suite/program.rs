//! Runs the `kifu` program as a user would.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// All that a user would see.
    pub fn transcript(&self) -> String {
        let text = format!("{}{}exit status {}", self.err, self.out, self.status);
        text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn command(folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kifu"));
    command
        .current_dir(folder)
        .env("LC_ALL", "C.UTF-8")
        .env_remove("LANGUAGE")
        .env_remove("CLICOLOR_FORCE");
    command
}

pub fn kifu_in(folder: impl AsRef<Path>, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut child = command(&folder)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    let feeder = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let ran = Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    };
    assert!(ran.status <= 3, "kifu {arguments:?} crashed: {}", ran.err);
    ran
}

pub fn kifu(arguments: &[&str]) -> Ran {
    kifu_in(ROOT, arguments, "")
}

/// A temporary folder that holds these files.
pub fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}
