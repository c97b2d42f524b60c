//! Turns a value in ordinary English or Japanese into the notation.
//!
//! `Black wins in 3` and `黒が3手で勝ち` are both cut into words, and both give `● in 3`. Every word
//! must be known. That is what refuses a hedge: `25 or 27` and `not 25` have a word that no value
//! has.
//!
//! `value` tries each reading as a claim of the fact that is asked for. `remarks` uses the same
//! words to tell a second answer from a sign-off.

use crate::syntax::Colour;
use crate::text::Folded;

/// What a word or a phrase adds to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Number(u64),
    Player(Colour),
    Wins,
    Loses,
    /// The number that follows counts moves, as in `in 3`.
    Within,
    /// The number counts moves, as in `3 moves` or `3手`.
    Moves,
    /// The number counts stones, as in `by 6` or `6石差`.
    Stones,
    /// A whole value, which the notation spells so.
    Keyword(&'static str),
    /// The word adds nothing, as `the` and `です` do not.
    Filler,
    /// The word offers another answer, or takes one back.
    Doubt,
    Unknown,
}

/// The known words and phrases, parted by `|`. They are in lower case, and folded.
const VOCABULARY: &[(Meaning, &str)] = &[
    (Meaning::Player(Colour::Black), "black|black's|b|●|⚫|黒|黒石|くろ"),
    (Meaning::Player(Colour::White), "white|white's|w|○|⚪|◯|〇|白|白石|しろ"),
    (
        Meaning::Wins,
        "win|wins|won|a win|a forced win|winning|winner|勝ち|勝つ|勝ちます|勝てる|勝利|必勝",
    ),
    (Meaning::Loses, "lose|loses|lost|負け|負ける|負けます"),
    (Meaning::Within, "in|within|after|以内"),
    (Meaning::Moves, "move|moves|turn|turns|step|steps"),
    (Meaning::Moves, "手|手目|タ-ン|ステップ"),
    // The 回 of `第3回` numbers the homework, so it is no sign of a value.
    (Meaning::Filler, "回"),
    (Meaning::Stones, "by|stone|stones|disc|discs|disk|disks|piece|pieces|point|points"),
    (Meaning::Stones, "pebble|pebbles|個|こ|石|枚|点|つ|差"),
    (Meaning::Stones, "gate|gates|toffoli|toffolis|toffoli gate|toffoli gates|qubit|qubits"),
    (Meaning::Stones, "ゲ-ト|トフォリゲ-ト|量子ビット"),
    (Meaning::Keyword("draw"), "draw|a draw|drawn|tie|a tie|tied|引き分け|引分け|引分|ひきわけ"),
    (Meaning::Keyword("impossible"), "impossible|not possible|不可能|できない|できません|無理"),
    (Meaning::Keyword("cleared"), "cleared|クリア"),
    (Meaning::Keyword("empty"), "empty|空|空き"),
    (Meaning::Keyword("none"), "none|なし|無し|ない|ありません"),
    (Meaning::Keyword("yes"), "yes|true|はい"),
    (Meaning::Keyword("no"), "no|false|いいえ"),
    (Meaning::Filler, "the|answer|ans|is|are|it|it's|it’s|its|has|have|gets|takes|needs|can|will"),
    (Meaning::Filler, "and|to|vs|versus|for|with|of|more|exactly|total|in total|final|score"),
    (
        Meaning::Filler,
        "best|fewest|minimum|to move|to play|i think|i got|my|force|a:|be|as well|too",
    ),
    (Meaning::Filler, "答え|答|解答|こたえ|は|が|の|で|と|に|だ|です|である|と思います|と思う"),
    (Meaning::Filler, "対|番|手番|あと|最少|最小|最短|最善|合計|手数|かかる|かかります|必要"),
    (Meaning::Filler, ",|.|。|:|;|/|-|=|!|?|(|)|\"|'|“|”|「|」|*|`|・"),
    (Meaning::Doubt, "or|maybe|perhaps|probably|possibly|actually|instead|rather|alternatively"),
    (Meaning::Doubt, "could|might|should|not|either|else|other|otherwise|also|but|if|unless"),
    (
        Meaning::Doubt,
        "sorry|oops|wait|correction|change|changed|wrong|mistake|make|mean|meant|thought|guess|expect",
    ),
    (Meaning::Doubt, "か|または|又は|もしくは|あるいは|それとも|かも|たぶん|多分|ではな|じゃな"),
    (Meaning::Doubt, "訂正|修正|変更|やっぱり|やはり|正しく|間違|まちが|別解"),
    // Without this, the から of `iPhoneから送信` would start with a doubt.
    (Meaning::Unknown, "から"),
];

