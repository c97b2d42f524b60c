//! A record as highlighted text in LaTeX, which keeps its lines, its spaces and every character.
//!
//! The text is set in the document's typewriter type, and a line that is too long goes on below, indented.
//! A document can give any of the styles a definition of its own.

use super::file;
use super::text::in_typewriter_type;
use crate::syntax::Token;
use crate::text::Span;

/// The styles of the tokens, and the macros for signs. A sign is as wide as a letter, so that diagrams keep
/// their columns. A stone is drawn, since no font that every document has would do.
const MACROS: &str = r"\providecommand\kifukeyword[1]{\textcolor{blue!60!black}{#1}}%
\providecommand\kifucomment[1]{\textcolor{black!60}{#1}}%
\providecommand\kifutext[1]{\textcolor{green!40!black}{#1}}%
\providecommand\kifunumber[1]{\textcolor{orange!55!black}{#1}}%
\providecommand\kifufact[1]{\textcolor{violet}{#1}}%
\providecommand\kifusign[1]{\makebox[\fontcharwd\font`0]{#1}}%
\providecommand\kifustone[1]{\kifusign{\tikz[baseline=-.6ex]\draw[black,fill=#1] circle[radius=.6ex];}}%
";

/// Starts a line. The strut keeps an empty one, and the spaces at its start.
const LINE_START: &str = r"\hangindent2em\strut";

/// Makes a file to `\input` of a `record`, which has these `tokens` in order.
pub(crate) fn listing(record: &str, tokens: &[(Span, Token)]) -> String {
    let record = record.trim_end();
    let mut body = String::from(MACROS);
    body += "\\par\\addvspace\\medskipamount\\begingroup\\ttfamily\\raggedright\\parskip0pt\n";
    body += LINE_START;
    body += "%\n";
    let mut written = 0;
    for &(span, token) in tokens {
        let Some(style) = style_of(token) else { continue };
        let end = span.end().min(record.len());
        body += &lines(&record[written..span.start()]);
        // TeX reads lines of a limited length, so the file starts a new one after each token.
        body += &format!("\\{style}{{{}}}%\n", spelled(&record[span.start()..end]));
        written = end;
    }
    body += &lines(&record[written..]);
    body += "\\par\\endgroup\\addvspace\\medskipamount\n";
    file("tikz", &body)
}

/// The name of the macro that colours a token, unless it is left plain.
fn style_of(token: Token) -> Option<&'static str> {
    match token {
        Token::Keyword | Token::Function => Some("kifukeyword"),
        Token::Comment => Some("kifucomment"),
        Token::Text => Some("kifutext"),
        Token::Number => Some("kifunumber"),
        Token::Fact => Some("kifufact"),
        Token::Value | Token::Variable | Token::Operator => None,
    }
}

/// Plain text that may hold line ends of any kind.
fn lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<String> = text.split(['\r', '\n']).map(spelled).collect();
    lines.join(&format!("\\par\n{LINE_START}%\n"))
}

/// Text within one line. It may be broken at a space, and between the rows of a quoted diagram.
fn spelled(text: &str) -> String {
    in_typewriter_type(text, |c| match c {
        '●' | '⚫' => Some(r"\kifustone{black}"),
        '○' | '⚪' | '◯' => Some(r"\kifustone{white}"),
        '↗' => Some(r"\kifusign{$\nearrow$}"),
        '↘' => Some(r"\kifusign{$\searrow$}"),
        '↙' => Some(r"\kifusign{$\swarrow$}"),
        '↖' => Some(r"\kifusign{$\nwarrow$}"),
        ' ' => Some("\\ %\n"),
        '/' => Some(r"/\allowbreak{}"),
        _ => None,
    })
}
