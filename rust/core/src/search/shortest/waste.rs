//! The fewest lifts that a win must waste. `docs/internals/shortest.md` has the argument.
//!
//! Every win makes the [needed moves](crate::search::model::board::Board::needed_moves). Any other move is
//! *wasted*, and so is a lift that cannot be onto the card's true parent.

use super::lattice::{Lattice, Point, PointMap};
use crate::rules::{COLUMNS, Card, CardSet};
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::table::Table;

/// More wasted lifts than any line has moves: the stage is dead.
pub const DEAD: i32 = 1 << 14;

/// The cards whose lift could be one of the needed moves.
#[inline(always)]
pub fn useful_lifts(front: CardSet, loose: CardSet) -> CardSet {
    front & ((front | loose).true_children() | loose.kings_of_full_suits())
}

/// What is known of one stage.
#[derive(Clone, Copy, Default)]
pub struct Known {
    /// The waste is at least this, and `u8::MAX` stands for [`DEAD`].
    at_least: u8,
    is_exact: bool,
    /// One more than the waste if room were no object, or zero for a stage that is new.
    with_room: u8,
}

impl Known {
    /// The answer of [`Waste::least`], if this is enough to give it.
    #[inline(always)]
    pub fn settled(self, most: i32) -> Option<i32> {
        let at_least = if self.at_least == u8::MAX { DEAD } else { self.at_least.into() };
        (self.is_exact | (at_least > most)).then_some(at_least)
    }
}

/// The wasted lifts of the stages that one start leads to, as far as they have been asked for.
pub struct Waste<'a> {
    pins: &'a Pins,
    pub lattice: Lattice,
    known: PointMap<Known>,
    with_room: Table<CardSet, u8>,
}

impl<'a> Waste<'a> {
    pub fn new(pins: &'a Pins, budget: &mut Budget) -> Limited<Self> {
        let lattice = Lattice::new(pins);
        let mut known = lattice.map(budget)?;
        let done = Known { at_least: 0, is_exact: true, with_room: 1 };
        known.set(lattice.point(CardSet::EMPTY), done, budget)?;
        Ok(Self { pins, lattice, known, with_room: Table::default() })
    }

    /// The fewest wasted lifts in any order that counting allows, if that is at most `most`.
    /// Otherwise it is some lower bound above `most`, which takes less work.
    #[inline(always)]
    pub fn least(&mut self, census: &Census, most: i32, budget: &mut Budget) -> Limited<i32> {
        let point = self.lattice.point(census.pinned);
        match self.known.get(point).settled(most) {
            Some(least) => Ok(least),
            None => search(self, census, point, None, most, budget),
        }
    }

    #[cfg(test)]
    pub fn least_with_room(&mut self, census: &Census, budget: &mut Budget) -> Limited<u8> {
        least_with_room(self, census.pinned, census.front, census.loose, budget)
    }

    /// What is known so far of the stage at `point`.
    #[inline(always)]
    pub fn known(&self, point: Point) -> Known {
        self.known.get(point)
    }

    /// [`least`](Self::least) after the lift of `card` from the stage at `point`.
    #[inline(always)]
    pub fn least_after(
        &mut self,
        card: Card,
        (census, point): (&Census, Point),
        most: i32,
        budget: &mut Budget,
    ) -> Limited<i32> {
        let next = self.lattice.after_lift(point, card);
        if let Some(least) = self.known.get(next).settled(most) {
            return Ok(least);
        }
        // With room, a useful lift changes nothing.
        let is_useful = useful_lifts(census.front, census.loose).contains(card);
        let with_room = self.known.get(point).with_room.checked_sub(1).filter(|_| is_useful);
        search(self, &census.after_lift(card, self.pins), next, with_room, most, budget)
    }
}

