//! A whole game: the traits that it must implement, and the list of those that it chooses to.

use super::ability::{Composition, Exports, Imports, Proofs, Strategies, Tables};
use super::{
    AnyCompiler, BuiltIn, Compiler, Descriptions, Explanations, Export, Facts, Importer, Notation,
    Pictures, ProofChecker, Prover, Row, Solver, TableOptions, TableSubject,
};
use crate::search::{Budget, Decided, Search};

/// A game that kifu can play. Every command works for a type that implements this.
pub(crate) trait Playable:
    Solver + Notation + Facts + Pictures + Descriptions + Explanations
{
    /// What the game offers besides, such as `Abilities::NONE.with_proofs().with_tables()`.
    const ABILITIES: Abilities<Self> = Abilities::NONE;
}

/// The optional traits that the game `G` implements.
///
/// Generic code cannot ask whether a type has a trait, so a game lists its own. Each `with_…`
/// compiles only if it has that trait, and a field that none has filled stands for its absence.
/// Each field holds an item of `Strategies`, `Proofs`, `Imports`, `Compiler`, `Exports`, `Tables` or
/// `Composition`, and is described with that trait.
pub(crate) struct Abilities<G: Playable> {
    pub(crate) built_ins: &'static [BuiltIn],
    pub(crate) constant: fn(&G, &str) -> i64,
    pub(crate) reads_as_move: fn(&str) -> bool,
    pub(crate) prover: fn(&G) -> Option<&dyn Prover>,
    pub(crate) checker: Option<ProofChecker>,
    pub(crate) importer: Option<Importer>,
    pub(crate) compiler: Option<AnyCompiler>,
    pub(crate) exports: &'static [Export<G>],
    pub(crate) tables: &'static [TableSubject],
    pub(crate) rows: RowsOfRecord<G>,
    pub(crate) symmetries: fn(&G) -> Vec<Vec<usize>>,
    pub(crate) is_obvious: fn(&G, G::Move) -> bool,
    pub(crate) lookahead: fn(&G, &Search) -> Decided<Option<u64>>,
    pub(crate) effects_to_follow: fn(&G, G::Move) -> Option<u64>,
}

/// The type of [`Tables::rows`].
type RowsOfRecord<G> = fn(&G, &str, Option<&str>, &TableOptions, &Budget) -> Option<Vec<Row>>;

impl<G: Playable> Abilities<G> {
    /// The abilities of a game that has none. Each function is a stand-in that gives nothing, so
    /// that callers need no special case.
    pub(crate) const NONE: Self = Self {
        built_ins: &[],
        constant: |_, _| 0,
        reads_as_move: |_| false,
        prover: |_| None,
        checker: None,
        importer: None,
        compiler: None,
        exports: &[],
        tables: &[],
        rows: |_, _, _, _, _| None,
        symmetries: |_| Vec::new(),
        is_obvious: |_, _| false,
        lookahead: |_, _| Ok(None),
        effects_to_follow: |_, _| None,
    };

    pub(crate) const fn with_strategies(self) -> Self
    where
        G: Strategies,
    {
        Self {
            built_ins: G::BUILT_INS,
            constant: G::constant,
            reads_as_move: G::reads_as_move,
            ..self
        }
    }

    pub(crate) const fn with_proofs(self) -> Self
    where
        G: Proofs,
    {
        Self { prover: |game| Some(game), checker: Some(G::CHECKER), ..self }
    }

    pub(crate) const fn with_imports(self) -> Self
    where
        G: Imports,
    {
        let importer =
            Importer { formats: G::formats, recognises: G::recognises, import: G::import };
        Self { importer: Some(importer), ..self }
    }

    pub(crate) const fn with_compiler(self) -> Self
    where
        G: Compiler,
    {
        let compiler = AnyCompiler {
            compile: G::compile,
            tradeoff: G::TRADEOFF,
            tradeoff_rows: G::tradeoff_rows,
        };
        Self { compiler: Some(compiler), ..self }
    }

    pub(crate) const fn with_exports(self) -> Self
    where
        G: Exports,
    {
        Self { exports: G::EXPORTS, ..self }
    }

    pub(crate) const fn with_tables(self) -> Self
    where
        G: Tables,
    {
        Self { tables: G::TABLES, rows: G::rows, ..self }
    }

    pub(crate) const fn with_composition(self) -> Self
    where
        G: Composition,
    {
        Self {
            symmetries: G::symmetries,
            is_obvious: G::is_obvious,
            lookahead: G::lookahead,
            effects_to_follow: G::effects_to_follow,
            ..self
        }
    }
}
