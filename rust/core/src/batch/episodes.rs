//! Many games that a learning agent plays in step, written straight into arrays.

use rand_mt::Mt;

use crate::{
    Budget, Card, Deal, Draw, Grade, Limited, Move, Numbering, Position, Refusal, Solver, Suit,
};

/// Where a card can go: onto the next rank of each suit, into the leftmost empty column, and to the
/// foundation.
const PLACES: usize = 6;
const EMPTY_COLUMN: usize = 4;
const FOUNDATION: usize = 5;

/// An action is six times a card's [`number`](Card::number), plus a place.
pub const ACTIONS: usize = 52 * PLACES;

/// What [`Position::encode`] gives.
pub type Observation = [[u8; 2]; 52];

/// Which deals are drawn, and when an episode ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// With none, any deal that can be won will do, and none is graded.
    pub difficulty: Option<Grade>,
    /// Whether an episode ends as soon as it is lost, and not only when no move is legal.
    pub end_when_lost: bool,
    /// After so many steps an episode is truncated.
    pub most_steps: Option<u64>,
    /// Whether the step after an episode's last begins the next, whatever its action.
    pub restarts: bool,
}

/// What a step writes. Each array has an item for each game.
pub struct Arrays<'a> {
    pub observations: &'a mut [Observation],
    /// One for each legal action. The caller clears them.
    pub masks: &'a mut [[u8; ACTIONS]],
    /// Whether the step won the game, ended the episode, and truncated it.
    pub endings: &'a mut [[u8; 3]],
}

/// A batch of games. If a limit stops a call, it has none until the next reset.
#[derive(Clone)]
pub struct Episodes {
    terms: Terms,
    games: Vec<Episode>,
    /// Each game has its own source of deals, so its episodes do not depend on the others.
    dealers: Vec<Mt>,
}

#[derive(Clone)]
struct Episode {
    deal: Deal,
    position: Position,
    places: Observation,
    steps: u64,
    /// It is asked only if that ends the episode.
    is_lost: bool,
    is_over: bool,
}

impl Episodes {
    /// A game for each of the `seeds`. They begin with the first [`reset`](Self::reset).
    pub fn new(terms: Terms, seeds: &[u64]) -> Self {
        Self { terms, games: Vec::new(), dealers: seeds.iter().copied().map(dealer).collect() }
    }

    /// Fixes the deals that the `game` with this index draws from now on, on every machine.
    pub fn seed(&mut self, game: usize, seed: u64) {
        self.dealers[game] = dealer(seed);
    }

    /// The deal of each game.
    pub fn deals(&self) -> impl ExactSizeIterator<Item = Deal> {
        self.games.iter().map(|game| game.deal)
    }

