//! `kifu table`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};

use crate::cli::Session;
use crate::cli::arguments::Sources;
use crate::cli::console::{Failure, Status};
use crate::cli::files::write_atomically;
use crate::games::gttt::{Animal, Gttt};
use crate::games::pebble::pebbles_needed;
use crate::play::{Context, Depth, record};
use crate::text::limits::{GTTT_SIDE, PEBBLE_CELLS};
use crate::text::text;
use crate::tools::figure;
use crate::tools::report::tables::{self, Survey};
use crate::tools::report::{Checked, Table, TableFormat};

/// The most cells that a table may have.
const CELLS: usize = 1_000_000;

#[derive(Args)]
pub(in crate::cli) struct TableArguments {
    #[command(subcommand)]
    subject: Subject,
    /// A grid as a paper would print it (text, markdown), or a row a cell (csv, json)
    #[arg(long, global = true, default_value = "text")]
    format: TableFormat,
    /// Write to this file; a name that ends in .svg gets a plot, or a drawing of the animals
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Subject {
    /// The fewest turns, by cells and pebbles
    #[command(after_help = "Example:\n  kifu table pebble --cells 1-16 --pebbles 1-8")]
    Pebble {
        /// Numbers and ranges, such as 8 or 1-100
        #[arg(long, value_name = "RANGE", value_parser = numbers::<PEBBLE_CELLS>)]
        cells: Numbers,
        /// [default: from 1 to 20, or as many as the cells call for]
        #[arg(long, value_name = "RANGE", value_parser = numbers::<PEBBLE_CELLS>)]
        pebbles: Option<Numbers>,
    },
    /// The highest cell that so many pebbles can clear
    #[command(after_help = "Example:\n  kifu table reach --pebbles 1-10 -o reach.svg")]
    Reach {
        /// Numbers and ranges, up to 64
        #[arg(long, value_name = "RANGE", default_value = "1-10", value_parser = numbers::<64>)]
        pebbles: Numbers,
    },
    /// Who wins generalized tic-tac-toe, by board and animal
    #[command(after_help = "Example:\n  kifu table gttt --boards 4x4,5x5 --torus --compare")]
    Gttt(GtttArguments),
    /// Whether each record's pairing blocks each animal
    #[command(
        after_help = "Example:\n  kifu table pairings examples/gttt/pairings.kifr --animal-size 5"
    )]
    Pairings {
        #[command(flatten)]
        sources: Sources,
        #[command(flatten)]
        animals: Animals,
    },
    /// The animals and their shapes
    #[command(after_help = "Example:\n  kifu table animals --animal-size 6 -o hexominoes.svg")]
    Animals(Animals),
}

#[derive(Args)]
struct GtttArguments {
    /// Boards, such as 4x3,5x5
    #[arg(long, value_delimiter = ',', value_parser = size, required_unless_present = "up_to", conflicts_with = "up_to")]
    boards: Vec<(usize, usize)>,
    /// Every board m x n with n <= m, up to this one
    #[arg(long, value_name = "SIZE", value_parser = size)]
    up_to: Option<(usize, usize)>,
    /// Join opposite edges
    #[arg(long)]
    torus: bool,
    /// Let only Black win
    #[arg(long)]
    weak: bool,
    /// Give the length of each shortest win
    #[arg(long)]
    lengths: bool,
    /// Mark the torus wins that are draws on the plane; implies --torus
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    animals: Animals,
}

#[derive(Args)]
struct Animals {
    /// Names or shapes, such as F,Snaky,XX./.XX [default: the torus paper's 22]
    #[arg(long, value_delimiter = ',', value_parser = animal, conflicts_with = "animal_size")]
    animals: Vec<Animal>,
    /// Every animal with this many cells, up to 10
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=10))]
    animal_size: Option<usize>,
}

impl Animals {
    fn list(self) -> Vec<Animal> {
        let mut seen = std::collections::BTreeSet::new();
        match self.animal_size {
            Some(size) => Animal::of_size(size),
            None if self.animals.is_empty() => Animal::all_named(),
            None => self.animals.into_iter().filter(|animal| seen.insert(animal.label())).collect(),
        }
    }
}

/// Ascending, and each once.
#[derive(Clone)]
struct Numbers(Vec<u64>);

fn numbers<const MOST: u64>(text: &str) -> Result<Numbers, String> {
    let mut all = Vec::new();
    for part in text.split(',') {
        let (from, to) = part.split_once('-').unwrap_or((part, part));
        let range = from
            .trim()
            .parse::<u64>()
            .ok()
            .zip(to.trim().parse().ok())
            .filter(|&(from, to)| 1 <= from && from <= to && to <= MOST);
        let (from, to) = range.ok_or_else(|| {
            format!("expected a number or a range such as 1-10, from 1 to {MOST}")
        })?;
        all.extend((from..=to).take(CELLS + 1));
        if all.len() > CELLS {
            return Err(format!("a table can have at most {CELLS} cells"));
        }
    }
    all.sort_unstable();
    all.dedup();
    Ok(Numbers(all))
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |text: &str| {
        text.trim().parse().ok().filter(|side| (1..=GTTT_SIDE as usize).contains(side))
    };
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| format!("expected a size such as 4x3, with sides from 1 to {GTTT_SIDE}"))
}

