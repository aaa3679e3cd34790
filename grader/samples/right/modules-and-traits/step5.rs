use step1_board::Board;

macro_rules! printer {
    ($name:ident, $symbols:expr) => {
        pub fn $name(board: &Board) -> String {
            let row_text = |row| {
                let symbol = |col| $symbols[usize::from(board.has_queen(row, col))];
                (0..board.size()).map(symbol).collect::<Vec<_>>().join(" ") + "\n"
            };
            (0..board.size()).map(row_text).collect()
        }
    };
}

printer!(matrix, ["0", "1"]);
printer!(picture, [".", "Q"]);

fn first_solutions(size: usize, most: usize) -> String {
    let solutions = step4_all_solutions::all_solutions(&Board::new(size));
    let texts = solutions.iter().take(most).map(matrix);
    texts.reduce(|all, next| all + "\n" + &next).unwrap_or("Solution does not exist\n".into())
}

pub fn one_solution_text(size: usize) -> String {
    first_solutions(size, 1)
}

pub fn all_solutions_text(size: usize) -> String {
    first_solutions(size, usize::MAX)
}
