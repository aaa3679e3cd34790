use std::collections::VecDeque;

use step1_board::Board;
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    let mut queue = VecDeque::from([board.clone()]);
    while let Some(partial) = queue.pop_front() {
        let rows: Vec<usize> = partial.queens().iter().map(|queen| queen.0).collect();
        let Some(row) = (0..partial.size()).find(|row| !rows.contains(row)) else {
            *board = partial;
            return true;
        };
        for col in (0..partial.size()).filter(|&col| is_safe(&partial, row, col)) {
            let mut next = partial.clone();
            next.place(row, col);
            queue.push_back(next);
        }
    }
    false
}
