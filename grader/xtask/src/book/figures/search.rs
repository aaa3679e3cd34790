//! Figures of the search, drawn from its events.

use std::ops::ControlFlow;

use queens_checks::board::{Position, Square};
use queens_checks::search::{Event, Search};

use super::canvas::{Canvas, Figure, Grid, Point, listed};

/// A position that the search reaches.
struct Node {
    position: Position,
    depth: usize,
    children: Vec<usize>,
}

/// Every position, in the order visited.
fn visit(given: &Position) -> Vec<Node> {
    let (mut nodes, mut stack): (Vec<Node>, Vec<usize>) = (Vec::new(), Vec::new());
    Search::new(given).run(|event, queens| {
        match event {
            Event::Call { depth } => {
                let index = nodes.len();
                if let Some(&parent) = stack.last() {
                    nodes[parent].children.push(index);
                }
                stack.push(index);
                let position = Position::new(given.size(), queens.iter().copied());
                nodes.push(Node { position, depth, children: Vec::new() });
            }
            Event::Return { .. } => _ = stack.pop(),
            _ => {}
        }
        ControlFlow::Continue(())
    });
    nodes
}

/// The first dead end from an empty board, with each call beside its row.
pub fn stack(empty: &Position) -> Figure {
    let is_dead_end = |node: &Node| node.children.is_empty() && !node.position.is_solution();
    let Node { position, depth, .. } = visit(empty).into_iter().find(is_dead_end).unwrap();
    let (size, grid) = (position.size(), Grid { corner: (60, 60), cell: 60 });
    let (right, bottom) = grid.end(size);
    let (left, width) = (right + 26, 350);
    let mut canvas = Canvas::default();
    canvas.board(grid, size);
    canvas.queens(grid, &position);
    canvas.text(
        "quiet",
        (left + width / 2, grid.corner.1 - 14),
        "the call stack, oldest call first",
    );
    for row in 0..=depth {
        let y = grid.centre(Square::new(row, 0)).1;
        let (frame, tone, state) = match position.queens().get(row) {
            Some(queen) => {
                let untried: Vec<String> =
                    (queen.col + 1..size).map(|col| col.to_string()).collect();
                let state = format!(
                    "waiting at column {}; still to try: {}",
                    queen.col,
                    untried.join(", ")
                );
                ("frame", "start", state)
            }
            None => ("frame failed", "start bad", "running; no safe square: a dead end".into()),
        };
        canvas.line("edge", (right, y), (left, y));
        canvas.rect(frame, (left, y - 26), (width, 52));
        canvas.text("code start", (left + 12, y - 11), format!("solve_from(board, {row})"));
        canvas.text(tone, (left + 12, y + 11), state);
    }
    (0..size).for_each(|col| canvas.cross(grid.centre(Square::new(depth, col))));
    let description = format!(
        "Queens on {} leave no safe square in row {depth}. The call stack holds one waiting call \
         for each queen, and the running call for row {depth}",
        listed(position.queens())
    );
    canvas.finish((left + width + 24, bottom + 24), description)
}

/// The whole search tree, with a small board for each position.
pub fn tree(given: &Position) -> Figure {
    const SPACING: Point = (114, 104);
    const CELL: i32 = 17;
    let (nodes, side) = (visit(given), CELL * given.size() as i32);
    let leaves: Vec<usize> = (0..nodes.len()).filter(|&i| nodes[i].children.is_empty()).collect();
    // Leaves stand side by side, and a parent stands above the middle of its children.
    let mut tops: Vec<Point> = vec![(0, 0); nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        let x = match leaves.binary_search(&index) {
            Ok(place) => 76 + SPACING.0 * place as i32,
            Err(_) => (tops[node.children[0]].0 + tops[*node.children.last().unwrap()].0) / 2,
        };
        tops[index] = (x, 24 + SPACING.1 * node.depth as i32);
    }

    let mut canvas = Canvas::default();
    for (index, (node, &(x, y))) in nodes.iter().zip(&tops).enumerate() {
        node.children.iter().for_each(|&child| canvas.line("edge", (x, y + side), tops[child]));
        let below = (x, y + side + 14);
        let outline = if node.position.is_solution() {
            canvas.text("good", below, "solution");
            "edge solved"
        } else if node.children.is_empty() {
            canvas.text("bad", below, "dead end");
            "edge failed"
        } else {
            "edge"
        };
        let grid = Grid { corner: (x - side / 2, y), cell: CELL };
        canvas.squares(grid, given.size(), outline);
        canvas.queens(grid, &node.position);
        canvas.text("end", (x - side / 2 - 5, y + side / 2), index + 1);
    }
    let solutions = nodes.iter().filter(|node| node.position.is_solution()).count();
    let description = format!(
        "The search tree for size {}: {} positions, with {} dead ends and {solutions} solutions",
        given.size(),
        nodes.len(),
        leaves.len() - solutions
    );
    let (right, bottom) = tops.iter().fold((0, 0), |(x, y), top| (x.max(top.0), y.max(top.1)));
    canvas.finish((right + 64, bottom + side + 40), description)
}
