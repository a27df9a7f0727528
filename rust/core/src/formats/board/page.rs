//! From a text to its lines, each split into words and sorted by what it is.

use super::words::{self, Word};
use crate::formats::text::pattern;
use crate::rules::CardSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// Cards, or a mark such as `:` that stands for an empty column.
    Cards,
    Foundations,
    Freecells,
    /// The numbers 1 to 10 or, as pandas writes them, 0 to 9.
    Numbers {
        first: u32,
    },
    /// What another solver prints above its rows.
    RowsFollow,
    /// Perhaps those numbers mistyped, and perhaps a spreadsheet's letters.
    NearlyNumbers,
    /// A comment or a ruled line, which may stand anywhere.
    Comment,
    /// A title or a footer, which may not stand among the cards.
    Text,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    /// With spaces in place of its label.
    pub text: String,
    pub kind: Kind,
    pub words: Vec<Word>,
    pub label: Option<usize>,
    /// What its label, or a run in it, says that it is.
    pub is_column: bool,
    pub is_row: bool,
}

impl Line {
    /// The words that stand where cards do, whether or not they are cards.
    pub fn cards(&self) -> Vec<&Word> {
        self.words.iter().filter(|word| !word.is_gap).collect()
    }

    /// How many times `separator` comes before `word`.
    pub fn cell_of(&self, word: &Word, separator: char) -> usize {
        self.text.chars().take(word.start).filter(|&sign| sign == separator).count()
    }
}

/// The lines of a text that has cards, or marks for empty columns.
pub(super) struct Page<'a> {
    pub above: &'a [Line],
    pub below: &'a [Line],
    /// From the first card to the last, without comments. Text here is taken for cards, and so is
    /// reported.
    pub body: Vec<&'a Line>,
    /// Those of them that are not blank, and those that have cards.
    pub marked: Vec<&'a Line>,
    pub filled: Vec<&'a Line>,
    /// Such as `lines 2-11`.
    pub place: String,
}

impl<'a> Page<'a> {
    pub fn of(lines: &'a [Line]) -> Option<Self> {
        let first = lines.iter().position(|line| line.kind == Kind::Cards)?;
        let last = lines.iter().rposition(|line| line.kind == Kind::Cards)?;
        let is_body = |line: &&Line| matches!(line.kind, Kind::Cards | Kind::Blank | Kind::Text);
        let body = Vec::from_iter(lines[first..=last].iter().filter(is_body));
        let marked = Vec::from_iter(body.iter().copied().filter(|line| line.kind != Kind::Blank));
        let filled = marked.iter().copied().filter(|line| !line.cards().is_empty()).collect();
        let place = match (first + 1, last + 1) {
            (first, last) if first == last => format!("line {first}"),
            (first, last) => format!("lines {first}-{last}"),
        };
        Some(Self {
            above: &lines[..first],
            below: &lines[last + 1..],
            body,
            marked,
            filled,
            place,
        })
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.filled.iter().map(|line| line.cards().len()).collect()
    }

    /// The line above the cards that numbers the columns, or may do.
    pub fn heading(&self) -> Option<&'a Line> {
        self.above.iter().rfind(|line| matches!(line.kind, Kind::Numbers { .. } | Kind::RowsFollow))
    }
}

pub(super) fn lines(text: &str) -> Vec<Line> {
    let plain = |sign| match sign {
        '│' | '┃' | '║' => '|',
        '！'..='～' => char::from((u32::from(sign) - 0xFEE0) as u8),
        _ => sign,
    };
    let mut lines = Vec::<Line>::new();
    let mut kings_follow = false;
    for (number, text) in (1..).zip(String::from_iter(text.chars().map(plain)).lines()) {
        let unquoted =
            if text.starts_with('>') { text.trim_start_matches(['>', ' ']) } else { text };
        let mut line = sorted(number, " ".repeat(text.len() - unquoted.len()) + unquoted);
        if kings_follow && line.kind == Kind::Cards {
            line.kind = Kind::Foundations;
        }
        if line.kind != Kind::Blank {
            kings_follow = line.kind == Kind::RowsFollow && text.contains("Foundations");
        }
        lines.push(line);
    }
    find_titles(&mut lines);
    find_runs(&mut lines);
    lines
}

fn words_of(lines: &[Line]) -> impl Iterator<Item = &Word> {
    lines.iter().filter(|line| line.kind == Kind::Cards).flat_map(|line| &line.words)
}

/// Among cards that are written short, a line such as "Queen of Hearts" is a title.
fn find_titles(lines: &mut [Line]) {
    let is_short = |word: &Word| word.end() - word.start <= 4;
    let short =
        CardSet::from_iter(words_of(lines).filter(|it| is_short(it)).filter_map(|it| it.card));
    for line in lines.iter_mut().filter(|line| line.kind == Kind::Cards) {
        let named = line
            .words
            .iter()
            .filter_map(|word| Some(!is_short(word) && short.contains(word.card?)));
        if named.min() == Some(true) {
            line.kind = Kind::Text;
        }
    }
}

/// `KS-7S` may have a gap in it. Dashes make runs if most cards that they supply are new.
fn find_runs(lines: &mut [Line]) {
    let mut with_runs = lines.to_vec();
    for line in with_runs.iter_mut().filter(|line| line.kind == Kind::Cards) {
        let words = words::with_runs(&line.words);
        line.is_column |= words != line.words;
        line.words = words;
    }
    let [written, all] =
        [&*lines, &with_runs].map(|it| Vec::from_iter(words_of(it).filter_map(|it| it.card)));
    let new = CardSet::from_iter(all.iter().copied()) - written.iter().copied().collect();
    if 2 * new.len() as usize > all.len() - written.len() {
        lines.swap_with_slice(&mut with_runs);
    }
}

