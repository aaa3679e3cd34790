use step1_board::Board;
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    let given: Vec<usize> = board.queens().iter().map(|queen| queen.0).collect();
    let rows: Vec<usize> = (0..board.size()).filter(|row| !given.contains(row)).collect();
    let mut stack: Vec<usize> = vec![];
    let mut col = 0;
    while stack.len() < rows.len() {
        let row = rows[stack.len()];
        print!("row {row} col {col} {board:?} \u{1e}\u{1b}[0m");
        if col == board.size() {
            let Some(last) = stack.pop() else { return false };
            board.remove(rows[stack.len()], last);
            col = last + 1;
        } else if is_safe(board, row, col) {
            board.place(row, col);
            stack.push(dbg!(col));
            col = 0;
        } else {
            col += 1;
        }
    }
    println!("answer 1");
    true
}
