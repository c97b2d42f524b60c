//! The games and their settings, from which the page makes its form for a new game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Playground;
use super::screen::Screen;
use super::wording::capitalised;
use crate::draw::vector;
use crate::play::{Context, Depth, GAMES, GameKind, Played, record};
use crate::syntax::{Colour, Dialect, Form, SettingForm, SettingKey};
use crate::text::Records;

/// A game that can be started.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameDescription {
    /// The game's name in a `game` line.
    name: &'static str,
    /// The game, as people call it.
    title: String,
    rules: String,
    /// A `game` line to begin with.
    sample: &'static str,
    /// The start of that game, as SVG.
    picture: String,
    /// Whether the game has only one player.
    solitaire: bool,
    settings: Vec<SettingDescription>,
    /// The settings of the sample that are written in the record itself, each on a line of its own. A
    /// new game starts with them, for the user to change there.
    lists: String,
}

/// A setting that the form asks for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SettingDescription {
    name: &'static str,
    about: String,
    /// An example of its value.
    example: &'static str,
    default: Option<&'static str>,
    /// Its value in a game that works.
    sample: Option<String>,
    /// The setting that it stands instead of.
    rival: Option<&'static str>,
    input: SettingInput,
}

/// How the form asks for a setting's value.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum SettingInput {
    /// A number, up to `most`.
    Count {
        most: u64,
    },
    /// One of some words.
    Choice {
        words: Vec<String>,
    },
    /// One of some words, and a number.
    Family {
        words: Vec<&'static str>,
    },
    /// A width and a height with perhaps one of the `suffixes`, or else one of the `words`.
    Size {
        words: Vec<&'static str>,
        suffixes: Vec<&'static str>,
    },
    /// Any number of these shapes.
    Shapes {
        shapes: Vec<NamedShape>,
    },
    Text,
}

/// A shape to be made, and its picture.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NamedShape {
    name: &'static str,
    svg: String,
}

impl Playground {
    pub(super) fn games(&self) -> Vec<GameDescription> {
        GAMES.iter().map(|game| self.describe(game)).collect()
    }

    /// Describes a game for the form. Its sample `game` line supplies values that are known to work
    /// together.
    fn describe(&self, game: &GameKind) -> GameDescription {
        let dialect = game.dialect;
        let mut samples = BTreeMap::new();
        let mut lists = String::new();
        let played = self.set_up(dialect.sample_header, |key, value| {
            if self.input(dialect, key).is_none() {
                lists += &format!("{} {value}\n", key.name);
            }
            samples.entry(key.name).or_insert_with(|| value.to_owned());
        });
        let start = played.as_ref().and_then(Played::position).expect("a sample makes a game");
        let mut settings = Vec::new();
        for key in dialect.settings {
            let Some(input) = self.input(dialect, key) else { continue };
            settings.push(SettingDescription {
                name: key.name,
                about: self.say(&(key.about)()),
                example: key.example[key.name.len()..].trim(),
                default: key.default,
                sample: samples.remove(key.name),
                rival: key.rival,
                input,
            });
        }
        GameDescription {
            name: dialect.name,
            title: self.say(&capitalised(&(dialect.title)())),
            rules: self.say(&(game.rules)()),
            sample: dialect.sample_header,
            picture: self.drawing(&start.picture(), Screen::SMALLEST).document(),
            solitaire: start.mover().is_none(),
            settings,
            lists,
        }
    }

    /// Plays a `game` line, and gives `visit` each of its settings with its value as it is written.
    fn set_up(&self, line: &str, mut visit: impl FnMut(&SettingKey, &str)) -> Option<Played> {
        let context = Context::new(&self.limits, Depth::Moves);
        record::play_with(&Records::of(line).last()?, context, |statement, _| {
            if let Form::Setting(setting) = &statement.form {
                visit(setting.key, setting.span().of(line));
            }
        })
    }

    /// How to ask for a setting, unless it is one that is written in the record itself.
    fn input(&self, dialect: &Dialect, key: &SettingKey) -> Option<SettingInput> {
        Some(match key.form {
            SettingForm::Declaration
            | SettingForm::Names
            | SettingForm::Formulas
            | SettingForm::Set
            | SettingForm::Location => return None,
            SettingForm::Count(most) | SettingForm::CountEach(most) => SettingInput::Count { most },
            SettingForm::Family(words) => SettingInput::Family { words: words.to_vec() },
            SettingForm::Choice(words) => {
                SettingInput::Choice { words: words.iter().map(ToString::to_string).collect() }
            }
            SettingForm::Colour => {
                SettingInput::Choice { words: Colour::BOTH.iter().map(Colour::to_string).collect() }
            }
            SettingForm::Size(words) => {
                SettingInput::Size { words: words.to_vec(), suffixes: key.suffixes.to_vec() }
            }
            SettingForm::Alternatives(names) => {
                SettingInput::Shapes { shapes: self.shapes(dialect, key, names()) }
            }
            SettingForm::Diagram | SettingForm::Caption => SettingInput::Text,
        })
    }

    /// The picture of the target that each name gives, under the first name that gives it. The form
    /// offers these pictures for a setting such as `animal`. Each comes from playing a `game` line
    /// with that one name, so that this code need know no game's shapes.
    fn shapes(
        &self,
        dialect: &Dialect,
        key: &SettingKey,
        names: &[&'static str],
    ) -> Vec<NamedShape> {
        let mut shapes = Vec::new();
        for &name in names {
            let played =
                self.set_up(&format!("game {} {} {name}", dialect.name, key.name), |_, _| ());
            let targets = match played.as_ref().and_then(Played::position) {
                Some(start) => start.targets(),
                None => Vec::new(),
            };
            let svg = targets.iter().map(|cells| vector::shape(cells).document()).collect();
            shapes.push(NamedShape { name, svg });
        }
        shapes.dedup_by(|later, earlier| later.svg == earlier.svg && !later.svg.is_empty());
        shapes
    }
}
