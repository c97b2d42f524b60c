//! A netlist, a DOT file or a `.pg` file is refused at a place of its own, or gives one valid record.

#![no_main]

use kifu::bindings::{CallError, convert};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let options = kifu_fuzz::options();
    for gates in [false, true] {
        match convert(&format!(r#"{{"import": {{"gates": {gates}}}}}"#), file, &options) {
            Ok(record) => {
                let reports = kifu::check(&record.text, &options);
                assert!(reports.len() == 1 && reports[0].messages.is_empty());
            }
            Err(CallError::Messages(error)) => {
                let codes = [
                    "unreadable",
                    "foreign-format",
                    "misplaced",
                    "nesting",
                    "no-record",
                    "unknown-name",
                    "repeated-name",
                    "setting",
                    "size",
                ];
                assert!(codes.iter().any(|code| error.messages[0].code.ends_with(code)), "{error}");
                let line_ends = file.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
                assert!(error.messages[0].line <= 1 + line_ends, "{error}");
            }
            Err(CallError::Because(why)) => {
                assert!(why.starts_with("cannot read the file"), "{why}")
            }
        }
    }
});
