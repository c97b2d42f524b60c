//! The roles of the grammar's rules, by which one reader serves every game's parser.
//!
//! pest makes a different type of rule for each game. `grammar!` maps each rule to a `Role`, and
//! the *readers*, which are the methods of `SyntaxNode` in this folder, match on that.

use super::{MoveForm, SettingKey, Shorthand};

/// What a rule of the grammar is to its reader.
///
/// Every rule must be given a role, and each reader matches all of its own kind of role, so a rule
/// that is added and then forgotten does not compile.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Item(ItemRule),
    Head(HeadRule),
    Goal(GoalRule),
    Value(ValueRule),
    Square(SquareRule),
    Operator(OperatorRule),
    Part(PartRule),
    /// A form of move. Its operands are the tokens in it or after it.
    Move(&'static MoveForm),
    /// A setting. Its values are the tokens in it.
    Setting(&'static SettingKey),
    /// A word of a setting or a claim, in its standard spelling.
    Word(&'static str),
    /// A game's name that also gives a setting, such as `TorusGTTT(4,3)`.
    Shorthand(&'static Shorthand),
    /// A statement that means nothing, in its standard spelling. The column headings that the rule
    /// sheet of quantum reversi puts above its moves are one.
    Remark(&'static str),
    /// A silent rule, or one that only holds others.
    Unseen,
}

/// An item that every game reads alike, other than a block's head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemRule {
    Move,
    Claim,
    /// A setting whose list of names is too long for the game's own rule to read at once.
    LongSetting,
    /// `expect illegal b2`.
    Illegal,
    Show,
    Ask,
    Goal,
    Call,
    Comment,
    /// A `{`.
    Open,
    /// A `}`.
    Close,
    Else,
    /// Text that no other rule matches. It lets every text parse, and is always reported as an
    /// error.
    Unparsed,
}

/// The words before a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeadRule {
    Try,
    Def,
    If,
    For,
    Reverse,
}

/// What follows `goal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GoalRule {
    Win,
    Draw,
    /// `by-hand`, which forbids an answer to use calls or loops.
    ByHand,
    Claim,
    Illegal,
}

/// The value of a claim or a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueRule {
    Number,
    Word,
    Colour,
    Size,
    /// A bound, such as `<= 4`.
    Compared,
    Score,
    /// A winner and a margin, such as `● in 6` or `○ by 2`.
    Verdict,
    Text,
    /// A diagram whose rows stand between bars.
    Rows,
    List,
    /// A list that is too long to parse at once, whose entries are read one at a time.
    LongList,
    /// A Boolean formula, or a negated name in a list.
    Formula,
}

/// A square of a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SquareRule {
    Vacant,
    Stone,
    /// The `q` that stands for any quantum stones.
    Unnamed,
    /// Stones with the numbers of their moves, such as `●1○2`.
    Numbered,
    Arrow,
    /// The `X` that is a cell of a shape.
    Filled,
    /// A character that means nothing in a diagram. It is matched so that an error can point at it.
    Stray,
}

/// A level of precedence in expressions. They are ordered from the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum OperatorRule {
    Or,
    And,
    Not,
    Comparison,
    Additive,
    Multiplicative,
    Negative,
    Power,
}

/// A piece that the rule around it reads. Each has the name of its rule in `grammar/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PartRule {
    GameName,
    UnknownGame,
    MoveNumber,
    Cell,
    Point,
    /// Two cells in a list, such as `d4-e4`.
    Paired,
    Integer,
    StoneNumber,
    TagKey,
    ClosingQuote,
    Fact,
    FactName,
    /// The `in` of `● in 6`.
    Within,
    /// The `by` of `○ by 2`.
    Lead,
    /// The column letters above a diagram.
    Letters,
    Row,
    ClosingBar,
    Slash,
    Name,
    Group,
    Expression,
    /// One of `&`, `^`, `|` and `!` in a formula.
    Sign,
    UpTo,
    DownTo,
    // The rest stand for punctuation. A failed parse lists the rules that it tried, and so an error
    // can say which sign is missing.
    MissingComma,
    MissingParen,
    MissingBracket,
    MissingBrace,
    MissingEnd,
}