    /// Begins an episode in each game: with its item of `deals`, or else with a deal that it draws.
    pub fn reset(
        &mut self,
        deals: &[Deal],
        arrays: Arrays,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Limited<()> {
        self.games.clear();
        let begin = |(at, dealer): (usize, _)| match deals.get(at) {
            Some(&deal) => {
                let is_lost =
                    self.terms.end_when_lost && solver.is_lost(&deal.position(), budget)?;
                Ok(Episode { is_lost, ..Episode::new(deal) })
            }
            None => Episode::drawn(self.terms.difficulty, dealer, solver, budget),
        };
        self.games = self.dealers.iter_mut().enumerate().map(begin).collect::<Limited<_>>()?;
        self.look(arrays);
        Ok(())
    }

    /// Writes the observations and the masks.
    pub fn look(&self, arrays: Arrays) {
        for (at, game) in self.games.iter().enumerate() {
            game.show(&mut arrays.observations[at], &mut arrays.masks[at]);
        }
    }

    /// Takes each game's item of `actions`. One that is not legal moves no card.
    pub fn step(
        &mut self,
        actions: &[usize],
        arrays: Arrays,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Limited<()> {
        let Terms { difficulty, end_when_lost, most_steps, restarts } = self.terms;
        let mut games = std::mem::take(&mut self.games);
        for (at, (game, &action)) in games.iter_mut().zip(actions).enumerate() {
            let (observation, mask) = (&mut arrays.observations[at], &mut arrays.masks[at]);
            if game.is_over && restarts {
                *game = Episode::drawn(difficulty, &mut self.dealers[at], solver, budget)?;
                game.show(observation, mask);
                arrays.endings[at] = [0; 3];
                continue;
            }
            let mv = game.move_of(action);
            if let Some(mv) = mv {
                let can_lose = end_when_lost && !game.position.is_reversible_unchecked(mv);
                game.play(mv);
                game.is_lost =
                    game.is_lost || can_lose && solver.is_lost(&game.position, budget)?;
            }
            game.steps += 1;
            let has_ended = !game.show(observation, mask) || game.is_lost;
            let is_cut = most_steps.is_some_and(|most| game.steps >= most);
            game.is_over = has_ended || is_cut;
            let wins = has_ended && mv.is_some() && game.position.is_won();
            arrays.endings[at] = [wins, has_ended, is_cut].map(u8::from);
        }
        self.games = games;
        Ok(())
    }
}

fn dealer(seed: u64) -> Mt {
    Mt::new_with_key([seed as u32, (seed >> 32) as u32])
}

impl Episode {
    fn new(deal: Deal) -> Self {
        let position = deal.position();
        Self { deal, places: position.encode(), position, steps: 0, is_lost: false, is_over: false }
    }

    /// The next deal that can be won, and that has the `difficulty` if there is one.
    fn drawn(
        difficulty: Option<Grade>,
        dealer: &mut Mt,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Limited<Self> {
        loop {
            let number = u128::from(dealer.next_u32() >> 2);
            let deal = Deal::new(Numbering::PySol, number).ok();
            let Some(game) = deal.filter(|_| Draw::USUAL_DEALS.contains(&number)).map(Self::new)
            else {
                continue;
            };
            let suits = match difficulty {
                Some(_) => solver.difficulty(&game.position, budget)? == difficulty,
                None => !solver.is_lost(&game.position, budget)?,
            };
            if suits {
                return Ok(game);
            }
        }
    }

    /// The move of an `action`, if that is legal.
    fn move_of(&self, action: usize) -> Option<Move> {
        let (card, columns) =
            (Card::from_number((action / PLACES).try_into().ok()?)?, self.position.columns());
        let [src, depth] = self.places[usize::from(card.number())];
        let count = columns.get(usize::from(src))?.len() as u8 - depth;
        let dst = match action % PLACES {
            FOUNDATION => None,
            EMPTY_COLUMN => Some(columns.iter().position(|column| column.is_empty())?),
            suit => {
                let parent = Card::new(card.rank() + 1, Suit::ALL[suit])?;
                let dst = usize::from(self.places[usize::from(parent.number())][0]);
                if !columns.get(dst)?.ends_with(&[parent]) {
                    return None;
                }
                Some(dst)
            }
        };
        Some(Move { src, dst: dst.map(|dst| dst as u8), count })
            .filter(|&mv| self.position.check(mv).is_ok())
    }

    /// Plays a legal move. The places of its cards are far quicker to mend than to find again.
    fn play(&mut self, mv: Move) {
        let depth = mv.dst.map(|dst| [dst, self.position.columns()[usize::from(dst)].len() as u8]);
        let head = self.position.play_unchecked(mv).number();
        for below in 0..mv.count {
            let place = depth.map_or([u8::MAX; 2], |[column, depth]| [column, depth + below]);
            self.places[usize::from(head - below)] = place;
        }
    }

    /// Writes what the agent sees, and says whether any move is legal.
    fn show(&self, observation: &mut Observation, mask: &mut [u8; ACTIONS]) -> bool {
        let (columns, moves) = (self.position.columns(), self.position.legal_moves());
        *observation = self.places;
        moves.iter().for_each(|&mv| mask[action_in(&columns, mv)] = 1);
        !moves.is_empty()
    }
}

/// The action of a move of one run, if that is legal. Any empty column counts as the leftmost.
pub fn action_of(position: &Position, mv: Move) -> Result<usize, Refusal> {
    position.check(mv).map_err(|reason| Refusal { mv, reason })?;
    Ok(action_in(&position.columns(), mv))
}

#[inline]
fn action_in(columns: &[&[Card]], Move { src, dst, count }: Move) -> usize {
    let source = columns[usize::from(src)];
    let onto = |dst| {
        columns[usize::from(dst)].last().map_or(EMPTY_COLUMN, |card: &Card| card.suit() as usize)
    };
    PLACES * usize::from(source[source.len() - usize::from(count)].number())
        + dst.map_or(FOUNDATION, onto)
}
