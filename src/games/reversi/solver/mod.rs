//! Perfect play, and a guess where that is out of reach.

mod board;
mod endgame;
mod playout;
mod search;
mod state;

use board::{Board, Rays, SMALL};
use search::{Searcher, Shared};
use state::State;

use super::rules::{Move, Reversi};
use crate::model::{Best, Continuation, Reasoned, Rules, Solver};
use crate::search::{
    Bits, Busy, Decided, Key, SavedTable, Search, SharedSearch, Transpositions, Undecided, Wide,
    race, reflections,
};
use crate::syntax::Colour;
use crate::text::text;

/// A search for one size of board, with that size's types erased.
trait Oracle {
    /// Whether the player to move can finish with a lead of `target` or more. No choice is pending.
    fn reaches(&mut self, game: &Reversi, target: i32, search: &Search) -> Decided<bool>;
    fn guess(&self, game: &Reversi, player: Colour, search: &Search) -> Option<Move>;
    /// Its table, and the positions that have gone into that.
    fn memory(&mut self) -> (&mut Transpositions<1>, &mut u64);
}

struct Engine<B: Board, const N: usize> {
    shared: Shared<B>,
    nodes: u64,
}

impl<B: Board + 'static, const N: usize> Engine<B, N> {
    fn new(board: B, game: &Reversi) -> Self {
        let (width, cells) = (game.width, game.stones.len());
        let shared = Shared {
            board,
            cells,
            corners: B::Set::of([0, width - 1, cells - width, cells - 1]),
            roots_needed: if game.mover_chooses { 1 } else { 2 },
            symmetries: reflections(width, game.height).skip(1).collect(),
            table: Transpositions::new(),
            busy: Busy::new(),
            efforts: Default::default(),
        };
        Self { shared, nodes: 0 }
    }
}

impl<B: Board, const N: usize> Oracle for Engine<B, N> {
    /// The search pauses now and then to grow its table, and resumes from what that holds.
    fn reaches(&mut self, game: &Reversi, target: i32, search: &Search) -> Decided<bool> {
        let state = State::<B::Set, N>::new(game);
        let mut share = 1 << 12;
        loop {
            let shared = &self.shared;
            let (answer, nodes) =
                race(search, share, |meter| Searcher::new(shared, meter).root(&state, target));
            self.nodes += nodes;
            if let Some(answer) = answer {
                return Ok(answer);
            }
            search.check()?;
            share = (share * 4).min(1 << 26);
            self.shared.table.grow(self.nodes / 4, search.memory());
            let millions = self.nodes / 1_000_000;
            search.report(|| {
                text!(
                    "a lead of {target}? {millions} million positions",
                    "{target} 石差を探索中（{millions} 百万局面）"
                )
            });
        }
    }

    fn guess(&self, game: &Reversi, player: Colour, search: &Search) -> Option<Move> {
        playout::guess::<B, N>(&self.shared.board, game, player, search)
    }

    fn memory(&mut self) -> (&mut Transpositions<1>, &mut u64) {
        (&mut self.shared.table, &mut self.nodes)
    }
}

/// The positions that a pending choice can give, or the position itself.
fn resolutions(game: &Reversi) -> Vec<Reversi> {
    match game.pending() {
        Some(pair) => {
            pair.ends.iter().filter_map(|&end| game.after(Move::Choose(game.cell(end)))).collect()
        }
        None => vec![game.clone()],
    }
}

/// Answers questions about positions of one game, in terms of Black's final lead.
struct Analysis<'a> {
    oracle: Box<dyn Oracle>,
    search: &'a Search,
    settings: Key,
}

impl Drop for Analysis<'_> {
    fn drop(&mut self) {
        let (table, nodes) = self.oracle.memory();
        let mut saved = SharedSearch { nodes: *nodes, ..SharedSearch::default() };
        std::mem::swap(&mut saved.table, table);
        self.search.save_table(self.settings, SavedTable::OneWord(saved));
    }
}

impl<'a> Analysis<'a> {
    fn new(game: &Reversi, search: &'a Search) -> Self {
        let (width, height) = (game.width, game.height);
        let mut oracle: Box<dyn Oracle> = match width * height {
            16 => Box::new(Engine::<_, 16>::new(&*SMALL, game)),
            ..=64 => Box::new(Engine::<_, 64>::new(Rays::<u64>::new(width, height), game)),
            _ => Box::new(Engine::<_, 256>::new(Rays::<Wide>::new(width, height), game)),
        };
        let settings = [width, height, game.mover_chooses.into()]
            .into_iter()
            .fold(Key::default(), |key, word| key.then(word as u64));
        if let Some(SavedTable::OneWord(saved)) = search.take_table(settings) {
            let (table, nodes) = oracle.memory();
            *table = saved.table;
            *nodes = saved.nodes;
        }
        Self { oracle, search, settings }
    }

