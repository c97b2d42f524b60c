use std::collections::BTreeMap;

use crate::model::{Notation, Settings};
use crate::syntax::{Header, Setting, SettingValue};
use crate::text::{Code, Diagnostic, Log, Span, quoted, text};

/// The settings that every game has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caption {
    pub(crate) title: Option<String>,
    pub(crate) tags: Vec<(String, String)>,
}

/// The settings of a record, gathered until its first other statement.
#[derive(Clone)]
pub(super) struct Preface {
    pub(super) caption: Caption,
    header: Span,
    settings: Vec<Setting>,
    places: BTreeMap<String, Span>,
    /// Whether unreadable text stood among the settings.
    pub(super) damaged: bool,
    /// The statement that ended the settings.
    pub(super) ended_at: Option<Span>,
}

impl Preface {
    pub(super) fn new(header: &Header) -> Self {
        let implied = header.implied.iter();
        Self {
            caption: Caption::default(),
            header: header.span,
            settings: implied.clone().cloned().collect(),
            places: implied.map(|setting| (setting.slot(), setting.value.span)).collect(),
            damaged: false,
            ended_at: None,
        }
    }

    pub(super) fn add(&mut self, setting: &Setting, span: Span) -> Result<(), Diagnostic> {
        let slot = setting.slot();
        if let Some(&earlier) = self.places.get(&slot) {
            let key = quoted(&slot);
            let message = text!("{key} is set twice", "{key} が二度設定されています");
            return Err(Diagnostic::new(Code::RepeatedSetting, span, message)
                .related(earlier, text!("first set here", "最初の設定はここです"))
                .help(text!("keep one of the two", "どちらか一方だけ残してください")));
        }
        self.places.insert(slot, span);
        match &setting.value.value {
            SettingValue::Title(title) => self.caption.title = Some(title.clone()),
            SettingValue::Tag(key, value) => self.caption.tags.push((key.clone(), value.clone())),
            _ => self.settings.push(setting.clone()),
        }
        Ok(())
    }

    /// The error for a setting that comes after the settings have ended.
    pub(super) fn late(&self, setting: &Setting, span: Span) -> Diagnostic {
        let key = setting.key;
        let message = text!(
            "`{key}` is a setting, and settings come before everything else",
            "`{key}` は設定なので、手や主張より前に書きます"
        );
        Diagnostic::new(Code::LateSetting, span, message)
            .related(self.ended_at, text!("the settings ended here", "設定はここまでです"))
    }

    pub(super) fn set_up<G: Notation>(&self, log: &mut Log) -> Option<G> {
        let Self { header, damaged, .. } = *self;
        G::set_up(&mut Settings { all: &self.settings, dialect: G::DIALECT, header, damaged, log })
    }
}
