//! Estimates how often Solvitaire's Simple Simon can be won, to account for its published figure.
//!
//!     cargo run --release --example solvitaire -- [DEALS]
//!
//! That program's game differs from the standard one in two rules: single cards go to the
//! foundation from the ace up, and several cards move together only onto their own suit or into an
//! empty column. The crate plays the standard game only, so this file has its own rules and a plain
//! search. It uses the crate to deal, and to stratify the sample: the deals that are lost in the
//! standard game are all searched, and of the others every tenth.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use simple_simon_core::{Budget, COLUMNS, Deal, Limits, Numbering, OutOfRange, Position, Solver};

/// What each card rests on. A card is 4 × (rank − 1) + suit, so its true parent is four more.
type Layout = [u8; 52];
const GROUND: u8 = 52;
const GONE: u8 = 53;

/// Each attempt may meet twice as many positions as the last, and the last one this many.
const MOST_POSITIONS: usize = 1 << 20;
/// The attempts take turns with these costs: of a card on a wrong rank, of one on another suit, of
/// a column in use, and of a card on the table.
const WEIGHTS: [[u32; 4]; 4] = [[6, 3, 4, 1], [9, 2, 9, 1], [5, 4, 3, 0], [8, 1, 3, 2]];
/// The cost of each doubling of the positions met that have the same cards out of order.
const CROWDING: u32 = 3;

fn layout_of(position: &Position) -> Layout {
    let mut layout = [GONE; 52];
    for column in position.columns() {
        let mut under = GROUND;
        for card in column {
            let number = 4 * (card.rank() - 1) + card.suit() as u8;
            (layout[usize::from(number)], under) = (under, number);
        }
    }
    layout
}

/// Every legal move, as a card and what it comes to rest on.
fn moves(layout: &Layout, runs_keep_to_suit: bool) -> Vec<(usize, u8)> {
    let covered = layout.iter().fold(0u64, |bits, &under| bits | 1 << under);
    let is_open = |card: usize| layout[card] != GONE && covered >> card & 1 == 0;
    let has_room = layout.iter().filter(|&&under| under == GROUND).count() < COLUMNS;
    let mut moves = Vec::new();
    for end in (0..52).filter(|&card| is_open(card)) {
        if end < 4 || layout[end - 4] == GONE {
            moves.push((end, GONE));
        }
        for head in (end..52).step_by(4) {
            let parents = (head / 4 * 4 + 4..52).take(4).filter(|&parent| is_open(parent));
            let fits = |&parent: &usize| head == end || !runs_keep_to_suit || parent == head + 4;
            moves.extend(parents.filter(fits).map(|parent| (head, parent as u8)));
            moves.extend((has_room && layout[head] != GROUND).then_some((head, GROUND)));
            if usize::from(layout[head]) != head + 4 {
                break;
            }
        }
    }
    moves
}

/// A bit for each card that rests on a card not one rank higher.
fn out_of_order(layout: &Layout) -> u64 {
    let is_out = |number: u8, under: u8| under < GROUND && under / 4 != number / 4 + 1;
    (0..).zip(layout).map(|(number, &under)| u64::from(is_out(number, under)) << number).sum()
}

fn cost(layout: &Layout, [wrong_rank, other_suit, column, card]: [u32; 4]) -> u32 {
    let of = |(number, &under): (u8, &u8)| match under {
        GONE => 0,
        GROUND => card + column,
        _ if under == number + 4 => card,
        _ if under / 4 == number / 4 + 1 => card + other_suit,
        _ => card + wrong_rank,
    };
    (0..).zip(layout).map(of).sum()
}

/// Whether `start` can be won, by best-first searches over every legal move. It is lost only if one
/// of them runs out of positions, and `None` if none is large enough to tell.
fn decide(start: Layout, runs_keep_to_suit: bool) -> Option<bool> {
    let sizes = (10..=MOST_POSITIONS.ilog2()).map(|power| 1 << power);
    for (most, weights) in sizes.zip(WEIGHTS.into_iter().cycle()) {
        let (mut seen, mut visits) = (HashSet::from([start]), HashMap::<u64, u32>::new());
        let mut queue = BinaryHeap::from([(Reverse(cost(&start, weights)), 0, start)]);
        while seen.len() < most {
            let Some((_, _, layout)) = queue.pop() else { return Some(false) };
            if layout == [GONE; 52] {
                return Some(true);
            }
            for (card, under) in moves(&layout, runs_keep_to_suit) {
                let mut next = layout;
                next[card] = under;
                if seen.insert(next) {
                    // Or the search would drown in the shuffles of a few cards.
                    let visits = visits.entry(out_of_order(&next)).or_default();
                    *visits += 1;
                    let cost = cost(&next, weights) + CROWDING * visits.ilog2();
                    queue.push((Reverse(cost), seen.len(), next));
                }
            }
        }
    }
    None
}

fn main() -> Result<(), OutOfRange> {
    let deals = std::env::args().nth(1).and_then(|text| text.parse().ok()).unwrap_or(100_000u32);
    let (mut solver, mut lost, mut winnable) = (Solver::default(), Vec::new(), Vec::new());
    for number in 0..deals {
        let position = Deal::new(Numbering::Solvitaire, number.into())?.position();
        let is_lost = solver.is_lost(&position, &mut Budget::new(Limits::default(), &mut || false));
        if is_lost == Ok(true) { &mut lost } else { &mut winnable }.push(layout_of(&position));
    }
    let share_lost = lost.len() as f64 / f64::from(deals);
    println!("The standard game: {} of {deals} deals are lost.", lost.len());

    let sample = Vec::from_iter(winnable.into_iter().step_by(10));
    for (rules, runs_keep_to_suit) in
        [("Single cards go up", false), ("And runs keep to suit", true)]
    {
        // The first rule alone only adds moves, so it loses no deal that could be won.
        let others = if runs_keep_to_suit { &sample[..] } else { &[] };
        let (mut least, mut most, mut mean_square) = (1.0, 1.0, 0.0);
        println!("{rules}:");
        for (name, stratum, share) in
            [("lost", &lost[..], share_lost), ("winnable", others, 1.0 - share_lost)]
        {
            let verdicts =
                Vec::from_iter(stratum.iter().map(|&deal| decide(deal, runs_keep_to_suit)));
            let [losses, open] =
                [Some(false), None].map(|it| verdicts.iter().filter(|&&v| v == it).count());
            if !stratum.is_empty() {
                println!(
                    "  of {} {name} deals, {losses} are lost and {open} undecided",
                    stratum.len()
                );
                let weight = share / stratum.len() as f64;
                most -= weight * losses as f64;
                least -= weight * (losses + open) as f64;
                mean_square += weight * weight * losses as f64;
            }
        }
        // Losses are rare, so their counts are close to Poisson.
        let [least, most, margin] = [least, most, 1.96 * f64::sqrt(mean_square)].map(|x| 100.0 * x);
        println!("  {least:.2} % to {most:.2} % can be won, ± {margin:.2} % at 95 % confidence");
    }
    Ok(())
}
