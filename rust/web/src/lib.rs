//! The core for the browser game: conversions to and from JSON, and no game logic.
//!
//! The page writes a request where [`request`] says, and calls [`answer`]. Nothing is kept between
//! calls: a game travels as the text of its save. `page/core/calls.ts` has the type of every answer.

mod notes;
mod play;
mod questions;
mod values;

use std::cell::RefCell;
use std::error::Error;

use serde::Deserialize;
use serde_json::{Value, json};
use simple_simon_core::formats::{self, Lines};
use simple_simon_core::play::Mover;
use simple_simon_core::{Deal, ParseDealError, Position, Record, text};

use values::{Game, Triple};

/// The error is a sentence for the player, without its capital and full stop.
type Answer = Result<Value, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Deal(String),
    Board(String),
    Open(String),
    OpenBinary(Vec<u8>),
    Resume(Game),
    Tap(Game, u8, u8),
    Destinations(Game, u8, u8),
    NaturalCount(Game, u8),
    Pile(Game, Triple, bool),
    Change(Game, play::Change),
    Turns(Game),
    LostInWords(Game),
    IsLost(Game),
    Hint(Game),
    Why(Game),
    Review(Game),
    Annotate(Game),
    Judge(Game, Option<usize>),
    Prices(Game),
    Win(Game),
    Grade(Game),
    Par(Game),
    Draw(String, u32),
    DrawQuickly(u32),
}

fn respond(request: &[u8]) -> Answer {
    match serde_json::from_slice(request)? {
        Request::Deal(id) => play::begin(Record::of_deal(id.parse::<Deal>()?)),
        Request::Board(line) => play::begin(Record::new(line.parse::<Position>()?, None)),
        Request::Open(text) => play::begin(match text.parse::<Deal>() {
            Err(ParseDealError::Malformed(_)) => formats::read(&text, Lines::Either)?.record,
            deal => Record::of_deal(deal?),
        }),
        Request::OpenBinary(data) => {
            formats::read_binary(&data).map_or(Ok(Value::Null), |it| play::begin(it?.record))
        }
        Request::Resume(Game(game)) => Ok(play::view(&game)),
        Request::Tap(Game(game), column, count) => {
            play::tap(game.record().position(), column, count)
        }
        Request::Destinations(Game(game), column, count) => {
            Ok(values::moves(game.record().position().destinations(column, count)))
        }
        Request::NaturalCount(Game(game), column) => {
            Ok(game.record().position().natural_count(column).into())
        }
        Request::Pile(Game(game), pile, by_solver) => {
            play::pile(game, pile.into(), if by_solver { Mover::Solver } else { Mover::Player })
        }
        Request::Change(Game(game), change) => play::change(game, change),
        Request::Turns(Game(game)) => play::turns(game.record()),
        Request::LostInWords(Game(game)) => Ok(text::verdict(game.record(), true).into()),
        Request::IsLost(Game(game)) => questions::is_lost(game.record()),
        Request::Hint(Game(game)) => questions::hint(game.record()),
        Request::Why(Game(game)) => questions::why(game.record()),
        Request::Review(Game(game)) => questions::review(game.record()),
        Request::Annotate(Game(game)) => notes::annotate(game.record()),
        Request::Judge(Game(game), played) => notes::judge(game.record().clone(), played),
        Request::Prices(Game(game)) => notes::prices(game.record().position()),
        Request::Win(Game(game)) => questions::win(game.record()),
        Request::Grade(Game(game)) => questions::grade(game.record()),
        Request::Par(Game(game)) => questions::par(game.record()),
        Request::Draw(grade, seed) => questions::draw(grade.parse()?, seed),
        Request::DrawQuickly(seed) => questions::draw_quickly(seed),
    }
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The page reads the JSON at this address, up to a zero byte, and makes no call meanwhile.
    #[link_name = "report"]
    safe fn report_at(address: *const u8);
}

/// Gives the page a part of an answer while the search goes on.
fn report(part: Value) {
    report_at(format!("{part}\0").as_ptr());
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
