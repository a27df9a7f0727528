//! How the finder ranks positions: a weighted sum of things that are cheap to count.
//!
//! The weights only steer the search for a win. No verdict depends on them.

use crate::rules::{COLUMNS, Card, CardSet};
use crate::search::model::board::Board;
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::resources::table::mix;

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What each feature costs. The search goes where the sum is least.
        ///
        /// A *candidate* is a pinned card whose lift counting allows in this stage. Along an
        /// order of lifts, it is the next of them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Costs {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Costs {
            /// Each weight with its name.
            pub fn weights(&mut self) -> impl Iterator<Item = (&'static str, &mut i32)> {
                [$((stringify!($name), &mut self.$name),)*].into_iter()
            }
        }
    };
}

weights! {
    /// Each move made. For a sweep, each move that the lower bound says is left.
    depth,
    /// Each doubling of the visits to a stage. Searches drown in the shuffles of one stage.
    crowding,
    /// Passing over a move onto a true parent.
    not_joining,
    /// Splitting a run.
    splitting,
    /// From this many tenths of a spare column on, moves onto a true parent are forced.
    force_joins_from,
    /// The same, for leaving out a move to the ground of a run that could go on a card.
    avoid_ground_from,

    /// Each pinned card.
    pinned,
    /// Each pinned king, on top of that.
    pinned_king,
    /// A stage with no spare column.
    no_spare,
    /// A stage with at most one.
    little_spare,
    /// Each rank with a seat to spare.
    spare_seat,
    /// Each column's last pinned card that has a seat to spare.
    front_seated,
    /// Each such card whose true parent is a seat.
    front_true_seat,
    /// Each candidate.
    candidate,
    /// Each candidate that is its column's only pinned card.
    candidate_last,
    /// Each pinned card next under a candidate whose true parent is a seat.
    next_true_seat,
    /// Each such card that has a seat to spare.
    next_seated,
    /// Each such card that would seat its true child, whose rank is short of seats.
    next_wanted,

    /// A lift. It and the next few weights guess at the stage that the lift leads to, which is
    /// worked out only if the lift is taken.
    lift,
    /// The lift of a king, on top of that.
    lift_king,
    /// The lift of a column's only pinned card.
    lift_last,
    /// The lift of a card that has no seat to spare.
    lift_unseated,
    /// A lift that brings to the front a card whose true parent is a seat.
    shows_true_seat,
    /// One that brings a card with a seat to spare.
    shows_seated,
    /// One that brings a card whose true child is a seat.
    shows_parent,
    /// One that brings a seat for a rank that has none to spare.
    shows_wanted,

    /// Each card on another suit.
    crossed,
    /// Each such card whose true parent is a seat, on top of that.
    crossed_needlessly,
    /// Each card on the ground but a king.
    grounded,
    /// No empty column.
    no_empty,
    /// Each column that one move onto a card would empty.
    nearly_empty,
    /// Each column that is a single run from a king.
    bare_king,
    /// Each rank for which a higher card is open.
    placeable_rank,
    /// Each run that could move onto its true parent.
    join,
    /// Each candidate that could, on top of that.
    candidate_joins,
    /// Each candidate that heads a run.
    candidate_free,
    /// Each candidate for which a higher card is open.
    candidate_placeable,
    /// Some candidate that could move onto a card now.
    candidate_moves,
    /// Each candidate under a card that cannot leave it in this stage.
    candidate_blocked,
    /// Every candidate blocked so.
    all_blocked,
}

/// What the positions of one stage share.
#[derive(Clone, Copy)]
pub struct StageFacts {
    cost: i32,
    spare: i32,
    candidates: CardSet,
    true_seat: CardSet,
    /// The cards that the count does not allow to move, once they fill a seat.
    stuck: CardSet,
    seats: CardSet,
    seated: CardSet,
}

