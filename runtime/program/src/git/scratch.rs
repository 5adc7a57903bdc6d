//! A temporary folder that is removed even if a signal ends the program.

use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

/// Where the thread that waits for signals finds it. A run needs only one.
static FOLDER: Mutex<Option<TempDir>> = Mutex::new(None);

pub(super) struct Scratch(());

impl Scratch {
    /// A signal takes effect only once `fill` has returned, so that nothing is written after the removal.
    pub fn filled<T>(fill: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        let mut held = lock();
        #[cfg(unix)]
        signals::remove_folder_first()?;
        let folder = tempfile::tempdir()?;
        let result = fill(folder.path())?;
        *held = Some(folder);
        Ok((Self(()), result))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        *lock() = None;
    }
}

fn lock() -> MutexGuard<'static, Option<TempDir>> {
    FOLDER.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
mod signals {
    use std::{fs, io, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// A handler cannot be taken back, so the thread stays to end the program as the signal would have.
    pub fn remove_folder_first() -> io::Result<()> {
        let ignored = ignored().unwrap_or(0);
        let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|signal| ignored & (1 << (signal - 1)) == 0);
        let mut signals = Signals::new(heeded)?;
        thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                let mut held = super::lock();
                *held = None;
                let _ = emulate_default_handler(signal);
            }
        })?;
        Ok(())
    }

    /// A bit for each signal that the program was started to ignore, as by `nohup`. Only Linux tells.
    fn ignored() -> Option<u64> {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u64::from_str_radix(mask.trim(), 16).ok()
    }
}
