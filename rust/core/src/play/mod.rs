//! A game in play: undo, redo and restart, the help that the player has had, and whose win it is.

#[cfg(feature = "formats")]
mod stored;

use std::collections::HashSet;

use crate::rules::{Move, PositionKey, Record, Refusal, Turn};

/// Who makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Player,
    Solver,
}

/// What one undo takes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Turn(Vec<Move>, Mover),
    Restart,
}

/// What the steps of a game do not tell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "formats", derive(serde::Serialize, serde::Deserialize))]
pub struct Progress {
    /// The time played, for a host that keeps a clock.
    pub seconds: u32,
    pub hints: u32,
    /// Whether the solver has told, after a move, if the game can still be won.
    pub saw_verdict: bool,
    /// Whether those cover the whole game, unlike those of a game that was opened halfway.
    pub from_start: bool,
    /// Once the solver has shown the whole win, no way of making it again is the player's.
    pub solver_won: bool,
    pub opened_won: bool,
}

/// A game in play. A restart is a step like any turn, so one undo brings the game back.
///
/// ```
/// use simple_simon_core::play::{Mover, Session};
/// use simple_simon_core::Record;
///
/// let mut session = Session::new(Record::of_deal("24".parse()?));
/// session.play("3-6".parse()?, Mover::Player)?;
/// session.restart();
/// session.undo();
/// assert_eq!(session.record().turn_count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Session {
    /// The turns of `done` since its last restart.
    record: Record,
    done: Vec<Step>,
    /// The steps that were taken back, the next to redo last.
    undone: Vec<Step>,
    pub progress: Progress,
    hinted: HashSet<PositionKey>,
}

impl Session {
    /// Takes up a game. Nothing is known of the help that its moves so far have had.
    pub fn new(record: Record) -> Self {
        let progress = Progress {
            seconds: 0,
            hints: 0,
            saw_verdict: false,
            from_start: record.moves().is_empty(),
            solver_won: false,
            opened_won: record.position().is_won(),
        };
        let done = record.turns().map(|turn| Step::Turn(turn.to_vec(), Mover::Player)).collect();
        Self { record, done, undone: Vec::new(), progress, hinted: HashSet::new() }
    }

    /// The game on the table.
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Whether the solver made any move of the game on the table.
    pub fn has_solvers_moves(&self) -> bool {
        self.line().iter().any(|step| matches!(step, Step::Turn(_, Mover::Solver)))
    }

    /// Whether a win would be the player's, and not the solver's or another's.
    pub fn is_players_own(&self) -> bool {
        !(self.progress.solver_won || self.progress.opened_won || self.has_solvers_moves())
    }

    /// Whether the whole game is known to have had no help, so that a win may set a record.
    pub fn is_unaided(&self) -> bool {
        self.progress.from_start && self.progress.hints == 0 && !self.progress.saw_verdict
    }

    /// Plays a run or a pile as one turn. The solver's move also counts as a hint, since the player
    /// may take it back and make it again.
    pub fn play(&mut self, pile: Move, mover: Mover) -> Result<(), Refusal> {
        let moves = self.record.position().expand_pile(pile);
        let moves = moves.map_err(|reason| Refusal { mv: pile, reason })?;
        if mover == Mover::Solver {
            self.count_hint();
        }
        self.take(Step::Turn(moves, mover))?;
        self.undone.clear();
        self.progress.solver_won |= mover == Mover::Solver && self.record.position().is_won();
        Ok(())
    }

    /// Goes back to the start, unless the game is there.
    pub fn restart(&mut self) {
        if !self.line().is_empty() {
            self.take(Step::Restart).expect("a restart is always legal");
            self.undone.clear();
        }
    }

    /// Takes back the last step, and returns it.
    pub fn undo(&mut self) -> Option<&Step> {
        match self.done.last()? {
            Step::Turn(..) => {
                self.record.undo_turn();
                self.undone.extend(self.done.pop());
            }
            Step::Restart => {
                self.undone.extend(self.done.pop());
                let line = self.done.split_off(self.done.len() - self.line().len());
                line.into_iter()
                    .try_for_each(|step| self.take(step))
                    .expect("it was played before");
            }
        }
        self.undone.last()
    }

    /// Takes back whole turns until at most `length` single moves are left, and counts them.
    pub fn undo_to(&mut self, length: usize) -> usize {
        let turns = self.record.turn_count();
        while self.record.moves().len() > length {
            self.undo();
        }
        turns - self.record.turn_count()
    }

    /// Takes the step that was undone last, and returns it.
    pub fn redo(&mut self) -> Option<&Step> {
        let step = self.undone.pop()?;
        self.take(step).expect("it was played before");
        self.done.last()
    }

    /// Notes that the player was shown a good move. Asking twice in one position is one hint.
    pub fn count_hint(&mut self) {
        let is_new = self.hinted.insert(self.record.position().key());
        self.progress.hints = self.progress.hints.saturating_add(is_new.into());
    }

    /// Notes that the player was told whether the game can be won. Of its start, the grade tells that.
    /// It returns whether this was the first verdict that counts as help.
    pub fn count_verdict(&mut self) -> bool {
        !self.record.moves().is_empty() && !std::mem::replace(&mut self.progress.saw_verdict, true)
    }

    /// The turns since the last restart.
    fn line(&self) -> &[Step] {
        self.done.rsplit(|step| *step == Step::Restart).next().unwrap_or_default()
    }

    fn take(&mut self, step: Step) -> Result<(), Refusal> {
        match &step {
            Step::Turn(moves, _) => self.record.play_turn(moves, Turn::New)?,
            Step::Restart => drop(self.record.undo_to(0)),
        }
        self.done.push(step);
        Ok(())
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::rules::examples::position;
    use crate::rules::record::tests::line;

    pub(crate) fn ending() -> Session {
        Session::new(Record::new(position("KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S | AS"), None))
    }

    pub(crate) fn play(session: &mut Session, moves: &str, mover: Mover) {
        line(moves).into_iter().for_each(|mv| session.play(mv, mover).unwrap());
    }

    #[test]
    fn neither_line_is_lost_around_a_restart() {
        let mut session = ending();
        play(&mut session, "3-2 2-4", Mover::Player);
        let old = session.record().clone();
        session.restart();
        session.restart();
        play(&mut session, "3-5", Mover::Player);
        let new = session.record().clone();
        session.undo();
        assert_eq!((session.undo().cloned(), session.record()), (Some(Step::Restart), &old));
        while session.redo().is_some() {}
        assert_eq!(session.record(), &new);
    }

    #[test]
    fn a_move_of_the_solver_is_forgiven_once_it_is_out_of_the_game() {
        let mut session = ending();
        play(&mut session, "3-2", Mover::Solver);
        session.restart();
        play(&mut session, "3-2", Mover::Player);
        assert_eq!((session.is_players_own(), session.is_unaided()), (true, false));
        session.undo();
        session.undo();
        assert!(!session.is_players_own());
    }

    #[test]
    fn a_win_that_the_solver_has_shown_is_never_the_players() {
        let mut session = ending();
        play(&mut session, "3-2 2-1x6 1-F", Mover::Solver);
        assert_eq!(session.undo_to(0), 3);
        play(&mut session, "3-2 2-1x6 1-F", Mover::Player);
        assert_eq!((session.is_players_own(), session.progress.hints), (false, 3));
    }
}
