//! What one search never changes: where the pinned cards of its starting position lie.

use crate::rules::{Card, CardSet, Position};

/// What lies under a pinned card. `under` and `next` hold one card or none.
#[derive(Clone, Copy, Default)]
pub struct Pin {
    /// The card that it rests on.
    pub under: CardSet,
    /// The cards that become loose with it: those between it and `next`, or the ground.
    pub frees: CardSet,
    /// The next pinned card down its column.
    pub next: CardSet,
    /// The one after that.
    pub second: CardSet,
    /// All the cards under it.
    pub beneath: CardSet,
    pub column: u8,
}

/// What lies under a pinned card, in bytes.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Outlook {
    /// The indices of the next two cards down; 0 is the ground.
    pub under: [u8; 2],
    /// Three bits count the pinned cards beneath. Three say how the next card down lies, and two
    /// whether there is a king on the ground or a pinned one.
    pub shape: u8,
}

impl Outlook {
    /// That of the card which rests on `card`, if this is the outlook of `card`.
    #[inline(always)]
    fn over(self, card: Card, is_pinned: bool) -> Self {
        let (index, is_grounded) = (card.index() as u8, self.under[0] == 0);
        let lies = u8::from(!is_pinned) << 3
            | u8::from(self.under[0] == index + 1) << 4
            | u8::from(is_grounded) << 7;
        let king = u8::from(card.is_king()) << (5 + u8::from(is_pinned));
        let count = u8::from(is_pinned && self.shape % 8 < 7);
        Self { under: [index, self.under[0]], shape: (self.shape & 0x67 | lies | king) + count }
    }
}

/// The pins of a starting position. A card is *pinned* while it rests on a card that is not one
/// rank higher. No move pins a card, so every later position has a subset of these.
#[derive(Clone)]
pub struct Pins {
    by_card: [Pin; 64],
    /// By each card's index, what a sprint's network is told of the cards under it.
    pub outlooks: [Outlook; 64],
    /// All cards on the table at the start.
    pub cards: CardSet,
    /// The cards pinned at the start.
    pub pinned: CardSet,
    /// Those of them with no other beneath.
    pub deepest: CardSet,
}

impl Pins {
    #[inline]
    pub fn new(position: &Position) -> Self {
        Self::pinning(position, |under, card| under.rank() != card.rank() + 1)
    }

    /// Pins in which a card on the next rank of another suit also counts as pinned, until it first
    /// moves. Counting asks no more of a pinned card than that it has not moved yet.
    pub fn pinning_every_break(position: &Position) -> Self {
        Self::pinning(position, |under, card| under.index() != card.index() + 1)
    }

    #[inline]
    fn pinning(position: &Position, is_pinned: impl Fn(Card, Card) -> bool) -> Self {
        let none = CardSet::EMPTY;
        let mut pins = Self {
            by_card: [Pin::default(); 64],
            outlooks: [Outlook::default(); 64],
            cards: none,
            pinned: none,
            deepest: none,
        };
        for (column, cards) in (0..).zip(position.columns()) {
            let (mut below, mut under) = (Pin { column, ..Pin::default() }, None);
            let mut outlook = Outlook::default();
            for &card in cards {
                let this = CardSet::of(card);
                pins.cards |= this;
                (pins.by_card[card.index()], pins.outlooks[card.index()]) = (below, outlook);
                if under.is_some_and(|under| is_pinned(under, card)) {
                    pins.pinned |= this;
                    pins.deepest |= this.only_if(below.next.is_empty());
                    (below.frees, below.next, below.second) = (none, this, below.next);
                } else {
                    below.frees |= this;
                }
                outlook = outlook.over(card, below.next == this);
                below.beneath |= this;
                (below.under, under) = (this, Some(card));
            }
        }
        pins
    }

    #[inline(always)]
    pub fn of(&self, card: Card) -> &Pin {
        &self.by_card[card.index()]
    }

    /// The cards on which the `pinned` cards rest.
    pub fn under(&self, pinned: CardSet) -> CardSet {
        pinned.iter().fold(CardSet::EMPTY, |under, card| under | self.of(card).under)
    }
}
