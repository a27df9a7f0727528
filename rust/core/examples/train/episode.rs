//! What one sprint did, and by how much it misjudged each move that it tried.

use std::ops::Range;

use rand_mt::Mt;
use simple_simon_core::fitting::Watch;

use crate::Recipe;

pub struct Episode {
    pub positions: Vec<Expansion>,
    pub choices: Vec<Choice>,
    pub columns: Vec<[usize; 5]>,
    /// The choice that was taken last.
    last: Option<usize>,
    random: Mt,
    noise: f32,
}

pub struct Expansion {
    pub rows: [usize; 9],
    pub columns: Range<usize>,
    pub choices: Range<usize>,
    value: f32,
}

pub struct Choice {
    pub rows: [usize; 10],
    /// The chance of a win that the network gave it, less what it should have given.
    pub error: f32,
    id: i32,
    chance: f32,
    moves: usize,
    fate: Fate,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Untried,
    Repeat,
    /// A position with no moves, or the one at which the sprint ended.
    Leaf,
    Expanded(usize),
}

impl Watch for Episode {
    fn column(&mut self, rows: [usize; 5]) {
        self.columns.push(rows);
    }

    fn position(&mut self, rows: [usize; 9]) {
        if let Some(last) = self.last {
            self.choices[last].fate = Fate::Expanded(self.positions.len());
        }
        let columns = self.positions.last().map_or(0, |it| it.columns.end)..self.columns.len();
        let first = self.choices.len();
        self.positions.push(Expansion { rows, columns, choices: first..first, value: 0.0 });
    }

    fn offered(&mut self, id: i32, rows: [usize; 10], worth: i32) -> i32 {
        let chance = logistic(worth as f32 / 65536.0);
        self.choices.push(Choice { rows, error: 0.0, id, chance, moves: 0, fate: Fate::Untried });
        self.positions.last_mut().expect("it came first").choices.end += 1;
        (f32::from(self.random.next_u32() as i16) * 2.0 * self.noise) as i32
    }

    fn taken(&mut self, id: i32, moves: usize, is_new: bool) {
        // An id starts with the number of its position.
        let offers = self.positions.get(id as usize >> 9).map(|from| from.choices.clone());
        self.last = offers.and_then(|mut offers| offers.find(|&at| self.choices[at].id == id));
        if let Some(choice) = self.last.map(|last| &mut self.choices[last]) {
            (choice.moves, choice.fate) = (moves, if is_new { Fate::Leaf } else { Fate::Repeat });
        }
    }
}

impl Episode {
    pub fn new(seed: u32, noise: f32) -> Self {
        let (positions, choices, columns) = Default::default();
        Self { positions, choices, columns, last: None, random: Mt::new(seed), noise }
    }

    pub fn clear(&mut self) {
        self.positions.clear();
        self.choices.clear();
        self.columns.clear();
    }

    /// Backs values up from the leaves. A position comes after the one that led to it.
    pub fn find_errors(&mut self, recipe: &Recipe, is_won: bool) {
        for at in (0..self.positions.len()).rev() {
            let (mut found, mut hoped) = (0f32, 0f32);
            for index in self.positions[at].choices.clone() {
                let choice = &mut self.choices[index];
                let discount = (0..choice.moves).fold(1.0, |all, _| all * recipe.discount);
                let target = match choice.fate {
                    Fate::Untried => choice.chance,
                    Fate::Repeat => recipe.repeat * choice.chance,
                    Fate::Leaf if Some(index) != self.last => 0.0,
                    Fate::Leaf if is_won => discount,
                    Fate::Leaf => choice.chance,
                    Fate::Expanded(child) => discount * self.positions[child].value,
                };
                choice.error = choice.chance - target;
                found = found.max(target);
                if choice.fate != Fate::Repeat {
                    hoped = hoped.max(choice.chance);
                }
            }
            self.positions[at].value = recipe.lambda * found + (1.0 - recipe.lambda) * hoped;
        }
    }
}

/// Close to 1 / (1 + e^-x). The system's `exp` may differ between machines.
fn logistic(x: f32) -> f32 {
    let power = -x.clamp(-60.0, 60.0) * std::f32::consts::LOG2_E + 127.0;
    let (whole, rest) = (power as u32, power - power as u32 as f32);
    1.0 / (1.0 + f32::from_bits(whole << 23) * (1.0 + rest * (0.6565 + rest * 0.3435)))
}
