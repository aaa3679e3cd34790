//! A case for the warm-up: one call, whose answer is compared as Rust prints it.

use fastrand::Rng;
use queens_runner::{Answer, Question};

use crate::judge::{AnyCase, Case, Wrong, any_cases};
use crate::verdict::Exhibit;

const MOST_SHOWN_CHARACTERS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Function {
    Countdown,
    Sum,
    Ways,
    CanPay,
    Subsets,
}

/// A function takes what it needs of the number and the list.
#[derive(Clone)]
pub(super) struct Call {
    pub function: Function,
    pub number: usize,
    pub list: Vec<usize>,
}

impl Function {
    /// The simplest first. Each mistake that has a name shows on these.
    pub fn small_calls(self) -> Vec<Call> {
        let call = |number, list: &[usize]| Call { function: self, number, list: list.into() };
        let starts = |list: &'static [usize]| (0..=list.len()).map(move |length| &list[..length]);
        match self {
            Function::Countdown | Function::Ways => {
                (0..=6).map(|number| call(number, &[])).collect()
            }
            Function::Sum => starts(&[4, 1, 7, 7, 0, 2]).map(|list| call(0, list)).collect(),
            Function::Subsets => starts(&[1, 2, 3, 4]).map(|list| call(0, list)).collect(),
            Function::CanPay => starts(&[5, 2, 4, 2])
                .flat_map(|list| (0..=14).map(move |amount| call(amount, list)))
                .collect(),
        }
    }

    pub fn large_call(self, rng: &mut Rng) -> Call {
        let mut list: Vec<usize> = (1..=30).collect();
        rng.shuffle(&mut list);
        list.truncate(8);
        Call { function: self, number: rng.usize(15..=20), list }
    }

    fn name(self) -> &'static str {
        ["countdown", "sum", "ways", "can_pay", "subsets"][self as usize]
    }
}

impl Call {
    pub fn expected(&self) -> String {
        match self.function {
            Function::Countdown => {
                let numbers = (1..=self.number).rev().map(|number| format!("{number} "));
                format!("\"{}liftoff\"", String::from_iter(numbers))
            }
            Function::Sum => self.list.iter().sum::<usize>().to_string(),
            Function::Ways => {
                (0..self.number).fold((1, 0), |(now, before), _| (now + before, now)).0.to_string()
            }
            Function::CanPay => {
                self.subsets().iter().any(|it| it.iter().sum::<usize>() == self.number).to_string()
            }
            Function::Subsets => format!("{:?}", self.subsets()),
        }
    }

    /// Sorted, and each sorted in itself.
    pub fn subsets(&self) -> Vec<Vec<usize>> {
        let mut items = self.list.clone();
        items.sort();
        let chosen_by = |bits: usize| {
            (0..items.len()).filter(|at| bits >> at & 1 == 1).map(|at| items[at]).collect()
        };
        let mut all: Vec<Vec<usize>> = (0..1 << items.len()).map(chosen_by).collect();
        all.sort();
        all
    }
}

impl Case for Call {
    fn question(&self) -> Question {
        let question =
            Question::new(self.function.name()).number(self.number).number(self.list.len());
        self.list.iter().copied().fold(question, Question::number)
    }

    fn assess(&self, answer: &Answer) -> Option<Result<(), Wrong>> {
        let got = answer.read().text()?;
        let order = if self.function == Function::Subsets { ", once sorted" } else { "" };
        Some(if got == self.expected() {
            Ok(())
        } else {
            Err(Wrong::new("wrong", shortened(got) + order))
        })
    }

    fn exhibit(&self) -> Exhibit {
        let (Call { function, number, list }, expected) = (self, self.expected());
        let call = match function {
            Function::Countdown | Function::Ways => format!("{}({number})", function.name()),
            Function::Sum | Function::Subsets => format!("{}(&{list:?})", function.name()),
            Function::CanPay => format!("can_pay({number}, &{list:?})"),
        };
        let (test, order) = match function {
            Function::CanPay => {
                (format!("assert!({}{call});", if expected == "true" { "" } else { "!" }), "")
            }
            Function::Subsets => (
                format!(
                    "let mut found = {call};\nfound.iter_mut().for_each(|subset| subset.sort());\nfound.sort();\n\
                     assert_eq!(format!(\"{{found:?}}\"), \"{expected}\");"
                ),
                ", in any order",
            ),
            _ => (format!("assert_eq!({call}, {expected});"), ""),
        };
        Exhibit { call, given: None, expected: shortened(expected) + order, test }
    }

    fn simpler(&self) -> Vec<AnyCase> {
        let is_simpler =
            |other: &Call| (other.list.len(), other.number) < (self.list.len(), self.number);
        any_cases(self.function.small_calls().into_iter().filter(is_simpler))
    }
}

fn shortened(text: String) -> String {
    match text.char_indices().nth(MOST_SHOWN_CHARACTERS) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text,
    }
}
