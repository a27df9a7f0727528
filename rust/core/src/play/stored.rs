//! A game in play as JSON: a saved game, with the rest under the key `"play"`.

use serde::{Deserialize, Serialize};

use super::{Mover, Progress, Session, Step};
use crate::formats::Faults;
use crate::rules::{Move, Record};

const VERSION: u64 = 2;

/// A turn's moves, or `None` for a restart.
type Stored = Option<Vec<(u8, Option<u8>, u8)>>;

#[derive(Serialize, Deserialize)]
struct Play {
    version: u64,
    #[serde(flatten)]
    progress: Progress,
    /// The steps before the saved game's turns. The last is a restart.
    earlier: Vec<Stored>,
    /// The steps that were taken back, the next to redo first.
    redo: Vec<Stored>,
    /// Where the solver's turns are among all the steps, counted from 0.
    solver: Vec<usize>,
}

#[derive(Deserialize)]
struct Document<T> {
    play: Option<T>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

fn stored(step: &Step) -> Stored {
    let Step::Turn(moves, _) = step else { return None };
    Some(moves.iter().map(|mv| (mv.src, mv.dst, mv.count)).collect())
}

fn fault(message: impl ToString) -> Faults {
    Faults(vec![format!("\"play\": {}", message.to_string())])
}

impl Session {
    pub fn to_json(&self) -> String {
        let steps = self.done.iter().chain(self.undone.iter().rev()).enumerate();
        let by_solver = steps.filter(|(_, step)| matches!(step, Step::Turn(_, Mover::Solver)));
        let play = Play {
            version: VERSION,
            progress: self.progress.clone(),
            earlier: self.done[..self.done.len() - self.line().len()].iter().map(stored).collect(),
            redo: self.undone.iter().rev().map(stored).collect(),
            solver: by_solver.map(|(index, _)| index).collect(),
        };
        let play = serde_json::to_string(&play).expect("it has only numbers and lists");
        format!("{},\n \"play\": {play}\n}}\n", self.record.to_json().trim_end_matches(['}', '\n']))
    }

    /// Reads what [`to_json`](Self::to_json) wrote, or any saved game, and checks every move.
    pub fn from_json(text: &str) -> Result<Self, Faults> {
        let mut session = Self::new(Record::from_json(text)?);
        match serde_json::from_str::<Document<Versioned>>(text).map_err(fault)?.play {
            None => return Ok(session),
            Some(Versioned { version: VERSION }) => {}
            Some(Versioned { version }) => {
                let advice = if version > VERSION { "; it needs a newer simple-simon" } else { "" };
                return Err(fault(format!("this has version {version}, not {VERSION}{advice}")));
            }
        }
        let Some(play) = serde_json::from_str::<Document<Play>>(text).map_err(fault)?.play else {
            return Ok(session);
        };
        if play.earlier.last().is_some_and(Option::is_some) {
            return Err(fault("\"earlier\" should end with a restart"));
        }
        let turns = Vec::from_iter(session.done.drain(..).map(|step| stored(&step)));
        session.record.undo_to(0);
        for (index, step) in play.earlier.iter().chain(&turns).chain(&play.redo).enumerate() {
            let by_solver = play.solver.binary_search(&index).is_ok();
            let step = match step.as_deref() {
                None => Step::Restart,
                Some([]) => return Err(fault(format!("move {} is empty", index + 1))),
                Some(moves) => Step::Turn(
                    moves.iter().map(|&(src, dst, count)| Move { src, dst, count }).collect(),
                    if by_solver { Mover::Solver } else { Mover::Player },
                ),
            };
            session
                .take(step)
                .map_err(|refusal| fault(format!("move {}: {refusal}", index + 1)))?;
        }
        for _ in &play.redo {
            session.undo();
        }
        session.progress = play.progress;
        Ok(session)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::tests::{ending, play};

    #[test]
    fn a_session_is_read_back_whole() {
        let mut session = ending();
        for mover in [Mover::Solver, Mover::Player, Mover::Solver] {
            session.restart();
            play(&mut session, "3-2 2-4", mover);
        }
        while session.can_undo() {
            let again = Session::from_json(&session.to_json()).unwrap();
            assert_eq!((&again.done, &again.undone), (&session.done, &session.undone));
            assert_eq!((&again.record, &again.progress), (&session.record, &session.progress));
            session.undo();
        }
    }
}