    fn at_least(&mut self, game: &Reversi, lead: i32) -> Decided<bool> {
        if let Some(chooser) = game.chooser() {
            let wanted = chooser == Colour::Black;
            for chosen in resolutions(game) {
                if self.at_least(&chosen, lead)? == wanted {
                    return Ok(wanted);
                }
            }
            return Ok(!wanted);
        }
        match game.first.at_move(game.turns() + 1) {
            Colour::Black => self.oracle.reaches(game, lead, self.search),
            Colour::White => {
                self.oracle.reaches(game, 2 - lead, self.search).map(|reached| !reached)
            }
        }
    }

    /// Narrows Black's lead from a draw outward, until it is known or `enough` says so of its
    /// bounds.
    fn narrow(&mut self, game: &Reversi, enough: fn(i32, i32) -> bool) -> Decided<(i32, i32)> {
        let all = game.stones.len() as i32;
        let (mut least, mut most) = (-all, all);
        while least < most && !enough(least, most) {
            let outward = |bound: i32| bound + 2 + bound / 8 * 2;
            let lead = if least >= 0 {
                outward(least)
            } else if most < 0 {
                2 - outward(-most)
            } else {
                0
            };
            let lead = lead.clamp(least + 2, most);
            let known = |why: Undecided| match most - least < 2 * all {
                true => why.knowing(&text!(
                    "proved so far: ●'s final lead is from {least} to {most}",
                    "ここまでの証明: ● の最終的な石差は {least} 以上 {most} 以下です"
                )),
                false => why,
            };
            if self.at_least(game, lead).map_err(known)? { least = lead } else { most = lead - 2 }
        }
        Ok((least, most))
    }

    fn value(&mut self, game: &Reversi) -> Decided<i32> {
        self.narrow(game, |_, _| false).map(|(least, _)| least)
    }

    /// Whether `mv` keeps Black's lead at `value`, which is the value of `game`.
    fn keeps(&mut self, game: &Reversi, mv: Move, value: i32) -> Decided<bool> {
        let Some(after) = game.after(mv) else { return Ok(false) };
        match game.decider() {
            Some(Colour::Black) => self.at_least(&after, value),
            _ => self.at_least(&after, value + 2).map(|more| !more),
        }
    }

    /// The first `wanted` legal moves that keep `value`.
    fn keeping(&mut self, game: &Reversi, value: i32, wanted: usize) -> Decided<Vec<Move>> {
        let moves = game.legal_moves().unwrap_or_default().into_iter();
        moves
            .filter_map(|mv| self.keeps(game, mv, value).map(|kept| kept.then_some(mv)).transpose())
            .take(wanted)
            .collect()
    }
}

fn best(lead: i32) -> Best {
    match lead {
        0 => Best::Draw,
        1.. => Best::Lead(Colour::Black, lead.unsigned_abs().into()),
        _ => Best::Lead(Colour::White, lead.unsigned_abs().into()),
    }
}

