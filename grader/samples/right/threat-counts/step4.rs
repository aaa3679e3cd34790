use step1_board::Board;

struct Search {
    board: Board,
    threats: Vec<i32>,
    found: Vec<Board>,
}

impl Search {
    fn mark(&mut self, row: usize, col: usize, change: i32) {
        for index in 0..self.threats.len() {
            let (r, c) = step1_board::square_at(index, self.board.size());
            if r == row || c == col || r + c == row + col || r + col == row + c {
                self.threats[index] += change;
            }
        }
    }

    fn fill(&mut self, cols: &[usize]) {
        let [rest @ .., col] = cols else { return self.found.push(self.board.clone()) };
        for row in 0..self.board.size() {
            if self.threats[row * self.board.size() + col] == 0 {
                self.board.place(row, *col);
                self.mark(row, *col, 1);
                self.fill(rest);
                self.mark(row, *col, -1);
                self.board.remove(row, *col);
            }
        }
    }
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let threats = vec![0; board.size() * board.size()];
    let mut search = Search { board: board.clone(), threats, found: Vec::new() };
    let mut cols: Vec<usize> = (0..board.size()).collect();
    for (row, col) in board.queens() {
        search.mark(row, col, 1);
        cols.retain(|&open| open != col);
    }
    search.fill(&cols);
    search.found
}
