//! Unpacks a zip file, which may be an archive of submissions or a workbook.
//!
//! The sizes that an archive states can be false, so the limits count the bytes that come out.

use std::io::{self, Cursor, Read, Seek};

use encoding_rs::Encoding;
use zip::ZipArchive;

use super::content::{ArchivedFile, FileContent, first_bytes};
use super::workbook;
use crate::text::limits::{ARCHIVE_BYTES, ARCHIVE_DEPTH, ARCHIVE_FILES, RECORD_BYTES};
use crate::text::{FileKind, Text, decode, text};

/// A zip file with one of these in it is a document of Microsoft's, LibreOffice's or Apple's. Such
/// a document is refused whole, so that its parts are not taken for students' files.
const DOCUMENT_PARTS: [&str; 3] = ["[Content_Types].xml", "mimetype", "Index/Document.iwa"];

/// A file that can be read in any order. Archives within archives need this one type for all.
pub(super) trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// Unpacks one zip file, and the ones within it, under one set of limits. Its `encoding` is the one
/// that the teacher gave for texts and file names. With none, it is guessed.
pub(super) struct Unpacker {
    encoding: Option<&'static Encoding>,
    /// How many bytes have been unpacked so far, from all the archives together.
    bytes: u64,
    /// How many entries those archives have listed.
    files: usize,
    /// How many archives enclose the one that is being unpacked.
    depth: usize,
}

impl Unpacker {
    pub(super) fn new(encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, bytes: 0, files: 0, depth: 0 }
    }

    /// Gives a workbook's sheets, or an archive's files. A file in it that cannot be read spoils
    /// no other.
    pub(super) fn unpack(&mut self, file: &mut dyn Seekable) -> Result<FileContent, Text> {
        let mut archive = ZipArchive::new(file).map_err(damaged)?;
        self.files += archive.len();
        self.check_limits()?;

        if archive.index_for_name("xl/workbook.xml").is_some() {
            self.measure(&mut archive)?;
            return workbook::read(archive.into_inner()).map(FileContent::Workbook);
        }
        if DOCUMENT_PARTS.iter().any(|part| archive.index_for_name(part).is_some()) {
            return Err(FileKind::Document.message());
        }
        if self.depth == ARCHIVE_DEPTH {
            return Err(text!(
                "archives are unpacked at most {ARCHIVE_DEPTH} deep",
                "zip ファイルの中の zip ファイルは {ARCHIVE_DEPTH} 段までしか展開しません"
            ));
        }

        let mut files = Vec::new();
        for (index, path) in self.paths(&mut archive)?.into_iter().enumerate() {
            if path.ends_with('/') {
                continue;
            }
            let time = archive.by_index_raw(index).map_err(damaged)?.last_modified();
            // A zip file has a date and a time of 16 bits each, which sort in this order.
            let modified = time
                .map_or(0, |time| u64::from(time.datepart()) << 16 | u64::from(time.timepart()));
            let content = self.read_file(&mut archive, index);
            // An error costs only this file, unless the limits have been passed, which ends all.
            let content = content.unwrap_or_else(FileContent::Unreadable);
            self.check_limits()?;
            files.push(ArchivedFile { path, modified, content });
        }
        files.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(FileContent::Archive(files))
    }

    /// The path of each file. Windows writes names in its own encoding, such as Shift_JIS, and
    /// does not say which. Those names are decoded together, as one alone is too short to tell.
    fn paths(&self, archive: &mut ZipArchive<impl Seekable>) -> Result<Vec<String>, Text> {
        let mut names = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(damaged)?;
            names.push(String::from_utf8(file.name_raw().to_vec()));
        }
        let legacy = names.iter().filter_map(|name| Some(name.as_ref().err()?.as_bytes()));
        let legacy = legacy.collect::<Vec<_>>().join(&b'\n');
        let (decoded, _) = decode(&legacy[..], self.encoding)?;

        let mut decoded = decoded.split('\n');
        let mut paths = Vec::new();
        for name in &names {
            let path = match name {
                Ok(path) => path,
                Err(_) => decoded.next().unwrap_or_default(),
            };
            paths.push(path.replace('\\', "/"));
        }
        Ok(paths)
    }

    /// The content of the archive's file at `index`. A zip file is unpacked in its turn, and a file
    /// of another known binary kind is refused.
    fn read_file(
        &mut self,
        archive: &mut ZipArchive<impl Seekable>,
        index: usize,
    ) -> Result<FileContent, Text> {
        let mut file = archive.by_index(index).map_err(damaged)?;
        let mut bytes = first_bytes(&mut file)?;
        let kind = FileKind::of(&bytes);
        // A class's photos are large, and need not be unpacked to be refused.
        if let Some(kind) = kind
            && kind != FileKind::Zip
        {
            return Err(kind.message());
        }
        if file.size() > RECORD_BYTES as u64 {
            let limit = RECORD_BYTES >> 20;
            return Err(text!("it is larger than {limit} MiB", "{limit} MiB を超えています"));
        }

        let unpacked = file.take(RECORD_BYTES as u64).read_to_end(&mut bytes);
        self.bytes += bytes.len() as u64;
        unpacked.map_err(damaged)?;
        if kind.is_none() {
            return FileContent::decode(&bytes[..], self.encoding);
        }
        self.depth += 1;
        let inner = self.unpack(&mut Cursor::new(bytes));
        self.depth -= 1;
        inner
    }

    /// Holds a workbook to the limits by unpacking every part and throwing it away. The library
    /// that then reads the workbook has no limits of its own.
    fn measure(&mut self, archive: &mut ZipArchive<impl Seekable>) -> Result<(), Text> {
        for index in 0..archive.len() {
            let mut part = archive.by_index(index).map_err(damaged)?.take(ARCHIVE_BYTES + 1);
            self.bytes += io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
            self.check_limits()?;
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Text> {
        if self.files > ARCHIVE_FILES {
            return Err(text!(
                "it holds more than {ARCHIVE_FILES} files, which is the limit for an archive",
                "中のファイルが上限の {ARCHIVE_FILES} 個を超えています"
            ));
        }
        if self.bytes > ARCHIVE_BYTES {
            let limit = ARCHIVE_BYTES >> 20;
            return Err(text!(
                "it unpacks to more than {limit} MiB, which is the limit for an archive or a workbook",
                "展開すると上限の {limit} MiB を超えます"
            ));
        }
        Ok(())
    }
}

fn damaged(error: impl std::fmt::Display) -> Text {
    text!("it cannot be unpacked: {error}", "展開できません: {error}")
}
