//! The tests that every game must pass: random play, a true list of settings, and a solver that
//! agrees with minimax.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::game_interpreter::GameInterpreter;
use super::line::LineOfPlay;
use super::{Context, DIALECTS, Depth, GAMES, Interpreter, Limits, Position};
use crate::draw::Picture;
use crate::model::Playable;
use crate::syntax::{Action, Cell, Form, Header, Items, Name, Operand, Statements};
use crate::text::{Folded, Records, Style};

/// Returns the position at the end of a record that must be valid.
fn replay<G: Playable>(text: &str) -> G {
    try_replay(text).unwrap_or_else(|errors| panic!("{text}\n{errors}"))
}

/// Returns the position at the end of a record, or else its errors.
fn try_replay<G: Playable>(text: &str) -> Result<G, String> {
    let source = Folded::new(text);
    let header = Header::parse(&source, &DIALECTS).unwrap();
    let mut interpreter = GameInterpreter::<G>::new(&header);
    let mut context = Context::new(&Limits::default(), Depth::Claims);
    let mut statements = Statements::new(Items::after(&source, &header));
    while let Some(statement) = statements.next() {
        interpreter.execute(&statement, &mut statements, &mut context);
    }
    interpreter.start(&mut context);
    if context.log.errors() > 0 {
        return Err(format!("{:?}", context.log.finish()));
    }
    Ok(interpreter.line.unwrap().game)
}

/// Returns an action of the same form with random operands, on the board or a little off it.
/// `conforms` makes illegal moves in this way, without knowing the game.
fn with_random_operands(action: Action, random: &mut Rng) -> Action {
    let operands = action.operands.map(|operand| match operand {
        Operand::Number(_) => Operand::Number(random.i64(0..12)),
        Operand::Cell(_) => Operand::Cell(Cell::new(random.i64(1..8), random.i64(0..8))),
        Operand::Name(_) => Operand::Name(Name::new(&format!("v{}", random.u8(..12)))),
        other => other,
    });
    Action { operands, ..action }
}

/// Returns whether two positions are the same in all that can be seen of them.
fn look_alike<G: Playable>(one: &G, other: &G) -> bool {
    one.picture(&[]) == other.picture(&[])
        && one.status() == other.status()
        && one.turns() == other.turns()
        && one.legal_moves() == other.legal_moves()
}

/// Plays random games from `header`. It checks the moves of each position on the way, and that the
/// record of each game leads to the same end.
pub(super) fn conforms<G: Playable>(header: &str) {
    let mut actions_played = Vec::new();
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let mut game = replay::<G>(header);
        let mut record = format!("{header}\n");
        for _ in 0..60 {
            let legal = game.legal_moves().unwrap();
            check_legal_moves(&game, &legal);
            let Some(mv) = random.choice(&legal).cloned() else { break };
            actions_played.push(game.write(mv.clone()));
            for _ in 0..40 {
                let model = random.choice(&actions_played).unwrap().clone();
                if let Some(other) = G::read(&with_random_operands(model, &mut random))
                    && !legal.contains(&other)
                {
                    check_illegal_move(&game, other, &record);
                }
            }

            record += &format!("{}\n", game.label(game.write(mv.clone())));
            game = game.after(mv).unwrap();
            if let Picture::Grid(grid) = game.picture(&[]) {
                let style = Style { ascii: random.bool(), ..Style::default() };
                record += &format!("expect board\n{}", style.grid(&grid));
            }
        }
        assert!(look_alike(&replay::<G>(&record), &game), "{record}");
    }
    assert!(!actions_played.is_empty());
}

/// Checks that each of the `legal` moves can be played, and be read as it is written, and that taps
/// on the picture give just these moves.
fn check_legal_moves<G: Playable>(game: &G, legal: &[G::Move]) {
    for mv in legal {
        assert!(game.after(mv.clone()).is_some(), "{mv:?}");
        assert_eq!(G::read(&game.write(mv.clone())).as_ref(), Some(mv));
    }
    let position: &dyn Position = &LineOfPlay::new(game.clone());
    let tapped =
        BTreeSet::from_iter(position.tap_sequences(&[]).into_iter().map(|(_, action)| action));
    assert_eq!(tapped, legal.iter().map(|mv| game.write(mv.clone())).collect());
}

