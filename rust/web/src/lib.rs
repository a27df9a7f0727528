//! The core for the browser game: conversions to and from JSON, and no game logic.
//!
//! The page writes a request where [`request`] says, and calls [`answer`]. Nothing is kept between
//! calls: a game travels as the text of its save. `page/core/calls.ts` has the type of every answer.

mod play;
mod questions;
mod values;

use std::cell::RefCell;
use std::error::Error;

use serde::Deserialize;
use serde_json::{Value, json};
use simple_simon_core::{Deal, Position, Record};

use values::{Game, Triple};

/// The error is a sentence for the player, without its capital and full stop.
type Answer = Result<Value, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Deal(String),
    Board(String),
    Open(String),
    Tap(Game, u8, u8),
    Destinations(Game, u8, u8),
    NaturalCount(Game, u8),
    Pile(Game, Triple),
    Turn(Game, Vec<Triple>),
    UndoTo(Game, usize),
    IsLost(Game),
    Hint(Game),
    Why(Game),
    Review(Game),
    Win(Game),
    Grade(Game),
    Par(Game),
    Draw(String, u32),
    DrawQuickly(u32),
}

fn respond(request: &[u8]) -> Answer {
    match serde_json::from_slice(request)? {
        Request::Deal(id) => Ok(play::view(&Record::of_deal(id.parse::<Deal>()?))),
        Request::Board(line) => Ok(play::view(&Record::new(line.parse::<Position>()?, None))),
        Request::Open(save) => Ok(play::view(&Record::from_json(&save)?)),
        Request::Tap(Game(game), column, count) => play::tap(game.position(), column, count),
        Request::Destinations(Game(game), column, count) => {
            Ok(values::moves(game.position().destinations(column, count)))
        }
        Request::NaturalCount(Game(game), column) => {
            Ok(game.position().natural_count(column).into())
        }
        Request::Pile(Game(game), pile) => play::pile(game, pile.into()),
        Request::Turn(Game(game), moves) => play::turn(game, moves),
        Request::UndoTo(Game(game), length) => Ok(play::undo_to(game, length)),
        Request::IsLost(Game(game)) => questions::is_lost(&game),
        Request::Hint(Game(game)) => questions::hint(&game),
        Request::Why(Game(game)) => questions::why(&game),
        Request::Review(Game(game)) => questions::review(&game),
        Request::Win(Game(game)) => questions::win(&game),
        Request::Grade(Game(game)) => questions::grade(&game),
        Request::Par(Game(game)) => questions::par(&game),
        Request::Draw(grade, seed) => questions::draw(grade.parse()?, seed),
        Request::DrawQuickly(seed) => questions::draw_quickly(seed),
    }
}

thread_local! {
    /// The request, and then its answer.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of `length` bytes, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn request(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        *message = vec![0; length];
        message.as_mut_ptr()
    })
}

/// Answers the request, and returns the address of the answer, which ends with a zero byte.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> *const u8 {
    MESSAGE.with_borrow_mut(|message| {
        let answer = match respond(message) {
            Ok(value) => json!({ "value": value }),
            Err(error) => json!({ "error": error.to_string() }),
        };
        *message = format!("{answer}\0").into_bytes();
        message.as_ptr()
    })
}
