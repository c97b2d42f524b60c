//! Tells a file that is not a record by its first bytes, so that kifu can say what it is.

use super::{Text, text};

/// A kind of file that people give to kifu in place of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Proof,
    /// A netlist that is an and-inverter graph, in binary or as text.
    Aiger,
    /// An archive, or a workbook or a document that is packed as one.
    Zip,
    /// Any other archive.
    Compressed,
    /// A file of a word processor, or a spreadsheet that is not `.xlsx`.
    Document,
    Pdf,
    /// A picture in the format with this name.
    Picture(&'static str),
}

/// The bytes with which a proof starts, after any comments.
const PROOF_SIGNATURE: &[u8] = b"kifu-proof ";

/// The bytes with which each other kind of file starts.
const SIGNATURES: &[(&[u8], FileKind)] = &[
    (b"PK\x03\x04", FileKind::Zip),
    (b"PK\x05\x06", FileKind::Zip),
    (b"\x1F\x8B\x08", FileKind::Compressed),
    (b"7z\xBC\xAF", FileKind::Compressed),
    (b"Rar!\x1A", FileKind::Compressed),
    (b"\xD0\xCF\x11\xE0", FileKind::Document),
    (b"{\\rtf", FileKind::Document),
    (b"%PDF-", FileKind::Pdf),
    (b"\x89PNG", FileKind::Picture("PNG")),
    (b"\xFF\xD8\xFF", FileKind::Picture("JPEG")),
    (b"GIF8", FileKind::Picture("GIF")),
];

impl FileKind {
    /// How many bytes of a file's start are enough for `Self::of` to tell any kind, but for a
    /// proof that starts with comments.
    pub(crate) const SIGNATURE_BYTES: u64 = 32;

    /// The kind of the file that starts with these bytes, unless it may be a record.
    pub(crate) fn of(start: &[u8]) -> Option<Self> {
        match start {
            // Neither of these is a fixed prefix: AIGER starts with `aig ` or `aag ` and a digit,
            // and HEIC has `ftyphei` after four bytes of length.
            [b'a', b'i' | b'a', b'g', b' ', b'0'..=b'9', ..] => return Some(Self::Aiger),
            [_, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', b'i', ..] => {
                return Some(Self::Picture("HEIC"));
            }
            _ => {}
        }
        let mut lines = start.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
        let first_content = lines.find(|line| !line.is_empty() && !line.starts_with(b"#"));
        if first_content.is_some_and(|line| line.starts_with(PROOF_SIGNATURE)) {
            return Some(Self::Proof);
        }
        let found = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature));
        found.map(|(_, kind)| *kind)
    }

    /// What the file is, as a noun.
    pub(crate) fn name(self) -> Text {
        match self {
            Self::Proof => text!("a proof", "証明のファイル"),
            Self::Aiger => text!("an AIGER netlist", " AIGER 形式のネットリスト"),
            Self::Zip => text!(
                "a zip archive, or a workbook or document that is packed as one",
                " zip ファイル（またはその形式のブックや文書）"
            ),
            Self::Compressed => text!("a compressed file", "圧縮されたファイル"),
            Self::Document => text!("an office document", "ワープロや表計算の文書"),
            Self::Pdf => text!("a PDF file", " PDF ファイル"),
            Self::Picture(format) => text!("a {format} picture", " {format} 形式の画像"),
        }
    }

    /// Which command takes such a file, or what to do since none does.
    pub(crate) fn help(self) -> Text {
        match self {
            Self::Proof => {
                text!("`kifu verify` checks a proof", "証明は `kifu verify` で検査します")
            }
            Self::Aiger => text!(
                "`kifu compile` makes a circuit of it, and `kifu import` a record",
                "`kifu compile` で量子回路に、`kifu import` で棋譜にできます"
            ),
            Self::Zip => text!(
                "`kifu mark` takes a class's answers as .zip or .xlsx, after the problems",
                "解答の .zip や .xlsx は、`kifu mark` で問題のファイルの後に指定します"
            ),
            Self::Compressed => text!("unpack it first", "先に展開してください"),
            Self::Document => text!(
                "save it as plain text, or for `kifu mark` as .xlsx or .csv",
                "テキストか、`kifu mark` で読める .xlsx や .csv で保存し直してください"
            ),
            Self::Pdf | Self::Picture(_) => text!(
                "no command reads one, though `kifu draw` writes figures",
                "読めるコマンドはありません（図の書き出しは `kifu draw` です）"
            ),
        }
    }

    /// Why the file cannot be read here, and where it can.
    pub(crate) fn message(self) -> Text {
        let name = self.name();
        let help = self.help();
        text!("it is {name}; {help}", "これは{name}です。{help}"; name, help)
    }
}
