//! Runs the shell loops of the book's page on long runs, with small scripts as the schedulers.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::program::{ROOT, folder, kifu_in};

/// Notes each call of `split`, and kills a loop that goes round too often.
const KIFU: &str = r#"
if [ "$1" = split ]; then echo >> rounds; fi
if [ -f rounds ] && [ $(grep -c '' rounds) -gt 20 ]; then kill -KILL $PPID; exit 1; fi
exec "$REAL_KIFU" "$@"
"#;

/// Runs each line of its input, and fails if any does.
const PARALLEL: &str = r#"
touch started
while read -r job; do sh -c "$job" || exit; done
"#;

/// Runs the last argument for each index of `--array=1-N`, and fails if any does.
const SBATCH: &str = r#"
touch started
for word; do
  case $word in --array=1-*) tasks=${word#--array=1-};; esac
done
for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task sh -c "$word" || exit; done
"#;

const EASY: &str = "game gttt board 4x4 torus animal Knobby";
const HARD: &str = "game gttt board 6x6 torus animal Snaky";

/// The loop for `parallel`, and the one for Slurm, without the line that writes the record.
fn loops() -> [String; 2] {
    let page = fs::read_to_string(format!("{ROOT}/book/src/long-runs.md")).unwrap();
    let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let script = |block: &str| {
        let lines: Vec<_> = block.lines().filter(|line| !line.starts_with("echo")).collect();
        lines.join("\n").replace("/shared/jobs", "jobs")
    };
    blocks
        .filter(|block| block.contains("kifu split"))
        .map(script)
        .collect::<Vec<_>>()
        .try_into()
        .unwrap()
}

/// A folder with a record and the mock programs.
struct Cluster(tempfile::TempDir);

impl Cluster {
    fn new(record: &str) -> Self {
        let cluster = Self(folder(&[("snaky.kifr", record)]));
        fs::create_dir(cluster.0.path().join("bin")).unwrap();
        cluster.install("kifu", KIFU);
        cluster.install("parallel", PARALLEL);
        cluster.install("sbatch", SBATCH);
        cluster
    }

    fn install(&self, name: &str, script: &str) {
        let path = self.0.path().join("bin").join(name);
        fs::write(&path, format!("#!/bin/sh\n{script}")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Starts `script` in a process group of its own. Like a shell at a terminal, its shell outlives
    /// a Ctrl-C.
    fn start(&self, script: &str) -> Child {
        let path = format!("{}/bin:{}", self.0.path().display(), std::env::var("PATH").unwrap());
        Command::new("sh")
            .args(["-c", &format!("trap : INT\n{script}")])
            .current_dir(&self.0)
            .env("PATH", path)
            .env("REAL_KIFU", env!("CARGO_BIN_EXE_kifu"))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap()
    }

    /// Runs `script` to its end, and gives how often `split` has been called.
    fn run(&self, script: &str) -> usize {
        self.start(script).wait().unwrap();
        self.rounds()
    }

    fn rounds(&self) -> usize {
        fs::read_to_string(self.0.path().join("rounds")).unwrap().lines().count()
    }

    fn has(&self, file: &str) -> bool {
        self.0.path().join(file).exists()
    }
}

#[test]
fn each_loop_ends_with_a_proof() {
    for script in loops() {
        // The first job counts as undecided, so that the proof is made of several.
        let cluster = Cluster::new("game gttt board 4x4 animal Skinny");
        fs::create_dir_all(cluster.0.path().join("jobs/parts")).unwrap();
        fs::write(cluster.0.path().join("jobs/parts/whole.undecided"), "").unwrap();
        assert_eq!(cluster.run(&script), 3, "{script}");
        let verdict = kifu_in(&cluster.0, &["verify", "jobs/result.proof"], "").out;
        assert!(verdict.contains("a draw"), "{verdict}");
    }
}

#[test]
fn each_loop_ends_on_any_error_of_split() {
    let invalid = "game gttt board 4x4 animal Knobby; a1 a1";
    for script in loops() {
        for record in [invalid, "game gttt animal Snaky", "game pebble cells 3", ""] {
            let cluster = Cluster::new(record);
            assert_eq!(cluster.run(&script), 1, "{record}\n{script}");
            assert!(!cluster.has("started"), "{record}\n{script}");
        }
    }
}

#[test]
fn each_loop_ends_if_its_scheduler_refuses() {
    for script in loops() {
        let cluster = Cluster::new(EASY);
        cluster.install("parallel", "exit 255");
        cluster.install("sbatch", "echo 'sbatch: error: invalid partition' >&2; exit 1");
        assert_eq!(cluster.run(&script), 1, "{script}");
    }
}

#[test]
fn each_loop_ends_on_ctrl_c() {
    for script in loops() {
        let cluster = Cluster::new(HARD);
        let mut shell = cluster.start(&script);
        while shell.try_wait().unwrap().is_none() {
            // A program may miss a signal as it starts, so this one is sent until the loop ends.
            if cluster.has("started") {
                let interrupt = format!("kill -s INT -- -{}", shell.id());
                Command::new("sh").args(["-c", &interrupt]).output().unwrap();
            }
            std::thread::sleep(Duration::from_millis(200));
        }
        assert!(cluster.has("started") && !cluster.has("jobs/result.proof"), "{script}");
        assert_eq!(cluster.rounds(), 1, "{script}");
    }
}
