//! Files for LaTeX to `\input`: the frame that they share, their text, tables, handouts and records.
//!
//! Such a file cannot load a package, and does not know which engine will read it. So a character
//! that only some documents can set goes through a macro, which decides when the document is
//! compiled. Where the macro has no font, LaTeX warns, and [`font_notices`] has warned before.

mod handout;
mod listing;
mod table;
mod text;

pub(crate) use listing::listing;
pub(crate) use table::Tabular;
pub(super) use text::escaped;

use std::collections::BTreeSet;

use crate::text::{Text, joined, text};

/// A call of this macro sets Japanese text, in whichever way the document has for that. Its
/// definition looks for luatexja, pTeX, xeCJK and the CJK package, in that order.
const JAPANESE_CALL: &str = r"\kifuwide{";
const JAPANESE_MACRO: &str = r"\providecommand\kifuwide[1]{%
  \ifcsname ltjsetparameter\endcsname #1\else\ifcsname kanjiskip\endcsname #1\else
  \ifcsname xeCJKsetup\endcsname #1\else\ifcsname CJKfamily\endcsname\begin{CJK}{UTF8}{min}#1\end{CJK}\else
  \PackageWarning{kifu}{No Japanese font: load luatexja (Harano Aji) or CJKutf8}?\fi\fi\fi\fi}%
";

/// A call of this macro sets one character, given pdflatex's font encoding for it, the character and
/// its code point. A Unicode engine uses the current font, and pdflatex that encoding if the
/// document has loaded it. Failing that, the code point is shown.
const LETTER_CALL: &str = r"\kifuletter{";
const LETTER_MACRO: &str = r##"\providecommand\kifuletter[3]{{%
  \def\kifuglyph{\PackageWarning{kifu}{No font for U+#3}[U+#3]}%
  \ifcsname Umathchar\endcsname\iffontchar\font\string"#3 \def\kifuglyph{#2}\fi
  \else\ifcsname T@#1\endcsname\ifcsname u8:\detokenize{#2}\endcsname
  \def\kifuglyph{\fontencoding{#1}\selectfont #2}\fi\fi\fi\kifuglyph}}%
"##;

/// Makes a file of `body`, for a document that loads `packages`. It defines the macros that `body`
/// calls.
pub(super) fn file(packages: &str, body: &str) -> String {
    let mut file = format!("% Needs \\usepackage{{{packages}}}.\n");
    if body.contains(JAPANESE_CALL) {
        file += JAPANESE_MACRO;
    }
    if body.contains(LETTER_CALL) {
        file += LETTER_MACRO;
    }
    file + body
}

/// Says which fonts a file of ours needs beyond those of a plain document. A user's text cannot
/// pass for a call of a macro, since its backslashes are escaped.
pub(crate) fn font_notices(file: &str) -> Vec<Text> {
    let mut notices = Vec::new();
    if file.contains(JAPANESE_CALL) {
        notices.push(text!(
            "some of this text needs a Japanese font: load luatexja (Harano Aji) in LuaLaTeX, or CJKutf8 in pdflatex",
            "日本語のフォントが必要です。LuaLaTeX では luatexja（原ノ味フォント）、pdflatex では CJKutf8 を読み込んでください"
        ));
    }

    let mut letters = BTreeSet::new();
    for arguments in file.split(LETTER_CALL).skip(1) {
        if let Some((encoding, rest)) = arguments.split_once("}{")
            && encoding != text::BUILT_IN_ENCODING
        {
            letters.extend(rest.chars().next());
        }
    }
    if !letters.is_empty() {
        let letters = joined(letters.iter().take(20), " ");
        notices.push(text!(
            "LaTeX's usual fonts lack {letters}, which will show as code points; use LuaLaTeX with a font that has them, or in pdflatex load fontenc with T2A for Cyrillic or T5 for Vietnamese",
            "LaTeX の標準のフォントには {letters} がなく、文字コードが表示されます。LuaLaTeX でその文字のあるフォントを使うか、pdflatex で fontenc の T2A（キリル文字）や T5（ベトナム語）を読み込んでください"
        ));
    }
    notices
}
