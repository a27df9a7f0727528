//! Fits one set of weights by an evolution strategy, and prints the new `finder/fitted.rs`.
//!
//!     cargo run --release --features fitting --example fit -- resume|order|guided|sweep [GENERATIONS]
//!
//! It starts from the present weights and leaves those that are zero alone. It counts work, not
//! time, so a run is repeatable. Its deals are none of those that the docs report on.

use std::process::ExitCode;

use rand_mt::Mt;
use rayon::prelude::*;
use simple_simon_core::fitting::{self, Costs, Tuning};
use simple_simon_core::{Deal, Numbering, Position, Solver};

const FIRST_DEAL: u128 = 5_000_000_000;
/// Each generation tries this many pairs of opposite changes, and keeps the mean of the best.
const PAIRS: usize = 16;
const KEPT: usize = 10;
/// A deal that needs more counts as if it were won then.
const MOST_NODES: u64 = 30_000;

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Resume,
    Order,
    Guided,
    Sweep,
}

impl Target {
    fn costs(self, tuning: &mut Tuning) -> &mut Costs {
        match self {
            Self::Resume => &mut tuning.resume,
            Self::Order => &mut tuning.order,
            Self::Guided => &mut tuning.guided,
            Self::Sweep => &mut tuning.sweep,
        }
    }

    /// The deals of a generation, and the nodes within which a deal is too easy to learn from.
    fn sample(self) -> (usize, u64) {
        match self {
            Self::Resume | Self::Order | Self::Guided => (150, 3000),
            Self::Sweep => (60, 0),
        }
    }

    /// Winnable deals on which these weights matter.
    fn deals(self) -> impl Iterator<Item = Position> {
        let mut solver = Solver::default();
        let deals = (FIRST_DEAL..).filter_map(|number| Deal::new(Numbering::PySol, number).ok());
        deals.map(Deal::position).filter(move |deal| {
            let mut wins_within = |nodes| solver.work_to_win(deal, nodes).0;
            !wins_within(self.sample().1) && wins_within(300_000)
        })
    }

    /// How badly each of `candidates` does on `deal`. The powers keep one bad deal from ruling.
    fn losses(self, deal: &Position, candidates: &[Costs]) -> Vec<f64> {
        let work = |costs: &Costs| {
            let mut tuning = Tuning::default();
            *self.costs(&mut tuning) = *costs;
            Solver::with_tuning(tuning).work_to_win(deal, MOST_NODES).1 as f64
        };
        match self {
            Self::Resume | Self::Order | Self::Guided => {
                candidates.iter().map(|costs| work(costs).powf(0.8)).collect()
            }
            Self::Sweep => {
                let lengths = fitting::sweep_lengths(deal, candidates);
                let best = lengths.iter().copied().min().unwrap_or_default();
                lengths.iter().map(|length| ((length - best) as f64).powf(0.7)).collect()
            }
        }
    }
}

fn fit(target: Target, mut costs: Costs, generations: usize) -> Costs {
    let mut mean: Vec<f64> = costs.weights().map(|(_, weight)| f64::from(*weight)).collect();
    let with_weights = |values: &Vec<f64>| {
        let mut changed = costs;
        for ((_, weight), value) in changed.weights().zip(values) {
            *weight = value.round() as i32;
        }
        changed
    };
    let mut random = Mt::new(1);
    let mut bell =
        || (0..3).map(|_| f64::from(random.next_u32()) / 2f64.powi(31) - 1.0).sum::<f64>();
    let mut deals = target.deals();

    for generation in 0..generations {
        let reach = 3.0 - 1.8 * generation as f64 / generations as f64;
        let mut trials: Vec<Vec<f64>> = Vec::new();
        for _ in 0..PAIRS {
            let scale =
                |weight: f64| if weight == 0.0 { 0.0 } else { reach * (0.6 + weight.abs() / 20.0) };
            let change: Vec<f64> = mean.iter().map(|&weight| bell() * scale(weight)).collect();
            trials.extend(
                [1.0, -1.0]
                    .map(|sign| mean.iter().zip(&change).map(|(m, c)| m + sign * c).collect()),
            );
        }
        let candidates: Vec<Costs> = trials.iter().map(with_weights).collect();
        let batch: Vec<Position> = deals.by_ref().take(target.sample().0).collect();
        let by_deal: Vec<Vec<f64>> =
            batch.par_iter().map(|deal| target.losses(deal, &candidates)).collect();
        let loss = |trial: usize| {
            by_deal.iter().map(|losses| losses[trial]).sum::<f64>() / batch.len() as f64
        };

        let mut ranked: Vec<usize> = (0..trials.len()).collect();
        ranked.sort_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        for (i, weight) in mean.iter_mut().enumerate() {
            *weight =
                ranked[..KEPT].iter().map(|&trial| trials[trial][i]).sum::<f64>() / KEPT as f64;
        }
        eprintln!("generation {generation}: median loss {:.2}", loss(ranked[PAIRS]));
    }
    with_weights(&mean)
}

fn main() -> ExitCode {
    let targets = [
        ("resume", Target::Resume),
        ("order", Target::Order),
        ("guided", Target::Guided),
        ("sweep", Target::Sweep),
    ];
    let mut arguments = std::env::args().skip(1);
    let target =
        arguments.next().and_then(|name| targets.into_iter().find(|known| known.0 == name));
    let generations = arguments.next().map_or(Ok(100), |text| text.parse());
    let (Some((_, target)), Ok(generations)) = (target, generations) else {
        eprintln!("usage: fit resume|order|guided|sweep [GENERATIONS]");
        return ExitCode::from(2);
    };

    let mut tuning = Tuning::default();
    let costs = target.costs(&mut tuning);
    *costs = fit(target, *costs, generations);
    println!(
        "//! Weights fitted by an evolution strategy. `examples/fit.rs` fits them anew.\n\nuse super::Costs;"
    );
    for (name, target) in targets {
        println!("\npub const {}: Costs = {:#?};", name.to_uppercase(), target.costs(&mut tuning));
    }
    ExitCode::SUCCESS
}
