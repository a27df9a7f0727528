//! A position without columns: what each card rests on. All searches work on this.

use std::hint::select_unpredictable;

use crate::rules::{COLUMNS, Card, CardSet, KING, Position};
use crate::search::model::pins::Pins;
use crate::search::model::stage::Stage;

/// What a card rests on, in three bits. Below 4 it is a card one rank higher, and the value is the
/// exclusive-or of the two suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Support(pub u8);

impl Support {
    /// The next rank of the card's own suit.
    pub const TRUE_PARENT: Self = Self(0);
    /// The card's suit is on the foundation.
    pub const GONE: Self = Self(4);
    pub const GROUND: Self = Self(5);
    pub const PINNED: Self = Self(6);
    /// A bit for each support that a needed move gives.
    pub const NEEDED: u8 = 1 << Self::TRUE_PARENT.0 | 1 << Self::GONE.0;

    /// The supports that have their bit in `bits`.
    #[inline(always)]
    pub fn among(mut bits: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = (bits != 0).then(|| Self(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            first
        })
    }

    #[inline(always)]
    pub fn is_needed(self) -> bool {
        Self::NEEDED >> self.0 & 1 != 0
    }

    /// Whether it is the next rank of another suit.
    #[inline(always)]
    pub fn is_crossed(self) -> bool {
        (1..4).contains(&self.0)
    }

    #[inline(always)]
    pub fn between(card: Card, parent: Card) -> Self {
        Self(card.suit_index() ^ parent.suit_index())
    }

    #[inline(always)]
    pub fn is_card(self) -> bool {
        self.0 < 4
    }

    /// The suit of the card one rank up that a card of `suit` rests on, if it rests on one.
    #[inline(always)]
    pub fn parent_suit(self, suit: u8) -> Option<u8> {
        self.is_card().then_some(self.0 ^ suit)
    }
}

/// No position has more steps: a card has four parents and the ground, or the foundation.
pub const MAX_STEPS: usize = 52 * 5;

/// A move without columns: the run that `card` heads gets a new support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub card: Card,
    pub to: Support,
}

impl Step {
    /// Fills a place where there is no step yet. No position allows it.
    pub const NONE: Self = Self { card: Card::new_unchecked(1, 0), to: Support::PINNED };

    /// The card that the run lands on, as a set; empty for the ground or the foundation.
    #[inline(always)]
    pub fn target(self) -> CardSet {
        parent(self.card, self.to)
    }
}

#[inline(always)]
fn parent(card: Card, support: Support) -> CardSet {
    let index = card.index() ^ usize::from(support.0 & 3) << 4;
    CardSet::at_if(index + 1, support.is_card())
}

/// What [`Board::key`] gives. Unlike an array, a tuple is compared without a detour through memory.
pub type BoardKey = (u64, u64, u64);

/// Together with a [`Pins`], a position up to the order of its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Bit `i` of each card's [`Support`] is in `planes[i]`.
    planes: [CardSet; 3],
    /// The cards with nothing on them.
    pub top: CardSet,
}

impl Board {
    pub fn new(position: &Position, pins: &Pins) -> Self {
        let planes = [CardSet::EMPTY, pins.pinned, !pins.cards | pins.pinned];
        let mut board = Self { planes, top: CardSet::EMPTY };
        for column in position.columns() {
            if let (Some(&first), Some(&last)) = (column.first(), column.last()) {
                board.set(first, Support::GROUND);
                board.top |= CardSet::of(last);
            }
        }
        for card in board.linked().iter() {
            if let Some(under) = pins.of(card).under.first() {
                board.set(card, Support::between(card, under));
            }
        }
        board
    }

    pub fn from_supports(pins: &Pins, support: impl Fn(Card) -> Support) -> Self {
        let mut board = Self { planes: [CardSet::EMPTY; 3], top: CardSet::DECK };
        for card in CardSet::DECK.iter() {
            board.set(card, support(card));
            board.top -= board.under(card, pins);
        }
        board.top -= board.gone();
        board
    }

    /// Equal exactly when the boards are, and never all zero.
    #[inline(always)]
    pub fn key(&self) -> BoardKey {
        self.planes.map(CardSet::bits).into()
    }