/// As much of a position as its cost depends on. It is quicker to update than a [`Board`].
#[derive(Clone, Copy)]
pub struct Outline {
    top: CardSet,
    linked: CardSet,
    crossed: CardSet,
    ground: CardSet,
    /// The cards under a crossed card that cannot leave.
    held: CardSet,
    candidates: CardSet,
}

impl Outline {
    #[inline(always)]
    pub fn of(board: &Board, stage: &StageFacts) -> Self {
        Self {
            top: board.top,
            linked: board.linked(),
            crossed: board.crossed(),
            ground: board.ground(),
            held: board.parents_of(board.crossed() & stage.stuck),
            candidates: stage.candidates,
        }
    }

    /// With `card` taken off the card `under` it, and with `next` for a candidate in its place.
    #[inline(always)]
    pub fn without(self, card: CardSet, under: CardSet, next: CardSet) -> Self {
        Self {
            top: self.top | under,
            linked: self.linked - card,
            crossed: self.crossed - card,
            ground: self.ground - card,
            held: self.held - under,
            candidates: (self.candidates - card) | next,
        }
    }

    /// With `card` put on the card `target`, or on the ground if there is none.
    #[inline(always)]
    pub fn with(self, card: CardSet, target: CardSet, stage: &StageFacts) -> Self {
        let (linked, ground) = (card & target.true_children(), card.only_if(target.is_empty()));
        let crossed = card - linked - ground;
        Self {
            top: self.top - target,
            linked: self.linked | linked,
            crossed: self.crossed | crossed,
            ground: self.ground | ground,
            held: self.held | target.only_if(crossed.intersects(stage.stuck)),
            ..self
        }
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn of_lifting_into(costs: &Costs, census: &Census, pins: &Pins) -> i32 {
    costs.of_stage(census, pins).cost
}

/// Brings typical costs to the middle of the queue's range.
const OFFSET: i32 = -1000;

/// Every card if the stage has these tenths of a spare column, and otherwise none.
#[inline(always)]
fn all_from(tenths: i32, stage: &StageFacts) -> CardSet {
    CardSet::DECK.only_if(10 * stage.spare + 5 >= tenths)
}

impl Costs {
    /// These weights, each moved by up to `percent` of itself in a way that `seed` fixes.
    pub fn shaken(mut self, seed: u64, percent: i32) -> Self {
        for (i, (_, weight)) in (0..).zip(self.weights()) {
            let draw = (mix(mix(seed, 0), i) % 201) as i32 - 100;
            *weight += *weight * draw * percent / 10_000;
        }
        self
    }

    /// The `nth` of a series of shaken weights, of which a few are unhurried.
    pub fn varied(self, nth: u64, percent: i32) -> Self {
        if nth % 16 == 15 { self.unhurried() } else { self }.shaken(nth, percent)
    }

    /// These weights, but ready to split runs and forcing nothing, as the tightest layouts need.
    pub fn unhurried(self) -> Self {
        Self {
            splitting: 0,
            not_joining: 0,
            force_joins_from: 1000,
            avoid_ground_from: 1000,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn forced_joins(&self, stage: &StageFacts) -> CardSet {
        all_from(self.force_joins_from, stage)
    }

    #[inline(always)]
    pub(super) fn kept_off_ground(&self, stage: &StageFacts, board: &Board) -> CardSet {
        all_from(self.avoid_ground_from, stage) & board.placeable()
    }

    #[inline(always)]
    pub(super) fn of_effort(&self, depth: u16, visits: u16) -> i32 {
        self.depth * i32::from(depth) + self.crowding * (visits | 1).ilog2() as i32
    }

    #[inline(always)]
    pub(crate) fn of_stage(&self, census: &Census, pins: &Pins) -> StageFacts {
        let candidates = census.possible_lifts();
        let next = candidates.iter().fold(CardSet::EMPTY, |set, card| set | pins.of(card).next);
        let (seated, true_seat, spare) =
            (census.seat_to_spare(), census.with_true_seat(), census.spare());
        let cost = OFFSET
            + self.pinned * census.pinned.len()
            + self.pinned_king * (census.pinned & CardSet::KINGS).len()
            + self.no_spare * i32::from(spare < 1)
            + self.little_spare * i32::from(spare < 2)
            + self.spare_seat * (seated & CardSet::of_suit(0)).len()
            + self.front_seated * (census.front & seated).len()
            + self.front_true_seat * (census.front & true_seat).len()
            + self.candidate * candidates.len()
            + self.candidate_last * (candidates & pins.deepest).len()
            + self.next_true_seat * (next & true_seat).len()
            + self.next_seated * (next & seated).len()
            + self.next_wanted * ((next.true_children() & census.seats()) - seated).len();
        StageFacts {
            cost,
            spare,
            candidates,
            true_seat,
            stuck: !census.affordable(),
            seats: census.seats(),
            seated,
        }
    }

    /// The cost of a stage alone, by which boxes choose among lifts.
    pub(crate) fn of_lifting_into(&self, census: &Census, pins: &Pins) -> i32 {
        of_lifting_into(self, census, pins)
    }

    /// The facts of a stage from which these `lifts` are still to be made, in this order.
    #[inline(always)]
    pub(super) fn of_stage_in_order(&self, census: &Census, lifts: &[Card]) -> StageFacts {
        StageFacts {
            cost: OFFSET + self.pinned * lifts.len() as i32,
            spare: census.spare(),
            candidates: lifts.iter().copied().take(1).collect(),
            true_seat: census.with_true_seat(),
            stuck: !census.affordable(),
            seats: census.seats(),
            seated: census.seat_to_spare(),
        }
    }

    /// A guess at what the lift of `card` adds to the cost of `stage`.
    #[inline(always)]
    pub(super) fn of_lift(&self, card: Card, stage: &StageFacts, pins: &Pins) -> i32 {
        let next = pins.of(card).next;
        let child = next.true_children();
        self.lift
            + self.lift_king * i32::from(card.is_king())
            + self.lift_last * i32::from(next.is_empty())
            + self.lift_unseated * i32::from(!stage.seated.contains(card))
            + self.shows_true_seat * (next & stage.true_seat).len()
            + self.shows_seated * (next & stage.seated).len()
            + self.shows_parent * (child & stage.seats).len()
            + self.shows_wanted * (child - stage.seated).len()
    }

    #[inline(always)]
    pub(crate) fn of_position(&self, board: &Board, stage: &StageFacts) -> i32 {
        self.of_outline(&Outline::of(board, stage), stage)
    }

    #[inline(always)]
    pub(super) fn of_outline(&self, outline: &Outline, stage: &StageFacts) -> i32 {
        let &Outline { top, linked, crossed, ground, held, candidates } = outline;
        let (heads, placeable) = (top.climb_ends(linked), top.same_ranks().true_children());
        let (joins, blocked) = (heads & top.true_children(), held.climb_ends(linked));
        stage.cost
            + self.crossed * crossed.len()
            + self.crossed_needlessly * (crossed & stage.true_seat).len()
            + self.grounded * (ground - CardSet::KINGS).len()
            + self.no_empty * i32::from(ground.len() == COLUMNS as i32)
            + self.nearly_empty * (heads & ground & placeable).len()
            + self.bare_king * (heads & ground & CardSet::KINGS).len()
            + self.placeable_rank * (placeable & CardSet::of_suit(0)).len()
            + self.join * joins.len()
            + self.candidate_joins * (candidates & joins).len()
            + self.candidate_free * (candidates & heads).len()
            + self.candidate_placeable * (candidates & placeable).len()
            + self.candidate_moves * i32::from(candidates.intersects(heads & placeable))
            + self.candidate_blocked * (candidates & blocked).len()
            + self.all_blocked * i32::from((candidates - blocked).is_empty() && stage.spare < 2)
    }
}
