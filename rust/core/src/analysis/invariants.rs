//! What stays true along every line of play from a lost position.

use crate::reach::best_try::shorten;
use crate::reach::query::{Lifts, Query};
use crate::rules::{Card, CardSet, KING, Move, Position, sort_few};
use crate::search::model::board::{Board, Step};
use crate::search::model::census::Census;
use crate::search::model::line::to_moves;
use crate::search::model::pins::Pins;
use crate::search::proofs::facts::Facts;
use crate::search::resources::budget::{Budget, Limited};

/// The facts behind the reasons for a loss. A *blocker* is the last stuck card of its column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invariants {
    /// Every pinned card that no line of play moves.
    pub stuck: CardSet,
    /// What no line of play brings about, of all that bears on this kind of loss:
    ///
    /// | Loss | Asked, besides whether a column is ever empty |
    /// |---|---|
    /// | With stuck cards | If the blockers and the cards in front head a run, and their parents are open |
    /// | With a `conflict` | Where each of them can be lifted to, and which suits go up |
    /// | Any other | Which cards are open or joined, and which suits go up |
    pub never: Facts,
    /// With no card stuck: the fewest pinned cards that no one line lifts, if there are such.
    pub conflict: CardSet,
    /// A line that lifts as many pinned cards as any line can.
    pub best_try: Vec<Move>,
}

impl Invariants {
    /// The invariants of a lost `position`, whose `stuck` cards are known.
    pub fn of(position: &Position, stuck: CardSet, budget: &mut Budget) -> Limited<Self> {
        let (mut invariants, mut line) =
            Self::search(position, stuck, CardSet::EMPTY, Lifts::More, budget)?;
        let pins = Pins::new(position);
        shorten(Board::new(position, &pins), &mut line, &pins, budget)?;
        invariants.best_try = to_moves(position, &line);
        Ok(invariants)
    }

    /// The same with an empty `best_try`, which is quicker. It also asks if `cards` are open.
    pub(super) fn without_best_try(
        position: &Position,
        stuck: CardSet,
        cards: CardSet,
        budget: &mut Budget,
    ) -> Limited<Self> {
        Ok(Self::search(position, stuck, cards, Lifts::None, budget)?.0)
    }

    /// All but the best try; and a line with the most lifts, if `lifts` asks for one.
    fn search(
        position: &Position,
        stuck: CardSet,
        also_open: CardSet,
        lifts: Lifts,
        budget: &mut Budget,
    ) -> Limited<(Self, Vec<Step>)> {
        let pins = Pins::new(position);
        let start = Board::new(position, &pins);
        let blockers = Census::new(&pins, stuck).front;
        let in_front = pins.cards.iter().filter(|&card| pins.of(card).beneath.intersects(blockers));
        let wanted = Facts {
            open: (blockers.true_parents().same_ranks() | also_open) & pins.cards,
            heading: blockers | in_front.collect(),
            empty_column: true,
            ..Facts::default()
        };
        let mut query = Query::new(wanted, if stuck.is_empty() { Lifts::Other } else { lifts });
        let line = query.run(start, &pins, budget)?;

        let (mut never, mut conflict) = (query.wanted, CardSet::EMPTY);
        if stuck.is_empty() {
            conflict = fewest_of_each(&query.left_pinned, &pins, budget)?;
            let mut query = Query::new(questions_without_stuck(conflict, &pins), Lifts::None);
            query.run(start, &pins, budget)?;
            never = never | query.wanted;
        }
        Ok((Self { stuck, never, conflict, best_try: Vec::new() }, line))
    }
}

fn questions_without_stuck(conflict: CardSet, pins: &Pins) -> Facts {
    let cards = pins.cards.only_if(conflict.is_empty());
    Facts {
        open: cards,
        joined: cards - CardSet::KINGS,
        lifts_onto: [conflict; 4],
        lifts_to_ground: conflict,
        gone: (cards | conflict).suits_of_rank(KING),
        ..Facts::default()
    }
}

/// A smallest set with a card of each of `sets` (a hitting set); none if one of them is empty.
/// Cards far from the bottom of their column are preferred, as they have to move first.
fn fewest_of_each(sets: &[CardSet], pins: &Pins, budget: &mut Budget) -> Limited<CardSet> {
    fn extend(
        chosen: CardSet,
        more: usize,
        sets: &[CardSet],
        order: &[Card],
        budget: &mut Budget,
    ) -> Limited<Option<CardSet>> {
        budget.spend()?;
        let missed = sets.iter().filter(|set| !set.intersects(chosen));
        let Some(set) = missed.min_by_key(|set| set.len()) else { return Ok(Some(chosen)) };
        for &card in order.iter().filter(|&&card| more > 0 && set.contains(card)) {
            if let Some(all) = extend(chosen | CardSet::of(card), more - 1, sets, order, budget)? {
                return Ok(Some(all));
            }
        }
        Ok(None)
    }
    let mut order = Vec::from_iter(pins.pinned.iter());
    sort_few(&mut order, |&card| -pins.of(card).beneath.len());
    for size in 1..=sets.len() {
        if let Some(cards) = extend(CardSet::EMPTY, size, sets, &order, budget)? {
            return Ok(cards);
        }
    }
    Ok(CardSet::EMPTY)
}
