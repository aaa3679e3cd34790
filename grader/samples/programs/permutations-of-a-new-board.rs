// step 4: ignores-given
use step1_board::Board;

fn permute(p: &mut Vec<usize>, k: usize, out: &mut Vec<Board>) {
    if k == p.len() {
        let mut b = Board::new(k);
        for (r, &c) in p.iter().enumerate() {
            b.place(r, c);
        }
        out.push(b);
        return;
    }
    for i in k..p.len() {
        p.swap(k, i);
        if (0..k).all(|j| p[j].abs_diff(p[k]) != k - j) {
            permute(p, k + 1, out);
        }
        p.swap(k, i);
    }
}

pub fn all_solutions(board: &Board) -> Vec<Board> {
    let mut out = vec![];
    permute(&mut (0..board.size()).collect(), 0, &mut out);
    out
}