impl Solver for Reversi {
    fn final_value(&self) -> Best {
        best(self.count(Colour::Black) as i32 - self.count(Colour::White) as i32)
    }

    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        Analysis::new(self, search).value(self).map(|lead| Reasoned::plain(best(lead)))
    }

    fn winner(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let (least, most) =
            Analysis::new(self, search).narrow(self, |least, most| least > 0 || most < 0)?;
        let winner = best(if least > 0 { least } else { most }).winner();
        Ok(Reasoned::plain(winner.map_or(Best::Draw, Best::Wins)))
    }

    fn best_moves(&self, search: &Search) -> Decided<Vec<Move>> {
        let mut analysis = Analysis::new(self, search);
        let value = analysis.value(self)?;
        analysis.keeping(self, value, usize::MAX)
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<Move>>> {
        let mut analysis = Analysis::new(self, search);
        let value = analysis.value(self)?;
        let (mut game, mut play) = (self.clone(), Vec::new());
        while let Some((mv, next)) =
            analysis.keeping(&game, value, 1)?.pop().and_then(|mv| Some((mv, game.after(mv)?)))
        {
            play.push(mv);
            game = next;
        }
        Ok(Some(play.into()))
    }

    fn guess(&self, search: &Search) -> Option<Move> {
        Analysis::new(self, search).oracle.guess(self, self.decider()?, search)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Next;
    use crate::search::Budget;

    /// Black's final lead, by plain minimax over the rules.
    fn minimax(game: &Reversi) -> i32 {
        let values =
            game.legal_moves().unwrap().into_iter().map(|mv| minimax(&game.after(mv).unwrap()));
        let value = if game.decider() == Some(Colour::Black) { values.max() } else { values.min() };
        value.unwrap_or(game.count(Colour::Black) as i32 - game.count(Colour::White) as i32)
    }

    /// Whether Black can finish with at least `lead`, by the plain rules: minimax, cut off at the
    /// first move that settles it.
    fn black_reaches(game: &Reversi, lead: i32) -> bool {
        let mut replies = game.legal_moves().unwrap().into_iter().map(|mv| game.after(mv).unwrap());
        match game.decider() {
            Some(Colour::Black) => replies.any(|after| black_reaches(&after, lead)),
            Some(Colour::White) => replies.all(|after| black_reaches(&after, lead)),
            None => minimax(game) >= lead,
        }
    }

    /// Seven moves from the end, the table is in use and the threads share out the work.
    #[test]
    fn the_table_and_the_threads_agree_with_minimax() {
        let (search, mut random) = (
            Budget::new(std::time::Duration::MAX, 1 << 24, 3).search(),
            fastrand::Rng::with_seed(7),
        );
        for round in 0..12 {
            let mut stones: Vec<_> = (0..16).map(|_| random.choice(Colour::BOTH)).collect();
            stones[..if round < 4 { 7 } else { 6 }].fill(None);
            random.shuffle(&mut stones);
            let game = Reversi::new(4, stones, Colour::Black, round % 2 == 0);
            let value = Analysis::new(&game, &search).value(&game).unwrap();
            assert!(black_reaches(&game, value) && !black_reaches(&game, value + 2), "{game:?}");
            let (engine, state) =
                (Engine::<_, 16>::new(&*SMALL, &game), State::<u16, 16>::new(&game));
            for (target, wanted) in [(value, true), (value + 2, false)] {
                let work = |meter: &mut crate::search::Meter<'_>| {
                    assert!(meter.shared);
                    Searcher::new(&engine.shared, meter).root(&state, target)
                };
                assert_eq!(race(&search, u64::MAX, work).0, Some(wanted), "{game:?}");
            }
        }
    }

    #[test]
    fn the_solver_agrees_with_minimax_on_random_endgames() {
        let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(6));
        for round in 0..120 {
            let (width, height) = [(4, 4), (4, 4), (6, 4), (10, 8)][round % 4];
            let mut stones: Vec<_> =
                (0..width * height).map(|_| random.choice(Colour::BOTH)).collect();
            stones[..random.usize(3..=7)].fill(None);
            random.shuffle(&mut stones);
            let free = stones.iter().filter(|stone| stone.is_none()).count() as u64;
            let mut game =
                Reversi::new(width, stones, random.choice(Colour::BOTH).unwrap(), random.bool());
            while game.turns() + 4 < free {
                game = game.after(random.choice(game.legal_moves().unwrap()).unwrap()).unwrap();
            }
            let values: Vec<_> = game
                .legal_moves()
                .unwrap()
                .into_iter()
                .map(|mv| (mv, minimax(&game.after(mv).unwrap())))
                .collect();
            let sign = if game.decider() == Some(Colour::Black) { 1 } else { -1 };
            let value = sign * values.iter().map(|(_, value)| sign * value).max().unwrap();
            let keeping: Vec<_> =
                values.iter().filter(|(_, after)| *after == value).map(|(mv, _)| *mv).collect();
            assert_eq!(game.best(&search).unwrap().value, best(value), "{game:?}");
            assert_eq!(game.winner(&search).unwrap().value.winner(), best(value).winner());
            assert_eq!(game.best_moves(&search).unwrap(), keeping);
            let end = game
                .best_play(&search)
                .unwrap()
                .unwrap()
                .try_fold(game, |game, mv| game.after(mv))
                .unwrap();
            assert_eq!((end.next(), minimax(&end)), (Next::Nobody, value));
        }
    }
}
