//! Makes a starting position from a record's settings, and reports each setting that is wrong.
//!
//! `Settings::accept` logs an error and gives `None` for it, so a function that reads a setting has
//! reported the fault when it gives `None`. The *torus paper* is this game's source, which the
//! book's page "Sources and errata" names.

use super::board::{Undefined, surface_named};
use super::dialect::{ANIMAL, BOARD, LINE, PAIRING};
use super::limits::{LARGEST_SHAPE, LONGEST_SIDE};
use super::pairing::UnpairedCellError;
use super::{Animal, Gttt, GtttBoard, Pairing, StoneRules, Surface, Target, Terms, TurnSizes};
use crate::hypergraph::settings::{setup_ends_twice, turn_sizes};
use crate::model::{Settings, SettingsSection, within_limit};
use crate::syntax::{Cell, Colour, Diagram, Literal, SETUP, Square};
use crate::text::{Code, Diagnostic, Kind, Span, Spanned, Text, quoted, text};

const UNKNOWN_ANIMAL: Code = Code::new(Kind::Syntax, "syntax::unknown-animal");
const UNDEFINED_GAME: Code = Code::new(Kind::Notice, "notice::undefined-game");

/// The starting position, unless some setting is wrong. Every setting is read before it gives up,
/// so that all the faults are reported at once.
pub(super) fn set_up(settings: &mut Settings<'_>) -> Option<Gttt> {
    let board = settings.accept(board(settings));
    let turns = turn_sizes(settings);
    let target = target(settings, board, turns);
    let rules = StoneRules::read(settings);
    let pairing = settings.diagram(&PAIRING).map(|tile| pairing(tile, board)).transpose();
    let pairing = settings.accept(pairing);
    let stones = setup_stones(settings, board?)?;

    let rules = rules?;
    let terms = Terms { rules, turns: turns?, pairing: pairing?, ..Terms::new(board?, target?) };
    let game = Gttt::new(terms, settings.first()).with_setup(stones);
    if game.is_none() {
        let span = settings.diagram(&SETUP).map_or(settings.header, |setup| setup.span);
        return settings.accept(Err(setup_ends_twice(span, rules == StoneRules::Avoid)));
    }
    game
}

/// The stones of the `setup`. On the infinite board its diagram may have any size, and starts at
/// `a1`.
fn setup_stones(settings: &mut Settings<'_>, board: GtttBoard) -> Option<Vec<(Cell, Colour)>> {
    let Some(diagram) = settings.diagram(&SETUP) else { return Some(Vec::new()) };
    let (width, height) = board.size().unwrap_or(diagram.size());
    let squares = settings.accept(settings.setup(width, height))?.unwrap_or_default();
    let squares = GtttBoard::plane(width, height).cells().zip(squares);
    Some(squares.filter_map(|(cell, stone)| Some((cell, stone?))).collect())
}

/// The error for a setting whose value is wrong.
fn bad(span: Span, message: Text) -> Diagnostic {
    Diagnostic::new(Code::BAD_SETTING, span, message)
}

/// The setting `board`. The board is infinite unless that gives a size.
fn board(settings: &Settings<'_>) -> Result<GtttBoard, Diagnostic> {
    let Some(Spanned { value: (width, height), span }) = settings.size(&BOARD, LONGEST_SIDE)?
    else {
        return Ok(GtttBoard::Infinite);
    };
    if width.min(height) == 0 {
        return Err(bad(
            span,
            text!("each side of the board must be at least 1", "盤の各辺は 1 以上にしてください"),
        ));
    }
    let surface = settings.suffix(&BOARD).and_then(surface_named).unwrap_or(Surface::Plane);
    Ok(GtttBoard::new(width, height, surface))
}

/// The animals or the line. `board` and `turns` serve only to warn of an undefined game, and are
/// `None` if they were wrong.
fn target(
    settings: &mut Settings<'_>,
    board: Option<GtttBoard>,
    turns: Option<TurnSizes>,
) -> Option<Target> {
    let length = settings.accept(settings.count(&LINE))?;
    let line = settings.get(&LINE);
    let Some(animals) = settings.get(&ANIMAL) else {
        let Some((length, line)) = length.zip(line) else { return settings.missing(&ANIMAL) };
        let target = Target::Line(length as usize);
        // The straight line fits wherever the diagonal does, so it alone is tested.
        if let Some(warning) =
            undefined_game(board, turns, settings.first(), &target.figures()[0], line.span())
        {
            settings.log.push(warning);
        }
        return Some(target);
    };
    if let Some(line) = line {
        let earlier = line.span().min(animals.span());
        let later = line.span().max(animals.span());
        let message = text!(
            "a game has `animal` or `line`, not both",
            "`animal` と `line` は同時に指定できません"
        );
        let related = text!("the other is here", "もう一方はここです");
        return settings.accept(Err(bad(later, message).related(earlier, related)));
    }

    settings.accept(within_limit(
        || text!("the number of animals", "動物の数"),
        animals.values.len() as u64,
        LARGEST_SHAPE as u64,
        animals.span(),
    ))?;
    let mut accepted = Vec::new();
    for form in &animals.values {
        if let Some(animal) = settings.accept(animal(form)) {
            if let Some(warning) =
                undefined_game(board, turns, settings.first(), &animal, form.span)
            {
                settings.log.push(warning);
            }
            accepted.push(animal);
        }
    }
    (accepted.len() == animals.values.len()).then_some(Target::Animals(accepted))
}

