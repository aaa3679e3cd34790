//! The grader, tested through its commands.

mod archives;
mod c_assignment;
mod class;
mod contracts;
mod damage;
mod damaged;
mod demo;
mod export;
mod faults;
mod gradebook;
mod gradescope;
mod handout;
mod intake;
mod junit;
mod like_cargo;
mod marking;
mod outputs;
#[cfg(unix)] // As the browser is driven.
mod own_course;
mod pages;
mod property;
mod race;
mod released;
mod rubric;
mod rules;
mod samples;
mod sandbox;
mod scores;
mod snapshots;
mod term;
mod wire;
