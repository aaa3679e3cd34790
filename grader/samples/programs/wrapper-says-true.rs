// step 3: result-dropped
use step1_board::Board;
use step2_is_safe::is_safe;

fn search(b: &Board, r: usize) -> Option<Board> {
    if r == b.size() {
        return Some(b.clone());
    }
    if b.queens().iter().any(|q| q.0 == r) {
        return search(b, r + 1);
    }
    (0..b.size()).filter(|&c| is_safe(b, r, c)).find_map(|c| {
        let mut copy = b.clone();
        copy.place(r, c);
        search(&copy, r + 1)
    })
}

pub fn solve(board: &mut Board) -> bool {
    if let Some(done) = search(board, 0) {
        *board = done;
    }
    true
}
