//! Links the shared grammar files with a game's own.
//!
//! pest has no rule parameters. Instead each game gets a parser of its own, in which the shared
//! files refer to the rules that its file defines.
//!
//! Each parser has its own type of rule, so the `grammar!` macro maps every rule to a `Role`, which
//! is one type for all games. A game calls the macro once, in its `dialect.rs`.

use pest::error::{ErrorVariant, InputLocation};
use pest::{Parser, RuleType};

use super::{ParseTree, Role};

/// A rule that parsing can start from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StartRule {
    /// `game NAME`.
    Header,
    /// A batch of whole lines.
    Items,
    /// One item, where no batch can be cut.
    OneItem,
    /// One of the few items that may be of any length.
    LongItem,
    /// One entry of a very long list.
    OneEntry,
    /// A comment or unreadable text, before a file's first record.
    PreambleItem,
    /// One statement, with no fallback, to find where unreadable text goes wrong.
    Statement,
    /// The inside of a diagram in quotes.
    Sketch,
    /// A fact's name, and any place after it.
    Fact,
    /// A colour alone, such as `●`.
    Colour,
}

/// Where a parse failed, and the roles of the rules that were tried there. `unparsed.rs` words
/// these as "expected …".
#[derive(Default)]
pub(crate) struct ParseError {
    pub(super) offset: usize,
    pub(super) tried: Vec<&'static Role>,
}

/// A game's parser, with its type of rule erased. [`grammar!`] makes one.
#[derive(Debug)]
pub(crate) struct Grammar(pub(crate) fn(StartRule, &str, &mut ParseTree) -> Result<(), ParseError>);

impl Grammar {
    /// Replaces the nodes of `tree` with as much as `rule` matches at the start of `text`.
    pub(super) fn parse(
        &self,
        rule: StartRule,
        text: &str,
        tree: &mut ParseTree,
    ) -> Result<(), ParseError> {
        (self.0)(rule, text, tree)
    }

    /// Does the work of [`Self::parse`] with the parser `P`. Only [`grammar!`] calls this.
    #[inline]
    pub(crate) fn run<R: RuleType, P: Parser<R>>(
        start: R,
        text: &str,
        tree: &mut ParseTree,
        role: impl Fn(R) -> &'static Role,
    ) -> Result<(), ParseError> {
        match P::parse(start, text) {
            Ok(pairs) => {
                tree.fill(pairs, role);
                Ok(())
            }
            Err(error) => Err(match (error.location, error.variant) {
                (InputLocation::Pos(offset), ErrorVariant::ParsingError { positives, .. }) => {
                    ParseError { offset, tried: positives.into_iter().map(role).collect() }
                }
                // The parser has run out of stack, at no particular place.
                _ => ParseError::default(),
            }),
        }
    }
}

