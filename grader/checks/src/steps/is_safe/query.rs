//! A case for step 2: `is_safe` on one board, for some squares.

use queens_runner::{Answer, Question};

use super::direction::Direction;
use crate::board::{Position, Square};
use crate::drawing::Drawing;
use crate::judge::{AnyCase, Case, Wrong, any_cases};
use crate::steps::snippet;
use crate::text::counted;
use crate::verdict::Exhibit;

pub(super) const USUAL_SIZE: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Query {
    pub(super) position: Position,
    pub(super) squares: Vec<Square>,
}

impl Query {
    pub(super) fn new(position: Position, squares: impl IntoIterator<Item = Square>) -> Query {
        Query { position, squares: squares.into_iter().collect() }
    }

    pub(super) fn everywhere(position: Position) -> Query {
        let squares = Square::all(position.size());
        Query::new(position, squares)
    }

    pub(super) fn each_lone_queen(size: usize) -> impl Iterator<Item = Query> {
        Square::all(size).map(move |queen| Query::everywhere(Position::new(size, [queen])))
    }

    /// What the student said of each square.
    pub(super) fn said(&self, answer: &Answer) -> Option<Vec<bool>> {
        let mut reader = answer.read();
        self.squares.iter().map(|_| reader.flag()).collect()
    }

    /// The same queens and square on a smaller board, cut `rows` and `cols` from the top left.
    fn cropped(&self, size: usize, rows: usize, cols: usize) -> Option<Query> {
        let shift = |square: &Square| {
            let (row, col) = (square.row.checked_sub(rows)?, square.col.checked_sub(cols)?);
            (row < size && col < size).then_some(Square { row, col })
        };
        let queens: Option<Vec<Square>> = self.position.queens().iter().map(shift).collect();
        let squares = self.squares.iter().map(shift).collect::<Option<_>>()?;
        Some(Query { position: Position::new(size, queens?), squares })
    }
}

impl Case for Query {
    fn on_board(&self, board: &Position) -> Result<Vec<AnyCase>, String> {
        Ok(any_cases([Query::everywhere(board.clone())]))
    }

    fn question(&self) -> Question {
        self.position.question("is_safe").pairs(&self.squares)
    }

    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>> {
        for (&square, said_safe) in self.squares.iter().zip(self.said(answer)?) {
            let attack =
                self.position.queens().iter().find_map(|&queen| Direction::of(queen, square));
            if attack.is_none() != said_safe {
                let symptom = attack.map_or("false attack", Direction::name);
                let at =
                    if self.squares.len() > 1 { format!(" for {square}") } else { String::new() };
                return Some(Err(Wrong::new(symptom, format!("{said_safe}{at}"))));
            }
        }
        Some(Ok(()))
    }

    fn exhibit(&self) -> Exhibit {
        let board = snippet::board(&self.position, false);
        let [square] = self.squares[..] else {
            let (squares, on) = (snippet::list(&self.squares), snippet::on(&self.position));
            return Exhibit {
                call: format!("is_safe {on}, for {}", counted(self.squares.len(), "square")),
                given: Some(Drawing::plain(&self.position)),
                expected: "true or false for each".into(),
                test: format!(
                    "{board}for (row, col) in {squares} {{\n    is_safe(&board, row, col);\n}}"
                ),
            };
        };
        let call = format!("is_safe(&board, {}, {})", square.row, square.col);
        let attacker = self.position.attacker(square);
        let expected = match attacker.and_then(|queen| Some((queen, queen.line_to(square)?))) {
            Some((queen, _)) if queen == square => {
                "false: a queen stands on the square in brackets".into()
            }
            Some((queen, line)) => {
                format!(
                    "false: the queen on {queen} attacks the square in brackets along its {}",
                    line.name()
                )
            }
            None => "true: no queen attacks the square in brackets".into(),
        };
        Exhibit {
            test: format!("{board}assert!({}{call});", if attacker.is_some() { "!" } else { "" }),
            call: format!("{call} on this board"),
            given: Some(Drawing::attack_on(&self.position, square)),
            expected,
        }
    }

    fn simpler(&self) -> Vec<AnyCase> {
        let Query { position, squares } = self;
        if squares.len() > 1 {
            return any_cases(squares.iter().map(|&square| Query::new(position.clone(), [square])));
        }
        let fewer = position
            .queens()
            .iter()
            .map(|&queen| Query::new(position.without(queen), squares.clone()));
        let size = position.size();
        let cuts = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter();
        any_cases(fewer.chain(cuts.filter_map(|(rows, cols)| self.cropped(size - 1, rows, cols))))
    }
}

pub(super) fn is_on_edge(square: &Square) -> bool {
    [square.row, square.col].iter().any(|&line| line == 0 || line == USUAL_SIZE - 1)
}
