// What the steps' glue shares. These are macros so that only a step that uses one compiles it: a
// `Board` with a changed signature then fails no step that can do without it.

/// Builds the question's next board with the student's `Board`.
macro_rules! take_board {
    ($exchange:expr) => {{
        let mut board = step1_board::Board::new($exchange.take());
        let mut left = $exchange.take();
        while left > 0 {
            board.place($exchange.take(), $exchange.take());
            left -= 1;
        }
        board
    }};
}

/// Adds a board to the answer.
macro_rules! give_board {
    ($exchange:expr, $board:expr) => {{
        let board: &step1_board::Board = $board;
        $exchange.give(board.size() as u64);
        $exchange.give_pairs(&board.queens());
    }};
}

/// Adds a list of boards to the answer.
macro_rules! give_boards {
    ($exchange:expr, $boards:expr) => {{
        let mut boards: &[step1_board::Board] = $boards;
        $exchange.give(boards.len() as u64);
        while let [board, rest @ ..] = boards {
            give_board!($exchange, board);
            boards = rest;
        }
    }};
}
