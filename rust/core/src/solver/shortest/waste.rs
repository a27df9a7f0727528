//! The fewest lifts that a win must waste. `docs/shortest.md` has the argument.
//!
//! Every win makes the [needed moves](crate::model::board::Board::needed_moves). Any other move is
//! *wasted*, and so is a lift that cannot be onto the card's true parent.

use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limited};
use crate::resources::table::Table;
use crate::rules::{Card, CardSet};

/// More wasted lifts than any line has moves: the stage is dead.
pub const DEAD: i32 = 1 << 14;

/// The cards whose lift could be one of the needed moves.
#[inline(always)]
pub fn useful_lifts(front: CardSet, loose: CardSet) -> CardSet {
    front & ((front | loose).true_children() | loose.kings_of_full_suits())
}

/// What is known of one stage.
#[derive(Clone, Copy, Default)]
struct Known {
    at_least: i16,
    is_exact: bool,
    /// The waste if room were no object.
    with_room: u8,
}

/// The wasted lifts of the stages that one start leads to, as far as they have been asked for.
pub struct Waste<'a> {
    pins: &'a Pins,
    known: Table<CardSet, Known>,
    with_room: Table<CardSet, u8>,
}

impl<'a> Waste<'a> {
    pub fn new(pins: &'a Pins) -> Self {
        Self { pins, known: Table::default(), with_room: Table::default() }
    }

    /// The fewest wasted lifts in any order that counting allows, if that is at most `most`.
    /// Otherwise it is some lower bound above `most`, which takes less work.
    #[inline(always)]
    pub fn least(&mut self, census: &Census, most: i32, budget: &mut Budget) -> Limited<i32> {
        match self.settled(census.pinned, most) {
            Ok(least) => Ok(least),
            Err(known) => search(self, census, known, None, most, budget),
        }
    }

    /// [`least`](Self::least) after the lift of `card`.
    #[inline(always)]
    pub fn least_after(
        &mut self,
        card: Card,
        census: &Census,
        most: i32,
        budget: &mut Budget,
    ) -> Limited<i32> {
        match self.settled(census.pinned - CardSet::of(card), most) {
            Ok(least) => Ok(least),
            Err(known) => {
                search(self, &census.after_lift(card, self.pins), known, None, most, budget)
            }
        }
    }

    /// The answer of [`least`](Self::least) if it is known, and otherwise what is.
    #[inline(always)]
    fn settled(&self, pinned: CardSet, most: i32) -> Result<i32, Option<Known>> {
        match self.known.get(pinned) {
            Some(known) if known.is_exact || i32::from(known.at_least) > most => {
                Ok(known.at_least.into())
            }
            None if pinned.is_empty() => Ok(0),
            known => Err(known),
        }
    }
}

/// Branch and bound over the orders of lifts. `with_room` is given where the caller knows it.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search(
    waste: &mut Waste,
    census: &Census,
    known: Option<Known>,
    with_room: Option<u8>,
    most: i32,
    budget: &mut Budget,
) -> Limited<i32> {
    budget.spend()?;
    let with_room = match known.map(|known| known.with_room).or(with_room) {
        Some(with_room) => with_room,
        None => least_with_room(waste, census.pinned, census.front, census.loose, budget)?,
    };
    let floor = known.map_or(with_room.into(), |known| known.at_least.into());
    let mut least = floor;
    if floor <= most {
        least = DEAD;
        let (possible, useful) =
            (census.possible_lifts(), useful_lifts(census.front, census.loose));
        for card in (possible & useful).iter().chain((possible - useful).iter()) {
            let price = i32::from(!useful.contains(card));
            let wanted = most.min(least - 1) - price;
            let later = match waste.settled(census.pinned - CardSet::of(card), wanted) {
                Ok(later) => later,
                Err(known) => {
                    // With room, a useful lift changes nothing.
                    let with_room = Some(with_room).filter(|_| price == 0);
                    search(
                        waste,
                        &census.after_lift(card, waste.pins),
                        known,
                        with_room,
                        wanted,
                        budget,
                    )?
                }
            };
            least = least.min(price + later).max(floor);
            if least == floor {
                break;
            }
        }
    }
    let known =
        Known { at_least: least as i16, is_exact: least <= most || least == DEAD, with_room };
    waste.known.insert(census.pinned, known, budget)?;
    Ok(least)
}

/// The fewest wasted lifts if room were no object. That is far quicker to find, because a useful
/// lift then never hurts.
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
    for card in front.iter() {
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
