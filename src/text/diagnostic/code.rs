//! The kinds of diagnostic, and the stable code of each one that all games share.

/// What sort of thing went wrong, which decides how far play goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The text cannot be read. Play stops, in and out of `try`.
    Syntax,
    /// A move breaks the rules. Its own line of play stops.
    Rule,
    /// A claim is false. Play goes on.
    Claim,
    /// The record passes a limit. Nothing more of it is read.
    Limit,
    /// The solver left a question open, which is no error.
    Undecided,
    /// The user should know something, which is no error.
    Notice,
}

impl Kind {
    pub(crate) fn is_error(self) -> bool {
        !matches!(self, Self::Undecided | Self::Notice)
    }

    /// Gives the kind's name as JSON and the library give it, which also starts each of its codes.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Rule => "rule",
            Self::Claim => "claim",
            Self::Limit => "limit",
            Self::Undecided => "undecided",
            Self::Notice => "notice",
        }
    }
}

/// A diagnostic's stable name. Programs rely on these: add new ones, and never rename one. A game
/// keeps its own codes in its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code(Kind, &'static str);

impl Code {
    pub(crate) const UNREADABLE: Self = Self::new(Kind::Syntax, "syntax::unreadable");
    pub(crate) const NO_RECORD: Self = Self::new(Kind::Syntax, "syntax::no-record");
    pub(crate) const NO_GAME: Self = Self::new(Kind::Syntax, "syntax::no-game");
    pub(crate) const FOREIGN_FORMAT: Self = Self::new(Kind::Syntax, "syntax::foreign-format");
    pub(crate) const UNKNOWN_GAME: Self = Self::new(Kind::Syntax, "syntax::unknown-game");
    pub(crate) const UNCLOSED_QUOTE: Self = Self::new(Kind::Syntax, "syntax::unclosed-quote");
    pub(crate) const ESCAPE: Self = Self::new(Kind::Syntax, "syntax::escape");
    pub(crate) const UNCLOSED_BLOCK: Self = Self::new(Kind::Syntax, "syntax::unclosed-block");
    pub(crate) const STRAY_BRACE: Self = Self::new(Kind::Syntax, "syntax::stray-brace");
    pub(crate) const MISSING_BLOCK: Self = Self::new(Kind::Syntax, "syntax::missing-block");
    pub(crate) const MISPLACED: Self = Self::new(Kind::Syntax, "syntax::misplaced");
    pub(crate) const UNKNOWN_NAME: Self = Self::new(Kind::Syntax, "syntax::unknown-name");
    pub(crate) const RESERVED_NAME: Self = Self::new(Kind::Syntax, "syntax::reserved-name");
    pub(crate) const REPEATED_NAME: Self = Self::new(Kind::Syntax, "syntax::repeated-name");
    pub(crate) const ARGUMENT_COUNT: Self = Self::new(Kind::Syntax, "syntax::argument-count");
    pub(crate) const MISSING_SETTING: Self = Self::new(Kind::Syntax, "syntax::missing-setting");
    pub(crate) const REPEATED_SETTING: Self = Self::new(Kind::Syntax, "syntax::repeated-setting");
    pub(crate) const LATE_SETTING: Self = Self::new(Kind::Syntax, "syntax::late-setting");
    pub(crate) const BAD_SETTING: Self = Self::new(Kind::Syntax, "syntax::bad-setting");
    pub(crate) const BAD_DIAGRAM: Self = Self::new(Kind::Syntax, "syntax::bad-diagram");
    pub(crate) const UNKNOWN_FACT: Self = Self::new(Kind::Syntax, "syntax::unknown-fact");
    pub(crate) const UNAVAILABLE_FACT: Self = Self::new(Kind::Syntax, "syntax::unavailable-fact");
    pub(crate) const BAD_VALUE: Self = Self::new(Kind::Syntax, "syntax::bad-value");
    pub(crate) const WRONG_NUMBER: Self = Self::new(Kind::Rule, "rule::wrong-number");
    pub(crate) const WRONG_COLOUR: Self = Self::new(Kind::Rule, "rule::wrong-colour");
    pub(crate) const OFF_BOARD: Self = Self::new(Kind::Rule, "rule::off-board");
    pub(crate) const OCCUPIED: Self = Self::new(Kind::Rule, "rule::occupied");
    pub(crate) const GAME_OVER: Self = Self::new(Kind::Rule, "rule::game-over");
    pub(crate) const ARITHMETIC: Self = Self::new(Kind::Rule, "rule::arithmetic");
    pub(crate) const BAD_ARGUMENT: Self = Self::new(Kind::Rule, "rule::bad-argument");
    pub(crate) const FALSE: Self = Self::new(Kind::Claim, "claim::false");
    pub(crate) const NOT_THE_PROBLEM: Self = Self::new(Kind::Claim, "claim::not-the-problem");
    pub(crate) const OUT_OF_REACH: Self = Self::new(Kind::Claim, "claim::out-of-reach");
    pub(crate) const RECORD_SIZE: Self = Self::new(Kind::Limit, "limit::record-size");
    pub(crate) const STATEMENT_SIZE: Self = Self::new(Kind::Limit, "limit::statement-size");
    pub(crate) const NESTING: Self = Self::new(Kind::Limit, "limit::nesting");
    pub(crate) const RECURSION: Self = Self::new(Kind::Limit, "limit::recursion");
    pub(crate) const STEPS: Self = Self::new(Kind::Limit, "limit::steps");
    pub(crate) const LARGE_NUMBER: Self = Self::new(Kind::Limit, "limit::number");
    pub(crate) const LARGE_SETTING: Self = Self::new(Kind::Limit, "limit::setting");
    pub(crate) const UNDECIDED: Self = Self::new(Kind::Undecided, "undecided::claim");
    pub(crate) const ENCODING: Self = Self::new(Kind::Notice, "notice::encoding");
    pub(crate) const MORE_ERRORS: Self = Self::new(Kind::Notice, "notice::more-errors");
    pub(crate) const PLAY_OMITTED: Self = Self::new(Kind::Notice, "notice::play-omitted");

    /// Makes a code. `name` must start with the name of its `kind`, as `rule::occupied` does.
    pub(crate) const fn new(kind: Kind, name: &'static str) -> Self {
        Self(kind, name)
    }

    pub(crate) fn kind(self) -> Kind {
        self.0
    }

    pub(crate) fn name(self) -> &'static str {
        self.1
    }
}
