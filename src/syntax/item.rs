use super::node::Node;
use super::unparsed::too_long;
use super::{
    Aim, Call, Claim, Dialect, Form, Goal, GoalRule, Head, HeadRule, ItemRule, PartRule, Query,
    Read, Role, Setting, SettingForm, Statement,
};
use crate::text::{Span, Spanned};

/// One piece of a record, before its braces are matched.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Statement(Statement),
    Head(Span, Box<Head>),
    Else(Span),
    Open(Span),
    Close(Span),
}

impl Item {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Statement(Statement { span, .. })
            | Self::Head(span, _)
            | Self::Else(span)
            | Self::Open(span)
            | Self::Close(span) => *span,
        }
    }
}

impl Node<'_> {
    #[inline]
    pub(super) fn item(self, others: &[&Dialect]) -> Read<Item> {
        let statement = |form| Ok(Item::Statement(Statement { span: self.trimmed(), form }));
        let mut parts = self.children();
        match *self.role() {
            Role::Item(ItemRule::Move) => self.written_move().map(|written| {
                Item::Statement(Statement { span: written.span, form: Form::Move(written) })
            }),
            Role::Item(ItemRule::Claim) => statement(Form::Claim(Box::new(self.claim()?))),
            Role::Item(ItemRule::LongSetting) => {
                statement(Form::Setting(Box::new(self.long_setting()?)))
            }
            Role::Item(ItemRule::Illegal) => {
                statement(Form::Illegal(Box::new(parts.required().written_move()?)))
            }
            Role::Item(ItemRule::Show) => {
                statement(Form::Show(Box::new(parts.required().query()?)))
            }
            Role::Item(ItemRule::Ask) => statement(Form::Ask(Box::new(parts.required().query()?))),
            Role::Item(ItemRule::Goal) => statement(Form::Goal(Box::new(parts.required().goal()?))),
            Role::Item(ItemRule::Call) => {
                let name = parts.required().name();
                let arguments = parts.map(Node::expression).collect::<Read<_>>()?;
                statement(Form::Call(Box::new(Call { name, arguments })))
            }
            Role::Item(ItemRule::Comment) => {
                Ok(Item::Statement(Statement { span: self.span(), form: Form::Comment }))
            }
            Role::Item(ItemRule::Open) => Ok(Item::Open(self.span())),
            Role::Item(ItemRule::Close) => Ok(Item::Close(self.span())),
            Role::Item(ItemRule::Else) => Ok(Item::Else(self.span())),
            Role::Item(ItemRule::Unparsed) => Err(self.explain(others)),
            Role::Head(rule) => Ok(Item::Head(self.trimmed(), Box::new(self.head(rule)?))),
            Role::Setting(key) => statement(Form::Setting(Box::new(self.setting(key)?))),
            Role::Remark(spelling) => statement(Form::Remark(spelling)),
            Role::Goal(_)
            | Role::Value(_)
            | Role::Square(_)
            | Role::Operator(_)
            | Role::Part(_)
            | Role::Move(_)
            | Role::Word(_)
            | Role::Shorthand(_)
            | Role::Unseen => self.out_of_place(),
        }
    }

    fn head(self, rule: HeadRule) -> Read<Head> {
        let mut parts = self.children();
        Ok(match rule {
            HeadRule::Try => Head::Try,
            HeadRule::Reverse => Head::Reverse,
            HeadRule::If => Head::If(parts.required().expression()?),
            HeadRule::Def => Head::Def {
                name: parts.required().name(),
                parameters: parts.map(Node::name).collect(),
            },
            HeadRule::For => Head::For {
                variable: parts.required().name(),
                from: parts.required().expression()?,
                down: parts.required().is_part(PartRule::DownTo),
                to: parts.required().expression()?,
            },
        })
    }

    /// Reads a word and a very long list. Only a setting that takes a list of names may be so long.
    fn long_setting(self) -> Read<Setting> {
        let mut parts = self.children();
        let word = parts.required();
        match self.dialect().key(word.text()) {
            Some(key) if matches!(key.form, SettingForm::Names) => {
                Ok(Setting { key, values: vec![parts.required().literal()?] })
            }
            _ => Err(too_long(word.span())),
        }
    }

    fn claim(self) -> Read<Claim> {
        let mut parts = self.children();
        Ok(Claim {
            query: parts.required().query()?,
            value: parts.next().map(Node::literal).transpose()?,
        })
    }

    fn goal(self) -> Read<Goal> {
        let Role::Goal(rule) = *self.role() else { self.out_of_place() };
        Ok(match rule {
            GoalRule::Win => {
                Goal::Keep(Aim::Win(self.children().next().map(Node::number).transpose()?))
            }
            GoalRule::Draw => Goal::Keep(Aim::Draw),
            GoalRule::ByHand => Goal::ByHand,
            GoalRule::Claim => Goal::Claim(self.claim()?),
            GoalRule::Illegal => Goal::Illegal(self.children().required().written_move()?),
        })
    }

    fn query(self) -> Read<Query> {
        let mut parts = self.children();
        let mut name = parts.required().name();
        name.value.make_ascii_lowercase();
        let place =
            parts.next().map(|part| Ok(Spanned { value: part.place()?, span: part.span() }));
        Ok(Query { name, place: place.transpose()? })
    }

    /// For a node whose role is not one that the rule around it can hold.
    pub(super) fn out_of_place(self) -> ! {
        unreachable!("the grammar has a rule with the role {:?} out of place", self.role())
    }
}