/// Checks that the rules refuse `mv`, with no event and no change to the position.
fn check_illegal_move<G: Playable>(game: &G, mv: G::Move, record: &str) {
    let mut tried = game.clone();
    let played = tried.play(mv.clone(), &mut |_, _| panic!("a refused move gave an event"));
    assert!(played.is_err() && look_alike(&tried, game), "{record}{mv:?}");
}

#[test]
fn every_game_conforms() {
    for game in GAMES {
        (game.conforms)(game.dialect.sample_header);
        for header in game.dialect.other_samples {
            (game.conforms)(header);
        }
    }
}

/// Returns the name and value of each setting of a record, if the record is valid.
fn setting_values(record: &str) -> Option<Vec<(&'static str, String)>> {
    let chunk = Records::of(record).last().unwrap();
    let context = Context::new(&Limits::default(), Depth::Moves);
    let played = super::record::play(&chunk, context).unwrap();
    Some(played.valid_position()?.setting_values())
}

#[test]
fn every_schema_is_true_to_its_game() {
    for dialect in DIALECTS {
        let header = dialect.sample_header;
        let usual = setting_values(header).unwrap();
        assert!(usual.iter().all(|(name, _)| dialect.key(name).is_some()));
        assert!(setting_values(&format!("{header}; {}", dialect.sample_move)).is_some());
        for key in dialect.keys() {
            // A setting's example reads as just that setting.
            let source = Folded::new(key.example);
            let statements = Statements::new(Items::new(&source, dialect));
            let forms = Vec::from_iter(statements.map(|statement| statement.form));
            assert!(matches!(&forms[..], [Form::Setting(setting)] if setting.key.name == key.name));

            // Giving a setting its default changes nothing.
            if let Some(default) = key.default
                && !header.contains(key.name)
            {
                let with_default = setting_values(&format!("{header} {} {default}", key.name));
                assert_eq!(with_default.as_ref(), Some(&usual));
            }
        }
    }
}

/// Holds each game's solver to plain minimax, from random positions of random settings. The
/// settings include impossible and degenerate ones, such as too few pebbles or a board of one cell.
#[cfg(test)]
mod tests {
    use std::time::Duration;

    use fastrand::Rng;

    use super::try_replay;
    use crate::games::{
        gttt::Gttt, pebble::Pebble, pebble_graph::PebbleGraph, positional::Positional,
        reversi::Reversi,
    };
    use crate::model::{Best, Minimax, Outcome, Playable};
    use crate::search::Budget;
    use crate::syntax::{Aim, Colour};
    use crate::text::joined;

    /// Minimax is quick in a game for two once no more than this many moves are legal.
    const MOST_LEGAL_MOVES: usize = 7;

    /// Checks the solver on `rounds` positions, each reached by random play from a random header.
    fn check_solver<G: Playable>(rounds: u64, random_header: fn(&mut Rng) -> String) {
        let mut checked = 0;
        for seed in 0..rounds {
            let mut random = Rng::with_seed(seed);
            let mut record = random_header(&mut random);
            let Ok(mut game) = try_replay::<G>(&record) else { continue };
            let least_moves = random.choice([0, 0, 1, 1, 2, 3, 5, 8, 13]).unwrap();
            for played in 0.. {
                let legal = game.legal_moves().unwrap();
                let is_small = game.mover().is_none() || legal.len() <= MOST_LEGAL_MOVES;
                if legal.is_empty() || (is_small && played >= least_moves) {
                    break;
                }
                let mv = random.choice(legal).unwrap();
                record += &format!("; {}", game.write(mv.clone()));
                game = game.after(mv).unwrap();
            }
            let value = check_exact_answers(&game, &record);
            check_guesses(&game, value, &record);
            checked += 1;
        }
        assert!(checked > rounds * 3 / 4, "only {checked} of the headers are valid");
    }

