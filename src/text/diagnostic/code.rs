/// What sort of thing went wrong, which decides how far play goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Play stops, in and out of `try`.
    Syntax,
    /// This line of play stops.
    Rule,
    /// Play goes on.
    Claim,
    /// The record stops.
    Limit,
    Undecided,
    Notice,
}

impl Kind {
    pub(crate) fn is_error(self) -> bool {
        !matches!(self, Self::Undecided | Self::Notice)
    }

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

macro_rules! codes {
    ($($kind:ident { $($variant:ident = $name:literal,)+ })+) => {
        /// A diagnostic's stable name. Programs rely on these: add new ones, and never rename one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Code {
            $($($variant,)+)+
        }

        impl Code {
            #[cfg(test)]
            const ALL: &[Self] = &[$($(Self::$variant,)+)+];

            pub(crate) fn kind(self) -> Kind {
                match self {
                    $($(Self::$variant)|+ => Kind::$kind,)+
                }
            }

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)+)+
                }
            }
        }
    };
}

codes! {
    Syntax {
        Unreadable = "syntax::unreadable",
        NoRecord = "syntax::no-record",
        NoGame = "syntax::no-game",
        ForeignFormat = "syntax::foreign-format",
        UnknownGame = "syntax::unknown-game",
        UnclosedQuote = "syntax::unclosed-quote",
        Escape = "syntax::escape",
        UnclosedBlock = "syntax::unclosed-block",
        StrayBrace = "syntax::stray-brace",
        MissingBlock = "syntax::missing-block",
        Misplaced = "syntax::misplaced",
        UnknownName = "syntax::unknown-name",
        ReservedName = "syntax::reserved-name",
        RepeatedName = "syntax::repeated-name",
        ArgumentCount = "syntax::argument-count",
        MissingSetting = "syntax::missing-setting",
        RepeatedSetting = "syntax::repeated-setting",
        LateSetting = "syntax::late-setting",
        BadSetting = "syntax::bad-setting",
        UnknownAnimal = "syntax::unknown-animal",
        BadDiagram = "syntax::bad-diagram",
        UnknownFact = "syntax::unknown-fact",
        UnavailableFact = "syntax::unavailable-fact",
        BadValue = "syntax::bad-value",
    }
    Rule {
        WrongNumber = "rule::wrong-number",
        WrongColour = "rule::wrong-colour",
        OffBoard = "rule::off-board",
        Occupied = "rule::occupied",
        GameOver = "rule::game-over",
        NoPebble = "rule::no-pebble",
        EmptySupply = "rule::empty-supply",
        NotAPair = "rule::not-a-pair",
        ChoicePending = "rule::choice-pending",
        NothingToChoose = "rule::nothing-to-choose",
        WrongChoice = "rule::wrong-choice",
        Arithmetic = "rule::arithmetic",
        BadArgument = "rule::bad-argument",
    }
    Claim {
        False = "claim::false",
        NotTheProblem = "claim::not-the-problem",
    }
    Limit {
        RecordSize = "limit::record-size",
        Nesting = "limit::nesting",
        Recursion = "limit::recursion",
        Steps = "limit::steps",
        LargeNumber = "limit::number",
        LargeSetting = "limit::setting",
        Pebbles = "limit::pebbles",
        Coordinate = "limit::coordinate",
    }
    Undecided {
        Undecided = "undecided::claim",
    }
    Notice {
        Encoding = "notice::encoding",
        UndefinedGame = "notice::undefined-game",
        MoreErrors = "notice::more-errors",
        PlayOmitted = "notice::play-omitted",
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn every_code_is_in_the_book() {
        let page = include_str!("../../../book/src/errors.md");
        for code in Code::ALL {
            assert!(code.name().starts_with(code.kind().name()));
            assert!(page.contains(&format!("`{}`", code.name())), "{code:?}");
        }
    }

    #[test]
    fn every_error_has_an_example() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/invalid");
        // An example of the size limit would be a file of 32 MiB.
        for code in Code::ALL.iter().filter(|c| c.kind().is_error() && **c != Code::RecordSize) {
            let file = format!("{}.kifr", code.name().replace("::", "-"));
            assert!(folder.join(&file).exists(), "{file}");
        }
    }
}
