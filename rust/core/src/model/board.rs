//! A position without columns: what each card rests on. All searches work on this.

use crate::model::pins::Pins;
use crate::rules::card::{
    Card, Cards, DECK, KING, KINGS, LANES, cards, count, kings_over_all, same_ranks, whole_suit,
};
use crate::rules::moves::COLUMNS;
use crate::rules::position::Position;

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

    #[inline(always)]
    pub fn between(card: Card, parent: Card) -> Self {
        Self(card.suit() ^ parent.suit())
    }

    #[inline(always)]
    pub fn is_card(self) -> bool {
        self.0 < 4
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
    /// The card that the run lands on, as a set; empty for the ground or the foundation.
    #[inline(always)]
    pub fn target(self) -> Cards {
        parent(self.card, self.to)
    }
}

#[inline(always)]
fn parent(card: Card, support: Support) -> Cards {
    let index = card.index() ^ usize::from(support.0 & 3) << 4;
    Cards::from(support.is_card()) << ((index + 1) & 63)
}

/// Together with a [`Pins`], a position up to the order of its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Bit `i` of each card's [`Support`] is in `planes[i]`.
    planes: [Cards; 3],
    /// The cards with nothing on them.
    pub top: Cards,
}

impl Board {
    pub fn new(position: &Position, pins: &Pins) -> Self {
        let mut board = Self { planes: [0, pins.pinned, DECK & !pins.cards | pins.pinned], top: 0 };
        for column in position.columns() {
            if let (Some(&first), Some(last)) = (column.first(), column.last()) {
                board.set(first, Support::GROUND);
                board.top |= last.bit();
            }
        }
        for card in cards(board.linked()) {
            board.set(card, Support::between(card, Card::first_of(pins.of(card).under)));
        }
        board
    }

    pub fn from_supports(pins: &Pins, support: impl Fn(Card) -> Support) -> Self {
        let mut board = Self { planes: [0; 3], top: DECK };
        for card in cards(DECK) {
            board.set(card, support(card));
            board.top &= !board.under(card, pins);
        }
        board.top &= !board.gone();
        board
    }

    /// Equal exactly when the boards are, and never all zero.
    #[inline(always)]
    pub fn key(&self) -> [u64; 3] {
        self.planes
    }

    /// Equal exactly when the same cards are pinned and the same suits gone.
    #[inline(always)]
    pub fn stage_key(&self) -> u64 {
        self.pinned() | (self.gone() & KINGS) >> KING
    }

    #[inline(always)]
    pub fn support(&self, card: Card) -> Support {
        let [a, b, c] = self.planes.map(|plane| (plane >> card.index() & 1) as u8);
        Support(a | b << 1 | c << 2)
    }

    #[inline(always)]
    fn set(&mut self, card: Card, support: Support) {
        for (i, plane) in self.planes.iter_mut().enumerate() {
            *plane = *plane & !card.bit() | Cards::from(support.0 >> i & 1) << card.index();
        }
    }

    /// The card under `card`, as a set; empty for the ground.
    #[inline(always)]
    pub fn under(&self, card: Card, pins: &Pins) -> Cards {
        let support = self.support(card);
        let pinned = Cards::from(support == Support::PINNED).wrapping_neg();
        parent(card, support) | pins.of(card).under & pinned
    }

    /// The cards on which `crossed` cards rest.
    #[inline(always)]
    pub fn parents_of(&self, crossed: Cards) -> Cards {
        const EVEN_SUITS: Cards = 0x0000_ffff_0000_ffff;
        let far = crossed & self.planes[1];
        let flip = |set: Cards| (set & EVEN_SUITS) << 16 | set >> 16 & EVEN_SUITS;
        let near = crossed ^ far;
        (flip(near) | (flip(far & self.planes[0]) | far & !self.planes[0]).rotate_left(32)) << 1
    }

    /// The cards on their true parent.
    #[inline(always)]
    pub fn linked(&self) -> Cards {
        DECK & !(self.planes[0] | self.planes[1] | self.planes[2])
    }

