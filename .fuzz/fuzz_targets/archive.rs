//! Whatever a sound zip file holds, as an archive or a spreadsheet, there is a sheet of marks.
//!
//! A fuzzer cannot get a checksum right, so the input is the files, and this target packs them. A zero byte
//! parts each name from its content, and that from the next name.

#![no_main]

use std::io::{Cursor, Write};

use kifu::bindings::{AnswerFile, MarkRequest};
use zip::write::SimpleFileOptions;

const PROBLEMS: &str = "game gttt board 3x3 line 3; b2 b1; goal win in 3
game pebble cells 2; +1; ask turns";

fn packed(input: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut parts = input.split(|&byte| byte == 0);
    while let (Some(name), Some(content)) = (parts.next(), parts.next()) {
        archive.start_file(String::from_utf8_lossy(name), options)?;
        archive.write_all(content)?;
    }
    Ok(archive.finish()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(bytes) = packed(input) else { return };
    let files = vec![AnswerFile { path: "class.zip", bytes: &bytes, modified: 0 }];
    let request = MarkRequest { problems: PROBLEMS, files, ..MarkRequest::default() };
    assert!(kifu::bindings::mark(&request, &kifu_fuzz::options()).is_ok());
});
