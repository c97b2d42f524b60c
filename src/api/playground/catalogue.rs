//! The games and their settings, from which the page makes its form.

use serde_json::{Value as Json, json};

use super::Engine;
use crate::draw::vector;
use crate::play::{Context, DIALECTS, Depth, GAMES, GameKind, Played, record};
use crate::syntax::{Colour, Dialect, Form, SettingForm, SettingKey};
use crate::text::{Records, joined};

/// A record to begin with: the first game that has a shape to make.
pub(super) fn sample() -> Json {
    let has_shapes = |dialect: &&Dialect| {
        dialect.keys().any(|key| matches!(key.form, SettingForm::Alternatives(_)))
    };
    format!("{}\n", DIALECTS.into_iter().find(has_shapes).unwrap_or(DIALECTS[0]).sample_header)
        .into()
}

impl Engine {
    pub(super) fn games(&self) -> Json {
        let game = |&GameKind { dialect, rules, .. }: &GameKind| {
            let mut sample = Vec::new();
            self.set_up(dialect.sample_header, |key, value| {
                sample.push((key.name, value.to_owned()))
            });
            let setting = |key: &&SettingKey| {
                let sampled = sample.iter().find(|(name, _)| *name == key.name);
                self.setting(dialect, key, sampled.map(|(_, value)| &**value))
            };
            json!({
                "name": dialect.name,
                "title": self.say(&(dialect.title)()),
                "rules": self.say(&rules()),
                "settings": Vec::from_iter(dialect.settings.iter().filter_map(setting)),
            })
        };
        GAMES.iter().map(game).collect()
    }

    /// Plays a `game` line, and gives `visit` each of its settings as it is written.
    fn set_up(&self, header: &str, mut visit: impl FnMut(&SettingKey, &str)) -> Option<Played> {
        let context = Context::new(&self.limits, Depth::Moves);
        record::play_with(&Records::of(header).last()?, context, |statement, _| {
            if let Form::Setting(setting) = &statement.form {
                visit(setting.key, setting.span().of(header));
            }
        })
    }

    fn setting(&self, dialect: &Dialect, key: &SettingKey, sampled: Option<&str>) -> Option<Json> {
        let form = match key.form {
            SettingForm::Count(most) => json!({ "kind": "count", "most": most }),
            SettingForm::Family(words) => json!({ "kind": "family", "words": words }),
            // These are written in the record itself.
            SettingForm::Declaration | SettingForm::Names => return None,
            SettingForm::Choice(words) => json!({ "kind": "choice", "words": words }),
            SettingForm::Colour => {
                json!({ "kind": "choice", "words": Colour::BOTH.map(|colour| colour.to_string()) })
            }
            SettingForm::Size(words) => {
                json!({ "kind": "size", "words": words, "suffixes": key.suffixes })
            }
            SettingForm::Alternatives(names) => {
                json!({ "kind": "shapes", "shapes": self.shapes(dialect, key, names()) })
            }
            SettingForm::Diagram | SettingForm::Caption => json!({ "kind": "text" }),
        };
        Some(json!({
            "name": key.name,
            "about": self.say(&(key.about)()),
            "example": key.example[key.name.len()..].trim(),
            "default": key.default,
            "sample": sampled,
            "rival": key.rival,
            "form": form,
        }))
    }

    /// The picture of the target that each name gives, under the first name that gives it.
    fn shapes(&self, dialect: &Dialect, key: &SettingKey, names: &[&str]) -> Vec<Json> {
        let picture = |name: &&str| {
            let played =
                self.set_up(&format!("game {} {} {name}", dialect.name, key.name), |_, _| ());
            let targets = played.as_ref().and_then(Played::position).map(|start| start.targets());
            joined(targets.iter().flatten().map(|cells| vector::shape(cells).document()), "")
        };
        let mut shapes: Vec<_> = names.iter().map(|name| (name, picture(name))).collect();
        shapes.dedup_by(|later, earlier| later.1 == earlier.1 && !later.1.is_empty());
        shapes.into_iter().map(|(name, svg)| json!({ "name": name, "svg": svg })).collect()
    }
}
