//! A table in LaTeX, with the horizontal rules of the booktabs package, for `kifu table`.

use std::ops::Range;

use super::{escaped, file};
use crate::draw::Length;
use crate::syntax::Cell;
use crate::text::{joined, printable};

/// About the most characters that fit across an article's page in small type, not counting the labels
/// of the rows. A wider grid goes on below.
const BLOCK_WIDTH: usize = 76;

/// A call of this macro sets a table in the largest size of type, up to the current one, in which
/// it fits the line. Scaling needs graphicx, so it is only the last resort.
const FIT_MACRO: &str = r"\providecommand\kifufit[1]{{\sbox0{#1}%
  \ifdim\wd0>\linewidth\sbox0{\small#1}\fi\ifdim\wd0>\linewidth\sbox0{\footnotesize#1}\fi
  \ifdim\wd0>\linewidth\sbox0{\scriptsize#1}\fi\ifdim\wd0>\linewidth
  \ifcsname resizebox\endcsname\sbox0{\resizebox{\linewidth}{!}{#1}}\else\sbox0{\tiny#1}\fi\fi
  \noindent\usebox0}}%
";

/// A table for LaTeX.
pub(crate) struct Tabular<'a> {
    /// The headings, and then the rows. A row may end early.
    pub(crate) rows: &'a [Vec<String>],
    /// For each column, the cells of a shape to draw above its heading, counted from 0.
    pub(crate) shapes: &'a [Option<Vec<Cell>>],
    /// Whether the table has many narrow columns, after a first one that labels the rows.
    pub(crate) is_grid: bool,
    /// The legend becomes a comment, for the author to put into the caption.
    pub(crate) legend: Option<&'a str>,
}

impl Tabular<'_> {
    /// Makes a file to `\input`. The table is scaled to `width`, or else fits the document's line.
    pub(crate) fn file(&self, width: Option<Length>) -> String {
        let mut body = String::new();
        if let Some(legend) = self.legend {
            body += &format!("% {}\n", printable(legend));
        }
        let blocks = self.blocks().into_iter().map(|columns| self.block(columns));
        let blocks = joined(blocks, "\\\\\\noalign{\\medskip}\n");
        let table = format!("\\begin{{tabular}}{{@{{}}l@{{}}}}\n{blocks}\n\\end{{tabular}}");
        match width {
            Some(width) => {
                let points = width.tex_points();
                body += &format!("\\noindent\\resizebox{{{points:.2}pt}}{{!}}{{{table}}}%\n");
                file("booktabs,graphicx", &body)
            }
            None => file("booktabs", &format!("{body}{FIT_MACRO}\\kifufit{{{table}}}%\n")),
        }
    }

    /// Shares the columns after the first among blocks that each fit a page. Only a grid has more
    /// than one block. The blocks stand one under another, and each repeats the first column.
    fn blocks(&self) -> Vec<Range<usize>> {
        let end = self.rows[0].len();
        let mut blocks = Vec::new();
        let mut start = 1;
        let mut used = 0;
        for column in 1..end {
            let texts = self.rows.iter().filter_map(|row| row.get(column));
            let width = texts.map(|text| text.chars().count()).max().unwrap_or(0) + 1;
            if self.is_grid && used > 0 && used + width > BLOCK_WIDTH {
                blocks.push(start..column);
                start = column;
                used = 0;
            }
            used += width;
        }
        blocks.push(start..end);
        blocks
    }

    /// Makes a `tabular` of the first column and `columns`.
    fn block(&self, columns: Range<usize>) -> String {
        let line = |cell: &dyn Fn(usize) -> Option<String>| {
            let cells = [0].into_iter().chain(columns.clone()).map(cell);
            joined(cells.map(Option::unwrap_or_default), " & ") + " \\\\\n"
        };
        let text_line = |row: &Vec<String>| line(&|column| Some(escaped(row.get(column)?)));

        let mut head = String::new();
        if self.shapes.iter().any(Option::is_some) {
            head += &line(&|column| Some(shape(self.shapes[column].as_ref()?)));
        }
        head += &text_line(&self.rows[0]);
        let rows: String = self.rows[1..].iter().map(text_line).collect();

        // The gaps are in ems, so that they shrink with the type.
        let gap = if self.is_grid { "0.2em" } else { "0.6em" };
        let alignments = if self.is_grid { "c" } else { "l" }.repeat(columns.len());
        format!(
            "{{\\setlength\\tabcolsep{{{gap}}}%\n\\begin{{tabular}}{{l{alignments}}}\n\
             \\toprule\n{head}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}}}"
        )
    }
}

/// Makes a small picture of some cells, which are counted from 0. It needs no package.
fn shape(cells: &[Cell]) -> String {
    let (width, height) = Cell::extent(cells);
    let mut squares = String::new();
    for cell in cells {
        squares += &format!(r"\put({},{}){{\rule{{.26em}}{{.26em}}}}", cell.x, height - 1 - cell.y);
    }
    format!(
        r"{{\setlength\unitlength{{.3em}}\begin{{picture}}({width},{height}){squares}\end{{picture}}}}"
    )
}