/// Branch and bound over the orders of lifts. `with_room` is given where the caller knows it.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search(
    waste: &mut Waste,
    census: &Census,
    point: Point,
    with_room: Option<u8>,
    most: i32,
    budget: &mut Budget,
) -> Limited<i32> {
    budget.spend()?;
    let known = waste.known.get(point);
    let with_room = match known.with_room.checked_sub(1).or(with_room) {
        Some(with_room) => with_room,
        None => least_with_room(waste, census.pinned, census.front, census.loose, budget)?,
    };
    let floor = known.at_least.max(with_room).into();
    let mut least = floor;
    if floor <= most {
        least = DEAD;
        let (possible, useful) =
            (census.possible_lifts(), useful_lifts(census.front, census.loose));
        for card in (possible & useful).iter().chain((possible - useful).iter()) {
            let price = i32::from(!useful.contains(card));
            let (wanted, next) =
                (most.min(least - 1) - price, waste.lattice.after_lift(point, card));
            let later = match waste.known.get(next).settled(wanted) {
                Some(later) => later,
                None => {
                    // With room, a useful lift changes nothing.
                    let with_room = Some(with_room).filter(|_| price == 0);
                    let census = census.after_lift(card, waste.pins);
                    search(waste, &census, next, with_room, wanted, budget)?
                }
            };
            least = least.min(price + later).max(floor);
            if least == floor {
                break;
            }
        }
    }
    let known = Known {
        at_least: least.min(u8::MAX.into()) as u8,
        is_exact: least <= most || least == DEAD,
        with_room: with_room + 1,
    };
    waste.known.set(point, known, budget)?;
    Ok(least)
}

/// The fewest wasted lifts if room were no object. That is far quicker to find, because a useful
/// lift then never hurts, and a wasted one need only be tried where it breaks a [`deadlock`].
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn least_with_room(
    waste: &mut Waste,
    mut pinned: CardSet,
    mut front: CardSet,
    mut loose: CardSet,
    budget: &mut Budget,
) -> Limited<u8> {
    let mut lifts = useful_lifts(front, loose);
    while !lifts.is_empty() {
        (pinned, front, loose) = (pinned - lifts, front - lifts, loose | lifts);
        for pin in lifts.iter().map(|card| waste.pins.of(card)) {
            (front, loose) = (front | pin.next, loose | pin.frees);
        }
        lifts = useful_lifts(front, loose);
    }
    if pinned.is_empty() {
        return Ok(0);
    }
    if let Some(least) = waste.with_room.get(pinned) {
        return Ok(least);
    }
    budget.spend()?;
    let mut least = u8::MAX;
    for card in deadlock(front, loose, waste.pins).iter() {
        let (pin, card) = (waste.pins.of(card), CardSet::of(card));
        let (front, loose) = ((front - card) | pin.next, loose | card | pin.frees);
        least = least.min(1 + least_with_room(waste, pinned - card, front, loose, budget)?);
        if least == 1 {
            break;
        }
    }
    waste.with_room.insert(pinned, least, budget)?;
    Ok(least)
}

/// A small *deadlock* of a stage with no useful lift: a ring of front cards that each wait for the
/// lift of the next. Whichever of them goes first is wasted.
#[inline(always)]
fn deadlock(front: CardSet, loose: CardSet, pins: &Pins) -> CardSet {
    let mut front_of = [CardSet::EMPTY; COLUMNS];
    for card in front.iter() {
        front_of[usize::from(pins.of(card).column)] = CardSet::of(card);
    }
    let waits_for = |waiting: CardSet| {
        let Some(card) = waiting.first() else { return waiting };
        let wanted = match CardSet::KINGS.contains(card) {
            true => CardSet::of_suit(card.suit_index()) - loose - waiting,
            false => waiting.true_parents(),
        };
        wanted.first().map_or(waiting, |card| front_of[usize::from(pins.of(card).column)])
    };
    let (mut smallest, mut passed) = (front, CardSet::EMPTY);
    for card in front.iter() {
        let (earlier, mut at, mut ring) = (passed, CardSet::of(card), CardSet::EMPTY);
        while !passed.intersects(at) {
            (passed, at) = (passed | at, waits_for(at));
        }
        while !(earlier | ring).intersects(at) {
            (ring, at) = (ring | at, waits_for(at));
        }
        if (1..smallest.len()).contains(&ring.len()) {
            smallest = ring;
        }
    }
    smallest
}
