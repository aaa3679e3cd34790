//! How much reading one submission, or one download, may cost.

use std::cell::Cell;

use super::unreadable::Unreadable;

const MIB: u64 = 1 << 20;
pub const SOURCE_BYTES: u64 = 8 * MIB;
/// How much is read of a README or a receipt.
pub const TEXT_BYTES: u64 = 64 << 10;
const ARCHIVE_NESTING: usize = 5;
const FOLDER_NESTING: usize = 64;

pub struct ReadBudget {
    /// Files and folders listed in archives. Those in skipped folders do not count.
    pub entries: Allowance,
    /// Those in skipped folders cost no memory, but a little time.
    pub skipped: Allowance,
    /// A zip's index is held in memory while the zip is opened.
    pub indexes: Allowance,
    /// Files and folders that the search for sources comes to, on disk as well.
    pub visited: Allowance,
    pub archives: Allowance,
    pub sources: Allowance,
    /// What is copied out of archives: sources, and archives in archives.
    pub unpacked: Allowance,
    /// A tar has no index, so even what we skip in it has to be decompressed.
    pub streamed: Allowance,
}

impl ReadBudget {
    pub fn for_submission() -> Self {
        Self::new(20_000, 128)
    }

    pub fn for_download() -> Self {
        Self::new(1_000_000, 1024)
    }

    /// A real download's size grows with its class, and a bomb's does not.
    pub fn allow_for(&self, packed_bytes: u64) {
        for meter in [&self.unpacked, &self.streamed] {
            meter.left.update(|left| left.saturating_add(packed_bytes.saturating_mul(20)));
        }
    }

    fn new(entries: u64, index_mib: u64) -> Self {
        Self {
            entries: Allowance::new(entries, 1, "files and folders"),
            visited: Allowance::new(entries, 1, "files and folders"),
            skipped: Allowance::new(50 * entries, 1, "skipped files"),
            indexes: Allowance::new(index_mib, MIB, "MiB of zip index"),
            archives: Allowance::new(100, 1, "archives"),
            sources: Allowance::new(SOURCE_BYTES / MIB, MIB, "MiB of source code"),
            unpacked: Allowance::new(1024, MIB, "MiB unpacked"),
            streamed: Allowance::new(4096, MIB, "MiB in tar archives"),
        }
    }
}

pub struct Allowance {
    left: Cell<u64>,
    limit: u64,
    unit: &'static str,
}

impl Allowance {
    fn new(limit: u64, unit_size: u64, unit: &'static str) -> Self {
        Self { left: Cell::new(limit * unit_size), limit, unit }
    }

    pub fn spend(&self, amount: u64, path: &str) -> Result<(), Unreadable> {
        let left = self.left.get().checked_sub(amount);
        self.left.set(left.ok_or_else(|| over(path, self.limit, self.unit))?);
        Ok(())
    }
}

pub fn check_archive_nesting(depth: usize, path: &str) -> Result<(), Unreadable> {
    if depth > ARCHIVE_NESTING {
        return Err(over(path, ARCHIVE_NESTING as u64, "nested archives"));
    }
    Ok(())
}

pub fn check_folder_nesting(depth: usize, path: &str) -> Result<(), Unreadable> {
    if depth > FOLDER_NESTING {
        return Err(over(path, FOLDER_NESTING as u64, "nested folders"));
    }
    Ok(())
}

pub fn over(path: &str, limit: u64, unit: &str) -> Unreadable {
    Unreadable::OverLimit { path: path.to_owned(), limit: format!("{limit} {unit}") }
}
