//! How the student's call ended, in the judge's own terms.

use queens_checks::board::{Position, listed};
use queens_checks::judge::{Case, Wrong};
use queens_checks::mistake;
use queens_checks::text::counted;
use queens_runner::{Answer, Crash, Location, Reply};

#[derive(Default)]
pub struct Ending {
    /// What happened.
    pub words: String,
    /// What is wrong with that, if anything is known to be.
    pub fault: Option<String>,
    pub location: Option<Location>,
    /// The board that `solve` left behind.
    pub board: Option<Position>,
    /// A solution that the answer lacks.
    pub ours: Option<Position>,
}

impl Ending {
    /// `loop_length` is the length of the round that the recording ends in, if it ends in one.
    pub fn new(
        wants_one: bool,
        case: &impl Case,
        reply: &Reply,
        loop_length: Option<usize>,
    ) -> Ending {
        let failed = |words, fault| Ending { words, fault: Some(fault), ..Ending::default() };
        match reply {
            Reply::Answer(answer) => Ending::answered(wants_one, case, answer),
            Reply::Panic(panic) => {
                let (words, trap) = match panic.is_todo() {
                    true => (format!("Your code reached the todo!() at {}.", panic.location), None),
                    false => (
                        format!(
                            "Your code panicked: {}",
                            panic.message.lines().next().unwrap_or_default()
                        ),
                        mistake::in_panic(&panic.message),
                    ),
                };
                let fault =
                    trap.map_or("It stops here, with no answer.".into(), |trap| trap.message);
                Ending { location: Some(panic.location.clone()), ..failed(words, fault) }
            }
            Reply::Crash(crash) => {
                let (summary, trap) = mistake::in_crash(*crash);
                let words = format!("Your code gave {summary}.");
                match (crash, loop_length) {
                    (_, Some(length)) => {
                        let round =
                            if length == 1 { "move".into() } else { format!("{length} moves") };
                        failed(
                            words,
                            format!(
                                "It kept making the same {round} on the same board. Only the first rounds are shown."
                            ),
                        )
                    }
                    // The checks would have waited longer, so this may be slow rather than wrong.
                    (Crash::OutOfTime(limit), None) if *limit < case.limit() => Ending {
                        words: format!("{words} A smaller board will show whether it ever ends."),
                        ..Ending::default()
                    },
                    _ => failed(words, trap.message),
                }
            }
        }
    }

    fn answered(wants_one: bool, case: &impl Case, answer: &Answer) -> Ending {
        let mut reader = answer.read();
        let number = reader.number().unwrap_or_default();
        let mut ending = Ending::default();
        if wants_one {
            ending.words = format!(
                "solve returned {}.",
                if number == 0 { "false: no solution" } else { "true" }
            );
            ending.board = Position::read(&mut reader);
        } else {
            ending.words = format!("all_solutions returned {}.", counted(number, "board"));
        }
        match case.assess(answer) {
            Some(Ok(())) if number == 0 => {
                ending.words += " That is right: Solution does not exist"
            }
            Some(Ok(())) => ending.words += " That is right.",
            // Our own solution never goes on the student's board.
            Some(Err(Wrong { symptom: "none found" | "missed", got })) => {
                let queens = got.drawing.iter().flat_map(|ours| ours.position.queens());
                ending.fault = Some(format!("Wrong answer: {} {}.", got.summary, listed(queens)));
                ending.ours = got.drawing.map(|ours| ours.position);
            }
            Some(Err(wrong)) => {
                ending.fault = Some(format!("Wrong answer: {}.", wrong.got.summary));
                ending.board = wrong.got.drawing.map(|drawing| drawing.position).or(ending.board);
            }
            None => ending.fault = Some("Its answer could not be read.".into()),
        }
        ending
    }
}
