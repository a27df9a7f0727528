//! Gives a hint for a position that can be won, and explains one that cannot.
//!
//!     cargo run --release --no-default-features --example advise -- "4C QH 3C … | 5H 9S … | AS"
//!
//! The position is ten columns with `|` between them, each with its deepest card first.

use std::error::Error;
use std::process::ExitCode;

use simple_simon_core::{Budget, Limits, Position, Record, Solver};

const LIMITS: Limits = Limits { time: None, nodes: None, memory: Some(1 << 30) };

fn advise(line: &str) -> Result<String, Box<dyn Error>> {
    let record = Record::new(line.parse::<Position>()?, None);
    let (mut solver, mut never_cancelled) = (Solver::default(), || false);
    let budget = &mut Budget::new(LIMITS, &mut never_cancelled);
    let undecided = |limit| simple_simon_core::text::reached(limit);
    let text = match solver.loss(record.position(), budget).map_err(undecided)? {
        Some(loss) => loss.explain(budget).map_or_else(|_| loss.text(), |why| why.text()),
        None => solver.advise(&record, budget).map_err(undecided)?.text(),
    };
    Ok(text.words)
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let answer = match &arguments[..] {
        [line] => advise(&line.to_string_lossy()),
        _ => Err("give one position, in quotes: ten columns with | between them".into()),
    };
    match answer {
        Ok(words) => println!("{words}"),
        Err(error) => {
            eprintln!("advise: {error}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
