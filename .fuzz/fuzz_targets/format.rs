//! Formatting is idempotent, and keeps each record's title and errors.

#![no_main]

fn meaning(text: &str) -> Vec<(Option<String>, Vec<&'static str>)> {
    let summary = |report: kifu::Report| {
        (report.title, report.messages.iter().map(|message| message.code).collect())
    };
    kifu::check(text, &kifu_fuzz::options()).into_iter().map(summary).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(once) = kifu::format(text, &kifu_fuzz::options()) {
        assert_eq!(kifu::format(&once, &kifu_fuzz::options()).as_ref().ok(), Some(&once));
        assert_eq!(meaning(&once), meaning(text));
    }
});
