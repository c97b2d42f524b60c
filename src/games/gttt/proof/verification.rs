//! Gives this game's checker a proof, and words its verdict. Nothing here can make it accept a false
//! proof.

use std::io::BufRead;

use super::checker::{self, ProofMethod, Proved};
use crate::games::gttt::settings::from_line;
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::reader::{self, ProofReader};
use crate::model::VerifyError;
use crate::search::Search;
use crate::text::{Text, counted, text};

pub(super) const READER: ProofReader<Proved> =
    ProofReader { game_line: "`game gttt …`", respell, check_body: checker::check_body };

/// Checks a proof within the time of `search`, and says in words what it proves.
pub(crate) fn verify(input: &mut dyn BufRead, search: &Search) -> Result<Text, VerifyError> {
    READER.check(input, search).map(|proved| describe_proved(&proved))
}

/// The `game` line that gives the same position as `line`, in the spelling that the checker reads.
fn respell(line: &str) -> Option<String> {
    let game = from_line(line)?;
    if checker::is_game_line(line) {
        return Some(line.to_owned());
    }
    (game.setup_diagram().is_some() && !game.is_avoidance()).then(|| game.game_line())
}

/// The verdict on a true proof: the game that was read, its result, and the kind of argument.
pub(super) fn describe_proved(proved: &Proved) -> Text {
    let method = match proved.method {
        ProofMethod::Pairing => text!("by a pairing", "ペアリングによる"),
        ProofMethod::Theorem2 => text!("by Theorem 2", "定理 2 による"),
        ProofMethod::Zones { entries } => {
            let zones = counted(entries as u64, "zone", "個の領域");
            text!("checked against every reply in {zones}", "{zones}ですべての応手を検査"; zones)
        }
        ProofMethod::Strategies { positions, .. } => reader::describe_strategies(positions),
    };
    reader::verdict(&Text::verbatim(format!("`{}`", proved.game)), proved.result, &method)
}
