//! The command line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::count::parse_size;
use crate::workspace::parse_step;
use crate::{
    check, count, hint, import, lesson, quiz, reset, restore, show, solution, submit, watch,
};

pub fn run() -> Result<ExitCode> {
    let matches = queens().get_matches();
    let Some((name, args)) = matches.subcommand() else {
        return watch::run().map(|()| ExitCode::SUCCESS);
    };
    let (step, yes) = (|| get(args, "step"), || args.get_flag("yes"));
    match name {
        "check" => return check::run(step()),
        "lesson" => lesson::run(step())?,
        "hint" => hint::run(step())?,
        "quiz" => quiz::run(step())?,
        "reset" => reset::run(step(), yes())?,
        "restore" => restore::run(step(), get(args, "version"), yes(), args.get_flag("all"))?,
        "import" => import::run(get(args, "path").expect("it is required"), yes())?,
        "solution" => solution::run(step(), yes())?,
        "show" => show::run(show::Args {
            size: get(args, "size"),
            mine: args.get_flag("mine"),
            step: step(),
            queens: args.get_many("queen").into_iter().flatten().copied().collect(),
            html: get(args, "html"),
        })?,
        "count" => count::run(get(args, "size").expect("it is required"), get(args, "threads"))?,
        "submit" => submit::run()?,
        _ => unreachable!("clap refuses any other"),
    }
    Ok(ExitCode::SUCCESS)
}

fn queens() -> Command {
    let about = "Your coach for the eight-queens course. With no command, it checks your code on \
                 every save";
    let all_steps =
        "A number or a name, such as 2 or is-safe; all the required steps if you leave it out";
    command("queens", about)
        .bin_name("cargo queens")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands([
            command("check", "Run the checks once").arg(step(all_steps)),
            on_a_step("lesson", "Open a step's lesson in your browser"),
            on_a_step("hint", "Get a hint; ask again for a stronger one"),
            on_a_step("quiz", "Answer a step's questions"),
            on_a_step("reset", "Start a step afresh, keeping a backup")
                .arg(yes("Do not ask first")),
            restore(),
            import(),
            on_a_step("solution", "See the reference solution beside your code")
                .arg(yes("Show it without asking, even if the step does not pass")),
            show(),
            count(),
            command("submit", "Pack your work into the file to hand in, and see your score"),
        ])
}

fn restore() -> Command {
    command("restore", "Bring back an earlier version of a step").args([
        step("A number or a name; every step that has gone back to its stub if you leave it out"),
        value("version", "VERSION", "The version's number; you are asked if you leave it out")
            .value_parser(value_parser!(u32)),
        yes("Do not ask, and take the latest version that is not what you have now"),
        flag("all", "List every version that is kept"),
    ])
}

fn import() -> Command {
    let about =
        "Take your work from another copy of the course, or from an archive that `submit` wrote";
    let path = "The folder of another copy of the course, or an archive that `submit` wrote. It is \
                only read";
    command("import", about).args([
        value("path", "PATH", path).required(true).value_parser(value_parser!(PathBuf)),
        yes("Do not ask first"),
    ])
}

fn show() -> Command {
    let solver =
        "Which of your two solvers, by its step [default: the later one that you have begun]";
    command("show", "Watch a backtracking search, move by move").args([
        size("The board's size; you are asked if you leave it out", show::MAX_SIZE),
        flag("mine", "Play your own solver instead of the built-in search"),
        option("step", "STEP", solver).requires("mine").value_parser(show::parse_solver),
        option("queen", "ROW,COL", "Start with a queen on this square; repeat it for more")
            .action(ArgAction::Append)
            .value_parser(show::parse_square),
        option("html", "FILE", "Write the replay as a web page instead of playing it")
            .value_parser(value_parser!(PathBuf)),
    ])
}

fn count() -> Command {
    command("count", "Count the solutions for a board size").args([
        size("The board's size", queens_engine::MAX_SIZE).required(true),
        option("threads", "T", "How many threads to use [default: one for each core]")
            .value_parser(value_parser!(usize)),
    ])
}

fn command(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about)
}

fn on_a_step(name: &'static str, about: &'static str) -> Command {
    let help =
        "A number or a name, such as 2 or is-safe; the step that you are on if you leave it out";
    command(name, about).arg(step(help))
}

fn step(help: &'static str) -> Arg {
    value("step", "STEP", help).value_parser(parse_step)
}

fn size(help: &'static str, most: usize) -> Arg {
    let parse = move |text: &str| parse_size(text, most);
    value("size", "N", help).allow_negative_numbers(true).value_parser(parse)
}

fn yes(help: &'static str) -> Arg {
    flag("yes", help).short('y')
}

fn flag(id: &'static str, help: &'static str) -> Arg {
    Arg::new(id).long(id).action(ArgAction::SetTrue).help(help)
}

fn option(id: &'static str, name: &'static str, help: &'static str) -> Arg {
    value(id, name, help).long(id)
}

fn value(id: &'static str, name: &'static str, help: &'static str) -> Arg {
    Arg::new(id).value_name(name).help(help)
}

fn get<T: Clone + Send + Sync + 'static>(args: &ArgMatches, id: &str) -> Option<T> {
    args.get_one(id).cloned()
}
