//! Makes a starting position from a record's settings, and reports each setting that is wrong.
//!
//! `Settings::accept` logs an error and gives `None` for it, so a function that reads a setting has
//! reported the fault when it gives `None`.

use rustc_hash::FxHashSet;

use super::Positional;
use super::dialect::{CELLS, SET, STONE_LIST};
use super::layout::Layout;
use super::messages::{bad_name, no_such_cell};
use super::names::NamedCells;
use super::terms::{MOST_CELLS, MOST_SETS, Terms};
use crate::hypergraph::settings::{StoneRules, setup_ends_twice, turn_sizes};
use crate::model::{Settings, within_limit};
use crate::syntax::{Colour, Literal, MoveStatement, Name, Setting};
use crate::text::{Code, Diagnostic, Span, Text, text};

/// A cell as a list names it.
struct ListedCell<'a> {
    name: &'a Name,
    /// The colour that is written before the name, as in a `setup`.
    colour: Option<Colour>,
    span: Span,
}

/// A `set` statement.
struct ListedSet<'a> {
    /// The player whose set it is, unless it is both players'.
    owner: Option<Colour>,
    cells: Vec<ListedCell<'a>>,
}

/// The starting position, unless some setting is wrong.
pub(super) fn set_up(settings: &mut Settings<'_>) -> Option<Positional> {
    let turns = turn_sizes(settings);
    let rules = StoneRules::read(settings);
    let listed_sets = listed_sets(settings, rules)?;
    let cells = cells(settings, &listed_sets)?;

    let indexed_sets = listed_sets.iter().map(|set| settings.accept(indices(&set.cells, &cells)));
    let indexed_sets = Vec::from_iter(indexed_sets);
    let setup = settings.accept(setup(settings, &cells));
    let indexed_sets: Vec<Vec<usize>> = indexed_sets.into_iter().collect::<Option<_>>()?;
    let layout = settings.accept(Layout::read(settings, &cells, &indexed_sets))?;

    let sets = Colour::BOTH.map(|player| {
        let has_no_sets = player == Colour::White && rules == Some(StoneRules::Weak);
        let is_own = |set: &ListedSet<'_>| !has_no_sets && set.owner != Some(player.other());
        let own = listed_sets.iter().zip(&indexed_sets).filter(|(set, _)| is_own(set));
        own.map(|(_, cells)| cells.clone()).collect()
    });
    let is_avoidance = rules? == StoneRules::Avoid;
    let terms = Terms::new(cells, sets, layout).played(turns?, settings.first(), is_avoidance);
    let game = Positional::new(terms, &setup?);
    let span = settings.get(&STONE_LIST).map_or(settings.header, Setting::span);
    settings.accept(game.ok_or_else(|| setup_ends_twice(span, is_avoidance)))
}

/// The error for a setting whose value is wrong.
pub(super) fn bad(span: Span, message: Text) -> Diagnostic {
    Diagnostic::new(Code::BAD_SETTING, span, message)
}

/// The `set` statements, with their cells as they are written.
fn listed_sets<'a>(
    settings: &mut Settings<'a>,
    rules: Option<StoneRules>,
) -> Option<Vec<ListedSet<'a>>> {
    let statements: Vec<&Setting> = settings.each(&SET).collect();
    if let Some(extra) = statements.get(MOST_SETS) {
        let what = || text!("the number of sets", "集合の数");
        settings.accept(within_limit(
            what,
            statements.len() as u64,
            MOST_SETS as u64,
            extra.span(),
        ))?;
    }
    let sets = Vec::from_iter(statements.iter().map(|set| settings.accept(listed_set(set, rules))));
    sets.into_iter().collect()
}

fn listed_set(setting: &Setting, rules: Option<StoneRules>) -> Result<ListedSet<'_>, Diagnostic> {
    let owner = match setting.values[0].value {
        Literal::Colour(owner) => Some(owner),
        _ => None,
    };
    if owner == Some(Colour::White) && rules == Some(StoneRules::Weak) {
        let message = text!(
            "under `rules weak` only ● can win, so ○ can have no set",
            "`rules weak` で勝てるのは ● だけなので、○ の集合は書けません"
        );
        return Err(bad(setting.span(), message));
    }
    Ok(ListedSet { owner, cells: plain_cells(setting)? })
}

/// The cells of the game: those of `cells`, or else those of the sets.
fn cells(settings: &mut Settings<'_>, sets: &[ListedSet<'_>]) -> Option<NamedCells> {
    let Some(setting) = settings.get(&CELLS) else {
        if sets.is_empty() {
            return settings.missing(&SET);
        }
        let cells = settings.accept(gathered(sets.iter().flat_map(|set| &set.cells)))?;
        return Some(cells.in_counting_order());
    };
    let listed = settings.accept(plain_cells(setting))?;
    settings.accept(gathered(listed.iter()))
}