    /// Compares each exact answer with that of minimax, and returns the value of the position.
    fn check_exact_answers<G: Playable>(game: &G, record: &str) -> Best {
        let search = Budget::default().search();
        let mut minimax = Minimax::new(&search);
        let value = minimax.value(game).unwrap();
        assert_eq!(game.best(&search).unwrap().value, value, "{record}");
        assert_eq!(game.winner(&search).unwrap().value.winner(), value.winner(), "{record}");
        let best_moves = minimax.best_moves(game).unwrap();
        assert_eq!(game.best_moves(&search).unwrap(), best_moves, "{record}");

        let mut end = game.clone();
        for mv in game.best_play(&search).unwrap().unwrap() {
            if game.mover().is_some() {
                assert!(minimax.best_moves(&end).unwrap().contains(&mv), "{record}");
            }
            end = end.after(mv).expect(record);
        }
        assert_eq!(end.outcome() == Outcome::Open, value == Best::Impossible, "{record}");
        match value {
            Best::Turns(turns) => assert_eq!(end.turns(), game.turns() + turns, "{record}"),
            Best::Impossible => assert_eq!(end.turns(), game.turns(), "{record}"),
            _ => {
                for player in Colour::BOTH {
                    let meets = |aim| game.meets(aim, player, &search).unwrap();
                    assert_eq!(
                        meets(Aim::Draw),
                        value.winner() != Some(player.other()),
                        "{record}"
                    );
                    for moves in (0..4).filter(|_| game.wins_have_lengths()) {
                        let wanted = value.is_within(player, moves);
                        assert_eq!(meets(Aim::Win(Some(moves))), wanted, "{record}");
                    }
                }
            }
        }
        value
    }

    /// Checks that whatever the guess and the heuristic give is legal, even with no time at all.
    fn check_guesses<G: Playable>(game: &G, value: Best, record: &str) {
        for milliseconds in [0, 2] {
            let budget = Budget::default().at_most(Duration::from_millis(milliseconds));
            match game.guess(&budget.search()) {
                Some(mv) => assert!(game.after(mv).is_some(), "{record}"),
                None => assert_eq!(game.decider(), None, "{record}"),
            }
            if let Some(Ok(mut play)) = game.good_play(&budget.search()) {
                let end = play.try_fold(game.clone(), |game, mv| game.after(mv)).expect(record);
                assert_eq!(end.outcome(), Outcome::Cleared, "{record}");
                let turns = end.turns() - game.turns();
                assert!(matches!(value, Best::Turns(fewest) if fewest <= turns), "{record}");
            }
        }
    }

