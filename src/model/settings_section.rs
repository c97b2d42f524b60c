use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{Notation, Settings};
use crate::syntax::{Header, Literal, POINTS, Setting};
use crate::text::{Code, Diagnostic, Log, Span, Spanned, quoted, text};

/// The settings that every game has.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommonSettings {
    pub(crate) title: Option<String>,
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) points: Option<u64>,
}

/// The settings of a record, gathered until its first other statement.
#[derive(Clone)]
pub(crate) struct SettingsSection {
    pub(crate) caption: CommonSettings,
    header: Span,
    /// There can be a million, so copies share them.
    settings: Arc<Vec<Setting>>,
    places: Arc<BTreeMap<String, Span>>,
    /// Whether unreadable text stood among the settings.
    pub(crate) damaged: bool,
    /// The statement that ended the settings.
    pub(crate) ended_at: Option<Span>,
}

impl SettingsSection {
    pub(crate) fn new(header: &Header) -> Self {
        let implied = header.implied.iter().map(|(_, setting)| setting);
        Self {
            caption: CommonSettings::default(),
            header: header.span,
            settings: Arc::new(implied.clone().cloned().collect()),
            places: Arc::new(implied.map(|setting| (setting.slot(), setting.span())).collect()),
            damaged: false,
            ended_at: None,
        }
    }

    pub(crate) fn add(&mut self, setting: &Setting, span: Span) -> Result<(), Diagnostic> {
        let slot = setting.slot();
        if let Some(&earlier) = self.places.get(&slot) {
            let key = quoted(&slot);
            let message = text!("{key} is set twice", "{key} が二度設定されています");
            return Err(Diagnostic::new(Code::REPEATED_SETTING, span, message)
                .related(earlier, text!("first set here", "最初の設定はここです"))
                .help(text!("keep one of the two", "どちらか一方だけ残してください")));
        }
        Arc::make_mut(&mut self.places).insert(slot, span);
        match &setting.values[..] {
            [Spanned { value: Literal::Text(title), .. }] => {
                self.caption.title = Some(title.clone())
            }
            [
                Spanned { value: Literal::Word(key), .. },
                Spanned { value: Literal::Text(value), .. },
            ] => self.caption.tags.push((key.clone(), value.clone())),
            values => {
                if let ([Spanned { value: Literal::Number(points), .. }], true) =
                    (values, setting.key.name == POINTS.name)
                {
                    self.caption.points = Some(*points);
                }
                Arc::make_mut(&mut self.settings).push(setting.clone());
            }
        }
        Ok(())
    }

    /// The error for a setting that comes after the settings have ended.
    pub(crate) fn late(&self, setting: &Setting, span: Span) -> Diagnostic {
        let key = setting.key.name;
        let message = text!(
            "`{key}` is a setting, and settings come before everything else",
            "`{key}` は設定なので、手や主張より前に書きます"
        );
        Diagnostic::new(Code::LATE_SETTING, span, message)
            .related(self.ended_at, text!("the settings ended here", "設定はここまでです"))
    }

    pub(crate) fn set_up<G: Notation>(&self, log: &mut Log) -> Option<G> {
        let Self { header, damaged, .. } = *self;
        let mut settings =
            Settings { all: &self.settings, dialect: G::DIALECT, header, damaged, log };
        settings.accept(settings.count(&POINTS));
        G::set_up(&mut settings)
    }
}
