//! The characters that take no room, which come along unseen when text is pasted.

use std::borrow::Cow;

/// Whether a character is a zero-width space or joiner, a soft hyphen, a mark of direction, a
/// byte-order mark, or a variation selector. NFKC keeps all of these.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{AD}'
            | '\u{34F}'
            | '\u{61C}'
            | '\u{180E}'
            | '\u{200B}'..='\u{200F}'
            | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}'
            | '\u{FE00}'..='\u{FE0F}'
            | '\u{FEFF}'
            | '\u{E0100}'..='\u{E01EF}'
    )
}

/// Gives `text` as it looks. Marking reads names and answers through this, so that a character that
/// was pasted unseen does not make two equal ones differ.
pub(crate) fn without_invisible(text: &str) -> Cow<'_, str> {
    if text.contains(is_invisible) { text.replace(is_invisible, "").into() } else { text.into() }
}
