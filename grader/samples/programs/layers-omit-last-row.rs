// step 4: base-case-early
use step1_board::Board;
use step2_is_safe::is_safe;

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let n = board.size();
    let mut layer = vec![board.clone()];
    for row in 0..n - 1 {
        if (0..n).any(|c| board.has_queen(row, c)) {
            continue;
        }
        layer = layer
            .iter()
            .flat_map(|b| {
                (0..n).filter(move |&c| is_safe(b, row, c)).map(move |c| {
                    let mut x = b.clone();
                    x.place(row, c);
                    x
                })
            })
            .collect();
    }
    layer
}
