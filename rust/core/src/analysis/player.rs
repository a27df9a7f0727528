//! The simulated player behind the grades: one who looks two moves ahead, errs, and never undoes.
//!
//! Grades are the same in every release, so nothing here may change which move the player makes.
//! So the player has its own taste, its own hash and its own order of moves, and the searches are
//! free to change theirs.
//!
//! The games from one start differ only in the player's whims, and so pass through many of the
//! same positions. What the player sees in a position is therefore worked out once and kept.

use crate::rules::{Card, CardSet};
use crate::search::model::board::{Board, BoardKey, Step, Support};
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limit, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;

/// Each move's value is misjudged by a random amount below this: about one card out of place.
const WHIM: u64 = 30;
/// The player gives up after this many moves in a row that neither lift a card nor join up more.
const PATIENCE: usize = 15;

// What the player dislikes: a card by what it rests on, and a table with no empty column.
const PINNED: i32 = 40;
const CROSSED: i32 = 30;
const GROUNDED: i32 = 25;
const GROUNDED_KING: i32 = 10;
const NO_ROOM: i32 = 30;
/// What the player likes: a run that could move onto its true parent.
const JOIN: i32 = 10;
/// A position that is a move further off is disliked this much more.
const DELAY: i32 = 5;

/// With more positions than this in mind, the player forgets them before the next game.
const MOST_PLACES: usize = 1 << 14;

/// Plays games from one start.
pub struct Player<'a> {
    start: Board,
    pins: &'a Pins,
    memo: Memo,
}

impl<'a> Player<'a> {
    pub fn new(start: Board, pins: &'a Pins) -> Self {
        Self { start, pins, memo: Memo::default() }
    }

    /// Whether the player wins the game with this number. Each number may be played once.
    pub fn wins(&mut self, game: u64, budget: &mut Budget) -> Limited<bool> {
        let known = self.memo.places.len();
        if known <= MOST_PLACES {
            match play(self.start, game, self.pins, &mut self.memo, budget) {
                Err(Limit::Memory) if known > 0 => {}
                outcome => return outcome,
            }
        }
        self.memo = Memo::default();
        self.wins(game, budget)
    }
}

/// The positions that the player has been in.
#[derive(Default)]
struct Memo {
    /// Each position's index in `places`.
    index: Table<BoardKey, u32>,
    places: List<Place>,
    choices: List<Choice>,
}

#[derive(Clone, Copy)]
struct Place {
    /// Its moves are `choices[first..end]`.
    first: u32,
    end: u32,
    /// The last game that came here.
    game: Option<u64>,
}

/// A move that the player considers.
#[derive(Clone, Copy)]
struct Choice {
    /// The hash and the [`evaluation`] of the position after it.
    hash: u64,
    evaluation: i16,
    step: Step,
    /// That position's index in `places`, or [`UNVISITED`].
    place: u32,
}

const UNVISITED: u32 = u32::MAX;

impl Memo {
    /// The index of `board` in `places`, to which it is added if it is new.
    #[inline(always)]
    fn place(&mut self, board: &Board, pins: &Pins, budget: &mut Budget) -> Limited<u32> {
        if let Some(place) = self.index.get(board.key()) {
            return Ok(place);
        }
        let (place, first) = (self.places.len() as u32, self.choices.len() as u32);
        let mut room = Ok(());
        for_each_plausible(
            board,
            #[inline(always)]
            |step| {
                let next = board.after(step, pins);
                let (hash, evaluation) = (hash(&next), evaluation(&next, pins) as i16);
                let choice = Choice { hash, evaluation, step, place: UNVISITED };
                room = room.and(self.choices.push(choice, budget));
            },
        );
        room?;
        self.places.push(Place { first, end: self.choices.len() as u32, game: None }, budget)?;
        self.index.insert(board.key(), place, budget)?;
        Ok(place)
    }

