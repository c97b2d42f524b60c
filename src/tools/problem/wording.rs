//! A problem in words, for a handout, the REPL and the playground.
//!
//! An *aim* is a goal that is played for against an opponent, such as `goal win in 3`. A *test* is
//! a goal that must hold in the last position, such as `goal turns <= 9`.

use super::Problem;
use crate::draw::{Highlight, Picture};
use crate::model::{Expected, FactValue, Outcome};
use crate::play::{Demand, Goals, Test};
use crate::syntax::{Aim, Colour, Labelled, Operator, Query};
use crate::text::{Language, Text, counted, joined, printable, text};

impl Problem {
    /// The problem's label, title and points.
    pub(crate) fn heading(&self) -> Text {
        let number = self.number;
        let points = counted(self.points, "point", "点");
        let title = match &self.title {
            Some(title) => format!(" {}", printable(title)),
            None => String::new(),
        };
        text!("Q{number}.{title} ({points})", "問{number}.{title}（{points}）"; points)
    }

    /// The picture of the position that is shown, without the highlights of the last move. Only the
    /// squares that collapse with a cycle, in quantum reversi, stay highlighted.
    pub(crate) fn picture(&self) -> Picture {
        let mut picture = self.shown.picture();
        match &mut picture {
            Picture::Grid(grid) => {
                for spot in &mut grid.spots {
                    if spot.mark != Some(Highlight::Cycle) {
                        spot.mark = None;
                    }
                }
            }
            Picture::Tiling(tiling) => {
                for tile in &mut tiling.tiles {
                    tile.spot.mark = None;
                }
            }
            Picture::Track(track) => track.changed = None,
            Picture::Network(network) => network.changed = None,
        }
        picture
    }

    /// What the student is asked to do, in a sentence or a few.
    pub(crate) fn question(&self) -> Text {
        let question = self.question_at_board();
        match &self.task.demand {
            Demand::Goals(goals) if goals.by_hand => text!(
                "{question} Write out every move, with no call or loop.",
                "{question}呼び出しや繰り返しは使わず、すべての手を書きなさい。";
                question
            ),
            _ => question,
        }
    }

    /// As [`Self::question`], for a student who taps a board, and so makes every move by hand.
    pub(crate) fn question_at_board(&self) -> Text {
        match &self.task.demand {
            Demand::Ask(query, about) => self.ask_in_words(query, about),
            Demand::Goals(goals) => self.goals_in_words(goals),
        }
    }

    /// A value of the fact that is asked for, as a student might type it. It is the same in every
    /// position, so it gives nothing away.
    pub(crate) fn example_answer(&self) -> Option<Text> {
        let Demand::Ask(query, _) = &self.task.demand else { return None };
        self.value_reader().example_in_words(&query.to_string())
    }

    /// The tests, each as it is written after `goal`, in the order of `Goals::tests`.
    pub(super) fn written_tests(&self) -> impl Iterator<Item = &str> {
        let aim = self.task.aim().map(|aim| aim.to_string()).unwrap_or_default();
        let goals = self.demands.iter().filter_map(|demand| demand.strip_prefix("goal "));
        goals.filter(move |goal| *goal != aim && *goal != "by-hand")
    }

    /// The question of an `ask`, where `about` describes the fact. It starts with any moves that
    /// lead on from the position shown.
    fn ask_in_words(&self, query: &Query, about: &Text) -> Text {
        let ask = self.common_question(query).unwrap_or_else(|| {
            let fact = fact_in_japanese(query, about);
            let about = about.get(Language::English);
            text!("Give `{query}`: {about}.", "{fact}を答えなさい。")
        });
        if self.moves_since_shown.is_empty() {
            // A picture does not tell whose turn it is, and the solver's facts depend on that.
            let is_for_solver = self.shown.needs_solver(&query.name.value);
            return match self.shown.decider() {
                Some(side) if is_for_solver => Text::paragraph([is_to_play(side), ask]),
                _ => ask,
            };
        }
        if let [Labelled { action: choice, .. }] = &self.moves_since_shown[..] {
            let cell = &choice.operands[0];
            return text!(
                "The cycle collapses, with {cell} chosen. {ask}",
                "この後、{cell} が選ばれて循環が確定します。{ask}";
                ask
            );
        }
        let moves = joined(&self.moves_since_shown, " ");
        text!("Play goes on `{moves}`. {ask}", "この後 `{moves}` と進みます。{ask}"; ask)
    }

    /// The question for one of the facts that are asked most, which need not be named.
    fn common_question(&self, query: &Query) -> Option<Text> {
        let is_value = |value: &str| self.value_reader().read_notation("best", value).is_some();
        let has_lengths = self.shown.wins_have_lengths();
        Some(match &*query.name.value {
            "best" if is_value("impossible") => text!(
                "From here, what is the smallest number of turns that clears the board? If it cannot be cleared, answer “impossible”.",
                "最短であと何手でクリアできますか。クリアできなければ「不可能」と答えなさい。"
            ),
            "best" if is_value("● in 1") && has_lengths => text!(
                "With perfect play, who wins, and in how many more moves of their own? Or is it a draw?",
                "双方が最善を尽くすと、どちらが（自分の手で）あと何手で勝ちますか。それとも引き分けですか。"
            ),
            "best" if is_value("● by 1") => text!(
                "With perfect play, who wins, and by how many stones? Or is it a draw?",
                "双方が最善を尽くすと、どちらが何石差で勝ちますか。それとも引き分けですか。"
            ),
            "best" | "winner" => text!(
                "With perfect play, who wins? Or is it a draw?",
                "双方が最善を尽くすと、どちらが勝ちますか。それとも引き分けですか。"
            ),
            "score" => text!(
                "How many classical stones has each player?",
                "黒と白の古典石は、それぞれ何個ですか。"
            ),
            _ => return None,
        })
    }

