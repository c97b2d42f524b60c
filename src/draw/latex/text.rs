//! A user's text as LaTeX, which stays text and keeps its letters.

use unicode_normalization::UnicodeNormalization;

use super::{JAPANESE_CALL, LETTER_CALL};
use crate::text::printable;

/// The font encoding that every document has besides its default.
pub(super) const BUILT_IN_ENCODING: &str = "T1";

/// Characters that any document can set as they are.
const PLAIN: &str = "ßÆæØøŒœŁłıĲĳ–—‘’“”¡¿§¶©®°±²³¹¼½¾µ·÷¬¢£¥€ªº†‡•‰™";
/// Characters that pdflatex has only in [`BUILT_IN_ENCODING`].
const T1_ONLY: &str = "ĄąĘęĮįŲųǪǫÐðÞþĐđŊŋĦħ«»‹›‚„";

/// Greek letters and mathematical signs, each followed by its form in a formula.
const MATHEMATICS: &str = r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta
    ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon
    φ\varphi χ\chi ψ\psi ω\omega ϵ\epsilon ϕ\phi Α\mathrm{A} Β\mathrm{B} Γ\Gamma Δ\Delta Ε\mathrm{E}
    Ζ\mathrm{Z} Η\mathrm{H} Θ\Theta Ι\mathrm{I} Κ\mathrm{K} Λ\Lambda Μ\mathrm{M} Ν\mathrm{N} Ξ\Xi
    Ο\mathrm{O} Π\Pi Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon Φ\Phi Χ\mathrm{X} Ψ\Psi Ω\Omega
    ●\bullet ○\circ ◯\bigcirc ×\times −- ≤\leq ≥\geq ≠\neq ≈\approx ≡\equiv ∞\infty √\surd ∈\in ∅\emptyset
    ∩\cap ∪\cup ⊂\subset ⊆\subseteq ∀\forall ∃\exists ∧\wedge ∨\vee ⊕\oplus ⌊\lfloor ⌋\rfloor
    ⌈\lceil ⌉\rceil →\rightarrow ←\leftarrow ↑\uparrow ↓\downarrow ↔\leftrightarrow ⇒\Rightarrow
    ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow
    ⇔\Leftrightarrow ℓ\ell ′{}^\prime ⁿ{}^n ⁰{}^0 ⁴{}^4 ⁵{}^5 ⁶{}^6 ⁷{}^7 ⁸{}^8 ⁹{}^9 ₀{}_0 ₁{}_1
    ₂{}_2 ₃{}_3 ₄{}_4 ₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9";

/// Escapes a user's text, so that LaTeX sets every character of it and obeys none.
pub(in crate::draw) fn escaped(text: &str) -> String {
    escaped_with(text, spelled)
}

/// Escapes notation, and sets it in typewriter type.
pub(super) fn typewriter(text: &str) -> String {
    format!(r"\texttt{{{}}}", in_typewriter_type(text, |_| None))
}

/// Escapes text that is in typewriter type already. `own_form` gives the LaTeX for any character that the
/// caller sets in a way of its own.
pub(super) fn in_typewriter_type(
    text: &str,
    own_form: impl Fn(char) -> Option<&'static str>,
) -> String {
    let spell = |c: char| match (own_form(c), c) {
        (Some(latex), _) => latex.to_owned(),
        // The typewriter font has these signs, but their usual commands would take them from another.
        (None, '<' | '>' | '|' | '\\' | '{' | '}' | '_') => format!(r"\symbol{{{}}}", u32::from(c)),
        (None, _) => spelled(c),
    };
    escaped_with(text, spell)
}

/// Hands each run of Japanese to its macro, and each other character to `spell`. Letters are first
/// composed with their accents, so that `spell` sees `ő` as one character.
fn escaped_with(text: &str, spell: impl Fn(char) -> String) -> String {
    let characters: Vec<char> = printable(text).nfc().collect();
    let mut latex = String::new();
    for run in characters.chunk_by(|&one, &next| is_japanese(one) == is_japanese(next)) {
        if is_japanese(run[0]) {
            latex += JAPANESE_CALL;
            latex.extend(run);
            latex.push('}');
        } else {
            latex.extend(run.iter().map(|&c| spell(c)));
        }
    }
    latex
}

/// Whether a character is one to look for in a Japanese font. Those have signs such as `①` and `★`
/// too. The stones are left to [`MATHEMATICS`], so that English needs no such font.
fn is_japanese(c: char) -> bool {
    match c {
        '●' | '○' | '◯' => false,
        '※' | '\u{2460}'..='\u{266F}' => true,
        '\u{3000}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FFEF}' => true,
        '\u{20000}'..='\u{3FFFF}' => true,
        _ => false,
    }
}

