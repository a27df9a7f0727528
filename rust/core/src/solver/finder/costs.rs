//! How the finder ranks positions: a weighted sum of things that are cheap to count.
//!
//! The weights only steer the search for a win. No verdict depends on them.

use crate::model::board::Board;
use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::resources::table::mix;
use crate::rules::card::{Cards, KINGS, cards, count, whole_suit};

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What each feature costs. The search goes where the sum is least.
        ///
        /// A *candidate* is a pinned card whose lift counting allows in this stage.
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
    /// Each move made. For a beam, each move that the lower bound says is left.
    depth,
    /// Each doubling of the visits to a stage. Searches drown in the shuffles of one stage.
    crowding,
    /// Passing over a move onto a true parent.
    not_joining,
    /// Splitting a run.
    splitting,
    /// From this many tenths of a spare column on, moves onto a true parent are forced.
    roomy,
    /// The same, for leaving out a move to the ground of a run that could go on a card.
    choosy,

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
    welcome_rank,
    /// Each run that could move onto its true parent.
    join,
    /// Each candidate that could, on top of that.
    candidate_joins,
    /// Each candidate that heads a run.
    candidate_free,
    /// Each candidate for which a higher card is open.
    candidate_welcome,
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
    candidates: Cards,
    true_seat: Cards,
    /// The cards that the count does not allow to move, once they fill a seat.
    stuck: Cards,
}

/// Brings typical costs to the middle of the queue's range.
const OFFSET: i32 = -1000;

/// Every card if the stage has these tenths of a spare column, and otherwise none.
#[inline(always)]
fn all_from(tenths: i32, stage: &StageFacts) -> Cards {
    Cards::from(10 * stage.spare + 5 >= tenths).wrapping_neg()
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

    /// These weights, but ready to split runs and forcing nothing, as the tightest layouts need.
    pub fn unhurried(self) -> Self {
        Self { splitting: 0, not_joining: 0, roomy: 1000, choosy: 1000, ..self }
    }

    #[inline(always)]
    pub(super) fn forced_joins(&self, stage: &StageFacts) -> Cards {
        all_from(self.roomy, stage)
    }

    #[inline(always)]
    pub(super) fn kept_off_ground(&self, stage: &StageFacts, board: &Board) -> Cards {
        all_from(self.choosy, stage) & board.welcome()
    }

    #[inline(always)]
    pub(super) fn of_effort(&self, depth: u16, visits_to_stage: u32) -> i32 {
        self.depth * i32::from(depth) + self.crowding * (visits_to_stage | 1).ilog2() as i32
    }

    #[inline(always)]
    pub(crate) fn of_stage(&self, stage: &Stage, pins: &Pins) -> StageFacts {
        let candidates = stage.possible_lifts();
        let next = cards(candidates).fold(0, |set, card| set | pins.of(card).next);
        let (seated, true_seat, spare) = (stage.seat_to_spare(), stage.seats() >> 1, stage.spare());
        let cost = OFFSET
            + self.pinned * count(stage.pinned)
            + self.pinned_king * count(stage.pinned & KINGS)
            + self.no_spare * i32::from(spare < 1)
            + self.little_spare * i32::from(spare < 2)
            + self.spare_seat * count(seated & whole_suit(0))
            + self.front_seated * count(stage.front & seated)
            + self.front_true_seat * count(stage.front & true_seat)
            + self.candidate * count(candidates)
            + self.candidate_last * count(candidates & pins.deepest)
            + self.next_true_seat * count(next & true_seat)
            + self.next_seated * count(next & seated)
            + self.next_wanted * count(next >> 1 & stage.seats() & !seated);
        StageFacts { cost, spare, candidates, true_seat, stuck: !stage.affordable() }
    }

    #[inline(always)]
    pub(crate) fn of_position(&self, board: &Board, stage: &StageFacts) -> i32 {
        let (heads, welcome, ground) = (board.heads(), board.welcome(), board.ground());
        let candidates = stage.candidates;
        let blocked = board.linked() + board.parents_of(board.crossed() & stage.stuck);
        stage.cost
            + self.crossed * count(board.crossed())
            + self.crossed_needlessly * count(board.crossed() & stage.true_seat)
            + self.grounded * count(ground & !KINGS)
            + self.no_empty * i32::from(board.empty_columns() == 0)
            + self.nearly_empty * count(heads & ground & welcome)
            + self.bare_king * count(heads & ground & KINGS)
            + self.welcome_rank * count(welcome & whole_suit(0))
            + self.join * count(board.joins())
            + self.candidate_joins * count(candidates & board.joins())
            + self.candidate_free * count(candidates & heads)
            + self.candidate_welcome * count(candidates & welcome)
            + self.candidate_moves * i32::from(candidates & heads & welcome != 0)
            + self.candidate_blocked * count(candidates & blocked)
            + self.all_blocked * i32::from(candidates & !blocked == 0 && stage.spare < 2)
    }
}