    /// The cards on the next rank of another suit.
    #[inline(always)]
    pub fn crossed(&self) -> Cards {
        (self.planes[0] | self.planes[1]) & !self.planes[2]
    }

    #[inline(always)]
    pub fn ground(&self) -> Cards {
        self.planes[0] & self.planes[2]
    }

    #[inline(always)]
    pub fn pinned(&self) -> Cards {
        self.planes[1] & self.planes[2]
    }

    #[inline(always)]
    pub fn gone(&self) -> Cards {
        self.planes[2] & !(self.planes[0] | self.planes[1])
    }

    #[inline(always)]
    pub fn empty_columns(&self) -> i32 {
        COLUMNS as i32 - count(self.ground())
    }

    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.top == 0
    }

    /// The moves that every win still makes: each card onto its true parent, each king up.
    #[inline(always)]
    pub fn needed_moves(&self) -> u32 {
        (self.crossed() | self.ground() | self.pinned()).count_ones()
    }

    /// The cards that head a run. Adding an open card carries through those linked above it.
    #[inline(always)]
    pub fn movable(&self) -> Cards {
        let linked = self.linked();
        (linked + self.top) ^ linked
    }

    /// The cards that head a run and are not on their true parent.
    #[inline(always)]
    pub fn heads(&self) -> Cards {
        (self.linked() + self.top) & !self.linked()
    }

    /// The cards that could move onto their true parent.
    #[inline(always)]
    pub fn joins(&self) -> Cards {
        self.heads() & self.top >> 1
    }

    /// The kings that head a whole suit.
    #[inline(always)]
    pub fn finished(&self) -> Cards {
        let movable = self.movable();
        kings_over_all(self.linked() & movable)
    }

    /// The cards for which a card one rank higher is open.
    #[inline(always)]
    pub fn welcome(&self) -> Cards {
        same_ranks(self.top) >> 1
    }

    /// How many legal moves a position with this board has.
    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let movable = self.movable();
        let onto_cards = (0..4).map(|suits| count(movable & self.top.rotate_left(16 * suits) >> 1));
        (onto_cards.sum::<i32>() + self.empty_columns() * count(movable) + count(self.finished()))
            as u32
    }

    /// Visits every legal move once, but for those that only change the order of the columns.
    #[inline(always)]
    pub fn for_each_step(&self, mut visit: impl FnMut(Step)) {
        for card in cards(self.finished()) {
            visit(Step { card, to: Support::GONE });
        }
        self.for_each_step_of(self.movable(), self.movable(), visit);
    }

    /// Visits the legal moves of some movable cards onto cards, and of some to the ground.
    #[inline(always)]
    pub fn for_each_step_of(
        &self,
        onto_cards: Cards,
        to_ground: Cards,
        mut visit: impl FnMut(Step),
    ) {
        for card in cards(onto_cards & self.welcome()) {
            for parent in cards(self.top & LANES << (card.rank() + 1)) {
                visit(Step { card, to: Support::between(card, parent) });
            }
        }
        if self.empty_columns() > 0 {
            for card in cards(to_ground & !self.ground()) {
                visit(Step { card, to: Support::GROUND });
            }
        }
    }

    #[inline(always)]
    pub fn allows(&self, step: Step) -> bool {
        let (card, movable) = (step.card.bit(), self.movable());
        match step.to {
            Support::GONE => self.finished() & card != 0,
            Support::GROUND => movable & !self.ground() & card != 0 && self.empty_columns() > 0,
            _ => movable & card != 0 && self.top & step.target() != 0,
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
    pub fn after(mut self, step: Step, pins: &Pins) -> Self {
        self.top = self.top & !step.target() | self.under(step.card, pins);
        self.set(step.card, step.to);
        if step.to == Support::GONE {
            let suit = whole_suit(step.card.suit());
            self.planes[2] |= suit;
            self.top &= !suit;
        }
        self
    }
}
