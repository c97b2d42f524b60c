//! What happens when the program is told to stop.

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::console;
use super::files::hold_writes;
use crate::search::ProgressSink;
use crate::text::{Style, text};

type Job = Box<dyn FnOnce() + Send>;

/// What writes the work that is finished so far.
static UNWRITTEN: Mutex<Option<Job>> = Mutex::new(None);

/// Sets what is done on the way out, if a signal ends the program.
pub(super) fn on_the_way_out(job: Option<Job>) {
    *UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner) = job;
}

/// Ctrl-C and SIGTERM end a command at once, but with its finished results written, and never in
/// the middle of writing a file. If no handler can be set, files are still replaced whole.
pub(super) fn end_on_signal(style: Style, progress: Option<Arc<dyn ProgressSink>>) {
    let end = move |status: i32| {
        progress.iter().for_each(|progress| progress.finish());
        let mut unwritten = UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
        let (job, (done, waiting)) = (unwritten.take(), mpsc::channel());
        // The reader of the output may have stalled, so this is not awaited for ever.
        let _ = thread::Builder::new().spawn(move || {
            job.into_iter().for_each(|job| job());
            console::close_output();
            done.send(())
        });
        let _ = waiting.recv_timeout(Duration::from_secs(2));
        let message = text!(
            "interrupted; what was finished is written\n",
            "中断しました。終わった分は書き出してあります\n"
        );
        let _ = std::io::stderr().write_all(style.say(&message).as_bytes());
        let _writes = hold_writes();
        std::process::exit(status)
    };
    let on_ctrl_c = end.clone();
    let _ = ctrlc::set_handler(move || on_ctrl_c(130));
    #[cfg(unix)]
    watch(&[signal_hook::consts::SIGTERM], move |signal| end(128 + signal));
}

/// The signal that has told the REPL to end, or 0.
static ENDING: AtomicI32 = AtomicI32::new(0);

pub(super) fn ending() -> Option<i32> {
    Some(ENDING.load(Ordering::Relaxed)).filter(|&signal| signal != 0)
}

/// In the REPL, Ctrl-C sets `interrupt`. SIGHUP and SIGTERM set [`ending`], and then act as Ctrl-C
/// until the session has seen that and put its work away.
pub(super) fn interrupt_on_signal(interrupt: Arc<AtomicBool>) {
    let on_ctrl_c = interrupt.clone();
    let _ = ctrlc::set_handler(move || on_ctrl_c.store(true, Ordering::Relaxed));
    #[cfg(unix)]
    watch(&[signal_hook::consts::SIGHUP, signal_hook::consts::SIGTERM], move |signal| {
        ENDING.store(signal, Ordering::Relaxed);
        for _ in 0..200 {
            interrupt.store(true, Ordering::Relaxed);
            let _ = nix::sys::signal::kill(nix::unistd::Pid::this(), nix::sys::signal::SIGINT);
            thread::sleep(Duration::from_millis(50));
        }
        let _writes = hold_writes();
        std::process::exit(128 + signal)
    });
}

/// Gives the first of `signals` to `handle`, on a thread of its own.
#[cfg(unix)]
fn watch(signals: &[i32], handle: impl FnOnce(i32) + Send + 'static) {
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(signals) {
        let _ = thread::Builder::new()
            .stack_size(256 << 10)
            .spawn(move || signals.forever().next().map(handle));
    }
}
