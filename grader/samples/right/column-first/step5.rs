use step1_board::Board;

fn print_board(board: &Board, queen: &str, empty: &str) -> String {
    let mut out = String::new();
    for i in 0..board.size() {
        for j in 0..board.size() {
            out += &format!("{} ", if board.has_queen(i, j) { queen } else { empty });
        }
        out += "\n";
    }
    out
}

pub fn matrix(board: &Board) -> String {
    print_board(board, "1", "0")
}

pub fn picture(board: &Board) -> String {
    print_board(board, "Q", ".")
}

pub fn one_solution_text(size: usize) -> String {
    let mut board = Board::new(size);
    if step3_one_solution::solve(&mut board) == false {
        return String::from("Solution does not exist\n");
    }
    matrix(&board)
}

pub fn all_solutions_text(size: usize) -> String {
    let mut out = String::new();
    for board in step4_all_solutions::all_solutions(&Board::new(size)) {
        out += &matrix(&board);
        out += "\n";
    }
    if out == "" { String::from("Solution does not exist\n") } else { out }
}
