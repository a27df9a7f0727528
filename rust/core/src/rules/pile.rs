//! Moving a descending pile of mixed suits, as the single moves that it takes.

use crate::rules::moves::{IllegalMove, Move};
use crate::rules::position::{Position, continues_run};

impl Position {
    /// The single moves that carry out `pile`, whose cards descend but may be of several suits.
    ///
    /// With n spare empty columns a pile may have up to 2^n runs.
    pub fn expand_pile(&self, pile: Move) -> Result<Vec<Move>, IllegalMove> {
        let Some(dst) = pile.dst else {
            return self.check(pile).map(|()| vec![pile]);
        };
        let cards = self.tail(pile)?;
        if let Some(pair) = cards.windows(2).find(|pair| pair[0].rank() != pair[1].rank() + 1) {
            return Err(IllegalMove::NotAPile { lower: pair[0], upper: pair[1] });
        }
        self.check_landing(cards, pile.dst)?;

        let runs = cards.chunk_by(|&lower, &upper| continues_run(lower, upper));
        let runs: Vec<u8> = runs.map(|run| run.len() as u8).collect();
        let spare: Vec<u8> = (0..)
            .zip(self.columns())
            .filter_map(|(i, column)| (column.is_empty() && i != dst).then_some(i))
            .collect();
        let needs = runs.len().next_power_of_two().ilog2() as usize;
        if spare.len() < needs {
            return Err(IllegalMove::NoRoom { runs: runs.len(), needs, has: spare.len() });
        }
        let mut moves = Vec::new();
        carry(&runs, pile.src, dst, &spare, &mut moves);
        Ok(moves)
    }
}

/// Moves runs of these lengths, deepest first. As few as will do wait in the first spare column.
fn carry(runs: &[u8], src: u8, dst: u8, spare: &[u8], moves: &mut Vec<Move>) {
    if let [count] = *runs {
        return moves.push(Move { src, dst: Some(dst), count });
    }
    let (parking, rest) = (spare[0], &spare[1..]);
    // The other spare columns let `rest.len() + 1` runs move with no run parked twice.
    let direct = (rest.len() + 1).max(runs.len().div_ceil(2)).min(runs.len() - 1);
    let (lower, upper) = runs.split_at(direct);
    carry(upper, src, parking, rest, moves);
    carry(lower, src, dst, rest, moves);
    carry(upper, parking, dst, rest, moves);
}
