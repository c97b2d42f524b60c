//! `kifu draw`.

use std::path::{Path, PathBuf};

use crate::cli::arguments::Draw;
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::Record;
use crate::cli::{Session, print};
use crate::text::limits::PROBLEMS;
use crate::text::{Text, text};
use crate::tools::figure::{self, Figure, Medium, Panel, Replay, Request};
use crate::tools::problem::Problem;
use crate::tools::report::Checked;

impl Session {
    pub(in crate::cli) fn draw(&mut self, arguments: &Draw) -> Result<(), CommandError> {
        let &Draw { turn, steps, tree, copies, output: ref path, ref sources } = arguments;
        let medium = Medium::of(path)?;
        let request = Request {
            turn,
            steps,
            tree,
            copies,
            ..Request::new(medium, self.console.style.language)
        };
        if request.is_page() && (turn.is_some() || tree) {
            return Err(text!(
                "a page shows every turn and variation; `--turn` and `--tree` are for figures",
                "再生ページはすべての手と変化を表示します。`--turn` と `--tree` は図のためのものです"
            )
            .into());
        }
        let output = sources.output(path)?;
        let records =
            self.inputs(sources).records(self.encoding, sources.record).take(PROBLEMS + 2);
        let records: Vec<_> = records.collect::<Result<_, _>>().map_err(|unread| unread.why)?;
        let first = records.iter().find(|record| record.chunk.number > 0);
        let is_handout = turn.is_none()
            && !steps
            && !tree
            && first.is_some_and(|first| Problem::read(&first.chunk, &self.limits).is_some());
        let figure = if is_handout {
            self.problems(records, Status::Invalid)?
                .map(|problems| figure::handout(&problems, &request))
        } else if records.len() > PROBLEMS + 1 {
            return Err(text!(
                "a page or a figure can have at most {PROBLEMS} records",
                "再生ページと図の棋譜は {PROBLEMS} 件までです"
            )
            .into());
        } else if request.is_page() {
            self.replay(&records, request)?.map(Figure::Page)
        } else {
            match self.panels(&records, &request)? {
                Some(panels) if steps && numbered(path, 0).is_some() => {
                    for (slide, path) in
                        Panel::slides(&panels).zip((0..).map_while(|number| numbered(path, number)))
                    {
                        print::write(slide, medium, &sources.output(&path)?, &mut self.console)?;
                    }
                    None
                }
                panels => panels.map(|panels| Panel::figure(&panels)),
            }
        };
        Ok(figure
            .map_or(Ok(()), |figure| print::write(figure, medium, &output, &mut self.console))?)
    }

    /// One for each record; `None` if any is unsound.
    fn panels(
        &mut self,
        records: &[Record],
        request: &Request,
    ) -> Result<Option<Vec<Panel>>, Text> {
        let mut panels = Vec::new();
        for Record { file, chunk } in records {
            let Some((played, panel)) = Panel::draw(chunk, request, &self.limits) else { continue };
            self.diagnose(&Checked { file, chunk, played: &played, answer: None });
            panels.push(panel.transpose()?);
            Panel::check_size(panels.iter().flatten())?;
        }
        Ok(panels.into_iter().collect())
    }

    /// A page of all the records; `None` if any is unsound.
    fn replay(&mut self, records: &[Record], request: Request) -> Result<Option<String>, Text> {
        let (mut page, mut is_whole) = (Replay::new(request), true);
        for Record { file, chunk } in records {
            let Some((played, added)) = page.add(chunk, &self.limits) else { continue };
            self.diagnose(&Checked { file, chunk, played: &played, answer: None });
            is_whole &= added?;
        }
        Ok(page.finish().filter(|_| is_whole))
    }
}

/// The name with `number` in place of its `%d`, or `%02d` and so on, if it has one.
fn numbered(path: &Path, number: usize) -> Option<PathBuf> {
    let (before, rest) = path.file_name()?.to_str()?.split_once('%')?;
    let (digits, after) = rest.split_once('d')?;
    let width = if digits.is_empty() { 0 } else { usize::from(digits.parse::<u8>().ok()?) };
    Some(path.with_file_name(format!("{before}{number:0width$}{after}")))
}
