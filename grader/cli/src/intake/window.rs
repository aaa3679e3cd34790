//! A stretch of a file that many threads read, each at its own position.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::SpooledTempFile;

trait Storage: Read + Seek + Send {}
impl<T: Read + Seek + Send> Storage for T {}

#[derive(Clone)]
pub struct Window {
    storage: Arc<Mutex<dyn Storage>>,
    start: u64,
    len: u64,
    position: u64,
}

impl Window {
    pub fn onto(file: File) -> io::Result<Self> {
        let len = file.metadata()?.len();
        Ok(Self { storage: Arc::new(Mutex::new(file)), start: 0, len, position: 0 })
    }

    pub fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for Window {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut storage = lock(&self.storage);
        storage.seek(SeekFrom::Start(self.start + self.position.min(self.len)))?;
        let count = (&mut *storage).take(self.len.saturating_sub(self.position)).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Window {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Keeps what is copied out of an archive: in memory, or in a nameless file once that grows large.
pub struct Spool(Arc<Mutex<SpooledTempFile>>);

impl Spool {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(SpooledTempFile::new(2 << 20))))
    }

    pub fn keep(&self, mut content: impl Read) -> io::Result<Window> {
        let mut file = lock(&self.0);
        let start = file.seek(SeekFrom::End(0))?;
        let len = io::copy(&mut content, &mut *file)?;
        Ok(Window { storage: self.0.clone(), start, len, position: 0 })
    }
}

/// Every use begins with a seek, so a panic elsewhere leaves nothing to repair.
fn lock<T: ?Sized>(storage: &Mutex<T>) -> MutexGuard<'_, T> {
    storage.lock().unwrap_or_else(PoisonError::into_inner)
}