/// Returns the LaTeX for a character that is not Japanese.
fn spelled(c: char) -> String {
    match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{c}"),
        // These could join a neighbour in a ligature, or the end of a table's row.
        '-' | '\'' | ',' => format!(r"{c}\kern0pt{{}}"),
        '[' | '*' | '!' | '?' => format!("{{{c}}}"),
        '\\' => r"{\textbackslash}".into(),
        '^' => r"{\textasciicircum}".into(),
        '~' => r"{\textasciitilde}".into(),
        '`' => r"{\textasciigrave}".into(),
        '"' => r"{\texttt{\char34}}".into(),
        '<' | '>' | '|' => format!(r"{{\ensuremath{{{c}}}}}"),
        '…' => r"{\ldots}".into(),
        '\u{A0}' | '\u{202F}' => "~".into(),
        // A soft hyphen, the characters of no width and the variation selectors are invisible.
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' => String::new(),
        _ if c.is_ascii() || PLAIN.contains(c) => c.into(),
        _ if T1_ONLY.contains(c) => letter_in(BUILT_IN_ENCODING, c),
        _ => in_formula(c).or_else(|| accented(c)).unwrap_or_else(|| foreign_letter(c)),
    }
}

/// Returns a character of `MATHEMATICS` as a formula, which needs no special font: `α` is
/// `{\ensuremath{\alpha}}`.
fn in_formula(c: char) -> Option<String> {
    let formula = MATHEMATICS.split_whitespace().find_map(|entry| entry.strip_prefix(c))?;
    Some(format!(r"{{\ensuremath{{{formula}}}}}"))
}

/// Builds a Latin letter from TeX's accents: `ő` is `\H{o}`. TeX can put one accent above a letter,
/// and one below.
fn accented(c: char) -> Option<String> {
    let mut parts = std::iter::once(c).nfd();
    let base = parts.next().filter(|&base| base.is_ascii_alphabetic() || "ÆæØø".contains(base))?;
    let mut above = None;
    let mut below = None;
    for mark in parts {
        let earlier = match accent_above(mark) {
            Some(command) => above.replace(command),
            None => below.replace(accent_below(mark)?),
        };
        if earlier.is_some() {
            return None;
        }
    }

    let mut latex = match (above, base) {
        // An accent takes the place of the letter's dot.
        (Some(command), 'i' | 'j') => format!(r"\{command}{{\{base}}}"),
        (Some(command), _) => format!(r"\{command}{{{base}}}"),
        (None, _) => base.into(),
    };
    if let Some(command) = below {
        latex = format!(r"\{command}{{{latex}}}");
    }
    Some(latex)
}

/// Returns the name of the command for a combining mark that stands above its letter.
fn accent_above(mark: char) -> Option<&'static str> {
    match mark {
        '\u{300}' => Some("`"),
        '\u{301}' => Some("'"),
        '\u{302}' => Some("^"),
        '\u{303}' => Some("~"),
        '\u{304}' => Some("="),
        '\u{306}' => Some("u"),
        '\u{307}' => Some("."),
        '\u{308}' => Some("\""),
        '\u{30A}' => Some("r"),
        '\u{30B}' => Some("H"),
        '\u{30C}' => Some("v"),
        _ => None,
    }
}

/// Returns the name of the command for a combining mark that stands below its letter.
fn accent_below(mark: char) -> Option<&'static str> {
    match mark {
        '\u{323}' => Some("d"),
        '\u{326}' => Some("textcommabelow"),
        '\u{327}' => Some("c"),
        '\u{331}' => Some("b"),
        _ => None,
    }
}

/// Returns the LaTeX for a character that needs a font which the document may not have. pdflatex
/// has Cyrillic in the font encoding T2A and Vietnamese in T5, and no encoding is tried for the
/// rest.
fn foreign_letter(c: char) -> String {
    let encoding = match c {
        '\u{400}'..='\u{45F}' | 'Ґ' | 'ґ' => "T2A",
        'Ơ' | 'ơ' | 'Ư' | 'ư' | '\u{1EA0}'..='\u{1EF9}' => "T5",
        _ => "",
    };
    letter_in(encoding, c)
}

/// Returns the call that sets `c` if the document has a font for it: `Ж` in T2A is
/// `\kifuletter{T2A}{Ж}{0416}`.
fn letter_in(encoding: &str, c: char) -> String {
    format!("{LETTER_CALL}{encoding}}}{{{c}}}{{{:04X}}}", u32::from(c))
}

#[cfg(test)]
mod tests {
    use super::super::font_notices;
    use super::*;
    use crate::text::Language;

    #[test]
    fn letters_keep_their_accents() {
        assert_eq!(escaped("Erdős Erdo\u{30B}s"), r"Erd\H{o}s Erd\H{o}s");
        assert_eq!(escaped("Dvořák Łoś ī ệ"), r"Dvo\v{r}\'{a}k Ło\'{s} \={\i} \d{\^{e}}");
        assert_eq!(escaped("ą"), r"\kifuletter{T1}{ą}{0105}");
        assert_eq!(escaped("α≤"), r"{\ensuremath{\alpha}}{\ensuremath{\leq}}");
    }

    #[test]
    fn a_letter_that_may_be_missing_is_named() {
        assert_eq!(font_notices(&escaped(r"Erdős ą α ● \kifuwide{")), []);
        let notices = font_notices(&escaped("Nguyễn Ж"));
        assert_eq!(notices.len(), 1);
        assert!(notices[0].get(Language::English).contains("lack Ж ễ,"));
    }
}
