//! Where answers go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use anstream::{AutoStream, ColorChoice};
use tempfile::TempPath;

use super::Failure;
use super::input::shown;
use super::pipeline::lock;

const SIGINT: i32 = 2;

/// A file being written under a temporary name. It is global so that an interrupt can remove it.
static DRAFT: Mutex<Option<Draft>> = Mutex::new(None);

struct Draft {
    temporary: TempPath,
    target: PathBuf,
    /// Whether what has been written is of use without the rest.
    outlives_interrupt: bool,
}

impl Draft {
    fn persist(self) -> io::Result<()> {
        Ok(self.temporary.persist(self.target)?)
    }
}

fn draft() -> MutexGuard<'static, Option<Draft>> {
    lock(&DRAFT)
}

pub(super) struct Output {
    sink: Box<dyn Write + Send>,
    terminal: bool,
    colour: bool,
}

impl Output {
    pub fn stdout() -> Output {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let sink: Box<dyn Write + Send> = if colour {
            Box::new(AutoStream::always(io::stdout()))
        } else {
            Box::new(io::stdout())
        };
        Output { sink, terminal: io::stdout().is_terminal(), colour }
    }

    /// Standard output if there is no path, or if it is `-`.
    pub fn open(path: Option<&Path>) -> Result<Output, Failure> {
        let Some(path) = path.filter(|&path| path != "-") else { return Ok(Output::stdout()) };
        let file = create(path)
            .map_err(|error| Failure::refused(format!("cannot write {}: {error}", shown(path))))?;
        Ok(Output { sink: Box::new(file), terminal: false, colour: false })
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal
    }

    pub fn has_colour(&self) -> bool {
        self.colour
    }

    /// Has an interrupt give the file its name, with the whole of each `write_all` so far.
    pub fn keep_on_interrupt(&mut self) {
        draft().iter_mut().for_each(|draft| draft.outlives_interrupt = true);
    }

    /// Gives the file its name. Without this call, it is discarded.
    pub fn finish(mut self) -> io::Result<()> {
        self.sink.flush()?;
        self.sink = Box::new(io::sink());
        draft().take().map_or(Ok(()), Draft::persist)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        // An interrupt waits for this lock.
        let _whole = draft();
        self.sink.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        draft().take();
    }
}

fn create(path: &Path) -> io::Result<File> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A device or a pipe cannot be replaced by renaming.
        return File::options().write(true).open(path);
    }
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("it names a directory"));
    }
    // Replace what a link points to, not the link.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(Path::new("."));
    folder.metadata()?;
    // Failing to set a handler costs only a stray temporary file after an interrupt.
    let _ = ctrlc::set_handler(|| end_by_signal(SIGINT));
    #[cfg(unix)]
    let _ = watch_for_termination();
    let mut draft = draft();
    let new_file = |path: &Path| File::create_new(path);
    let (file, temporary) =
        tempfile::Builder::new().prefix(".nonant").make_in(folder, new_file)?.into_parts();
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    *draft = Some(Draft { temporary, target, outlives_interrupt: false });
    Ok(file)
}

/// Settles the draft, and exits with the status by which shells report the signal.
fn end_by_signal(signal: i32) {
    let mut draft = draft();
    let _ = draft.take().filter(|draft| draft.outlives_interrupt).map(Draft::persist);
    std::process::exit(128 + signal);
}

#[cfg(unix)]
fn watch_for_termination() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM])?;
    // `nohup` takes both outputs off the terminal and has hang-ups ignored, which a handler would undo.
    if io::stdout().is_terminal() || io::stderr().is_terminal() {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new().spawn(move || signals.forever().for_each(end_by_signal)).map(drop)
}
