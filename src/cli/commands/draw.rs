//! `kifu draw`.

use crate::cli::Session;
use crate::cli::arguments::Draw;
use crate::cli::console::Failure;
use crate::cli::inputs::Record;
use crate::text::text;
use crate::tools::figure::{self, Request};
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
        self.only(sources, |session, Record { file, chunk }| {
            let Some((played, figure)) = figure::draw(chunk, &request, &session.limits) else {
                return Ok(());
            };
            session.diagnose(&Checked { file, chunk, played: &played, answer: None });
            figure.map_or(Ok(()), |figure| Ok(output.write(figure?.as_bytes())?))
        })
    }
}
