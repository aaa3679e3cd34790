//! Figures of the search, drawn from its events.

use std::ops::ControlFlow;

use queens_checks::board::{Position, Square, listed};
use queens_checks::search::{Event, Search, first_solution};

use super::canvas::{Canvas, Figure, Grid, Point};

const STACK_GRID: Grid = Grid { corner: (60, 60), cell: 46 };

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
    let mut canvas = calls_down_to(&position, depth, ("frame failed", "start bad", "a dead end"));
    (0..position.size()).for_each(|col| canvas.cross(STACK_GRID.centre(Square::new(depth, col))));
    let description = format!(
        "Queens on {} leave no safe square in row {depth}. The call stack holds one waiting call \
         for each queen, and the running call for row {depth}",
        listed(position.queens())
    );
    canvas.finish((480, STACK_GRID.end(position.size()).1 + 24), description)
}

/// The search arriving at the row of its one given queen, on its way to the first solution.
pub fn given(given: &Position) -> Figure {
    let (queen, solution) = (given.queens()[0], first_solution(given).expect("a solution"));
    let position = Position::new(
        given.size(),
        solution.queens().iter().copied().filter(|it| it.row <= queen.row),
    );
    let mut canvas =
        calls_down_to(&position, queen.row, ("frame solved", "start good", "has its queen: go on"));
    let others = (0..given.size()).filter(|&col| col != queen.col);
    others.for_each(|col| canvas.cross(STACK_GRID.centre(Square::new(queen.row, col))));
    canvas.rect("edge solved", STACK_GRID.corner_of(queen), (STACK_GRID.cell, STACK_GRID.cell));
    let description = format!(
        "The search reaches row {}, which has the given queen on {queen}. No square of that row is safe, \
         and none is needed",
        queen.row
    );
    canvas.finish((480, STACK_GRID.end(given.size()).1 + 24), description)
}

/// The board, a waiting call beside each row above `depth`, and the running call beside that one.
fn calls_down_to(position: &Position, depth: usize, running: (&str, &str, &str)) -> Canvas {
    let (size, grid) = (position.size(), STACK_GRID);
    let (right, mut canvas) = (grid.end(size).0, Canvas::default());
    let (left, width) = (right + 8, 472 - right - 8);
    canvas.board(grid, size);
    canvas.queens(grid, position);
    canvas.text("quiet small", (left + width / 2, grid.corner.1 - 14), "the call stack");
    for row in 0..=depth {
        let y = grid.centre(Square::new(row, 0)).1;
        let waiting =
            format!("waits at column {}", position.queens().get(row).map_or(0, |queen| queen.col));
        let (frame, tone, state) =
            if row == depth { running } else { ("frame", "start", &waiting[..]) };
        canvas.line("edge", (right, y), (left, y));
        canvas.rect(frame, (left, y - 21), (width, 42));
        canvas.text("code small start", (left + 7, y - 10), format!("solve_from(board, {row})"));
        canvas.text(&format!("small {tone}"), (left + 7, y + 10), state);
    }
    canvas
}

/// The whole search tree, with a small board for each position.
pub fn tree(given: &Position) -> Figure {
    const SPACING: Point = (77, 86);
    const CELL: i32 = 12;
    let (nodes, side) = (visit(given), CELL * given.size() as i32);
    let leaves: Vec<usize> = (0..nodes.len()).filter(|&i| nodes[i].children.is_empty()).collect();
    // Leaves stand side by side, and a parent stands above the middle of its children.
    let mut tops: Vec<Point> = vec![(0, 0); nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        let x = match leaves.binary_search(&index) {
            Ok(place) => 48 + SPACING.0 * place as i32,
            Err(_) => (tops[node.children[0]].0 + tops[*node.children.last().unwrap()].0) / 2,
        };
        tops[index] = (x, 24 + SPACING.1 * node.depth as i32);
    }

    let mut canvas = Canvas::default();
    for (index, (node, &(x, y))) in nodes.iter().zip(&tops).enumerate() {
        node.children.iter().for_each(|&child| canvas.line("edge", (x, y + side), tops[child]));
        let below = (x, y + side + 14);
        let outline = if node.position.is_solution() {
            canvas.text("good small", below, "found");
            "edge solved"
        } else if node.children.is_empty() {
            canvas.text("bad small", below, "dead end");
            "edge failed"
        } else {
            "edge"
        };
        let grid = Grid { corner: (x - side / 2, y), cell: CELL };
        canvas.squares(grid, given.size(), outline);
        canvas.queens(grid, &node.position);
        canvas.text("end small", (x - side / 2 - 4, y + side / 2), index + 1);
    }
    let solutions = nodes.iter().filter(|node| node.position.is_solution()).count();
    let description = format!(
        "The search tree for size {}: {} positions, with {} dead ends and {solutions} solutions",
        given.size(),
        nodes.len(),
        leaves.len() - solutions
    );
    let (right, bottom) = tops.iter().fold((0, 0), |(x, y), top| (x.max(top.0), y.max(top.1)));
    canvas.finish((right + 47, bottom + side + 40), description)
}
