// step 3: solution-not-kept
use step1_board::Board;
use step2_is_safe::is_safe;

pub fn solve(board: &mut Board) -> bool {
    let n = board.size();
    let mut stack = vec![board.clone()];
    while let Some(b) = stack.pop() {
        let used: Vec<usize> = b.queens().iter().map(|q| q.0).collect();
        match (0..n).find(|r| !used.contains(r)) {
            None => return true,
            Some(r) => {
                for c in 0..n {
                    if is_safe(&b, r, c) {
                        let mut child = b.clone();
                        child.place(r, c);
                        stack.push(child);
                    }
                }
            }
        }
    }
    false
}
