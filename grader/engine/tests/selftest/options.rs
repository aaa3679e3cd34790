//! Threads, progress and refusals.

use std::sync::Mutex;

use queens_engine::{Error, MAX_SIZE, Options, count};

use crate::plain;

#[test]
fn any_number_of_threads_gives_the_same_total() {
    for (size, blocked) in
        [(1, &[][..]), (3, &[]), (12, &[]), (13, &[]), (12, &[(2, 5)]), (11, &[(0, 5), (7, 1)])]
    {
        let total = plain::count(size, blocked);
        for threads in [1, 2, 3, usize::MAX] {
            assert_eq!(
                count(size, blocked, Options { threads, progress: None }),
                Ok(total),
                "{threads} threads"
            );
        }
    }
}

fn progress_reports(size: usize, blocked: &[(usize, usize)]) -> Vec<f64> {
    let reports = Mutex::new(Vec::new());
    let record = |fraction| reports.lock().unwrap().push(fraction);
    count(size, blocked, Options { threads: 2, progress: Some(&record) }).unwrap();
    reports.into_inner().unwrap()
}

#[test]
fn progress_rises_in_small_steps_to_one() {
    for size in [14, 15] {
        let mut done = 0.0;
        for fraction in progress_reports(size, &[]) {
            assert!(done < fraction && fraction < done + 0.1, "from {done} to {fraction}");
            done = fraction;
        }
        assert_eq!(done, 1.0);
    }
}

#[test]
fn progress_ends_at_one_when_there_is_nothing_to_do() {
    assert_eq!(progress_reports(1, &[(0, 0)]), [1.0]);
}

#[test]
fn a_size_out_of_range_is_refused() {
    for size in [0, MAX_SIZE + 1, usize::MAX] {
        assert_eq!(count(size, &[], Options::default()), Err(Error::Size(size)));
    }
    assert_eq!(
        Error::Size(21).to_string(),
        "cannot count a board of size 21: choose a size from 1 to 20"
    );
}

#[test]
fn a_blocked_square_off_the_board_is_refused() {
    for (row, col) in [(8, 0), (0, 8), (usize::MAX, usize::MAX)] {
        assert_eq!(
            count(8, &[(1, 1), (row, col)], Options::default()),
            Err(Error::OffBoard { row, col, size: 8 })
        );
    }
}

#[test]
fn no_threads_is_refused() {
    assert_eq!(count(8, &[], Options { threads: 0, progress: None }), Err(Error::NoThreads));
}
