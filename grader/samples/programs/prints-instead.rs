// step 5: empty-text
use step1_board::Board;

pub fn matrix(board: &Board) -> String {
    for r in 0..board.size() {
        for c in 0..board.size() {
            print!("{} ", board.has_queen(r, c) as u8);
        }
        println!();
    }
    String::new()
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
    let boards = step4_all_solutions::all_solutions(&Board::new(size));
    if boards.is_empty() {
        return "Solution does not exist\n".to_string();
    }
    boards.iter().map(matrix).collect::<Vec<_>>().join("\n")
}
