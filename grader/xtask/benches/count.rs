//! Times the engine beside a plain counter, and beside another program if `QUEENS_PEER` names one.
//!
//! `cargo bench -p queens-xtask --bench count -- [SIZE]...`
//!
//! The peer is run with the size as its only argument. It must count on one thread, and print the
//! total.

use std::env;
use std::ffi::OsStr;
use std::process::Command;
use std::time::Instant;

use queens_engine::Options;

#[path = "../../engine/tests/selftest/plain.rs"]
mod plain;

const DEFAULT_SIZES: [usize; 3] = [15, 16, 17];
/// Past this size the plain counter takes minutes.
const PLAIN_LIMIT: usize = 16;
/// A counter is run again until it has had this long, and its best time is kept.
const SECONDS_EACH: f64 = 2.0;

fn main() {
    let mut sizes: Vec<usize> = env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .map(|size| size.parse().expect("each argument should be a board size"))
        .collect();
    if sizes.is_empty() {
        sizes = DEFAULT_SIZES.to_vec();
    }
    let peer = env::var_os("QUEENS_PEER");

    println!("size  counter              seconds  over the engine's");
    let mut peer_ratios = Vec::new();
    for size in sizes {
        let engine = |threads| {
            queens_engine::count(size, &[], Options { threads, progress: None })
                .unwrap_or_else(|why| panic!("{why}"))
        };
        let total = engine(1);
        let base = best_time(|| assert_eq!(engine(1), total));
        let show = |name: &str, seconds: f64| {
            println!("{size:>4}  {name:<18} {seconds:>9.4}  {:>8.2}", seconds / base);
            seconds / base
        };
        show("engine", base);
        show("engine, 2 threads", best_time(|| assert_eq!(engine(2), total)));
        if size <= PLAIN_LIMIT {
            show("plain bitmasks", best_time(|| assert_eq!(plain::count(size, &[]), total)));
        }
        if let Some(peer) = &peer {
            peer_ratios.push(show("peer", best_time(|| run_peer(peer, size, total))));
        }
    }
    if !peer_ratios.is_empty() {
        let mean = peer_ratios.iter().product::<f64>().powf(1.0 / peer_ratios.len() as f64);
        println!("The engine has {mean:.2} times the peer's speed, as a geometric mean.");
    }
}

fn best_time(run: impl Fn()) -> f64 {
    let (mut best, mut spent) = (f64::INFINITY, 0.0);
    while spent < SECONDS_EACH {
        let start = Instant::now();
        run();
        let seconds = start.elapsed().as_secs_f64();
        best = best.min(seconds);
        spent += seconds;
    }
    best
}

fn run_peer(peer: &OsStr, size: usize, total: u64) {
    let output = Command::new(peer)
        .arg(size.to_string())
        .output()
        .expect("QUEENS_PEER should name a program");
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(
        text.split_whitespace().any(|word| word.parse() == Ok(total)),
        "the peer printed no {total} in {text:?}"
    );
}
