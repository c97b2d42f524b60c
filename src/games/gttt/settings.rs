//! A record's settings to a starting position.

use super::board::{SURFACES, Undefined};
use super::dialect::{ANIMAL, BOARD, DIALECT, LINE, OPENING, PAIRING, RULES, STONES};
use super::limits::{LONGEST_SIDE, SHAPE};
use super::pairing::Pairing;
use super::rules::{Gttt, Target, Terms};
use super::{Animal, Board, Surface, Turns};
use crate::model::{Settings, SettingsSection, within_limit};
use crate::syntax::{
    Cell, Diagram, Form, Header, Items, Literal, SETUP, Square, Statement, Statements,
};
use crate::text::{Code, Diagnostic, Folded, Kind, Log, Span, Spanned, Text, quoted, text};

const UNKNOWN_ANIMAL: Code = Code::new(Kind::Syntax, "syntax::unknown-animal");
const UNDEFINED_GAME: Code = Code::new(Kind::Notice, "notice::undefined-game");

pub(super) fn set_up(settings: &mut Settings<'_>) -> Option<Gttt> {
    let board = settings.accept(board(settings));
    let (stones, opening) =
        (settings.accept(settings.count(&STONES)), settings.accept(settings.count(&OPENING)));
    let turns = stones.zip(opening).map(|(stones, opening)| Turns {
        stones: stones.unwrap_or(1) as u32,
        opening: opening.or(stones).unwrap_or(1) as u32,
    });
    let target = target(settings, board.zip(turns));
    let rules = settings.accept(settings.choice(&RULES));
    let pairing =
        settings.accept(settings.diagram(&PAIRING).map(|tile| pairing(tile, board)).transpose());

    let size = board?.size().or(settings.diagram(&SETUP).map(Diagram::size));
    let (width, height) = size.unwrap_or_default();
    let setup = settings.accept(settings.setup(width, height))?.unwrap_or_default();
    let setup = Board::plane(width, height)
        .cells()
        .zip(setup)
        .filter_map(|(cell, stone)| Some((cell, stone?)));

    let terms =
        Terms { turns: turns?, pairing: pairing?, ..Terms::new(board?, target?, rules? == "weak") };
    let game = Gttt::blank(terms, settings.first()).with_setup(setup);
    let span = settings.diagram(&SETUP).map_or(settings.header, |setup| setup.span);
    settings.accept(game.ok_or_else(|| {
        bad(
            span,
            text!(
                "in this setup both players have already won",
                "この初期配置では両者とも勝っています"
            ),
        )
    }))
}

fn bad(span: Span, message: Text) -> Diagnostic {
    Diagnostic::new(Code::BAD_SETTING, span, message)
}

fn board(settings: &Settings<'_>) -> Result<Board, Diagnostic> {
    let Some(Spanned { value: (width, height), span }) = settings.size(&BOARD, LONGEST_SIDE)?
    else {
        return Ok(Board::Infinite);
    };
    if width.min(height) == 0 {
        return Err(bad(
            span,
            text!("each side of the board must be at least 1", "盤の各辺は 1 以上にしてください"),
        ));
    }
    let named = SURFACES.iter().find(|(word, _)| settings.suffix(&BOARD) == Some(word));
    Ok(Board::new(width, height, named.map_or(Surface::Plane, |named| named.1)))
}

fn target(settings: &mut Settings<'_>, board: Option<(Board, Turns)>) -> Option<Target> {
    let line = settings.accept(settings.count(&LINE))?.zip(settings.get(&LINE));
    match (settings.get(&ANIMAL), line) {
        (Some(animal), Some((_, line))) => {
            let message = text!(
                "a game has `animal` or `line`, not both",
                "`animal` と `line` は同時に指定できません"
            );
            let error = bad(line.span().max(animal.span()), message).related(
                line.span().min(animal.span()),
                text!("the other is here", "もう一方はここです"),
            );
            settings.accept(Err(error))
        }
        (Some(setting), None) => {
            let forms = &setting.values;
            settings.accept(within_limit(
                || text!("the number of animals", "動物の数"),
                forms.len() as u64,
                SHAPE as u64,
                setting.span(),
            ))?;
            let read = |form: &Spanned<Literal>| {
                settings
                    .accept(animal(form))
                    .inspect(|animal| warn_if_undefined(settings, board, animal, form.span))
            };
            let animals: Vec<_> = forms.iter().map(read).collect();
            animals.into_iter().collect::<Option<_>>().map(Target::Animals)
        }
        (_, Some((length, line))) => {
            let target = Target::Line(length as usize);
            warn_if_undefined(settings, board, &target.figures()[0], line.span());
            Some(target)
        }
        _ => settings.missing(&ANIMAL),
    }
}