fn animal(text: &str) -> Result<Animal, String> {
    let animal = Animal::named(text.trim()).or_else(|| Animal::from_shape(text.trim()));
    animal.ok_or_else(|| {
        "expected a name from `kifu table animals`, or a connected shape such as XX./.XX".into()
    })
}

fn within_limit(rows: usize, columns: usize) -> Result<(), Failure> {
    let cells = rows.saturating_mul(columns);
    let refusal = text!(
        "a table can have at most {CELLS} cells, and this would have {cells}",
        "表のマスは {CELLS} 個までですが、これは {cells} 個になります"
    );
    if cells > CELLS { Err(refusal.into()) } else { Ok(()) }
}

impl Session {
    pub(in crate::cli) fn table(
        &mut self,
        TableArguments { subject, format, output }: TableArguments,
    ) -> Result<(), Failure> {
        let language = self.console.style.language;
        let is_figure = output.as_ref().is_some_and(|path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
        });
        let text = match subject {
            Subject::Pebble { cells: Numbers(cells), pebbles } => {
                let most = cells[cells.len() - 1];
                let pebbles = pebbles.map_or_else(
                    || (1..=most.min(20.max(pebbles_needed(most) + 8))).collect(),
                    |numbers| numbers.0,
                );
                within_limit(cells.len(), pebbles.len())?;
                let table = tables::pebble(&cells, &pebbles);
                if is_figure { figure::turns_plot(&table, language)? } else { table.render(format) }
            }
            Subject::Reach { pebbles } if is_figure => {
                figure::reach_plot(&tables::reaches(&pebbles.0), language)
            }
            Subject::Reach { pebbles } => tables::reaches(&pebbles.0).render(format),
            Subject::Animals(animals) if is_figure => figure::animals(&animals.list()),
            Subject::Animals(animals) => tables::animals(&animals.list()).render(format),
            _ if is_figure => {
                return Err(text!(
                    "only `pebble`, `reach` and `animals` have a figure",
                    "図にできる表は `pebble`、`reach`、`animals` だけです"
                )
                .into());
            }
            Subject::Gttt(arguments) => self.survey(arguments)?.render(format),
            Subject::Pairings { sources, animals } => {
                self.pairings(&sources, &animals.list())?.render(format)
            }
        };
        match output {
            Some(path) => Ok(write_atomically(&path, text.as_bytes())?),
            None => self.console.print(&text),
        }
    }

    fn survey(&mut self, arguments: GtttArguments) -> Result<Table, Failure> {
        let GtttArguments { mut boards, up_to, torus, weak, lengths, compare, animals } = arguments;
        if let Some((width, height)) = up_to {
            boards = (1..=width.max(height))
                .flat_map(|m| (1..=m.min(width).min(height)).map(move |n| (m, n)))
                .collect();
        }
        let survey = Survey {
            boards,
            animals: animals.list(),
            torus: torus || compare,
            weak,
            lengths,
            compare,
        };
        within_limit(survey.boards.len(), survey.animals.len())?;
        let (table, is_complete) = survey.table(&self.limits.budget, self.console.style);
        if !is_complete {
            self.console.raise(Status::Undecided);
            self.console.notice(&text!(
                "some cells are undecided; `--time` gives each one longer",
                "未決定のマスがあります。`--time` で各マスの時間を延ばせます"
            ));
        }
        Ok(table)
    }

    fn pairings(&mut self, sources: &Sources, animals: &[Animal]) -> Result<Table, Failure> {
        let mut games = Vec::new();
        self.each(sources, |session, record| {
            let Some(played) =
                &record::play(&record.chunk, Context::new(&session.limits, Depth::Claims))
            else {
                return Ok(());
            };
            let checked =
                Checked { file: &record.file, chunk: &record.chunk, played, answer: None };
            session.diagnose(&checked);
            let Some(position) = played.valid_position() else { return Ok(()) };
            match position
                .game()
                .downcast_ref::<Gttt>()
                .and_then(|game| Some((game.pairing_tile()?, game.clone())))
            {
                Some((tile, game)) => {
                    games.push((played.title().map_or(tile, str::to_owned), game))
                }
                None => {
                    let name = checked.name();
                    session.console.notice(&text!(
                        "{name} has no pairing, and is left out",
                        "{name} にはペアリングがないため、表に入れません"
                    ));
                }
            }
            within_limit(games.len(), animals.len())
        })?;
        Ok(tables::pairings(&games, animals))
    }
}
