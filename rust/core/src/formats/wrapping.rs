//! Finding a save among the titles, comments and code fences that come with it when it is pasted.
//!
//! A text that shows a sign of a save or a solution is never a board: the cards in it are those of
//! some earlier position, and reading them alone would drop the moves.

use std::borrow::Cow;
use std::ops::Range;

use regex_lite::{Match, Regex};

use super::faults::{Faults, fail};
use super::text::{MOST_CHARACTERS, line_of, pattern};
use crate::rules::quoted;

const MOST_CARDS_IN_A_TITLE: usize = 12;

fn xml_sign() -> &'static Regex {
    pattern!(r"</?(?:kpat-game|dealer)\b|<(?:state|move|pile|card) [^<>=]{1,20}=")
}

/// An object, or a list of lists or of objects.
fn json_start() -> &'static Regex {
    pattern!(r#"\{\s*["'“}]|\[\s*(?:\[\s*[\["\]]|\{)"#)
}

/// A key, a move, or the end of a list of columns.
fn json_sign() -> &'static Regex {
    pattern!(concat!(
        r#"["'“](?:format|version|start|turns|moves|tableau piles|foundations)["'”]\s*:"#,
        r"|\[\s*\d,\s*(?:\d|null),\s*\d\d?\s*\]",
        r#"|["\[]\s*\]\s*\]"#,
    ))
}

/// Freecell Solver's words, a line of our moves, or a line of its notation.
fn solution_sign() -> &'static Regex {
    pattern!(concat!(
        r"(?m)-=-=-=-=-=-=-=-=-=-=-=-|This game is solveable",
        r"|Move\s(?:a|\d\d?)\scards?\sfrom\s|Move\sthe\ssequence\s|Move:\s\d",
        r"|^[ \t]*\d+\.[ \t]+(?:10|[1-9])-(?:10|[1-9]|F)(?:x\d\d?)?\b",
        r"|^[ \t]*(?:\w+:)?(?:[ \t,]*(?:10|[1-9])-(?:10|[1-9]|F)(?:x\d\d?)?\b)+[ \t,.]*$",
        r"|^[ \t]*(?:(?:\dh +)?(?:10|[1-9]){2}(?:v\w)?\b[ \t]*){4,}(?:\dh *)?$",
    ))
}

/// As much of `text` as a save may start in.
fn head(text: &str) -> &str {
    let blank = text.len() - text.trim_start().len();
    let end = text[blank..].char_indices().nth(MOST_CHARACTERS + 100);
    end.map_or(text, |(end, _)| &text[..blank + end])
}

/// Where the XML in `text` is, if it has any.
pub(super) fn xml(text: &str) -> Result<Option<Range<usize>>, Faults> {
    let head = Some(head(text)).filter(|head| head.contains('<')).unwrap_or_default();
    let sign = xml_sign().find(head);
    let start =
        pattern!(r"<\?xml|<!DOCTYPE|<kpat-game\b|<dealer\b").find(head).map(|it| it.start());
    let Some(start) = start.filter(|&start| sign.is_some() || text[..start].trim().is_empty())
    else {
        return sign.map_or(Ok(None), |sign| is_part_of(text, sign, "a KPat save"));
    };
    let closing =
        ["</kpat-game", "</dealer"].iter().filter_map(|tag| text[start..].find(tag)).min();
    let end = closing.and_then(|at| text[start + at..].find('>').map(|end| start + at + end + 1));
    let document = start..end.unwrap_or(text.len());
    check_around(text, document.clone()).map(|()| Some(document))
}

/// `text` without its comments, and where its JSON starts, if it has any.
pub(super) fn json(text: &str) -> Result<Option<(Cow<'_, str>, usize)>, Faults> {
    let is_comment = |line: &str| {
        let line = line.trim();
        let fence = line.strip_prefix("```").or(line.strip_prefix("~~~"));
        fence.is_some_and(|name| name.chars().all(char::is_alphanumeric))
            || line.starts_with('#')
            || line.starts_with("//")
    };
    let mut bare = Cow::from(text);
    if text.lines().any(is_comment) {
        bare =
            text.split_inclusive('\n').map(|it| if is_comment(it) { "\n" } else { it }).collect();
    }
    let (content, blank) = (bare.trim(), bare.len() - bare.trim_start().len());
    let (first_line, rest) = content.split_once('\n').unwrap_or((content, ""));
    let is_title = first_line.trim_end().ends_with('}') && !rest.is_empty();
    let is_damaged_object = content.starts_with('{') && !is_title;
    let is_list_of_texts = pattern!(r#"^\[\s*"[^\[\]]*\]$"#).is_match(head(content));
    let start = (is_damaged_object || is_list_of_texts).then_some(blank);
    match start.or_else(|| json_start().find(head(&bare)).map(|it| it.start())) {
        Some(start) => Ok(Some((bare, start))),
        None => {
            json_sign().find(head(text)).map_or(Ok(None), |it| is_part_of(text, it, "a saved game"))
        }
    }
}

/// Refuses `text` if what lies around the `document` in it may hold more of the game.
pub(super) fn check_around(text: &str, document: Range<usize>) -> Result<(), Faults> {
    for side in [0..document.start, document.end..text.len()] {
        let outside = text[side.clone()].trim();
        if outside.is_empty() {
            continue;
        }
        if outside.chars().count() > MOST_CHARACTERS {
            return fail("over 100,000 characters lie outside the saved game");
        }
        let signs = [xml_sign(), json_sign(), json_start(), solution_sign()];
        let mut cards = pattern!(r"(?i)\b(?:10|[2-9ATJQK])(?:[CDHS]\b|[♠-♧])").find_iter(outside);
        let sign = signs.iter().find_map(|sign| sign.find(outside));
        if let Some(sign) = sign.or_else(|| cards.nth(MOST_CARDS_IN_A_TITLE)) {
            let offset = side.end - text[side].trim_start().len();
            return fail(format!(
                "{} lies outside the saved game: either that is damaged, or the text holds more \
                 than one game",
                place(text, offset, sign)
            ));
        }
    }
    Ok(())
}

pub(super) fn refuse_solution(text: &str) -> Result<(), Faults> {
    let Some(sign) = solution_sign().find(head(text)) else { return Ok(()) };
    fail(format!(
        "{} belongs to a solution, which is not a game. Give the board alone; \
         'simple-simon verify' checks a solution against it",
        place(text, 0, sign)
    ))
}

fn is_part_of<T>(text: &str, sign: Match, name: &str) -> Result<T, Faults> {
    fail(format!("{} belongs to {name} whose start is missing or damaged", place(text, 0, sign)))
}

/// Names a `sign` that was found in the part of `text` from `offset` on.
fn place(text: &str, offset: usize, sign: Match) -> String {
    format!("line {}: {}", line_of(text, offset + sign.start()), quoted(sign.as_str().trim(), 40))
}
