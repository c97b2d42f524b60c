//! `kifu draw`.

use crate::cli::Session;
use crate::cli::arguments::Draw;
use crate::cli::console::{Failure, Status};
use crate::cli::inputs::Record;
use crate::text::limits::PROBLEMS;
use crate::text::{Text, text};
use crate::tools::figure::{self, Replay, Request};
use crate::tools::problem::Problem;
use crate::tools::report::Checked;

impl Session {
    pub(in crate::cli) fn draw(&mut self, arguments: &Draw) -> Result<(), Failure> {
        let &Draw { turn, steps, copies, ref output, ref sources } = arguments;
        let request = Request {
            turn,
            steps,
            copies,
            ..Request::for_file(output, self.console.style.language)?
        };
        if request.is_page && turn.is_some() {
            return Err(text!(
                "a page shows every turn; `--turn` is for a .svg file",
                "再生ページはすべての手を表示します。`--turn` は .svg 用です"
            )
            .into());
        }
        let output = sources.output(output)?;
        let records =
            self.inputs(sources).records(self.encoding, sources.record).take(PROBLEMS + 2);
        let records: Vec<_> = records.collect::<Result<_, _>>().map_err(|unread| unread.why)?;
        let first = records.iter().find(|record| record.chunk.number > 0);
        if turn.is_none()
            && !steps
            && first.is_some_and(|first| Problem::read(&first.chunk, &self.limits).is_some())
        {
            let problems = self.problems(records, Status::Invalid)?;
            return problems.map_or(Ok(()), |problems| {
                Ok(output.write(figure::handout(&problems, &request).as_bytes())?)
            });
        }
        if request.is_page {
            return self
                .replay(&records, request)?
                .map_or(Ok(()), |page| Ok(output.write(page.as_bytes())?));
        }
        self.only_of(records.into_iter().map(Ok), |session, Record { file, chunk }| {
            let Some((played, figure)) = figure::draw(chunk, &request, &session.limits) else {
                return Ok(());
            };
            session.diagnose(&Checked { file, chunk, played: &played, answer: None });
            figure.map_or(Ok(()), |figure| Ok(output.write(figure?.as_bytes())?))
        })
    }

    /// A page of all the records; `None` if any is unsound.
    fn replay(&mut self, records: &[Record], request: Request) -> Result<Option<String>, Text> {
        if records.len() > PROBLEMS + 1 {
            return Err(text!(
                "a page can have at most {PROBLEMS} records",
                "再生ページの棋譜は {PROBLEMS} 件までです"
            ));
        }
        let (mut page, mut is_whole) = (Replay::new(request), true);
        for Record { file, chunk } in records {
            let Some((played, added)) = page.add(chunk, &self.limits) else { continue };
            self.diagnose(&Checked { file, chunk, played: &played, answer: None });
            is_whole &= added?;
        }
        Ok(page.finish().filter(|_| is_whole))
    }
}
