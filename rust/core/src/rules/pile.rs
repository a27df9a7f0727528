//! Moving a descending pile of mixed suits, as the single moves that it takes.

use crate::rules::moves::{COLUMNS, IllegalMove, Move};
use crate::rules::{Position, runs};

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

        let runs = Vec::from_iter(runs(cards).map(|run| run.len() as u8));
        let spare: Vec<u8> = (0..)
            .zip(self.columns())
            .filter_map(|(i, column)| (column.is_empty() && i != dst).then_some(i))
            .collect();
        let needs = runs.len().next_power_of_two().ilog2() as usize;
        if spare.len() < needs {
            let (runs, has) = (runs.len(), spare.len());
            let lands_in_one = self.columns()[usize::from(dst)].is_empty();
            return Err(IllegalMove::NoRoom { runs, needs, has, lands_in_one });
        }
        let mut moves = Vec::new();
        carry(&runs, pile.src, dst, &spare, &mut moves);
        Ok(moves)
    }

    /// The pile that `turn` carries from one column to another, if it is legal and does only that.
    pub fn pile_of(&self, turn: &[Move]) -> Option<Move> {
        let after = self.after(turn).ok()?;
        let (old, new) = (self.columns(), after.columns());
        let changed = Vec::from_iter((0..COLUMNS).filter(|&i| old[i] != new[i]));
        let [a, b] = changed[..] else { return None };
        let (src, dst) = if new[a].len() < old[a].len() { (a, b) } else { (b, a) };
        let pile = old[src].strip_prefix(new[src])?;
        let mv = Move { src: src as u8, dst: Some(dst as u8), count: pile.len() as u8 };
        (new[dst].strip_prefix(old[dst])? == pile).then_some(mv)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::examples::position;
    use crate::rules::record::tests::{PILE, line};

    /// Column 1 descends from king to ace in alternate suits. Column 10 and `spare` more are empty.
    fn alternating(spare: usize) -> Position {
        let clubs = ["KC", "QC", "JC", "TC", "9C", "8C", "7C", "6C", "5C", "4C", "3C", "2C", "AC"];
        let (alone, together) = clubs.split_at(6 - spare);
        position(&format!(
            "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS | KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH \
             | {} | {} {}",
            alone.join("|"),
            together.join(" "),
            "|".repeat(spare + 1),
        ))
    }

    #[test]
    fn each_spare_column_doubles_the_runs_that_can_move() {
        for spare in 0..=4 {
            let start = alternating(spare);
            for count in 1..=13 {
                let (pile, runs) = (Move { src: 0, dst: Some(9), count }, usize::from(count));
                match start.expand_pile(pile) {
                    Ok(moves) => {
                        assert!(runs <= 1 << spare);
                        assert_eq!(start.pile_of(&moves), Some(pile));
                    }
                    Err(IllegalMove::NoRoom { needs, has, .. }) => {
                        assert!(runs > 1 << spare && runs <= 1 << needs && has == spare);
                    }
                    Err(other) => panic!("{other}"),
                }
            }
        }
    }

    #[test]
    fn the_column_that_a_pile_goes_to_is_not_spare() {
        let refusal = alternating(0).expand_pile(line("1-10x2")[0]).unwrap_err().to_string();
        let needs = "needs 1 spare empty column besides the one that it goes to";
        assert_eq!(refusal, format!("a pile of 2 runs {needs}, and there is none"));
    }

    #[test]
    fn no_run_is_parked_twice_while_there_are_columns_for_all() {
        let moves = position(PILE).expand_pile(line("1-2x3")[0]);
        assert_eq!(moves, Ok(line("1-7 1-8 1-2 8-2 7-2")));
    }

    #[test]
    fn a_pile_must_descend_and_fit() {
        let refusal = |text| position(PILE).expand_pile(line(text)[0]).unwrap_err();
        assert!(matches!(refusal("1-2x2"), IllegalMove::WrongRank { .. }));
        assert!(matches!(refusal("1-Fx9"), IllegalMove::NotARun { .. }));
        let dealt = crate::Deal::new(crate::Numbering::PySol, 24).unwrap().position();
        assert!(matches!(dealt.expand_pile(line("1-2x8")[0]), Err(IllegalMove::NotAPile { .. })));
    }

    #[test]
    fn a_turn_that_does_anything_else_is_no_pile() {
        // Nothing; there and back; two piles; two cards that change places; an illegal move.
        for turn in ["", "3-7 7-3", "3-7 4-8", "3-7 4-3 7-4", "7-8"] {
            assert_eq!(position(PILE).pile_of(&line(turn)), None, "{turn}");
        }
    }
}
