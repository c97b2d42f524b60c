//! No text makes checking panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert!(!kifu::check(text, &kifu_fuzz::options()).is_empty());
});
