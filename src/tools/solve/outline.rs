use crate::play::{Context, Played, record};
use crate::syntax::{Form, Head};
use crate::text::Chunk;
use crate::tools::format::tidy;

/// Plays a record, and gives its `game` line and settings in the standard spelling, and if
/// `with_moves`, the statements of its main line too.
pub(crate) fn outline(
    chunk: &Chunk,
    context: Context<'_>,
    with_moves: bool,
    ascii: bool,
) -> Option<(Played, String)> {
    let (mut kept, mut last) = (String::new(), None);
    let played = record::play_with(chunk, context, |statement, _| {
        let wanted = match &statement.form {
            Form::Setting(_) => true,
            Form::Begin(head) => with_moves && !matches!(**head, Head::Try),
            Form::Move(_) | Form::Call(_) | Form::Ask(_) | Form::Goal(_) => with_moves,
            _ => false,
        };
        if wanted {
            let gap = &chunk.text[last.unwrap_or(0)..statement.span.start()];
            kept.extend([
                if gap.contains(['\n', '\r']) { "\n" } else { ";" },
                statement.span.of(&chunk.text),
            ]);
            last = Some(statement.span.end());
        }
    })?;
    let text = if played.errors == 0 {
        tidy(&(played.header.of(&chunk.text).to_owned() + &kept), ascii)
    } else {
        String::new()
    };
    Some((played, text))
}