    fn one_of(random: &mut Rng, words: &[&'static str]) -> &'static str {
        random.choice(words).unwrap()
    }

    /// Returns a `pebbles` setting of at most `most`, or now and then none.
    fn random_supply(random: &mut Rng, most: usize) -> String {
        match random.usize(0..=most) {
            0 => String::new(),
            supply => format!("pebbles {supply}"),
        }
    }

    /// Returns the settings `first`, `stones` and `opening`.
    fn random_turns(random: &mut Rng) -> String {
        let first = one_of(random, &["B", "W"]);
        let stones =
            one_of(random, &["1", "1", "1", "2", "3", "20", "B 1 W 2", "B 2 W 1", "B 3 W 2"]);
        let opening = one_of(random, &["", "", "", "opening 1", "opening 2", "opening 20"]);
        format!("first {first} stones {stones} {opening}")
    }

    /// Returns a `setup` with so many `empty` cells, and random stones on the others.
    fn random_setup(random: &mut Rng, width: usize, height: usize, empty: usize) -> String {
        let mut cells = Vec::from_iter((0..width * height).map(|_| one_of(random, &["B", "W"])));
        cells[..empty].fill(".");
        random.shuffle(&mut cells);
        format!("setup \"{}\"", joined(cells.chunks(width).map(|row| row.concat()), "/"))
    }

    #[test]
    fn the_pebble_solver_agrees_with_minimax() {
        check_solver::<Pebble>(300, |random| {
            let cells = random.usize(1..=8);
            format!("game pebble cells {cells} {}", random_supply(random, cells + 1))
        });
    }

    #[test]
    fn the_graph_solver_agrees_with_minimax() {
        check_solver::<PebbleGraph>(600, |random| {
            let nodes = random.usize(1..=5);
            let mut header = format!("game pebble-graph {}", random_supply(random, nodes + 1));
            header += one_of(random, &["", "", " ghosts 1", " ghosts 2", " ghosts 9"]);
            let mut names_below = |end: usize| {
                let chosen = (0..end).filter(|_| random.u8(..5) < 2);
                joined(chosen.map(|node| format!("n{node}")), ", ")
            };
            for node in 0..nodes {
                header += &format!(" node n{node}({})", names_below(node));
            }
            let outputs = names_below(nodes);
            if !outputs.is_empty() && random.bool() {
                header += &format!(" outputs [{outputs}]");
            }
            header
        });
    }

    #[test]
    fn the_gttt_solver_agrees_with_minimax() {
        check_solver::<Gttt>(600, |random| {
            let width = random.usize(1..=4);
            let height = random.usize(1..=4);
            let surface = one_of(random, &["", "", "torus", "cylinder", "mobius", "klein"]);
            let target = match random.u8(..3) {
                0 => format!("line {}", random.u8(1..=5)),
                _ => {
                    let animals = ["Monomino", "Domino", "Tic", "El", "Tippy", "Fatty", "Snaky"];
                    format!("animal {}", one_of(random, &animals))
                }
            };
            let rules = one_of(random, &["strong", "strong", "weak", "avoid"]);
            let turns = random_turns(random);
            let setup = match random.u8(..4) {
                0 => {
                    let empty = random.usize(0..=width * height);
                    random_setup(random, width, height, empty)
                }
                _ => String::new(),
            };
            format!(
                "game gttt board {width}x{height} {surface} {target} rules {rules} {turns} {setup}"
            )
        });
    }

    #[test]
    fn the_positional_solver_agrees_with_minimax() {
        check_solver::<Positional>(1500, |random| {
            let mut cells = Vec::from_iter((0..random.usize(1..=9)).map(|cell| format!("v{cell}")));
            let rules = one_of(random, &["strong", "strong", "avoid"]);
            let turns = random_turns(random);
            let mut header =
                format!("game positional rules {rules} {turns} cells [{}]", cells.join(", "));
            let owners: &[&str] = if random.bool() { &[""] } else { &["", "B", "W"] };
            for _ in 0..random.usize(0..10) {
                random.shuffle(&mut cells);
                let size = random.choice([1, 2, 2, 3, 3, 3, 3, 4, 4]).unwrap().min(cells.len());
                header +=
                    &format!(" set {} [{}]", one_of(random, owners), cells[..size].join(", "));
            }
            if random.u8(..4) == 0 {
                header += &format!(" setup [{} {}]", one_of(random, &["B", "W"]), cells[0]);
            }
            header
        });
    }

    #[test]
    fn the_reversi_solver_agrees_with_minimax() {
        check_solver::<Reversi>(80, |random| {
            let [width, height] = random.choice([[4, 4], [4, 4], [6, 4], [4, 6], [10, 8]]).unwrap();
            let empty = random.usize(0..=5);
            let setup = random_setup(random, width, height, empty);
            let chooser = one_of(random, &["opponent", "mover"]);
            let first = one_of(random, &["B", "W"]);
            format!(
                "game quantum-reversi board {width}x{height} chooser {chooser} first {first} {setup}"
            )
        });
    }
}