    #[inline(always)]
    pub fn stage(&self) -> Stage {
        Stage { pinned: self.pinned(), gone: self.gone().suits_of_rank(KING) }
    }

    #[inline(always)]
    pub fn support(&self, card: Card) -> Support {
        let [a, b, c] = self.planes.map(|plane| u8::from(plane.contains(card)));
        Support(a | b << 1 | c << 2)
    }

    /// The supports of one rank's cards in twelve bits: four from each plane, clubs lowest.
    #[inline(always)]
    pub fn supports_of_rank(&self, rank: u8) -> usize {
        let plane = |i: usize| usize::from(self.planes[i].suits_of_rank(rank).bits()) << (4 * i);
        plane(0) | plane(1) | plane(2)
    }

    #[inline(always)]
    fn set(&mut self, card: Card, support: Support) {
        for (i, plane) in self.planes.iter_mut().enumerate() {
            *plane =
                (*plane - CardSet::of(card)) | CardSet::of(card).only_if(support.0 >> i & 1 != 0);
        }
    }

    /// The card under `card`, as a set; empty for the ground.
    #[inline(always)]
    pub fn under(&self, card: Card, pins: &Pins) -> CardSet {
        select_unpredictable(
            self.pinned().contains(card),
            pins.of(card).under,
            self.parent_of(card),
        )
    }

    /// The card one rank up that `card` rests on, as a set; empty if it rests on no such card.
    #[inline(always)]
    pub fn parent_of(&self, card: Card) -> CardSet {
        parent(card, self.support(card))
    }

    /// The cards on which `crossed` cards rest.
    #[inline(always)]
    pub fn parents_of(&self, crossed: CardSet) -> CardSet {
        let (near, far) = (crossed - self.planes[1], crossed & self.planes[1]);
        let far = (far & self.planes[0]).with_suits_changed(1) | (far - self.planes[0]);
        (near.with_suits_changed(1) | far.with_suits_changed(2)).true_parents()
    }

    /// The cards that have this `support`.
    #[inline(always)]
    pub fn resting_on(&self, support: Support) -> CardSet {
        let agreeing =
            |i: usize| if support.0 >> i & 1 != 0 { self.planes[i] } else { !self.planes[i] };
        agreeing(0) & agreeing(1) & agreeing(2)
    }

    /// The cards on their true parent.
    #[inline(always)]
    pub fn linked(&self) -> CardSet {
        !(self.planes[0] | self.planes[1] | self.planes[2])
    }

    /// The cards on the next rank of another suit.
    #[inline(always)]
    pub fn crossed(&self) -> CardSet {
        (self.planes[0] | self.planes[1]) - self.planes[2]
    }

    #[inline(always)]
    pub fn ground(&self) -> CardSet {
        self.planes[0] & self.planes[2]
    }

    #[inline(always)]
    pub fn pinned(&self) -> CardSet {
        self.planes[1] & self.planes[2]
    }

    #[inline(always)]
    pub fn gone(&self) -> CardSet {
        self.planes[2] - (self.planes[0] | self.planes[1])
    }

