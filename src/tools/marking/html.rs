//! The text of a page, such as the `onlinetext.html` that Moodle makes of a typed answer.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// The elements that start a new line.
const BLOCKS: &str = "br p div li tr pre blockquote hr h1 h2 h3 h4 h5 h6";
/// The elements whose text a reader does not see, or sees struck out.
const UNSEEN: &str = "script style title s del strike";

/// The text that a browser would show, with a line for each paragraph. Text that is struck out is
/// left out, since the student has taken it back.
pub(super) fn text_of(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    // This keeps a `<` inside `script` or `style` from being read as the start of a tag.
    emitter.naively_switch_states(true);
    let is_one_of = |names: &str, name: &[u8]| names.split(' ').any(|one| one.as_bytes() == name);

    let mut text = String::new();
    let mut open_unseen = 0_usize;
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let name = match token {
            Token::StartTag(tag) => {
                open_unseen += usize::from(is_one_of(UNSEEN, &tag.name));
                tag.name
            }
            Token::EndTag(tag) => {
                if is_one_of(UNSEEN, &tag.name) {
                    open_unseen = open_unseen.saturating_sub(1);
                }
                tag.name
            }
            Token::String(piece) if open_unseen == 0 => {
                text += &String::from_utf8_lossy(&piece);
                continue;
            }
            _ => continue,
        };
        if is_one_of(BLOCKS, &name) && !text.ends_with('\n') {
            text.push('\n');
        } else if is_one_of("td th", &name) {
            text.push(' ');
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paragraphs_are_lines_and_entities_are_text() {
        let html = "<!DOCTYPE html><title>Q9</title><style>p { }</style>\
            <p dir=ltr>Q1&nbsp;<b>+1</b> &minus;1<br/>Q2 <s>b<i>1</i>, </s>a1 -&gt; &#x25CF;</p><p>Q3</p>";
        assert_eq!(text_of(html), "\nQ1\u{A0}+1 −1\nQ2 a1 -> ●\nQ3\n");
    }
}
