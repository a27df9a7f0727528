//! A network in floating point, and its descent by Adam.

use std::array::from_fn;

use rand_mt::Mt;
use simple_simon_core::COLUMNS;
use simple_simon_core::fitting::{Net, ROWS};

use crate::episode::Episode;

type Row = [f32; 16];

/// A smaller error is not worth the time to learn from.
const NEGLIGIBLE: f32 = 0.002;
const WEIGHT_DECAY: f32 = 0.002;

pub struct Weights {
    rows: Vec<Row>,
    gradient: Vec<Row>,
    /// For each weight, the running means of its gradient and of that squared.
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: f32,
}

impl Weights {
    pub fn random(random: &mut Mt) -> Self {
        let mut small = |_| f32::from(random.next_u32() as u16) / 655_360.0 - 0.045;
        let mut rows = Vec::from_iter((0..ROWS).map(|_| from_fn(&mut small)));
        rows[0] = from_fn(|i| if i % 2 == 0 { 0.3 } else { -0.3 });
        let (means, squares) = (vec![0.0; 16 * ROWS], vec![0.0; 16 * ROWS]);
        Self { rows, gradient: vec![[0.0; 16]; ROWS], means, squares, steps: 0.0 }
    }

    pub fn net(&self) -> Box<Net> {
        let mut net = Box::new(Net([0; 32 * ROWS]));
        round(&self.rows, &mut net);
        net
    }

    pub fn add_gradient(&mut self, episode: &Episode) {
        backpropagate(&self.rows, &mut self.gradient, episode);
    }

    /// Takes a step down the gradient so far, and writes the new weights into `net`.
    pub fn descend(&mut self, rate: f32, net: &mut Net) {
        self.steps += 1.0;
        adam(self, rate * (self.steps / 500.0).min(1.0));
        round(&self.rows, net);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn backpropagate(weights: &[Row], gradient: &mut [Row], episode: &Episode) {
    let sum =
        |start: Row, rows: &[usize]| rows.iter().fold(start, |sum, &row| plus(sum, weights[row]));
    let mut blame = |rows: &[usize], by: Row| {
        rows.iter().for_each(|&row| gradient[row] = plus(gradient[row], by))
    };
    for position in &episode.positions {
        let choices = &episode.choices[position.choices.clone()];
        let mut choices =
            choices.iter().filter(|choice| choice.error.abs() >= NEGLIGIBLE).peekable();
        if choices.peek().is_none() {
            continue;
        }
        let (mut columns, mut shared) = ([[0.0; 16]; COLUMNS], sum([0.0; 16], &position.rows));
        for (column, rows) in columns.iter_mut().zip(&episode.columns[position.columns.clone()]) {
            *column = sum([0.0; 16], rows);
            shared = plus(shared, where_active(*column, *column, 1.0));
        }
        let mut of_shared = [0.0; 16];
        for choice in choices {
            let hidden = sum(shared, &choice.rows);
            let of_hidden = where_active(hidden, weights[0], choice.error);
            blame(&[0], where_active(hidden, hidden, choice.error));
            blame(&choice.rows, of_hidden);
            of_shared = plus(of_shared, of_hidden);
        }
        blame(&position.rows, of_shared);
        for (column, rows) in columns.iter().zip(&episode.columns[position.columns.clone()]) {
            blame(rows, where_active(*column, of_shared, 1.0));
        }
    }
}

#[inline(always)]
fn plus(mut sum: Row, row: Row) -> Row {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
    sum
}

/// `values` times `factor`, but zero for each of the `units` that is not positive.
#[inline(always)]
fn where_active(units: Row, mut values: Row, factor: f32) -> Row {
    for (value, unit) in values.iter_mut().zip(units) {
        *value = if unit > 0.0 { *value * factor } else { 0.0 };
    }
    values
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn adam(weights: &mut Weights, rate: f32) {
    let Weights { rows, gradient, means, squares, .. } = weights;
    let slopes = gradient.as_flattened_mut().iter_mut().zip(means).zip(squares);
    for (weight, ((slope, mean), square)) in rows.as_flattened_mut().iter_mut().zip(slopes) {
        // The tiny terms keep out subnormal numbers, which are slow.
        *mean = 0.8 * *mean + 0.2 * *slope + 1e-20;
        *square = 0.998 * *square + 0.002 * *slope * *slope + 1e-20;
        *weight -= rate * (*mean / (square.sqrt() + 0.02) + WEIGHT_DECAY * *weight);
        *slope = 0.0;
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn round(rows: &[Row], net: &mut Net) {
    for (weight, bytes) in rows.as_flattened().iter().zip(net.0.as_chunks_mut().0) {
        // Adding 1.5 × 2^23 leaves the nearest whole number in the low bits.
        *bytes = ((weight * 256.0 + 12_582_912.0).to_bits() as i16).to_le_bytes();
    }
}
