// step 5: separator
use step1_board::Board;

pub fn matrix(board: &Board) -> String {
    let n = board.size();
    (0..n * n)
        .map(|i| {
            format!(
                "{}{}",
                u8::from(board.has_queen(i / n, i % n)),
                if i % n == n - 1 { '\n' } else { ' ' }
            )
        })
        .collect()
}

pub fn picture(board: &Board) -> String {
    let mut s = String::new();
    for r in 0..board.size() {
        for c in 0..board.size() {
            s.push(if board.has_queen(r, c) { 'Q' } else { '.' });
        }
        s.push('\n');
    }
    s
}

pub fn one_solution_text(size: usize) -> String {
    let mut board = Board::new(size);
    if step3_one_solution::solve(&mut board) {
        matrix(&board)
    } else {
        "Solution does not exist\n".to_string()
    }
}

pub fn all_solutions_text(size: usize) -> String {
    let boards = step4_all_solutions::all_solutions(&Board::new(size));
    if boards.is_empty() {
        return "Solution does not exist\n".to_string();
    }
    boards.iter().map(matrix).collect::<Vec<_>>().join("\n")
}
