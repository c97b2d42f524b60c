//! `kifu export`.

use crate::cli::Session;
use crate::cli::arguments::{ExportFormat, Sources};
use crate::cli::console::Failure;
use crate::cli::inputs::Record;
use crate::games::gttt::Gttt;
use crate::play::{Context, Depth, MainLine, Note, Position, record};
use crate::text::limits::RECORD_BYTES;
use crate::text::text;
use crate::tools::report::Checked;
use crate::tools::solve::{MoveList, outline};

impl Session {
    pub(in crate::cli) fn export(
        &mut self,
        sources: &Sources,
        format: ExportFormat,
    ) -> Result<(), Failure> {
        let mut separator = "";
        match format {
            ExportFormat::Moves => self.each(sources, |session, record| {
                let Some((_, settings)) = session.checked(record) else { return Ok(()) };
                session.console.print(std::mem::replace(&mut separator, "\n"))?;
                session.spell_out(record, &settings)
            }),
            ExportFormat::Pg => self.only(sources, |session, record| {
                let Some((position, _)) = session.checked(record) else { return Ok(()) };
                let game = position.game().downcast_ref::<Gttt>();
                let game = game.ok_or_else(|| {
                    text!("only gttt is a positional game", "pg 形式で書き出せるのは gttt だけです")
                })?;
                session.console.print(&game.positional_game()?)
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

    fn spell_out(&mut self, record: &Record, settings: &str) -> Result<(), Failure> {
        self.console.print_record(settings)?;
        let (mut list, mut size, mut failure) = (None, settings.len(), None);
        let mut observer = MainLine::new(|note| match (note, &mut list) {
            (Note::Start(position), _) => list = Some(MoveList::new(position, true)),
            (Note::Moved(_, action, position, _), Some(list)) => {
                let piece = self.console.style.notation(list.piece(position.standard(action)));
                size += piece.len();
                self.console.print_or_stop(&piece, &mut failure, &self.limits.budget.interrupt);
            }
            _ => {}
        });
        record::play(
            &record.chunk,
            Context::new(&self.limits, Depth::Moves).watched_by(&mut observer),
        );
        failure.map_or(Ok(()), Err)?;
        self.console.print(list.map_or("", MoveList::end))?;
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
