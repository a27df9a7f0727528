//! What each technique gains: the solver with one of them left out, on deals 1 to 100,000.
//!
//!     cargo run --release --features fitting --example techniques

use simple_simon_core::fitting::Tuning;
use simple_simon_core::{Budget, Deal, Limits, Numbering, OutOfRange, Solver, Verdict};

const DEALS: u128 = 100_000;
const MAX_NODES: u64 = 1_000_000;

fn main() -> Result<(), OutOfRange> {
    let all = Tuning::default();

    let variants = [
        ("everything", all),
        ("no first dive", Tuning { diving: false, ..all }),
        ("restarts use the dive's weights", Tuning { restart: all.dive, resume: all.dive, ..all }),
        ("no counting", Tuning { counting: false, ..all }),
        ("boxes do not guide the finder", Tuning { guiding: false, ..all }),
        ("no sets", Tuning { sets: false, ..all }),
    ];
    println!("variant: undecided at {MAX_NODES} nodes, mean and median time, mean nodes");
    for (name, tuning) in variants {
        let mut solver = Solver::with_tuning(tuning);
        let (mut undecided, mut nodes, mut micros) = (0, 0, Vec::new());
        for number in 1..=DEALS {
            let position = Deal::new(Numbering::PySol, number)?.position();
            let limits = Limits { nodes: Some(MAX_NODES), ..Limits::default() };
            let outcome = solver.solve(&position, &mut Budget::new(limits, &mut || false));
            undecided += u32::from(outcome.verdict == Verdict::Unknown);
            nodes += u128::from(outcome.nodes);
            micros.push(outcome.elapsed.as_secs_f64() * 1e6);
        }
        micros.sort_by(f64::total_cmp);
        let (mean, median) = (micros.iter().sum::<f64>() / DEALS as f64, micros[micros.len() / 2]);
        println!("{name}: {undecided}, {mean:.0} us, {median:.1} us, {}", nodes / DEALS);
    }
    Ok(())
}
