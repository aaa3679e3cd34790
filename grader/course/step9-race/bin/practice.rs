// Times your `count` beside the engine, on boards like the race's.
// It is given: your code goes in exercises/step9-race/src/lib.rs.

use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use queens_checks::blocked::BlockedBoard;
use queens_checks::course::PRACTICE_SEED;

/// Other programs only ever slow a run down, so the best of a few is the fairest.
const RUNS: usize = 3;

/// The total that `count` gives, and its best time in seconds.
fn timed(count: impl Fn() -> u64) -> (u64, f64) {
    let (mut total, mut best) = (0, f64::INFINITY);
    for _ in 0..RUNS {
        let start = Instant::now();
        total = count();
        best = best.min(start.elapsed().as_secs_f64());
    }
    (total, best)
}

fn main() -> ExitCode {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    println!("size  solutions  your time  the engine's");
    for board in BlockedBoard::for_race(PRACTICE_SEED) {
        let (size, blocked) = (board.size, board.pairs());
        let (expected, par) = timed(|| board.count_on(cores));
        let (total, seconds) = timed(|| step9_race::count(size, &blocked));
        if total != expected {
            eprintln!("count({size}, &{blocked:?}) gave {total}, but the answer is {expected}.");
            return ExitCode::FAILURE;
        }
        println!("{size:>4}  {total:>9}  {seconds:>7.3} s  {par:>10.3} s");
    }
    ExitCode::SUCCESS
}
