//! The two programs that are handed in.

use queens_checks::scheme::{Deliverable, Worth};
use queens_checks::verdict::CheckResult;

pub struct CProgram {
    pub number: u8,
    pub name: &'static str,
    title: &'static str,
    points: f64,
    /// Whether it prints every solution, which is a bonus.
    pub wants_all: bool,
    boards_check: &'static str,
}

pub static PROGRAMS: [&CProgram; 2] = [
    &CProgram {
        number: 1,
        name: "8queens-one-soln",
        title: "one solution",
        points: 100.0,
        wants_all: false,
        boards_check: "prints a solution",
    },
    &CProgram {
        number: 2,
        name: "8queens-all-solns",
        title: "all 92 solutions",
        points: 20.0,
        wants_all: true,
        boards_check: "prints each of the 92 once",
    },
];

impl Deliverable for CProgram {
    fn number(&self) -> u8 {
        self.number
    }

    fn name(&self) -> &str {
        self.name
    }

    fn title(&self) -> &str {
        self.title
    }

    fn heading(&self) -> String {
        format!("{}.c ({})", self.name, self.title)
    }

    fn usual_worth(&self) -> Worth {
        Worth { points: self.points.into(), bonus: self.wants_all }
    }

    fn checks(&self) -> Vec<CheckResult> {
        vec![
            CheckResult::new(self.boards_check, 4),
            CheckResult::new("prints in the exact format", 1),
        ]
    }

    fn when_missing(&self) -> String {
        format!("No file called {}.c was handed in.", self.name)
    }

    fn lesson(&self) -> Option<String> {
        None
    }
}