/// A sentence that starts so gives an alternative, even with no value in it, as `or more` does.
const ALTERNATIVES: [&str; 6] = ["or", "または", "もしくは", "あるいは", "それとも", "逆"];

/// The English words for numbers, each at the index of its value.
const NUMERALS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

/// What `text` may mean, in the notation. There can be more than one reading, since `1,093` is one
/// number or two, and the fact that is asked for decides between them.
pub(super) fn in_notation(text: &str) -> Vec<String> {
    let text = Folded::new(text).text().to_lowercase();
    let mut readings = values_of(&meanings(&text));
    if let Some(ungrouped) = without_digit_groups(&text) {
        readings.extend(values_of(&meanings(&ungrouped)));
    }
    readings
}

/// Whether a sentence that is not itself a value still puts one forward, as `or maybe 11`, `No, 11`
/// and `It really takes 11 moves` do. Such a sentence is not passed over as a remark, or a student
/// could give two answers.
pub(super) fn offers_another_value(text: &str) -> bool {
    let text = Folded::new(text).text().trim().to_lowercase();
    // `以下` alone means "or less", and so turns the value before it into a bound.
    if text == "以下" || ALTERNATIVES.iter().any(|word| starts_with_word(&text, word)) {
        return true;
    }
    let words = meanings(&text);
    let has_doubt =
        words.contains(&Meaning::Doubt) || words.first() == Some(&Meaning::Keyword("no"));
    for (index, word) in words.iter().enumerate() {
        let is_offered = match (word, words.get(index + 1)) {
            (Meaning::Number(_), Some(Meaning::Moves))
            | (Meaning::Player(_), Some(Meaning::Wins)) => true,
            // Before an unknown word these mean something else, as in `3 hours` and `黒田`.
            (Meaning::Number(_) | Meaning::Player(_), Some(Meaning::Unknown)) => false,
            (
                Meaning::Number(_) | Meaning::Player(_) | Meaning::Keyword("draw" | "impossible"),
                _,
            ) => has_doubt,
            _ => false,
        };
        if is_offered {
            return true;
        }
    }
    false
}

/// Cuts a folded text into words, and gives the meaning of each.
fn meanings(text: &str) -> Vec<Meaning> {
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (mut meaning, length) = first_word(rest);
        // A dash is filler in `8-5`, but `-25` must not be read as 25.
        let is_minus_sign = rest.starts_with('-')
            && rest[1..].starts_with(|c: char| c.is_ascii_digit())
            && words.iter().all(|word| *word == Meaning::Filler);
        if is_minus_sign {
            meaning = Meaning::Unknown;
        }
        words.push(meaning);
        rest = rest[length..].trim_start();
    }
    words
}

/// The meaning of the longest word that `text` starts with, and its length in bytes.
fn first_word(text: &str) -> (Meaning, usize) {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return first_number(text);
    }
    if let Some((number, length)) = first_kanji_number(text) {
        return (Meaning::Number(number), length);
    }
    let known = VOCABULARY
        .iter()
        .flat_map(|&(meaning, words)| words.split('|').map(move |word| (meaning, word)));
    let numerals = (0..).map(Meaning::Number).zip(NUMERALS);
    let matching = known.chain(numerals).filter(|(_, word)| starts_with_word(text, word));
    if let Some((meaning, word)) = matching.max_by_key(|(_, word)| word.len()) {
        return (meaning, word.len());
    }
    // An unknown word is a run of letters and digits, or any other one character.
    let after_run = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let length = text.len() - after_run.len();
    (Meaning::Unknown, length.max(text.ceil_char_boundary(1)))
}

/// Whether `text` starts with `word`, and not with a longer English word.
fn starts_with_word(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    match text.strip_prefix(word) {
        Some(rest) => !(word.ends_with(is_letter) && rest.starts_with(is_letter)),
        None => false,
    }
}

