//! A record's settings to a starting position.

use super::board::Undefined;
use super::pairing::Pairing;
use super::rules::{Gttt, Target, Terms};
use super::{Animal, Board};
use crate::model::{Settings, within_limit};
use crate::syntax::{AnimalForm, Cell, Diagram, SettingValue, Square};
use crate::text::limits::{GTTT_SIDE, SHAPE};
use crate::text::{Code, Diagnostic, Span, Spanned, Text, quoted, text};

pub(super) fn set_up(settings: &mut Settings<'_>) -> Option<Gttt> {
    let board = settings.accept(board(settings));
    let target = target(settings, board);
    let weak = settings.accept(settings.switch("rules", "strong", "weak"));
    let pairing =
        settings.accept(settings.diagram("pairing").map(|tile| pairing(tile, board)).transpose());
    let stones = settings.accept(match (board?.size(), settings.diagram("setup")) {
        (Some((width, height)), _) => settings.setup(width, height),
        (None, Some(setup)) => Err(bad(
            setup.span,
            text!("the infinite board takes no setup", "無限の盤には初期配置を指定できません"),
        )),
        (None, None) => Ok(None),
    });
    let stones = board?
        .cells()
        .zip(stones?.unwrap_or_default())
        .filter_map(|(cell, stone)| Some((cell, stone?)));
    let game = Gttt::blank(Terms::new(board?, target?, weak?, pairing?), settings.first())
        .with_setup(stones);
    let span = settings.diagram("setup").map_or(settings.header, |setup| setup.span);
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
    Diagnostic::new(Code::BadSetting, span, message)
}

fn board(settings: &Settings<'_>) -> Result<Board, Diagnostic> {
    let Some(&Spanned { value: SettingValue::Board { width, height, torus }, span }) =
        settings.get("board")
    else {
        return Ok(Board::Infinite);
    };
    within_limit(|| text!("a side of the board", "盤の一辺"), width.max(height), GTTT_SIDE, span)?;
    if width.min(height) == 0 {
        return Err(bad(
            span,
            text!("each side of the board must be at least 1", "盤の各辺は 1 以上にしてください"),
        ));
    }
    Ok(Board::finite(width as usize, height as usize, torus))
}

fn target(settings: &mut Settings<'_>, board: Option<Board>) -> Option<Target> {
    let line = settings.accept(settings.count("line", SHAPE as u64))?.zip(settings.get("line"));
    match (settings.get("animal"), line) {
        (Some(animal), Some((_, line))) => {
            let message = text!(
                "a game has `animal` or `line`, not both",
                "`animal` と `line` は同時に指定できません"
            );
            let error = bad(line.span.max(animal.span), message).related(
                line.span.min(animal.span),
                text!("the other is here", "もう一方はここです"),
            );
            settings.accept(Err(error))
        }
        (Some(Spanned { value: SettingValue::Animals(forms), span }), None) => {
            settings.accept(within_limit(
                || text!("the number of animals", "動物の数"),
                forms.len() as u64,
                SHAPE as u64,
                *span,
            ))?;
            let read = |form: &Spanned<AnimalForm>| {
                settings
                    .accept(animal(form))
                    .inspect(|animal| warn_if_undefined(settings, board, animal, form.span))
            };
            let animals: Vec<_> = forms.iter().map(read).collect();
            animals.into_iter().collect::<Option<_>>().map(Target::Animals)
        }
        (_, Some((length, line))) => {
            let target = Target::Line(length as usize);
            warn_if_undefined(settings, board, &target.figures()[0], line.span);
            Some(target)
        }
        _ => settings.missing("animal"),
    }
}

fn animal(form: &Spanned<AnimalForm>) -> Result<Animal, Diagnostic> {
    let diagram = match &form.value {
        AnimalForm::Drawn(diagram) => diagram,
        AnimalForm::Named(name) => {
            return Animal::named(name).ok_or_else(|| {
                let written = quoted(name);
                let message = text!("there is no animal called {written}", "{written} という動物はいません");
                Diagnostic::new(Code::UnknownAnimal, form.span, message).did_you_mean(name, form.span, &Animal::names()).help(text!(
                    "`kifu table animals` lists them, and any other can be drawn: `animal \"XX./.XX\"`",
                    "一覧は `kifu table animals` で見られます。`animal \"XX./.XX\"` のように図でも書けます"
                ))
            });
        }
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
    board: Option<Board>,
    animal: &Animal,
    span: Span,
) {
    let Some((board, condition)) = board.and_then(|board| Some((board, board.undefined(animal)?)))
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
            "this shape has {cells} cells, and the first player gets only {most} on a board of {board}",
            "この図形は {cells} 細胞ですが、{board} の盤で先手が置ける石は {most} 個だけです"
        ),
    };
    let help = text!(
        "the torus paper calls such a game undefined; it can still be played",
        "論文ではこのゲームは未定義ですが、対局はできます"
    );
    settings.log.push(Diagnostic::new(Code::UndefinedGame, span, message).help(help));
}

fn pairing(tile: &Diagram, board: Option<Board>) -> Result<Pairing, Diagnostic> {
    let (width, height) = tile.size();
    within_limit(
        || text!("a side of a pairing's tile", "ペアリングの一辺"),
        width.max(height) as u64,
        SHAPE as u64,
        tile.span,
    )?;
    let arrows = tile.read("`>` `<` `^` `v` `.`", |square| match square {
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
            "a domino is `><`, or `v` above `^`; it may cross the tile's edge",
            "ドミノは `><` か、`v` の下に `^` です。タイルの端をまたいでも構いません"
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