/// The different cells among the `listed` ones, in their order, unless they are too many.
fn gathered<'a>(
    listed: impl Iterator<Item = &'a ListedCell<'a>>,
) -> Result<NamedCells, Diagnostic> {
    let mut cells = NamedCells::default();
    for cell in listed {
        if cells.add(cell.name) && cells.len() > MOST_CELLS {
            let message = text!(
                "a game can have at most {MOST_CELLS} cells, and this is one more",
                "マスは {MOST_CELLS} 個までですが、これでそれを超えます"
            );
            return Err(Diagnostic::new(Code::LARGE_SETTING, cell.span, message));
        }
    }
    Ok(cells)
}

/// The index of each of the `listed` cells.
fn indices(listed: &[ListedCell<'_>], cells: &NamedCells) -> Result<Vec<usize>, Diagnostic> {
    listed.iter().map(|cell| index_of(cell.name, cell.span, cells)).collect()
}

/// The index of the cell that a setting calls `name`, at `span`.
pub(super) fn index_of(name: &Name, span: Span, cells: &NamedCells) -> Result<usize, Diagnostic> {
    cells.index(name).ok_or_else(|| {
        let error = Diagnostic::new(Code::UNKNOWN_NAME, span, no_such_cell(name));
        error.one_of(name.as_str(), &cells.spellings())
    })
}

/// The stones of the `setup`, each with its cell.
fn setup(settings: &Settings<'_>, cells: &NamedCells) -> Result<Vec<(usize, Colour)>, Diagnostic> {
    let Some(setting) = settings.get(&STONE_LIST) else { return Ok(Vec::new()) };
    let mut stones = Vec::new();
    for ListedCell { name, colour, span } in listed_cells(setting)? {
        let Some(colour) = colour else {
            let message = text!(
                "each stone of a setup needs its colour, as in `● {name}`",
                "初期配置の石には、`● {name}` のように色を付けてください"
            );
            return Err(bad(span, message));
        };
        stones.push((index_of(name, span, cells)?, colour));
    }
    Ok(stones)
}

/// The cells of a list that must have one at least, and no colours.
fn plain_cells(setting: &Setting) -> Result<Vec<ListedCell<'_>>, Diagnostic> {
    let cells = listed_cells(setting)?;
    if cells.is_empty() {
        let message =
            text!("this list needs at least one cell", "この一覧にはマスが一つ以上必要です");
        return Err(bad(setting.span(), message));
    }
    if let Some(coloured) = cells.iter().find(|cell| cell.colour.is_some()) {
        let message =
            text!("a cell of this list takes no colour", "この一覧のマスには色を付けません");
        let help = text!(
            "one player's set is written `set ● [a1, a2]`, and stones are placed by `setup [● a1]`",
            "一方だけの集合は `set ● [a1, a2]`、石の配置は `setup [● a1]` と書きます"
        );
        return Err(bad(coloured.span, message).help(help));
    }
    Ok(cells)
}

/// The cells of the list that ends `setting`, none of which may come twice.
fn listed_cells(setting: &Setting) -> Result<Vec<ListedCell<'_>>, Diagnostic> {
    let Some(Literal::List(list)) = setting.values.last().map(|last| &last.value) else {
        unreachable!("the grammar ends each such setting with a list");
    };
    // A cell's name reads as a move, so any other name is not a cell's.
    if let Some(name) = list.names.first() {
        return Err(bad_name(name.value.as_str(), name.span));
    }
    if let Some(number) = list.numbers.first() {
        return Err(bad_name(&number.to_string(), setting.span()));
    }
    if !list.is_only(&list.moves) || list.moves.iter().any(|entry| entry.number.is_some()) {
        let message = text!(
            "this list can hold only cells, with commas between them",
            "この一覧には、マスだけをコンマで区切って書きます"
        );
        return Err(bad(setting.span(), message));
    }

    let mut seen = FxHashSet::default();
    let mut cells = Vec::with_capacity(list.moves.len());
    for entry @ MoveStatement { colour, body, .. } in &list.moves {
        let name = entry.name().expect("each move of this game is a name");
        if !seen.insert(name) {
            let message =
                text!("this list has `{name}` twice", "この一覧には `{name}` が二度あります");
            return Err(Diagnostic::new(Code::REPEATED_NAME, body.span, message));
        }
        cells.push(ListedCell { name, colour: *colour, span: body.span });
    }
    Ok(cells)
}
