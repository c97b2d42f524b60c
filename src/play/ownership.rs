//! Finds the game that a proof, or another program's file, belongs to.
//!
//! `kifu verify`, `kifu import` and `kifu compile` are given a file and no game, so they start here.

use std::io::{self, BufRead, Cursor, Read};

use super::{GAMES, GameKind};
use crate::model::{AnyCompiler, ImportDetail, Imported, Importer, ProofChecker, is_proof_content};
use crate::syntax::{Header, invisible};
use crate::text::{Code, Diagnostic, FileKind, Folded, ForeignFile, Span, Text, quoted, text};

/// The first word of every game's proofs. The version of the format follows it.
const PROOF_SIGNATURE: &str = "kifu-proof";

/// A proof, and the checker of the game that it names.
pub(crate) struct OpenedProof<R> {
    pub(crate) checker: ProofChecker,
    /// The whole proof, from its first byte: the bytes that were read to find the game, and then
    /// the rest of the stream.
    pub(crate) text: io::Chain<Cursor<Vec<u8>>, R>,
}

impl GameKind {
    /// How many bytes at the start of a proof are searched for its `game` line.
    pub(crate) const PROOF_HEAD_BYTES: usize = 256 << 10;

    /// Makes a record from another program's file, by the game whose format it is in.
    pub(crate) fn import(file: &ForeignFile, detail: ImportDetail) -> Result<Imported, Diagnostic> {
        let (_, importer) = importer_among(GAMES, file)?;
        (importer.import)(file, detail)
    }

    /// Finds the compiler of the game whose format a netlist is in.
    pub(crate) fn compiler_of(file: &ForeignFile) -> Result<AnyCompiler, Diagnostic> {
        let compiling =
            Vec::from_iter(GAMES.iter().filter(|game| game.compiler.is_some()).cloned());
        let (game, _) = importer_among(&compiling, file)?;
        Ok(game.compiler.expect("only such games were asked"))
    }

    /// Finds the checker for a proof. The outer error is a failure to read `input`, and the inner
    /// one says why it is no proof of any game.
    pub(crate) fn open_proof<R: BufRead>(mut input: R) -> io::Result<Result<OpenedProof<R>, Text>> {
        let mut head = Vec::new();
        input.by_ref().take(Self::PROOF_HEAD_BYTES as u64).read_to_end(&mut head)?;
        if let Some(kind) = FileKind::of(&head)
            && kind != FileKind::Proof
        {
            return Ok(Err(kind.message()));
        }
        let checker = checker_among(GAMES, &String::from_utf8_lossy(&head));
        Ok(checker.map(|checker| OpenedProof { checker, text: Cursor::new(head).chain(input) }))
    }

    /// Whether a file that starts with `head` is meant as a proof, true or not.
    pub(crate) fn starts_a_proof(head: &[u8]) -> bool {
        let head = String::from_utf8_lossy(head);
        content_lines(&head).next().is_some_and(|(_, line)| line.starts_with(PROOF_SIGNATURE))
    }

    /// The error for asking a game that has no proofs for one.
    pub(crate) fn no_proofs() -> Text {
        let games = Self::having(|game| game.checker.is_some());
        text!("only these games have proofs: {games}", "証明を書けるのは {games} だけです")
    }
}

/// Finds the first of `games` whose format `file` is in, and its importer.
fn importer_among<'a>(
    games: &'a [GameKind],
    file: &ForeignFile,
) -> Result<(&'a GameKind, Importer), Diagnostic> {
    let text = &file.text;
    let first_line = text.lines().next().unwrap_or_default();
    let span = Span::new(0, first_line.len());
    if let Some(kind) = FileKind::of(text.as_bytes())
        && kind != FileKind::Aiger
    {
        let name = kind.name();
        let message = text!("this is {name}, which cannot be imported", "これは{name}で、取り込めません"; name);
        return Err(Diagnostic::new(Code::FOREIGN_FORMAT, span, message).help(kind.help()));
    }
    let importers = || games.iter().filter_map(|game| Some((game, game.importer?)));
    if let Some(found) = importers().find(|(_, importer)| (importer.recognises)(file)) {
        return Ok(found);
    }

    let message = text!(
        "this file is in none of the formats that kifu imports",
        "このファイルは、kifu が取り込めるどの形式でもありません"
    );
    let mut error = Diagnostic::new(Code::UNREADABLE, span, message);
    error.help = invisible(&first_line.replace(['\t', '\r'], " "));
    for (_, importer) in importers() {
        let formats = (importer.formats)();
        error = error.help(text!("kifu imports {formats}", "{formats}を取り込めます"; formats));
    }
    Err(error)
}

