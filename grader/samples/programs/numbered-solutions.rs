// step 5: headings
use step1_board::Board;
use step4_all_solutions::all_solutions;

pub fn matrix(board: &Board) -> String {
    let mut s = String::new();
    for r in 0..board.size() {
        for c in 0..board.size() {
            s.push_str(if board.has_queen(r, c) { "1 " } else { "0 " });
        }
        s.push('\n');
    }
    s
}

pub fn picture(board: &Board) -> String {
    matrix(board).replace('1', "Q").replace('0', ".")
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
    let mut s = String::new();
    for (i, b) in all_solutions(&Board::new(size)).iter().enumerate() {
        s += &format!("{}solution\n{}\n", i + 1, matrix(b));
    }
    if s.is_empty() {
        s += "Solution does not exist\n";
    }
    s
}
