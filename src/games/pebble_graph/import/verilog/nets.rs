//! The names that a module declares. Each is a *net* of one or more bits, and each bit is a wire of
//! the netlist.

use rustc_hash::FxHashMap;

use super::super::netlist::{Netlist, WireMention};
use super::tokens::Token;
use crate::text::{Code, Diagnostic, Span, quoted, text};

/// The indices of some bits, as in `[7:0]`. Either may be the greater.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BitRange {
    pub(super) most_significant: i32,
    pub(super) least_significant: i32,
}

impl BitRange {
    pub(super) fn width(self) -> usize {
        (self.most_significant.abs_diff(self.least_significant) as usize).saturating_add(1)
    }

    /// Gives the indices from the least significant on.
    fn indices(self) -> impl Iterator<Item = i32> {
        let step = if self.most_significant < self.least_significant { -1 } else { 1 };
        (0..self.width()).map(move |place| self.least_significant + step * place as i32)
    }

    /// Returns how significant the bit with this `index` is, if the range has it.
    fn place_of(self, index: i32) -> Option<u32> {
        let lowest = self.most_significant.min(self.least_significant);
        let highest = self.most_significant.max(self.least_significant);
        (lowest..=highest).contains(&index).then(|| index.abs_diff(self.least_significant))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Input,
    Output,
}

/// What a declaration says of each name in it.
#[derive(Clone, Copy, Default)]
pub(super) struct NetType {
    /// Whether there is a declaration. A net that has none is a single bit.
    pub(super) is_declared: bool,
    /// The direction, if the net is a port.
    pub(super) direction: Option<Direction>,
    /// The bits, unless the net is a single one.
    pub(super) range: Option<BitRange>,
    pub(super) is_signed: bool,
}

#[derive(Default)]
pub(super) struct Nets<'a> {
    /// Each net's type, and where it was first named.
    types: FxHashMap<&'a str, (NetType, Span)>,
    /// The wire of each bit that has been used. The index of a single bit is 0.
    wires: FxHashMap<(&'a str, i32), usize>,
}

impl<'a> Nets<'a> {
    /// Declares a net. It may be declared twice with the same bits, as a port and as a wire.
    pub(super) fn declare(&mut self, name: Token<'a>, new: NetType) -> Result<(), Diagnostic> {
        let (old, first_span) =
            self.types.entry(name.text).or_insert((NetType { direction: None, ..new }, name.span));
        if old.range != new.range || (old.direction.is_some() && new.direction.is_some()) {
            let written = quoted(name.text);
            let message = text!(
                "this declaration of {written} does not agree with what comes before it",
                "{written} のこの宣言は、前にある記述と合いません"
            );
            return Err(Diagnostic::new(Code::REPEATED_NAME, name.span, message).related(
                *first_span,
                text!("it is first named here", "最初に現れるのはここです"),
            ));
        }
        old.direction = old.direction.or(new.direction);
        old.is_declared = true;
        old.is_signed |= new.is_signed;
        Ok(())
    }

    /// Returns the type of a net. One that is used with no declaration is a single bit.
    pub(super) fn type_of(&mut self, name: Token<'a>) -> NetType {
        self.types.entry(name.text).or_insert((NetType::default(), name.span)).0
    }

    /// Returns the ports that are declared, each with its place.
    pub(super) fn ports(&self) -> impl Iterator<Item = (&'a str, Span)> {
        let ports = self.types.iter().filter(|(_, (net, _))| net.direction.is_some());
        ports.map(|(&name, &(_, span))| (name, span))
    }

    /// Returns the wires of the `selected` bits of a net, or of all, from the least significant on.
    pub(super) fn wires(
        &mut self,
        name: Token<'a>,
        selected: Option<BitRange>,
        netlist: &mut Netlist,
    ) -> Result<Vec<WireMention>, Diagnostic> {
        let declared = self.type_of(name).range;
        if let Some(selected) = selected {
            let place_of = |index| declared?.place_of(index);
            let places =
                place_of(selected.least_significant).zip(place_of(selected.most_significant));
            if places.is_none_or(|(least, most)| least > most) {
                return Err(no_such_bits(name, declared));
            }
        }
        let single = BitRange { most_significant: 0, least_significant: 0 };
        let wire = |index: i32| {
            let wire = self.wires.entry((name.text, index)).or_insert_with(|| {
                let own_name = match declared {
                    Some(_) => format!("{}[{index}]", name.text),
                    None => name.text.to_owned(),
                };
                netlist.add(own_name, name.span).wire
            });
            WireMention { wire: *wire, span: name.span }
        };
        Ok(selected.or(declared).unwrap_or(single).indices().map(wire).collect())
    }
}

fn no_such_bits(name: Token<'_>, declared: Option<BitRange>) -> Diagnostic {
    let written = quoted(name.text);
    let message = match declared {
        Some(BitRange { most_significant, least_significant }) => text!(
            "these bits are not among those of {written}, which are [{most_significant}:{least_significant}] in that order",
            "{written} のビットは [{most_significant}:{least_significant}] の順なので、この選択はできません"
        ),
        None => text!(
            "{written} has not been declared with a range of bits",
            "{written} は、ビットの範囲を付けて宣言されていません"
        ),
    };
    Diagnostic::new(Code::UNKNOWN_NAME, name.span, message)
}