    /// The best move as `game` sees it, but for those that rank below `least`. A rank is the
    /// move's value and then its index in `choices`.
    #[inline(always)]
    fn best_rank(&self, place: u32, game: u64, least: i64) -> Option<i64> {
        let Place { first, end, .. } = self.places[place as usize];
        let ranks =
            (first..).zip(&self.choices[first as usize..end as usize]).map(|(index, choice)| {
                let value = i64::from(choice.evaluation) + (mix(choice.hash, game) % WHIM) as i64;
                let rank = value << 32 | i64::from(index);
                if rank < least { i64::MAX } else { rank }
            });
        Some(ranks.fold(i64::MAX, i64::min)).filter(|&best| best != i64::MAX)
    }
}

/// Plays one game, and says whether it was won. The player never returns to a position.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn play(
    mut board: Board,
    game: u64,
    pins: &Pins,
    memo: &mut Memo,
    budget: &mut Budget,
) -> Limited<bool> {
    let (mut idle, mut fewest_needed) = (0, board.needed_moves());
    let mut here = memo.place(&board, pins, budget)?;
    while !board.is_won() {
        budget.spend()?;
        if idle >= PATIENCE {
            return Ok(false);
        }
        memo.places[here as usize].game = Some(game);
        let mut least = i64::MIN;
        let (next, there) = loop {
            let Some(rank) = memo.best_rank(here, game, least) else { return Ok(false) };
            let index = rank as u32 as usize;
            let Choice { step, mut place, .. } = memo.choices[index];
            let next = board.after(step, pins);
            if place == UNVISITED {
                place = memo.place(&next, pins, budget)?;
                memo.choices[index].place = place;
            }
            if memo.places[place as usize].game != Some(game) {
                break (next, place);
            }
            least = rank + 1;
        };
        idle += 1;
        if next.stage() != board.stage() || next.needed_moves() < fewest_needed {
            (idle, fewest_needed) = (0, next.needed_moves());
        }
        (board, here) = (next, there);
    }
    Ok(true)
}

/// Visits each move that does not split a run. Of two equal moves the player takes the first.
#[inline(always)]
fn for_each_plausible(board: &Board, mut visit: impl FnMut(Step)) {
    for card in board.finished().iter() {
        visit(Step { card, to: Support::GONE });
    }
    for card in (board.heads() & board.placeable()).iter() {
        for parent in (board.top & CardSet::of(card).true_parents().same_ranks()).iter() {
            visit(Step { card, to: Support::between(card, parent) });
        }
    }
    for card in (board.heads() - board.ground()).only_if(board.empty_columns() > 0).iter() {
        visit(Step { card, to: Support::GROUND });
    }
}

/// What the player's whims about `board` are drawn from.
#[inline(always)]
fn hash(board: &Board) -> u64 {
    let [near, far, across] = [1, 2, 3].map(|suits| board.resting_on(Support(suits)));
    let (ground, pinned) = (board.ground(), board.pinned());
    let words = [near | across | ground, far | across | pinned, board.gone() | ground | pinned];
    mix(mix(words[0].bits(), words[1].bits()), words[2].bits())
}

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn dislike(board: &Board) -> i32 {
    PINNED * board.pinned().len()
        + CROSSED * board.crossed().len()
        + GROUNDED * (board.ground() - CardSet::KINGS).len()
        + GROUNDED_KING * (board.ground() & CardSet::KINGS).len()
        + NO_ROOM * i32::from(board.empty_columns() == 0)
        - JOIN * board.joins().len()
}

/// The least dislike of `board` and, with [`DELAY`] added, of the positions a plausible move on.
#[inline(always)]
fn evaluation(board: &Board, pins: &Pins) -> i32 {
    let now = dislike(board);
    let mut least = now;
    for card in board.finished().iter() {
        least = least.min(DELAY + dislike(&board.after(Step { card, to: Support::GONE }, pins)));
    }
    for card in promising(board).iter() {
        least = least.min(DELAY + now + best_change(board, card, pins));
    }
    least
}