/// The lines at the `head` of a proof that are neither blank nor comments, each with its number.
fn content_lines(head: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = head.split('\n').map(|line| line.trim_start_matches('\u{FEFF}').trim());
    (1..).zip(lines).filter(|(_, line)| is_proof_content(line))
}

/// Chooses the checker by the first two lines of a proof, which are its signature and its `game`
/// line. The checker reads both again, and trusts nothing found here.
fn checker_among(games: &[GameKind], head: &str) -> Result<ProofChecker, Text> {
    let mut lines = content_lines(head);
    let (number, signature) = lines.next().unwrap_or((1, ""));
    if !signature.starts_with(PROOF_SIGNATURE) {
        return Err(unexpected_line(number, PROOF_SIGNATURE, signature));
    }

    let (number, game_line) = lines.next().unwrap_or((number + 1, ""));
    let dialects: Vec<_> = games.iter().map(|game| game.dialect).collect();
    let Ok(header) = Header::parse(&Folded::new(game_line), &dialects) else {
        let provable = games.iter().find(|game| game.checker.is_some());
        let name = provable.map_or("NAME", |game| game.dialect.name);
        return Err(unexpected_line(number, &format!("game {name}"), game_line));
    };

    let named = games.iter().find(|game| game.dialect.name == header.dialect.name);
    named.and_then(|game| game.checker).ok_or_else(|| {
        let why = GameKind::no_proofs();
        text!("line {number}: {why}", "{number} 行目: {why}"; why)
    })
}

/// The error for a line of a proof that should start with `wanted`. `found` is empty at the end.
fn unexpected_line(number: usize, wanted: &str, found: &str) -> Text {
    if found.is_empty() {
        return text!(
            "line {number}: the proof ends where `{wanted} …` should follow",
            "{number} 行目: `{wanted} …` が続くはずのところで証明が終わっています"
        );
    }
    let found = quoted(found);
    text!(
        "line {number}: expected `{wanted} …`, and found {found}",
        "{number} 行目: `{wanted} …` が必要ですが、{found} があります"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;
    use crate::text::Language;

    /// All the games, of which the first has been given proofs and imports too.
    fn games() -> Vec<GameKind> {
        let mut games = GAMES.to_vec();
        games[0].checker = Some(ProofChecker {
            verify: |_, _| Ok(Text::verbatim("by the first game")),
            load: |_, _| unreachable!("these tests only verify"),
        });
        games[0].importer = Some(Importer {
            formats: || Text::verbatim("lists of cells"),
            recognises: |file| file.text.starts_with("cells"),
            import: |file, _| {
                Ok(Imported { record: format!("game pebble {}", file.text), warnings: vec![] })
            },
        });
        games
    }

    fn verdict(proof: &str) -> String {
        let search = Budget::default().search();
        let verdict = checker_among(&games(), proof)
            .map(|checker| (checker.verify)(&mut proof.as_bytes(), &search).unwrap());
        verdict.unwrap_or_else(|why| why).get(Language::English).to_owned()
    }

    #[test]
    fn a_proof_goes_to_the_game_that_it_names() {
        assert_eq!(verdict("kifu-proof 1\ngame pebble cells 2\n"), "by the first game");
        assert_eq!(
            verdict(
                "# By me.\nkifu-proof 1\n\ngame gttt animal Fatty\nresult draw\npairing ></<>\nend\n"
            ),
            "`game gttt animal Fatty`: a draw, by a pairing"
        );
        assert_eq!(
            verdict("kifu-proof 1\ngame quantum-reversi\n"),
            "line 2: only these games have proofs: gttt, positional"
        );
        assert_eq!(
            verdict("\ngame gttt"),
            "line 2: expected `kifu-proof …`, and found `game gttt`"
        );
    }

    #[test]
    fn a_file_goes_to_the_game_whose_format_it_is_in() {
        let record = |text| {
            let file = ForeignFile::of_text(text);
            let (_, importer) = importer_among(&games(), &file)?;
            (importer.import)(&file, ImportDetail::Plain).map(|imported| imported.record)
        };
        assert_eq!(record("cells 2").unwrap(), "game pebble cells 2");
        assert_eq!(record("digraph { a -> b }").unwrap(), "game pebble-graph\nnode a\nnode b(a)\n");

        let help = record("something else").unwrap_err().help.unwrap();
        let help = help.get(Language::English);
        assert!(help.contains("lists of cells") && help.contains("DOT"), "{help}");
    }
}
