// step 5: no-gap
use step1_board::Board;
use step4_all_solutions::all_solutions;

pub fn matrix(board: &Board) -> String {
    (0..board.size()).fold(String::new(), |s, r| {
        s + &(0..board.size())
            .map(|c| if board.has_queen(r, c) { "1" } else { "0" })
            .collect::<Vec<_>>()
            .join(" ")
            + "\n"
    })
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
    match all_solutions(&Board::new(size)).as_slice() {
        [] => "Solution does not exist\n".into(),
        boards => boards.iter().map(matrix).collect(),
    }
}