/// The whole number that `text` starts with, and its length. Spreadsheets write 25 as `25.0`.
fn first_number(text: &str) -> (Meaning, usize) {
    let digits = leading_digits(text);
    let decimals = text[digits.len()..].strip_prefix('.').map(leading_digits).unwrap_or_default();
    let length = match decimals {
        "" => digits.len(),
        _ => digits.len() + ".".len() + decimals.len(),
    };
    match digits.parse() {
        Ok(number) if decimals.bytes().all(|digit| digit == b'0') => {
            (Meaning::Number(number), length)
        }
        _ => (Meaning::Unknown, length),
    }
}

/// The number below 100 that `text` starts with in kanji, such as `二十五`, and its length.
fn first_kanji_number(text: &str) -> Option<(u64, usize)> {
    let digit =
        |kanji: char| Some("一二三四五六七八九".chars().position(|c| c == kanji)? as u64 + 1);
    let rest = text.trim_start_matches(|c| c == '十' || digit(c).is_some());
    let length = text.len() - rest.len();
    let kanji: Vec<char> = text[..length].chars().collect();
    let number = match kanji[..] {
        ['十'] => 10,
        [units] => digit(units)?,
        ['十', units] => 10 + digit(units)?,
        [tens, '十'] => 10 * digit(tens)?,
        [tens, '十', units] => 10 * digit(tens)? + digit(units)?,
        _ => return None,
    };
    Some((number, length))
}

fn leading_digits(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    &text[..text.len() - rest.len()]
}

/// `text` without its commas, if it has some and each stands before a group of three digits.
fn without_digit_groups(text: &str) -> Option<String> {
    let (_, after_first_comma) = text.split_once(',')?;
    let is_grouped = after_first_comma.split(',').all(|group| leading_digits(group).len() == 3);
    is_grouped.then(|| text.replace(',', ""))
}

/// The parts of a value that some words give. Numbers and players are kept in the order in which
/// they were written, which says whose score is whose.
#[derive(Default)]
struct ValueParts {
    numbers: Vec<u64>,
    /// The players that are named, apart from the one that is said to win or lose.
    players: Vec<Colour>,
    winner: Option<Colour>,
    keywords: Vec<&'static str>,
    counts_moves: bool,
    counts_stones: bool,
}

impl ValueParts {
    /// Gathers the parts, unless a word is unknown or doubtful.
    fn of(words: &[Meaning]) -> Option<Self> {
        let mut parts = Self::default();
        // The word for winning or losing, and how many players were named before it.
        let mut verdict = None;
        for &word in words {
            match word {
                Meaning::Number(number) => parts.numbers.push(number),
                Meaning::Player(player) => parts.players.push(player),
                Meaning::Wins | Meaning::Loses if verdict.is_some() => return None,
                Meaning::Wins | Meaning::Loses => verdict = Some((word, parts.players.len())),
                Meaning::Within | Meaning::Moves => parts.counts_moves = true,
                Meaning::Stones => parts.counts_stones = true,
                Meaning::Keyword(keyword) => parts.keywords.push(keyword),
                Meaning::Filler => {}
                Meaning::Doubt | Meaning::Unknown => return None,
            }
        }
        if let Some((word, named_before)) = verdict {
            // The subject is the player just before, or in `a win for Black`, the one after.
            let index = named_before.saturating_sub(1);
            let subject = *parts.players.get(index)?;
            parts.winner = Some(if word == Meaning::Wins { subject } else { subject.other() });
            // In `Black 8, White 5 wins` the subject is also half of a score.
            if parts.players.len() != 2 {
                parts.players.remove(index);
            }
        }
        Some(parts)
    }

    /// The score that two numbers give. Black's comes first unless the words say otherwise. There
    /// is none if the words contradict it, as in `a draw, 8-5`.
    fn score(&self, first: u64, second: u64) -> Option<String> {
        let (black, white) = match (&self.players[..], self.winner) {
            ([Colour::Black, Colour::White], _) | ([], None) => (first, second),
            ([Colour::White, Colour::Black], _) => (second, first),
            // In `8-5 for White` the player who is named has the first number, and the greater.
            ([Colour::Black], None) if first > second => (first, second),
            ([Colour::White], None) if first > second => (second, first),
            ([], Some(Colour::Black)) => (first.max(second), first.min(second)),
            ([], Some(Colour::White)) => (first.min(second), first.max(second)),
            _ => return None,
        };
        let agrees_with_verdict = match (self.winner, &self.keywords[..]) {
            (None, []) => true,
            (None, ["draw"]) => black == white,
            (Some(Colour::Black), []) => black > white,
            (Some(Colour::White), []) => white > black,
            _ => false,
        };
        let is_score = agrees_with_verdict && !self.counts_moves;
        is_score.then(|| format!("● {black} ○ {white}"))
    }