    fn goals_in_words(&self, goals: &Goals) -> Text {
        let mut sentences = Vec::new();
        match (self.task.start.decider(), goals.aim) {
            (Some(side), Some(aim)) => sentences.push(self.aim_in_words(side, aim)),
            (Some(side), None) if !goals.tests.is_empty() => sentences.push(is_to_play(side)),
            _ => {}
        }
        sentences.extend(self.tests_in_words(goals));
        Text::paragraph(sentences)
    }

    fn aim_in_words(&self, side: Colour, aim: Aim) -> Text {
        let turn = match self.task.start.chooser() {
            Some(_) => text!("{side} to choose", "{side} が選択する番です。"),
            None => text!("{side} to play", "{side} の手番です。"),
        };
        match aim {
            Aim::Win(None) => {
                text!("{turn} and win. Give the key move.", "{turn}勝つ手を答えなさい。"; turn)
            }
            Aim::Win(Some(moves)) => {
                let moves = counted(moves, "move", "手");
                text!(
                    "{turn} and win within {moves}. Give the key move.",
                    "{turn}{moves}以内に勝つ手を答えなさい。";
                    turn, moves
                )
            }
            Aim::Draw => text!(
                "{turn} and not lose. Give the key move.",
                "{turn}負けない手を答えなさい。";
                turn
            ),
        }
    }

    fn tests_in_words(&self, goals: &Goals) -> Option<Text> {
        if goals.tests.is_empty() {
            return None;
        }
        if let Some(clearing) = self.clearing_in_words() {
            return Some(clearing);
        }
        let tests = goals.tests.iter().zip(self.written_tests());
        let clauses = tests.map(|(test, written)| test_in_words(test, written));
        let all = Text::join(clauses, &text!(", and ", "、かつ"));
        Some(text!("Give moves after which {all}.", "次を満たす手順を書きなさい: {all}。"; all))
    }

    /// The request to clear a solitaire's board, if the goals ask just that, perhaps in the fewest
    /// turns.
    fn clearing_in_words(&self) -> Option<Text> {
        let tests: Vec<&str> = self.written_tests().collect();
        match tests[..] {
            ["result cleared"] => Some(text!("Clear the board.", "盤をクリアしなさい。")),
            ["optimal"] | ["result cleared", "optimal"] => Some(text!(
                "Clear the board in the fewest turns.",
                "最少の手数で盤をクリアしなさい。"
            )),
            _ => None,
        }
    }
}

fn is_to_play(side: Colour) -> Text {
    text!("{side} is to play.", "{side} の手番です。")
}

/// A goal as a clause. The common ones have words of their own, and the rest are quoted.
fn test_in_words(test: &Test, written: &str) -> Text {
    let Test::Holds(condition) = test else {
        let action = written.trim_start_matches("illegal").trim();
        return text!("`{written}` holds", "`{action}` が打てなくなる");
    };
    match (&*condition.query.name.value, &condition.expected) {
        (_, Expected::Value(FactValue::Outcome(Outcome::Cleared))) => {
            text!("the board is cleared", "盤をクリアする")
        }
        (_, Expected::Value(FactValue::Outcome(Outcome::Won(winner)))) => {
            text!("{winner} has won", "{winner} が勝つ")
        }
        (_, Expected::Value(FactValue::Outcome(Outcome::Draw))) => {
            text!("the game is drawn", "引き分けになる")
        }
        ("turns", Expected::Compared(Operator::AtMost, most)) => {
            text!("at most {most} turns have been played", "手数が {most} 以下である")
        }
        _ => {
            let about = &condition.about;
            let fact = fact_in_japanese(&condition.query, about);
            let query = condition.query.to_string();
            let value = value_in_japanese(written.trim_start_matches(&query).trim());
            let about = about.get(Language::English);
            text!("`{written}` holds ({about})", "「{fact}」が {value} になる")
        }
    }
}

/// What `query` asks for, which `about` describes. A fact's name is English, so Japanese leaves it out.
fn fact_in_japanese(query: &Query, about: &Text) -> String {
    let about = about.get(Language::Japanese);
    match query.place() {
        Some(place) => format!("{place} の{about}"),
        None => about.to_owned(),
    }
}

/// The value of a goal, as it is `written` in the standard spelling, without that spelling's English words.
fn value_in_japanese(written: &str) -> String {
    let word = match Vec::from_iter(written.split_whitespace())[..] {
        ["<=", number] => return format!("{number} 以下"),
        [">=", number] => return format!("{number} 以上"),
        ["<", number] => return format!("{number} 未満"),
        [">", number] => return format!("{number} を超える値"),
        ["!=", number] => return format!("{number} 以外"),
        [winner, "in", moves] => return format!("{winner} の {moves} 手勝ち"),
        [winner, "by", lead] => return format!("{winner} の {lead} 石差勝ち"),
        ["==", number] => number,
        [] | ["yes"] => "はい",
        ["no"] => "いいえ",
        ["draw"] => "引き分け",
        ["impossible"] => "不可能",
        ["open"] => "未決着",
        ["none"] => "なし",
        ["choice"] => "選択",
        ["empty"] => "空き",
        ["ghost"] => "幽霊",
        ["quantum"] => "量子石",
        _ => written,
    };
    word.to_owned()
}