/// The heads of the runs whose moves on the table could improve the [`evaluation`].
#[inline(always)]
fn promising(board: &Board) -> CardSet {
    let (joins, empty) = (board.joins(), board.empty_columns());
    // Taking the last empty column pays only for a king.
    let down = CardSet::DECK.only_if(empty > 1) | CardSet::KINGS.only_if(empty > 0);
    let others = (board.heads() & (board.placeable() | down)) - joins;
    // Short of a join, a crossed run must uncover one, and a grounded run must make the only room.
    let crossed = others & board.crossed();
    let top = board.top | board.parents_of(crossed);
    let uncovers_a_join = top.climb_ends(board.linked()) & top.true_children() != joins;
    joins
        | others & board.pinned()
        | crossed.only_if(uncovers_a_join)
        | (others & board.ground()).only_if(empty == 0)
}

/// The change in [`dislike`] after the best move on the table of the run that `card` heads.
///
/// Grading spends most of its time here, so this makes no boards and has no loop over the moves.
#[inline(always)]
fn best_change(board: &Board, card: Card, pins: &Pins) -> i32 {
    const NO_MOVE: i32 = 1000;
    let when = |condition: bool, amount: i32| i32::from(condition) * amount;
    let (linked, empty) = (board.linked(), board.empty_columns());
    let was_grounded = board.ground().contains(card);
    let grounded = if card.is_king() { GROUNDED_KING } else { GROUNDED };

    // Taking the run up opens the card under it, or a column.
    let top = board.top | board.under(card, pins);
    let joins = top.climb_ends(linked) & top.true_children();
    let taken_up = JOIN * (board.joins().len() - joins.len())
        - when(board.pinned().contains(card), PINNED)
        - when(board.crossed().contains(card), CROSSED)
        - when(was_grounded, grounded + when(empty == 0, NO_ROOM));

    // Covering a card spoils the join onto it, and that of its own run.
    let targets = board.top & CardSet::of(card).true_parents().same_ranks();
    let unwanted = targets - joins.true_parents();
    let has_idle_run = |cards: CardSet| !(cards.climb_ends(linked) - joins).is_empty();
    let spoiled = 2
        - i32::from(!unwanted.is_empty() | has_idle_run(targets))
        - i32::from(has_idle_run(unwanted));
    let across = CROSSED + JOIN * spoiled + when(targets.is_empty(), NO_MOVE);
    let down = grounded + when(empty == 1, NO_ROOM) + when(was_grounded | (empty == 0), NO_MOVE);

    // A join uses itself up, and still beats any other move of the run.
    taken_up + across.min(down).min(JOIN + when(!board.joins().contains(card), NO_MOVE))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::examples::deal;
    use crate::search::resources::budget::{Limits, with_limits};

    fn start(number: u128) -> (Board, Pins) {
        let pins = Pins::new(&deal(number));
        (Board::new(&deal(number), &pins), pins)
    }

    #[test]
    fn the_evaluation_is_what_playing_each_plausible_move_shows() {
        let mut checked = 0;
        for number in 1..=300 {
            let (mut board, pins) = start(number);
            for turn in 0..300 {
                let mut ahead = Vec::new();
                for_each_plausible(&board, |step| ahead.push(board.after(step, &pins)));
                let least =
                    ahead.iter().map(|next| DELAY + dislike(next)).fold(dislike(&board), i32::min);
                assert_eq!(evaluation(&board, &pins), least, "deal {number}, turn {turn}");
                checked += ahead.len();
                let value = |next: &Board| dislike(next) + (mix(hash(next), turn) % 80) as i32;
                let Some(next) = ahead.into_iter().min_by_key(value) else { break };
                board = next;
            }
        }
        assert!(checked > 100_000);
    }

    #[test]
    fn little_memory_changes_no_game() {
        let (board, pins) = start(24);
        let games = |memory| {
            with_limits(Limits { memory, ..Limits::default() }, |budget| {
                let mut player = Player::new(board, &pins);
                Vec::from_iter((0..2000).map(|game| player.wins(game, budget)))
            })
        };
        assert_eq!(games(Some(150_000)), games(None));
        assert!(games(None).contains(&Ok(true)));
        assert_eq!(games(Some(1000))[0], Err(Limit::Memory));
    }
}