fn animal(form: &Spanned<Literal>) -> Result<Animal, Diagnostic> {
    let diagram = match &form.value {
        Literal::Diagram(diagram) => diagram,
        Literal::Word(name) => {
            return Animal::named(name).ok_or_else(|| {
                let written = quoted(name);
                let message =
                    text!("there is no animal called {written}", "{written} という動物はいません");
                Diagnostic::new(UNKNOWN_ANIMAL, form.span, message)
                    .did_you_mean(name, form.span, Animal::names())
                    .help(text!(
                        "`kifu table animals` lists them, and any other can be drawn: `animal \"XX./.XX\"`",
                        "一覧は `kifu table animals` で見られます。`animal \"XX./.XX\"` のように図でも書けます"
                    ))
            });
        }
        _ => unreachable!("the grammar gives an animal a name or a diagram"),
    };
    let filled = diagram.read("`X` `.`", |square| {
        matches!(square, Square::Filled | Square::Empty).then(|| *square == Square::Filled)
    })?;
    let animal = Animal::new(
        (0..filled.len())
            .filter(|&index| filled[index])
            .map(|index| Cell::from_index(index, diagram.size().0)),
    );
    within_limit(
        || text!("the number of an animal's cells", "動物の細胞数"),
        animal.cells.len() as u64,
        SHAPE as u64,
        form.span,
    )?;
    if animal.cells.is_empty() || !animal.is_connected() {
        let message = text!(
            "an animal must be one piece, with its cells joined edge to edge",
            "動物は、細胞が辺でつながった一つの図形にしてください"
        );
        return Err(bad(form.span, message));
    }
    Ok(animal)
}

fn warn_if_undefined(
    settings: &mut Settings<'_>,
    board: Option<(Board, Turns)>,
    animal: &Animal,
    span: Span,
) {
    let Some((board, condition)) =
        board.and_then(|(board, turns)| Some((board, board.undefined(animal, turns)?)))
    else {
        return;
    };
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
    settings.log.push(Diagnostic::new(UNDEFINED_GAME, span, message).help(help));
}

fn pairing(tile: &Diagram, board: Option<Board>) -> Result<Pairing, Diagnostic> {
    let (width, height) = tile.size();
    within_limit(
        || text!("a side of a pairing's tile", "ペアリングの一辺"),
        width.max(height) as u64,
        SHAPE as u64,
        tile.span,
    )?;
    let arrows = tile.read("`>` `<` `^` `v` `↗` `↘` `↙` `↖` `.`", |square| match square {
        Square::Arrow(direction) => Some(Some(*direction)),
        Square::Empty => Some(None),
        _ => None,
    })?;
    let pairing = Pairing::new(width, arrows).map_err(|index| {
        let message = text!(
            "this cell's partner does not point back at it",
            "このマスの相手が、こちらを指していません"
        );
        bad(tile.squares().nth(index).map_or(tile.span, |square| square.span), message).help(text!(
            "a pair is `><`, `v` above `^`, or diagonal, as `↘` and `↖`; it may cross the tile's edge",
            "組は `><`、`v` の下に `^`、斜めなら `↘` と `↖` などです。タイルの端をまたいでも構いません"
        ))
    })?;
    if let Some(board) = board.filter(|&board| !pairing.suits(board)) {
        let (columns, rows) = pairing.unit;
        let message = text!(
            "the pairing's unit, {columns}x{rows}, does not divide the board, {board}",
            "ペアリングの最小単位 {columns}x{rows} で {board} の盤を割り切れません"
        );
        return Err(bad(tile.span, message));
    }
    Ok(pairing)
}

/// The starting position of a `game` line that has settings and nothing else.
pub(super) fn from_line(line: &str) -> Option<Gttt> {
    let source = Folded::new(line);
    let header = Header::parse(&source, &[&DIALECT]).ok()?;
    let (mut preface, mut log) = (SettingsSection::new(&header), Log::default());
    for Statement { span, form } in Statements::new(Items::after(&source, &header)) {
        let Form::Setting(setting) = form else { return None };
        preface.add(&setting, span).ok()?;
    }
    preface.set_up(&mut log).filter(|_| log.errors() == 0)
}
