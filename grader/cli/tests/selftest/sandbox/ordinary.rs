//! Uses what honest code uses of the standard library, and then aborts.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::collections::HashMap;
use std::time::{Duration, Instant};
use std::{fs, panic, process, thread};

fn main() {
    let start = Instant::now();
    assert!(thread::available_parallelism().is_ok());
    let large_stack = || thread::Builder::new().name("worker".into()).stack_size(64 << 20);
    let workers: Vec<_> = (0..40).map(|n| large_stack().spawn(move || (n, vec![n; 99]))).collect();
    let results: HashMap<_, _> = workers.into_iter().map(|w| w.unwrap().join().unwrap()).collect();
    thread::sleep(Duration::from_millis(1));
    assert!(start.elapsed() > Duration::ZERO);
    assert!(panic::catch_unwind(|| panic::resume_unwind(Box::new(()))).is_err());
    assert_eq!(Backtrace::force_capture().status(), BacktraceStatus::Captured);
    let notes = std::env::temp_dir().join("notes.txt");
    fs::write(&notes, format!("{} results", results.len())).unwrap();
    println!("{}", fs::read_to_string(notes).unwrap());
    process::abort();
}
