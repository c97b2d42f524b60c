//! `kifu export`.

use crate::cli::Session;
use crate::cli::arguments::{MOVES, Sources};
use crate::cli::console::CommandError;
use crate::cli::inputs::Record;
use crate::play::{Context, Depth, GameKind, MainLine, Observation, Position, record};
use crate::syntax::Labelled;
use crate::text::limits::RECORD_BYTES;
use crate::text::text;
use crate::tools::report::Checked;
use crate::tools::solve::{MoveList, outline};

impl Session {
    pub(in crate::cli) fn export(
        &mut self,
        sources: &Sources,
        format: &str,
    ) -> Result<(), CommandError> {
        let mut separator = "";
        match format {
            MOVES => self.each(sources, |session, record| {
                let Some((_, settings)) = session.checked(record) else { return Ok(()) };
                session.console.print(std::mem::replace(&mut separator, "\n"))?;
                session.spell_out(record, &settings)
            }),
            _ => self.only(sources, |session, record| {
                let Some((position, _)) = session.checked(record) else { return Ok(()) };
                let exported =
                    position.export(format, &session.limits.budget.search()).ok_or_else(|| {
                        let games = GameKind::having(|game| {
                            (game.exports)().iter().any(|(name, _)| *name == format)
                        });
                        text!(
                            "only {games} can be written as `{format}`",
                            "{format} 形式で書き出せるのは {games} だけです"
                        )
                    })?;
                session.console.print(&exported?)
            }),
        }
    }

    /// A valid record's last position and its settings. An invalid one is reported.
    pub(in crate::cli) fn checked(
        &mut self,
        Record { file, chunk }: &Record,
    ) -> Option<(Box<dyn Position>, String)> {
        let (played, settings) = outline(
            chunk,
            Context::new(&self.limits, Depth::Claims),
            false,
            self.console.style.ascii,
        )?;
        self.diagnose(&Checked { file, chunk, played: &played, answer: None });
        Some((played.valid_position()?.copy(), settings))
    }

    fn spell_out(&mut self, record: &Record, settings: &str) -> Result<(), CommandError> {
        self.console.print_record(settings)?;
        let (mut list, mut size, mut failure) = (MoveList::new(true), settings.len(), None);
        let mut observer = MainLine::new(|note| {
            if let Observation::Moved(_, label, position, _) = note {
                let standard = Labelled { action: position.standard(label.action), ..label };
                let piece = self.console.style.notation(list.piece(standard));
                size += piece.len();
                self.console.print_or_stop(&piece, &mut failure, &self.limits.budget.interrupt);
            }
        });
        record::play(
            &record.chunk,
            Context::new(&self.limits, Depth::Moves).watched_by(&mut observer),
        );
        failure.map_or(Ok(()), Err)?;
        self.console.print(list.end())?;
        if size >= RECORD_BYTES {
            let limit = RECORD_BYTES >> 20;
            self.console.notice(&text!(
                "this is longer than {limit} MiB, so kifu cannot read it back",
                "{limit} MiB を超えるため、kifu では読み戻せません"
            ));
        }
        Ok(())
    }
}
