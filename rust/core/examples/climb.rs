//! Looks for the board that is hardest to decide, or to explain, by hill-climbing.
//!
//!     cargo run --release --example climb -- solve|explain SECONDS [SEED]
//!
//! It swaps two cards at a time, keeps a swap that costs no fewer nodes, and begins again from a
//! hard deal when it stops gaining. Each new record is printed.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use rand_mt::Mt;
use simple_simon_core::{Budget, Card, Deal, Limited, Limits, Numbering, Position, Solver};

/// A climb starts from the hardest of so many deals.
const CANDIDATES: usize = 3000;
/// And ends after so many swaps in a row that gain nothing.
const PATIENCE: usize = 1500;
const LIMITS: Limits = Limits { time: None, nodes: None, memory: Some(1 << 30) };

/// Whether `position` is lost. If so, all of its explanation is worked out.
fn explain(solver: &mut Solver, position: &Position, budget: &mut Budget) -> Limited<bool> {
    let loss = solver.loss(position, budget)?;
    Ok(loss.map(|loss| loss.explain(budget)).transpose()?.is_some())
}

/// The nodes and the time that `position` takes, and the answer.
fn measure(position: &Position, explains: bool) -> (u64, Duration, String) {
    let mut never = || false;
    let mut budget = Budget::new(LIMITS, &mut never);
    let answer = Solver::with_local(|solver| match explains {
        true => format!("{:?}", explain(solver, position, &mut budget)),
        false => solver.solve(position, &mut budget).verdict.to_string(),
    });
    (budget.nodes(), budget.elapsed(), answer)
}

fn with_a_swap(position: &Position, random: &mut Mt) -> Position {
    let mut columns = position.columns().map(<[Card]>::to_vec);
    let cards = columns.concat();
    let [a, b] = [(); 2].map(|()| cards[random.next_u32() as usize % cards.len()]);
    for card in columns.iter_mut().flatten().filter(|card| [a, b].contains(card)) {
        *card = if *card == a { b } else { a };
    }
    Position::from_columns(&columns).expect("a swap keeps the cards")
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let number = |at: usize| arguments.get(at).and_then(|text| text.parse::<u32>().ok());
    let (Some(task @ ("solve" | "explain")), Some(seconds)) =
        (arguments.first().map(String::as_str), number(1))
    else {
        eprintln!("usage: climb solve|explain SECONDS [SEED]");
        return ExitCode::from(2);
    };
    let (explains, mut random) = (task == "explain", Mt::new(number(2).unwrap_or(1)));
    let (end, mut record) = (Instant::now() + Duration::from_secs(seconds.into()), 0);
    while Instant::now() < end {
        let deals = std::iter::repeat_with(|| Deal::new(Numbering::Ms, random.next_u32().into()));
        let deals = deals.flatten().take(CANDIDATES).map(Deal::position);
        let Some(mut best) = deals.max_by_key(|deal| measure(deal, explains).0) else { break };
        let (mut most, mut idle) = (0, 0);
        while idle < PATIENCE && Instant::now() < end {
            let position = with_a_swap(&best, &mut random);
            let (nodes, time, answer) = measure(&position, explains);
            if nodes > record {
                println!("{nodes} nodes, {time:.2?}, {answer}: {position}");
                record = nodes;
            }
            idle = if nodes > most { 0 } else { idle + 1 };
            if nodes >= most {
                (best, most) = (position, nodes);
            }
        }
    }
    ExitCode::SUCCESS
}
