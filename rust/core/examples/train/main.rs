//! Trains the two networks of the sprints from nothing, and writes them into a folder.
//!
//!     cargo run --release --features fitting --example train -- rust/core/src/search/sprint
//!
//! It counts games, not time, and uses no arithmetic that varies, so it makes the shipped weights
//! again on any machine. Its deals are shuffles of its own, which have no id and are in no figure.

mod episode;
mod weights;

use std::path::PathBuf;

use episode::Episode;
use rand_mt::Mt;
use simple_simon_core::fitting::{Net, Style};
use simple_simon_core::{Card, Position, Solver};
use weights::Weights;

const SEED: u32 = 1;

/// How one network learns, by temporal differences along the tree that its sprint has grown.
#[derive(Clone, Copy)]
struct Recipe {
    is_careful: bool,
    games: usize,
    games_per_step: usize,
    rate: f32,
    /// As in [`Style`].
    positions: usize,
    greed: i32,
    /// The most that a move's worth is shaken by, so that second choices get tried.
    noise: f32,
    /// What a win is worth if it is one move further off.
    discount: f32,
    /// How far a position's value is taken from what came of its moves, and not from their worth.
    lambda: f32,
    /// The share of its worth that a move keeps if it leads to a known position or a dead stage.
    repeat: f32,
}

const HASTY: Recipe = Recipe {
    is_careful: false,
    games: 1_600_000,
    games_per_step: 32,
    rate: 0.004,
    positions: 200,
    greed: 6,
    noise: 0.12,
    discount: 0.985,
    lambda: 0.4,
    repeat: 0.0,
};
const CAREFUL: Recipe = Recipe {
    is_careful: true,
    games: 300_000,
    games_per_step: 16,
    rate: 0.003,
    positions: 1000,
    greed: 2,
    noise: 0.07,
    discount: 0.995,
    lambda: 0.6,
    repeat: 0.3,
};
/// The careful network learns from so many deals that the hasty one fails on.
const HARD_DEALS: usize = 60_000;

fn shuffle(random: &mut Mt) -> Position {
    let mut deck = std::array::from_fn(|n| Card::from_number(n as u8).expect("below 52"));
    for i in (1..52).rev() {
        deck.swap(i, random.next_u32() as usize % (i + 1));
    }
    Position::from_deck(deck).expect("a whole pack")
}

fn train(weights: &mut Weights, recipe: &Recipe, mut deal: impl FnMut() -> Position) -> Box<Net> {
    let (mut solver, mut episode) = (Solver::default(), Episode::new(SEED, recipe.noise));
    let (steps, mut net, mut wins) = (recipe.games / recipe.games_per_step, weights.net(), 0);
    for step in 1..=steps {
        let style = Style { net: &net, positions: recipe.positions, greed: recipe.greed };
        for _ in 0..recipe.games_per_step {
            episode.clear();
            let is_won = solver.sprint(&deal(), style, recipe.is_careful, &mut episode);
            episode.find_errors(recipe, is_won);
            weights.add_gradient(&episode);
            wins += usize::from(is_won);
        }
        weights.descend(recipe.rate * (1.02 - step as f32 / steps as f32), &mut net);
        if step % (steps / 10) == 0 {
            let share = std::mem::take(&mut wins) as f64 / (recipe.games / 1000) as f64;
            eprintln!("{:3} %: it wins {share:.1} %", 100 * step / steps);
        }
    }
    net
}

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).map_or_else(|| ".".into(), PathBuf::from);
    let (mut random, mut solver) = (Mt::new(SEED), Solver::default());
    let mut weights = Weights::random(&mut random);
    let hasty = train(&mut weights, &HASTY, || shuffle(&mut random));
    std::fs::write(folder.join("hasty.bin"), hasty.0)?;

    let style = Style { net: &hasty, positions: HASTY.positions, greed: HASTY.greed };
    let deals = std::iter::repeat_with(|| shuffle(&mut random));
    let is_hard = |deal: &Position| {
        !solver.sprint(deal, style, false, &mut ()) && !Solver::is_lost_by_counting(deal)
    };
    let hard = Vec::from_iter(deals.filter(is_hard).take(HARD_DEALS));
    let pick = || hard[random.next_u32() as usize % hard.len()].clone();
    std::fs::write(folder.join("careful.bin"), train(&mut weights, &CAREFUL, pick).0)
}
