//! What each technique gains: the solver with one of them left out, as a table in Markdown.
//!
//!     cargo run --release --features fitting --example techniques
//!
//! The variants take turns of a thousand deals, so that a slow spell of the machine hits them all.

use simple_simon_core::fitting::Tuning;
use simple_simon_core::{Budget, Deal, Limits, Numbering, OutOfRange, Outcome, Solver, Verdict};

const DEALS: std::ops::Range<u128> = 900_000_001..900_100_001;
const MAX_NODES: u64 = 1_000_000;

fn main() -> Result<(), OutOfRange> {
    let all = Tuning::default();
    let variants = [
        ("Nothing", all),
        ("The hasty sprint", Tuning { hasty: None, ..all }),
        ("The careful sprint", Tuning { careful: None, ..all }),
        ("Both sprints", Tuning { hasty: None, careful: None, ..all }),
        ("Vector instructions", Tuning { has_vectors: false, ..all }),
        ("Counting", Tuning { counting: false, ..all }),
        ("Boxes as the finder's guide", Tuning { guiding: false, ..all }),
        ("Sets", Tuning { sets: false, ..all }),
        ("Shortening long wins", Tuning { shortening: false, ..all }),
    ];
    let deals = DEALS.map(|number| Deal::new(Numbering::PySol, number).map(Deal::position));
    let limits = Limits { nodes: Some(MAX_NODES), ..Limits::default() };
    let mut runs = variants.map(|(name, tuning)| (name, Solver::with_tuning(tuning), Vec::new()));
    for turn in deals.collect::<Result<Vec<_>, _>>()?.chunks(1000) {
        for (_, solver, outcomes) in &mut runs {
            let solve = |deal| solver.solve(deal, &mut Budget::new(limits, &mut || false));
            outcomes.extend(turn.iter().map(solve));
        }
    }
    println!("| Left out | Mean, µs | Median, µs | Undecided | Mean win | Longest win |");
    println!("|---|---|---|---|---|---|");
    runs.iter().for_each(|(name, _, outcomes)| print_row(name, outcomes));
    Ok(())
}

fn print_row(name: &str, outcomes: &[Outcome]) {
    let mut micros = Vec::from_iter(outcomes.iter().map(|it| it.elapsed.as_secs_f64() * 1e6));
    micros.sort_by(f64::total_cmp);
    let (mean, median) =
        (micros.iter().sum::<f64>() / micros.len() as f64, micros[micros.len() / 2]);
    let undecided = outcomes.iter().filter(|it| it.verdict == Verdict::Unknown).count();
    let wins = Vec::from_iter(outcomes.iter().map(|it| it.moves.len()).filter(|&moves| moves > 0));
    let length = wins.iter().sum::<usize>() as f64 / wins.len() as f64;
    let longest = wins.iter().max().unwrap_or(&0);
    println!("| {name} | {mean:.1} | {median:.1} | {undecided} | {length:.1} | {longest} |");
}
