//! Gathers the settings at the start of a record, and then sets its game up from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{Notation, Settings};
use crate::syntax::{
    Form, Header, Items, Literal, POINTS, Setting, SettingForm, Statement, Statements,
};
use crate::text::{Code, Diagnostic, Folded, Log, Span, Spanned, quoted, text};

/// The settings that every game has, which describe a record and do not change its rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommonSettings {
    pub(crate) title: Option<String>,
    /// Each tag's key and text, in the order of the record.
    pub(crate) tags: Vec<(String, String)>,
    /// What the record is worth as a problem.
    pub(crate) points: Option<u64>,
}

/// The settings of a record, gathered until its first other statement.
#[derive(Clone)]
pub(crate) struct SettingsSection {
    /// The title, tags and points.
    pub(crate) caption: CommonSettings,
    /// The span of the record's `game NAME`.
    header: Span,
    /// The settings other than the title and tags. A graph has one for each node, so there can be a
    /// million, and copies of the section share them.
    settings: Arc<Vec<Setting>>,
    /// Where each slot was set. A slot is what a record may set only once, such as `board` or
    /// `tag source`.
    places: Arc<BTreeMap<String, Span>>,
    /// Whether unreadable text stood among the settings.
    pub(crate) damaged: bool,
    /// The first statement that was no setting, at which the error for a late setting points.
    pub(crate) ended_at: Option<Span>,
}

impl SettingsSection {
    /// Gives the starting position of a valid `record` that has settings and nothing else, such as
    /// the one with which a proof starts.
    pub(crate) fn game_of<G: Notation>(record: &str) -> Option<G> {
        let source = Folded::new(record);
        let header = Header::parse(&source, &[G::DIALECT]).ok()?;
        let mut section = Self::new(&header);
        for Statement { span, form } in Statements::new(Items::after(&source, &header)) {
            let Form::Setting(setting) = form else { return None };
            section.add(&setting, span).ok()?;
        }
        let mut log = Log::default();
        let game = section.set_up(&mut log)?;
        (log.errors() == 0).then_some(game)
    }

    /// Starts with the setting that the header implies, if there is one. `game TorusGTTT(4,3)`, for
    /// example, implies `board 4x3 torus`.
    pub(crate) fn new(header: &Header) -> Self {
        let mut settings = Vec::new();
        let mut places = BTreeMap::new();
        if let Some((_, implied)) = &header.implied {
            settings.push(implied.clone());
            places.insert(implied.slot(), implied.span());
        }
        Self {
            caption: CommonSettings::default(),
            header: header.span,
            settings: Arc::new(settings),
            places: Arc::new(places),
            damaged: false,
            ended_at: None,
        }
    }

    /// Adds the setting at `span`, unless it has been given already.
    pub(crate) fn add(&mut self, setting: &Setting, span: Span) -> Result<(), Diagnostic> {
        // To give a set twice does no harm.
        if !matches!(setting.key.form, SettingForm::Set) {
            self.take_slot(setting.slot(), span)?;
        }

        // Only a title or a tag has text among its values.
        match &setting.values[..] {
            [Spanned { value: Literal::Text(title), .. }] => {
                self.caption.title = Some(title.clone())
            }
            [
                Spanned { value: Literal::Word(key), .. },
                Spanned { value: Literal::Text(value), .. },
            ] => self.caption.tags.push((key.clone(), value.clone())),
            values => {
                if setting.key.name == POINTS.name
                    && let [Spanned { value: Literal::Number(points), .. }] = values
                {
                    self.caption.points = Some(*points);
                }
                Arc::make_mut(&mut self.settings).push(setting.clone());
            }
        }
        Ok(())
    }

    /// Notes that `slot` is set at `span`, unless it has been set already.
    fn take_slot(&mut self, slot: String, span: Span) -> Result<(), Diagnostic> {
        if let Some(&earlier) = self.places.get(&slot) {
            let key = quoted(&slot);
            let message = text!("{key} is set twice", "{key} が二度設定されています");
            return Err(Diagnostic::new(Code::REPEATED_SETTING, span, message)
                .related(earlier, text!("first set here", "最初の設定はここです"))
                .help(text!("keep one of the two", "どちらか一方だけ残してください")));
        }
        Arc::make_mut(&mut self.places).insert(slot, span);
        Ok(())
    }

    /// Makes the error for a setting that comes after the settings have ended.
    pub(crate) fn late(&self, setting: &Setting, span: Span) -> Diagnostic {
        let key = setting.key.name;
        let message = text!(
            "`{key}` is a setting, and settings come before everything else",
            "`{key}` は設定なので、手や主張より前に書きます"
        );
        Diagnostic::new(Code::LATE_SETTING, span, message)
            .related(self.ended_at, text!("the settings ended here", "設定はここまでです"))
    }

    /// Builds the game's starting position. Whatever is wrong with the settings goes to `log`.
    pub(crate) fn set_up<G: Notation>(&self, log: &mut Log) -> Option<G> {
        let Self { header, damaged, .. } = *self;
        let mut settings =
            Settings { all: &self.settings, dialect: G::DIALECT, header, damaged, log };
        // No game reads `points`, so its range is checked here.
        settings.accept(settings.count(&POINTS));
        G::set_up(&mut settings)
    }
}
