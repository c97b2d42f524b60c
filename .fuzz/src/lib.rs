//! What the fuzz targets share.

/// Limits so small that no input is slow.
pub fn options() -> kifu::Options {
    let mut options = kifu::Options::default();
    options.max_steps = 20_000;
    options.time = std::time::Duration::ZERO;
    options.threads = 1;
    options
}