/// The animal that one value of the setting `animal` names or draws.
fn animal(form: &Spanned<Literal>) -> Result<Animal, Diagnostic> {
    match &form.value {
        Literal::Word(name) => Animal::named(name).ok_or_else(|| unknown_animal(name, form.span)),
        Literal::Diagram(diagram) => drawn_animal(diagram, form.span),
        _ => unreachable!("the grammar gives an animal a name or a diagram"),
    }
}

fn unknown_animal(name: &str, span: Span) -> Diagnostic {
    let written = quoted(name);
    let message = text!("there is no animal called {written}", "{written} という動物はいません");
    let help = text!(
        "`kifu table animals` lists them, and any other can be drawn: `animal \"XX./.XX\"`",
        "一覧は `kifu table animals` で見られます。`animal \"XX./.XX\"` のように図でも書けます"
    );
    Diagnostic::new(UNKNOWN_ANIMAL, span, message)
        .did_you_mean(name, span, Animal::names())
        .help(help)
}

/// The animal that a diagram such as `"XX./.XX"` draws, which must be connected and not too large.
fn drawn_animal(diagram: &Diagram, span: Span) -> Result<Animal, Diagnostic> {
    let is_filled = diagram.read("`X` `.`", |square| match square {
        Square::Filled => Some(true),
        Square::Empty => Some(false),
        _ => None,
    })?;
    let (width, _) = diagram.size();
    let filled = (0..is_filled.len()).filter(|&index| is_filled[index]);
    let animal = Animal::new(filled.map(|index| Cell::from_index(index, width)));
    within_limit(
        || text!("the number of an animal's cells", "動物の細胞数"),
        animal.cells.len() as u64,
        LARGEST_SHAPE as u64,
        span,
    )?;
    if animal.cells.is_empty() || !animal.is_connected() {
        let message = text!(
            "an animal must be one piece, with its cells joined edge to edge",
            "動物は、細胞が辺でつながった一つの図形にしてください"
        );
        return Err(bad(span, message));
    }
    Ok(animal)
}

/// The warning that the torus paper calls the game of `animal` undefined, if it does.
fn undefined_game(
    board: Option<GtttBoard>,
    turns: Option<TurnSizes>,
    first: Colour,
    animal: &Animal,
    span: Span,
) -> Option<Diagnostic> {
    let board = board?;
    let condition = board.undefined(animal, turns?, first)?;
    let cells = animal.cells.len();
    let message = match condition {
        Undefined::DoesNotFit => text!(
            "this shape does not fit inside a board of {board}",
            "この図形は {board} の盤に収まりません"
        ),
        Undefined::TooLarge { most } => text!(
            "this shape has {cells} cells, and a player gets at most {most} on a board of {board}",
            "この図形は {cells} 細胞ですが、{board} の盤で一人が置ける石は {most} 個までです"
        ),
    };
    let help = text!(
        "the torus paper calls such a game undefined; it can still be played",
        "論文ではこのゲームは未定義ですが、対局はできます"
    );
    Some(Diagnostic::new(UNDEFINED_GAME, span, message).help(help))
}

/// The pairing that `tile` draws, which must suit the `board` if that is known.
fn pairing(tile: &Diagram, board: Option<GtttBoard>) -> Result<Pairing, Diagnostic> {
    let (width, height) = tile.size();
    within_limit(
        || text!("a side of a pairing's tile", "ペアリングの一辺"),
        width.max(height) as u64,
        LARGEST_SHAPE as u64,
        tile.span,
    )?;
    let arrows = tile.read("`>` `<` `^` `v` `↗` `↘` `↙` `↖` `.`", |square| match square {
        Square::Arrow(direction) => Some(Some(*direction)),
        Square::Empty => Some(None),
        _ => None,
    })?;
    let pairing = Pairing::new(width, arrows).map_err(|error| unpaired_cell(tile, &error))?;
    if let Some(board) = board
        && !pairing.suits(board)
    {
        let (columns, rows) = pairing.unit;
        let message = text!(
            "the pairing's unit, {columns}x{rows}, does not divide the board, {board}",
            "ペアリングの最小単位 {columns}x{rows} で {board} の盤を割り切れません"
        );
        return Err(bad(tile.span, message));
    }
    Ok(pairing)
}

/// The error for a tile with half a pair, which points at that cell in the record.
fn unpaired_cell(tile: &Diagram, error: &UnpairedCellError) -> Diagnostic {
    let span = tile.squares().nth(error.index).map_or(tile.span, |square| square.span);
    let message = text!(
        "this cell's partner does not point back at it",
        "このマスの相手が、こちらを指していません"
    );
    let help = text!(
        "a pair is `><`, `v` above `^`, or diagonal, as `↘` and `↖`; it may cross the tile's edge",
        "組は `><`、`v` の下に `^`、斜めなら `↘` と `↖` などです。タイルの端をまたいでも構いません"
    );
    bad(span, message).help(help)
}

/// The starting position of a `game` line that has settings and nothing else. The reader of proofs
/// uses it to put a proof's `game` line into the one spelling that the checker reads.
pub(super) fn from_line(line: &str) -> Option<Gttt> {
    SettingsSection::game_of(line)
}