/// Makes the [`Grammar`] of a game from the path of its file, counted from `src`, and the [`Role`]
/// of each rule in that file but `game_name`, `move` and `own_statement`. After the path,
/// `with strategies` or `with formulas` links the shared file of that name too.
macro_rules! grammar {
    ($file:tt with strategies { $($roles:tt)* }) => {
        $crate::syntax::grammar!("../grammar/strategy.pest", $file {
            $($roles)*
            call => Role::Item(ItemRule::Call),
            else_head => Role::Item(ItemRule::Else),
            def_head => Role::Head(HeadRule::Def),
            if_head => Role::Head(HeadRule::If),
            for_head => Role::Head(HeadRule::For),
            reverse_head => Role::Head(HeadRule::Reverse),
            or => Role::Operator(OperatorRule::Or),
            and => Role::Operator(OperatorRule::And),
            not => Role::Operator(OperatorRule::Not),
            additive => Role::Operator(OperatorRule::Additive),
            multiplicative => Role::Operator(OperatorRule::Multiplicative),
            negative => Role::Operator(OperatorRule::Negative),
            power => Role::Operator(OperatorRule::Power),
            group => Role::Part(PartRule::Group),
            expression => Role::Part(PartRule::Expression),
            up_to => Role::Part(PartRule::UpTo),
            down_to => Role::Part(PartRule::DownTo),
            missing_brace => Role::Part(PartRule::MissingBrace),
            strategy | argument | head_end | parameters | arguments | range | condition | arithmetic
            | operand => Role::Unseen,
        })
    };
    ($file:tt with formulas { $($roles:tt)* }) => {
        $crate::syntax::grammar!("../grammar/formula.pest", $file {
            $($roles)*
            formula => Role::Value(ValueRule::Formula),
            connective => Role::Part(PartRule::Sign),
            factor | foreign_operator => Role::Unseen,
        })
    };
    ($($file:tt),+ { $($($rule:ident)|+ => $role:expr,)* }) => {{
        use $crate::syntax::{
            FIRST, GoalRule, Grammar, HeadRule, ItemRule, OperatorRule, POINTS, PartRule, Role,
            SETUP, SquareRule, StartRule, TAG, TITLE, ValueRule,
        };

        mod generated {
            #[derive(pest_derive::Parser)]
            #[grammar = "../grammar/record.pest"]
            #[grammar = "../grammar/token.pest"]
            #[grammar = "../grammar/diagram.pest"]
            $(#[grammar = $file])+
            pub(super) struct Parser;
        }
        use generated::{Parser, Rule};

        fn role(rule: Rule) -> &'static Role {
            match rule {
                $($(Rule::$rule)|+ => const { &$role },)*
                Rule::r#move => &Role::Item(ItemRule::Move),
                Rule::claim | Rule::long_claim => &Role::Item(ItemRule::Claim),
                Rule::long_setting => &Role::Item(ItemRule::LongSetting),
                Rule::illegal => &Role::Item(ItemRule::Illegal),
                Rule::show => &Role::Item(ItemRule::Show),
                Rule::ask => &Role::Item(ItemRule::Ask),
                Rule::goal => &Role::Item(ItemRule::Goal),
                Rule::win => &Role::Goal(GoalRule::Win),
                Rule::draw => &Role::Goal(GoalRule::Draw),
                Rule::by_hand => &Role::Goal(GoalRule::ByHand),
                Rule::goal_claim => &Role::Goal(GoalRule::Claim),
                Rule::goal_illegal => &Role::Goal(GoalRule::Illegal),
                Rule::comment => &Role::Item(ItemRule::Comment),
                Rule::open => &Role::Item(ItemRule::Open),
                Rule::close => &Role::Item(ItemRule::Close),
                Rule::unparsed => &Role::Item(ItemRule::Unparsed),
                Rule::try_head => &Role::Head(HeadRule::Try),
                Rule::title => const { &Role::Setting(&TITLE) },
                Rule::tag => const { &Role::Setting(&TAG) },
                Rule::points => const { &Role::Setting(&POINTS) },
                Rule::setup => const { &Role::Setting(&SETUP) },
                Rule::first => const { &Role::Setting(&FIRST) },
                Rule::number => &Role::Value(ValueRule::Number),
                Rule::word => &Role::Value(ValueRule::Word),
                Rule::ja_draw => &Role::Word("draw"),
                Rule::ja_cleared => &Role::Word("cleared"),
                Rule::ja_impossible => &Role::Word("impossible"),
                Rule::ja_yes => &Role::Word("yes"),
                Rule::ja_no => &Role::Word("no"),
                Rule::colour => &Role::Value(ValueRule::Colour),
                Rule::size => &Role::Value(ValueRule::Size),
                Rule::compared => &Role::Value(ValueRule::Compared),
                Rule::score => &Role::Value(ValueRule::Score),
                Rule::verdict => &Role::Value(ValueRule::Verdict),
                Rule::text => &Role::Value(ValueRule::Text),
                Rule::rows => &Role::Value(ValueRule::Rows),
                Rule::list => &Role::Value(ValueRule::List),
                Rule::long_list => &Role::Value(ValueRule::LongList),
                Rule::negated => &Role::Value(ValueRule::Formula),
                Rule::vacant => &Role::Square(SquareRule::Vacant),
                Rule::stone => &Role::Square(SquareRule::Stone),
                Rule::unnamed => &Role::Square(SquareRule::Unnamed),
                Rule::numbered => &Role::Square(SquareRule::Numbered),
                Rule::arrow => &Role::Square(SquareRule::Arrow),
                Rule::filled => &Role::Square(SquareRule::Filled),
                Rule::stray => &Role::Square(SquareRule::Stray),
                Rule::comparison => &Role::Operator(OperatorRule::Comparison),
                Rule::game_name => &Role::Part(PartRule::GameName),
                Rule::unknown_game => &Role::Part(PartRule::UnknownGame),
                Rule::move_number => &Role::Part(PartRule::MoveNumber),
                Rule::cell => &Role::Part(PartRule::Cell),
                Rule::point => &Role::Part(PartRule::Point),
                Rule::paired => &Role::Part(PartRule::Paired),
                Rule::integer => &Role::Part(PartRule::Integer),
                Rule::stone_number => &Role::Part(PartRule::StoneNumber),
                Rule::tag_key => &Role::Part(PartRule::TagKey),
                Rule::closing_quote => &Role::Part(PartRule::ClosingQuote),
                Rule::fact => &Role::Part(PartRule::Fact),
                Rule::fact_name => &Role::Part(PartRule::FactName),
                Rule::within => &Role::Part(PartRule::Within),
                Rule::lead => &Role::Part(PartRule::Lead),
                Rule::letters => &Role::Part(PartRule::Letters),
                Rule::row => &Role::Part(PartRule::Row),
                Rule::closing_bar => &Role::Part(PartRule::ClosingBar),
                Rule::slash => &Role::Part(PartRule::Slash),
                Rule::name => &Role::Part(PartRule::Name),
                Rule::negation => &Role::Part(PartRule::Sign),
                Rule::missing_comma => &Role::Part(PartRule::MissingComma),
                Rule::missing_paren => &Role::Part(PartRule::MissingParen),
                Rule::missing_bracket => &Role::Part(PartRule::MissingBracket),
                Rule::missing_end => &Role::Part(PartRule::MissingEnd),
                Rule::board_word | Rule::count_each | Rule::header | Rule::name_end | Rule::items | Rule::entry
                | Rule::separator | Rule::statement | Rule::own_statement | Rule::one_entry
                | Rule::place | Rule::value | Rule::list_gap | Rule::statement_end
                | Rule::preamble_item | Rule::long_item | Rule::one_item | Rule::sp | Rule::word_end
                | Rule::black_mark | Rule::white_mark | Rule::escape | Rule::comma
                | Rule::close_paren | Rule::close_bracket | Rule::diagram | Rule::line_break
                | Rule::sketch | Rule::square | Rule::japanese => &Role::Unseen,
            }
        }

        Grammar(|start, text, tree| {
            let start = match start {
                StartRule::Header => Rule::header,
                StartRule::Items => Rule::items,
                StartRule::LongItem => Rule::long_item,
                StartRule::OneEntry => Rule::one_entry,
                StartRule::OneItem => Rule::one_item,
                StartRule::PreambleItem => Rule::preamble_item,
                StartRule::Statement => Rule::statement,
                StartRule::Fact => Rule::fact,
                StartRule::Sketch => Rule::sketch,
                StartRule::Colour => Rule::colour,
            };
            Grammar::run::<Rule, Parser>(start, text, tree, role)
        })
    }};
}
pub(crate) use grammar;
