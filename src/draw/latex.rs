//! Text and shapes in LaTeX.

use crate::syntax::Cell;
use crate::text::{joined, printable};

/// Sets text that the usual fonts lack, in whichever way the document has for Japanese.
const WIDE: &str = r"\providecommand\kifuwide[1]{%
  \ifcsname ltjsetparameter\endcsname #1\else\ifcsname kanjiskip\endcsname #1\else
  \ifcsname xeCJKsetup\endcsname #1\else\ifcsname CJKfamily\endcsname\begin{CJK}{UTF8}{min}#1\end{CJK}\else
  \PackageWarning{kifu}{No Japanese font: load luatexja (Harano Aji) or CJKutf8}?\fi\fi\fi\fi}%
";

/// A file to `\input` in a document that loads `package`.
pub(crate) fn file(package: &str, body: &str) -> String {
    format!(
        "% Needs \\usepackage{{{package}}}.\n{}{body}",
        if has_wide_text(body) { WIDE } else { "" }
    )
}

/// Whether some LaTeX of ours needs a Japanese font.
pub(crate) fn has_wide_text(latex: &str) -> bool {
    latex.contains(r"\kifuwide{")
}

/// `None` for a character that the usual fonts lack.
fn spelled(c: char) -> Option<String> {
    let command = match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => return Some(format!(r"\{c}")),
        // These could join a neighbour in a ligature, or the end of a table's row.
        '-' | '\'' | ',' => return Some(format!(r"{c}\kern0pt{{}}")),
        '[' | '*' | '!' | '?' => return Some(format!("{{{c}}}")),
        '\\' => r"\textbackslash",
        '^' => r"\textasciicircum",
        '~' => r"\textasciitilde",
        '`' => r"\textasciigrave",
        '"' => r"\texttt{\char34}",
        '<' => r"\textless",
        '>' => r"\textgreater",
        '|' => r"\textbar",
        '●' => r"\ensuremath\bullet",
        '○' => r"\ensuremath\circ",
        '×' => r"\ensuremath\times",
        '…' => r"\ldots",
        'Ð' | 'Þ' | 'ð' | 'þ' | '÷' => return None,
        ' '..='~' | 'À'..='ÿ' | '–' | '—' | '‘' | '’' | '“' | '”' => {
            return Some(c.into());
        }
        _ => return None,
    };
    Some(format!("{{{command}}}"))
}

/// A user's text, which stays text.
pub(crate) fn escaped(text: &str) -> String {
    let letters =
        Vec::from_iter(printable(text).replace('\t', " ").chars().map(|c| (c, spelled(c))));
    let run = |run: &[(char, Option<String>)]| match run[0].1 {
        Some(_) => joined(run.iter().flat_map(|letter| &letter.1), ""),
        None => format!(r"\kifuwide{{{}}}", joined(run.iter().map(|letter| letter.0), "")),
    };
    letters.chunk_by(|one, next| one.1.is_some() == next.1.is_some()).map(run).collect()
}

/// A small picture of some cells, which are counted from 0. It needs no package.
pub(crate) fn shape(cells: &[Cell]) -> String {
    let (width, height) = Cell::extent(cells);
    let squares = cells.iter().map(|cell| {
        format!(r"\put({},{}){{\rule{{2.6pt}}{{2.6pt}}}}", cell.x, height - 1 - cell.y)
    });
    format!(
        r"{{\setlength\unitlength{{3pt}}\begin{{picture}}({width},{height}){}\end{{picture}}}}",
        joined(squares, "")
    )
}
