// step 4: skips-an-edge
use step1_board::Board;
use step2_is_safe::is_safe;

struct Search {
    board: Board,
    found: Vec<Board>,
}

impl Search {
    fn row(&mut self, r: usize) {
        let n = self.board.size();
        if r == n {
            self.found.push(self.board.clone());
        } else if (0..n).any(|c| self.board.has_queen(r, c)) {
            self.row(r + 1);
        } else {
            for c in 1..n {
                if is_safe(&self.board, r, c) {
                    self.board.place(r, c);
                    self.row(r + 1);
                    self.board.remove(r, c);
                }
            }
        }
    }
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut s = Search { board: board.clone(), found: vec![] };
    s.row(0);
    s.found
}