    /// A win in so many moves or by so many stones, or both if the words do not say which.
    fn wins(&self, winner: Colour, count: u64) -> Vec<String> {
        let within = format!("{winner} in {count}");
        let lead = format!("{winner} by {count}");
        match (self.counts_moves, self.counts_stones) {
            (true, false) => vec![within],
            (false, true) => vec![lead],
            _ => vec![within, lead],
        }
    }
}

/// The values, in the notation, that some words may stand for.
fn values_of(words: &[Meaning]) -> Vec<String> {
    let Some(parts) = ValueParts::of(words) else { return Vec::new() };
    let has_unit = parts.counts_moves || parts.counts_stones;
    match (&parts.numbers[..], &parts.players[..], parts.winner, &parts.keywords[..]) {
        (&[first, second], ..) => Vec::from_iter(parts.score(first, second)),
        ([count], [], None, [] | ["cleared"]) => vec![count.to_string()],
        (&[count], [], Some(winner), []) => parts.wins(winner, count),
        (&[count], &[winner], None, []) if has_unit => parts.wins(winner, count),
        ([], [], Some(winner), []) => vec![winner.to_string()],
        ([], [player], None, []) => vec![player.to_string()],
        ([], [], None, ["none"]) => vec!["none".into(), "[]".into()],
        ([], [], None, [keyword] | ["cleared", keyword @ "impossible"]) => vec![(*keyword).into()],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_words_give_the_notation() {
        let values = [
            (
                "● 8 ○ 5",
                "8 black, 5 white|8:5|8 to 5|黒が8、白が5|White: 5 / Black: 8|８対５です。",
            ),
            ("● 8 ○ 5", "Black wins 8-5|8対5で黒の勝ち|黒8個、白5個で黒の勝ち|8:05|B8 W5"),
            ("● 5 ○ 8", "White wins 8-5|8-5 for White|5 black, 8 white|Black 5 - 8 White"),
            ("● 8 ○ 8", "a draw, 8-8"),
            ("25", "25 moves|二十五手|It takes 25 turns.|25.0|答えは25手です|cleared in 25 moves"),
            ("1093", "1,093 turns"),
            (
                "● in 3",
                "Black wins in 3|黒が三手で勝ち|3手で黒の勝ち|a win for Black in three moves",
            ),
            ("○ by 6", "White wins by 6|白の6石差勝ち|Black loses by 6 stones"),
            ("○", "White wins|白の勝ち|白番"),
            ("draw", "It's a draw|引き分けです"),
            ("impossible", "not possible|クリアできない"),
        ];
        for (value, spellings) in values {
            for spelling in spellings.split('|') {
                assert_eq!(
                    in_notation(spelling).last().map(String::as_str),
                    Some(value),
                    "{spelling}"
                );
            }
        }
    }

    #[test]
    fn a_hedge_a_contradiction_or_a_move_is_no_value() {
        let spellings = "25 or 27|not 25|25か27|about 25|-25|25.5|8-5 or 7-6|8-5, 7-6|b2|A 0|+1|8月5日\
            |Black or White|Black wins in 3-4|Black 5 White 8, Black wins|a draw, 8-5|Black wins, draw";
        for spelling in spellings.split('|') {
            assert_eq!(in_notation(spelling), [""; 0], "{spelling}");
        }
    }

    #[test]
    fn a_second_thought_is_told_from_a_signature() {
        for line in [
            "or maybe 11",
            "No, 11",
            "or more",
            "I changed my mind, it is 11",
            "I think it could be 11 as well",
            "It really takes 11 moves",
            "On second thought it could be 11.",
            "やっぱり白の勝ちかも",
        ] {
            assert!(offers_another_value(line), "{line}");
        }
        for line in [
            "Sorry, this is 2 days late",
            "Student 7 in class 3B",
            "May Black",
            "iPhone 15から送信",
            "2年3組の黒田です",
        ] {
            assert!(!offers_another_value(line), "{line}");
        }
    }
}
