//! The two programs that are handed in.

use queens_checks::scheme::{Deliverable, Worth};
use queens_checks::verdict::CheckResult;

/// The boards, how they are drawn, and the spaces and words around them.
const WEIGHTS: [u32; 3] = [16, 3, 1];

pub struct CProgram {
    pub number: u8,
    pub name: &'static str,
    title: &'static str,
    points: f64,
    /// Whether it prints every solution, which is a bonus.
    pub wants_all: bool,
    checks: [&'static str; 3],
}

pub static PROGRAMS: [&CProgram; 2] = [
    &CProgram {
        number: 1,
        name: "8queens-one-soln",
        title: "one solution",
        points: 100.0,
        wants_all: false,
        checks: [
            "prints a solution",
            "prints a solution as 8 lines of 1s and 0s",
            "prints a solution in the exact format",
        ],
    },
    &CProgram {
        number: 2,
        name: "8queens-all-solns",
        title: "all 92 solutions",
        points: 20.0,
        wants_all: true,
        checks: [
            "prints each of the 92 once",
            "prints all 92 as 8 lines of 1s and 0s",
            "prints all 92 in the exact format",
        ],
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
        self.checks
            .iter()
            .zip(WEIGHTS)
            .map(|(&title, weight)| CheckResult::new(title, weight))
            .collect()
    }

    fn when_missing(&self) -> String {
        format!("No file called {}.c was handed in.", self.name)
    }

    fn lesson(&self) -> Option<String> {
        None
    }
}
