//! What a command costs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use queens_xtask::workspace::root;

const TICKS_PER_SECOND: f64 = 100.0;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub wall: f64,
    /// Of the command and everything that it started.
    pub cpu: f64,
    /// The peak resident memory of the command's own process.
    pub megabytes: u64,
}

impl Cost {
    pub fn print(self, job: &str) -> Cost {
        println!("| {job} | {:.3} | {:.2} | {} |", self.wall, self.cpu, self.megabytes);
        self
    }

    pub fn each_of(self, count: usize) -> Cost {
        Cost { wall: self.wall / count as f64, cpu: self.cpu / count as f64, ..self }
    }

    pub fn plus(self, other: Cost) -> Cost {
        let megabytes = self.megabytes.max(other.megabytes);
        Cost { wall: self.wall + other.wall, cpu: self.cpu + other.cpu, megabytes }
    }
}

/// A command as from a shell, without what cargo tells the programs that it runs.
pub fn command(folder: &Path, line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(match words.next().unwrap() {
        "queens-grader" => root().join("target/release/queens-grader"),
        program => program.into(),
    });
    command.args(words).current_dir(folder).stdin(Stdio::null());
    command.env_remove("CARGO").env_remove("CARGO_TARGET_DIR").env_remove("LD_LIBRARY_PATH");
    command
}

pub fn run(folder: &Path, line: &str) -> Cost {
    let (cost, failure) = attempt(folder, line);
    assert_eq!(failure, None, "{line}");
    cost
}

/// The cost, and what the command said if it failed.
pub fn attempt(folder: &Path, line: &str) -> (Cost, Option<String>) {
    let (cpu_before, start) = (cpu_of_children(), Instant::now());
    let child =
        command(folder, line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (status, (done, ended)) = (format!("/proc/{}/status", child.id()), mpsc::channel::<()>());
    let watcher = thread::spawn(move || {
        let mut peak = 0;
        while ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
            let text = fs::read_to_string(&status).unwrap_or_default();
            let kilobytes =
                text.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
            peak = kilobytes.map_or(peak, |number| number.parse::<u64>().unwrap() / 1024);
        }
        peak
    });
    let output = child.wait_with_output().unwrap();
    let wall = start.elapsed().as_secs_f64();
    drop(done);
    let cost =
        Cost { wall, cpu: cpu_of_children() - cpu_before, megabytes: watcher.join().unwrap() };
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (cost, (!output.status.success()).then_some(said))
}

/// The run with the median wall time, of five.
pub fn median(mut measure: impl FnMut() -> Cost) -> Cost {
    let mut costs = [(); 5].map(|()| measure());
    costs.sort_by(|a, b| a.wall.total_cmp(&b.wall));
    costs[2]
}

fn cpu_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").expect("this benchmark needs Linux");
    let after_name = stat.rsplit_once(") ").unwrap().1.split(' ');
    after_name.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
        / TICKS_PER_SECOND
}
