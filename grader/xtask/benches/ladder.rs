//! Measures the table in lesson 9: what each rung gains over the one before it.
//!
//! `cargo bench -p queens-xtask --bench ladder`
//!
//! Threads are measured by the clock, so they need a quiet machine. The rest is CPU time.

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ProcessTime;
use queens_checks::blocked::BlockedBoard;
use step1_board::Board;
use step4_all_solutions::all_solutions;

/// A counter is run again until it has had this much CPU time, and its best time is kept.
const SECONDS_EACH: f64 = 1.5;

#[derive(Clone, Copy)]
enum Time {
    /// Adds up all the threads, so it shows the work done and not how it is shared.
    Cpu,
    Clock,
}

/// A name, a size on which the rung before it takes about a second at most, and the counter.
type Rung = (&'static str, usize, Time, fn(usize) -> u64);

const RUNGS: [Rung; 6] = [
    ("step 4's solver", 0, Time::Cpu, |size| all_solutions(&Board::new(size)).len() as u64),
    ("a flag for each line", 11, Time::Cpu, |size| with_flags(size, 0, &mut vec![false; 5 * size])),
    ("bitmasks", 13, Time::Cpu, |size| step8_bitmask::count(size, &[])),
    ("the mirror", 14, Time::Cpu, |size| step9_race::count(size, &[])),
    ("threads", 14, Time::Clock, |size| step9_race::count(size, &[])),
    ("the engine", 15, Time::Cpu, |size| BlockedBoard::new(size, []).count_on(1)),
];

fn main() {
    println!("rung                  size   before    after    gain");
    for pair in RUNGS.windows(2) {
        let ((.., earlier), (name, size, time, counter)) = (pair[0], pair[1]);
        let (before, after) = (best(earlier, size, Time::Cpu), best(counter, size, time));
        println!("{name:<21} {size:>4} {before:>8.4} {after:>8.4} {:>7.1}", before / after);
    }
}

fn best(counter: fn(usize) -> u64, size: usize, time: Time) -> f64 {
    let expected = BlockedBoard::new(size, []).count_on(1);
    let (mut best, start) = (f64::INFINITY, ProcessTime::now());
    while start.elapsed().as_secs_f64() < SECONDS_EACH {
        let (cpu, clock) = (ProcessTime::now(), Instant::now());
        assert_eq!(counter(black_box(size)), expected);
        let taken = match time {
            Time::Cpu => cpu.elapsed(),
            Time::Clock => clock.elapsed(),
        };
        best = best.min(taken.as_secs_f64());
    }
    best
}

/// `taken` has a flag for each column, then for each rising diagonal, then for each falling one.
fn with_flags(size: usize, row: usize, taken: &mut [bool]) -> u64 {
    if row == size {
        return 1;
    }
    let mut total = 0;
    for col in 0..size {
        let lines = [col, size + row + col, 4 * size + row - col];
        if lines.iter().all(|&line| !taken[line]) {
            lines.iter().for_each(|&line| taken[line] = true);
            total += with_flags(size, row + 1, taken);
            lines.iter().for_each(|&line| taken[line] = false);
        }
    }
    total
}