fn sorted(number: usize, text: String) -> Line {
    let bare = pattern!(r"(?:^|\s)(?:#|//)").find(&text).map_or(&*text, |it| &text[..it.start()]);
    let word = |it: regex_lite::Match| {
        Word::new(it.as_str(), number, text[..it.start()].chars().count(), None)
    };
    let line = |kind, words| Line {
        number,
        text: text.clone(),
        kind,
        words,
        label: None,
        is_column: false,
        is_row: false,
    };

    let heading =
        pattern!(r#"(?i)^\s*["']?(?:(founds|foundations?)|freecells|fc)\s*:"#).captures(bare);
    if heading.is_some() || pattern!(r"^\s*(?:[CDHS♠-♧]-\w\w?\s*){4}$").is_match(bare) {
        let start = heading.as_ref().map_or(0, |heading| heading[0].len());
        let entries = pattern!(r#"[Kk] [♠-♧]|[^\s,;|:"'“”‘’\[\]]+"#).find_iter(&bare[start..]);
        let is_cells = heading.is_some_and(|heading| heading.get(1).is_none());
        let kind = if is_cells { Kind::Freecells } else { Kind::Foundations };
        return line(kind, entries.map(|it| Word::new(it.as_str(), number, 0, None)).collect());
    }
    if pattern!(r"^\s*(?:--- *(?:Foundations|Tableau Piles) *-+|(?:--\s+){9}--)\s*$")
        .is_match(&text)
    {
        return line(
            Kind::RowsFollow,
            pattern!("--").find_iter(&text).take(11).map(word).collect(),
        );
    }
    let numbers =
        pattern!(r"(?i)\d+(?: ?[♠-♧]|[cdhs]| of| club| diamond| heart| spade)?").find_iter(&text);
    let numbers =
        Vec::from_iter(numbers.filter_map(|it| Some((it.as_str().parse::<u32>().ok()?, it))));
    let counts_cards = pattern!("(?i)card|depth").is_match(&text); // As in a spreadsheet of columns.
    let is_from =
        |&first: &u32| numbers.iter().map(|it| it.0).eq(first..first + 10) && !counts_cards;
    if let Some(first) = (0..2).find(is_from) {
        return line(Kind::Numbers { first }, numbers.iter().map(|it| word(it.1)).collect());
    }
    let is_rule =
        pattern!(r"^(?:[\s|+:]*[-=_*~─-╿]{3}[-=_*~─-╿\s|+:]*|\s*```\w*\s*)$").is_match(&text);
    if is_rule || bare.trim().is_empty() {
        return line(if text.trim().is_empty() { Kind::Blank } else { Kind::Comment }, Vec::new());
    }

    let mut line = labelled(line(Kind::Cards, Vec::new()), bare);
    let (cards, has_label) = (line.cards(), line.label.is_some());
    let is_card_like = 2 * cards.iter().filter(|it| it.is_like_a_card()).count() >= cards.len();
    let has_cards = cards.iter().filter(|word| word.card.is_some()).count() > 1;
    line.kind = match () {
        () if !has_cards && !counts_cards && is_nearly_numbers(&text) => Kind::NearlyNumbers,
        () if line.words.is_empty() && !has_label && !line.is_column => Kind::Blank,
        // A mistyped column must be reported, and not passed over as a title.
        () if is_card_like || line.is_column && !has_label => return line,
        () => Kind::Text,
    };
    Line { text, ..line }
}

/// `line` with the words of `text`, after any label such as `3:`, `Column 3` or `:`.
fn labelled(mut line: Line, text: &str) -> Line {
    let named =
        pattern!(r#"(?i)^([\s"'|]*(col|column|stack|pile|row)\.?\s*(\d\d?)\b[.:)]?)( ?[♠-♧])?"#);
    let numbered = pattern!(
        r#"(?i)^([\s"'|]*(\d\d?))(?:([:.)])|["']? *[\t,;|]| +(?:10|[2-9ATJQK])[CDHS♠-♧])"#
    );
    let mut end = 0;
    if let Some(found) = named.captures(text).filter(|found| found.get(4).is_none()) {
        line.is_row = found[2].eq_ignore_ascii_case("row");
        (end, line.label, line.is_column) = (found[1].len(), found[3].parse().ok(), !line.is_row);
    } else if let Some(found) = numbered.captures(text) {
        (end, line.label) =
            (found[1].len() + usize::from(found.get(3).is_some()), found[2].parse().ok());
    } else if let Some(found) = pattern!(r#"^[\s"']*:"#).find(text) {
        (end, line.is_column) = (found.end(), true);
    }
    let label =
        text[..end].chars().map(|sign| if sign == '|' || sign == '\t' { sign } else { ' ' });
    line.text = String::from_iter(label) + &text[end..];
    line.words = words::split(&line.text, line.number);
    line
}

/// Whether `text` mostly counts to nine or ten, in numbers or in a spreadsheet's letters.
fn is_nearly_numbers(text: &str) -> bool {
    let value = |name: &str| name.parse().unwrap_or(u32::from(name.as_bytes()[0]).wrapping_sub(64));
    let values =
        Vec::from_iter(pattern!(r"\d+|\b[A-J]\b").find_iter(text).map(|it| value(it.as_str())));
    let steps = values.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) == 1).count();
    steps >= 4 && values.iter().any(|value| (9..=10).contains(value)) || text.contains("1234567")
}