    #[inline(always)]
    pub fn empty_columns(&self) -> i32 {
        COLUMNS as i32 - self.ground().len()
    }

    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.top.is_empty()
    }

    /// The moves that every win still makes: each card onto its true parent, each king up.
    #[inline(always)]
    pub fn needed_moves(&self) -> u32 {
        (self.crossed() | self.ground() | self.pinned()).len() as u32
    }

    /// The cards that head a run.
    #[inline(always)]
    pub fn movable(&self) -> CardSet {
        self.top.climb(self.linked())
    }

    /// The cards that head a run and are not on their true parent.
    #[inline(always)]
    pub fn heads(&self) -> CardSet {
        self.top.climb_ends(self.linked())
    }

    /// The open card of the run that `head` heads, as a set.
    #[inline(always)]
    pub fn end_of_run(&self, head: Card) -> CardSet {
        let open = self.top.bits() & u64::MAX >> (63 - head.index());
        CardSet::from_bits(1 << (open | 1).ilog2())
    }

    /// The cards that could move onto their true parent.
    #[inline(always)]
    pub fn joins(&self) -> CardSet {
        self.heads() & self.top.true_children()
    }

    /// The kings that head a whole suit.
    #[inline(always)]
    pub fn finished(&self) -> CardSet {
        (self.top & CardSet::ACES).climb_ends(self.linked()) & CardSet::KINGS
    }

    /// The cards for which a card one rank higher is open.
    #[inline(always)]
    pub fn placeable(&self) -> CardSet {
        self.top.same_ranks().true_children()
    }

    /// How many legal moves a position with this board has.
    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let movable = self.movable();
        let onto_cards = (0..4)
            .map(|change| (movable & self.top.true_children().with_suits_changed(change)).len());
        (onto_cards.sum::<i32>() + self.empty_columns() * movable.len() + self.finished().len())
            as u32
    }

    /// A bit for each [`Support`] that a movable `card` can move to.
    #[inline(always)]
    pub fn places_for(&self, card: Card) -> u8 {
        let open = self.top.true_children().with_suits_changed(card.suit_index());
        let can_ground = (self.empty_columns() > 0) & !self.ground().contains(card);
        open.suits_of_rank(card.rank()).bits()
            | u8::from(self.finished().contains(card)) << Support::GONE.0
            | u8::from(can_ground) << Support::GROUND.0
    }

    /// Visits every legal move once, but for those that only change the order of the columns.
    #[inline(always)]
    pub fn for_each_step(&self, mut visit: impl FnMut(Step)) {
        for card in self.finished().iter() {
            visit(Step { card, to: Support::GONE });
        }
        self.for_each_step_of(self.movable(), self.movable(), visit);
    }

    /// Visits the legal moves of some movable cards onto cards, and of some to the ground.
    #[inline(always)]
    pub fn for_each_step_of(
        &self,
        onto_cards: CardSet,
        to_ground: CardSet,
        mut visit: impl FnMut(Step),
    ) {
        for card in (onto_cards & self.placeable()).iter() {
            for parent in (self.top & CardSet::of(card).true_parents().same_ranks()).iter() {
                visit(Step { card, to: Support::between(card, parent) });
            }
        }
        if self.empty_columns() > 0 {
            for card in (to_ground - self.ground()).iter() {
                visit(Step { card, to: Support::GROUND });
            }
        }
    }

    #[inline(always)]
    pub fn allows(&self, step: Step) -> bool {
        let (card, movable) = (step.card, self.movable());
        match step.to {
            Support::GONE => self.finished().contains(card),
            Support::GROUND => (movable - self.ground()).contains(card) && self.empty_columns() > 0,
            _ => movable.contains(card) && self.top.intersects(step.target()),
        }
    }

    /// The board after `steps`, if they are all legal.
    #[inline(always)]
    pub fn after_legal(self, steps: &[Step], pins: &Pins) -> Option<Self> {
        steps
            .iter()
            .try_fold(self, |board, &step| board.allows(step).then(|| board.after(step, pins)))
    }

    /// The board after a legal `step`.
    #[inline(always)]
    pub fn after(self, step: Step, pins: &Pins) -> Self {
        self.raise(step.card, pins).put_down(step)
    }

    /// The first half of a step, which all the steps of `card` share.
    #[inline(always)]
    pub fn raise(mut self, card: Card, pins: &Pins) -> Raised {
        self.top |= self.under(card, pins);
        self.set(card, Support::TRUE_PARENT);
        Raised(self)
    }
}

/// A board with one run in the air.
#[derive(Clone, Copy)]
pub struct Raised(Board);

impl Raised {
    /// The board after `step`, which moves that run.
    #[inline(always)]
    pub fn put_down(self, step: Step) -> Board {
        let (Self(mut board), card) = (self, CardSet::of(step.card));
        board.top -= step.target();
        for (i, plane) in board.planes.iter_mut().enumerate() {
            *plane |= card.only_if(step.to.0 >> i & 1 != 0);
        }
        if step.to == Support::GONE {
            let suit = CardSet::of_suit(step.card.suit_index());
            board.planes[2] |= suit;
            board.top -= suit;
        }
        board
    }
}
