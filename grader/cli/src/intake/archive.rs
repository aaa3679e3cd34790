//! Opening a zip or tar as a tree of folders, within a budget.

use std::cell::Cell;
use std::fs;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use flate2::read::GzDecoder;
use tar::EntryType;
use zip::ZipArchive;

use super::format::Format;
use super::limits::{self, ReadBudget};
use super::names;
use super::tree::{Content, File, Node};
use super::unreadable::Unreadable;
use super::window::{Spool, Window};

const LONGEST_PATH: usize = 4096;
/// The tar library holds an entry's long name and attributes in memory.
const TAR_HEADER_BYTES: u64 = 1 << 20;

pub fn open(file: &File, path: &str, budget: &ReadBudget) -> Result<Node, Unreadable> {
    budget.archives.spend(1, path)?;
    let mut opening = Opening { path, budget, spool: Spool::new(), root: Node::empty_folder() };
    file.read(|content| opening.unpack(content, Some(file), 1))
        .map_err(|error| Unreadable::from_io(path, error))?;
    Ok(opening.root)
}

struct Opening<'a> {
    path: &'a str,
    budget: &'a ReadBudget,
    spool: Spool,
    root: Node,
}

impl Opening<'_> {
    /// `file` is where `content` comes from, unless it comes out of a gzip layer.
    fn unpack(
        &mut self,
        content: &mut dyn Read,
        file: Option<&File>,
        layer: usize,
    ) -> io::Result<()> {
        limits::check_archive_nesting(layer, self.path)?;
        let (format, head) = Format::sniff(content)?;
        let mut whole = head.as_slice().chain(content);
        let format = match format {
            Format::Tar => return self.unpack_tar(&mut whole),
            Format::Gzip => return self.unpack(&mut GzDecoder::new(whole), None, layer + 1),
            Format::Zip => {
                let window = match file.map(|file| &file.content) {
                    Some(Content::Disk(path)) => Window::onto(fs::File::open(path)?)?,
                    Some(Content::Spooled(window)) => window.clone(),
                    _ => self
                        .spool
                        .keep(Metered(whole, |n| self.budget.unpacked.spend(n, self.path)))?,
                };
                return self.index_zip(&window);
            }
            Format::Foreign(format) => format,
            Format::Pdf => "a PDF",
            Format::Other if head.is_empty() => "an empty file",
            Format::Other => {
                return Err(Unreadable::damaged(
                    self.path,
                    "it is neither a tar nor a zip archive",
                )
                .into());
            }
        };
        Err(Unreadable::Unsupported { path: self.path.to_owned(), format }.into())
    }

    /// Only the index is read: an entry is decompressed when somebody asks for it.
    fn index_zip(&mut self, window: &Window) -> io::Result<()> {
        let (path, budget) = (self.path, self.budget);
        let metered = Metered(BufReader::new(window.clone()), |n| budget.indexes.spend(n, path));
        let zip = ZipArchive::new(metered)?;
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            let name = entry.name()?;
            let Some(parts) = self.parts_to_keep(&name)? else { continue };
            if entry.encrypted() {
                return Err(Unreadable::damaged(self.path, "it is protected by a password").into());
            }
            let node = if entry.is_dir() {
                Node::empty_folder()
            } else if entry.is_symlink() {
                Node::Link
            } else {
                let content = Content::Zipped {
                    header: window.at(entry.header_start()),
                    packed_size: entry.compressed_size(),
                    crc: entry.crc32(),
                };
                Node::File(File { size: entry.size(), content })
            };
            self.insert(&parts, node)?;
        }
        Ok(())
    }

    fn unpack_tar(&mut self, content: &mut dyn Read) -> io::Result<()> {
        let (path, budget) = (self.path, self.budget);
        let allowance = Cell::new(TAR_HEADER_BYTES);
        let guarded = Metered(&mut *content, |count| {
            if count == 0 {
                return Err(Unreadable::damaged(path, "it is cut short"));
            }
            let left = allowance.get().checked_sub(count);
            allowance.set(left.ok_or_else(|| limits::over(path, 1, "MiB in one tar header"))?);
            Ok(())
        });
        for entry in tar::Archive::new(guarded).entries()? {
            let mut entry = entry?;
            let size = entry.size();
            let header_bytes = TAR_HEADER_BYTES - allowance.get();
            budget.streamed.spend(size.saturating_add(header_bytes), path)?;
            allowance.set(size);
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let kind = entry.header().entry_type();
            if kind != EntryType::XGlobalHeader
                && let Some(parts) = self.parts_to_keep(&name)?
            {
                let node = match kind {
                    _ if kind.is_dir() || name.ends_with('/') => Node::empty_folder(),
                    EntryType::Regular | EntryType::Continuous => {
                        self.keep(&name, size, &mut entry)?
                    }
                    EntryType::Link => {
                        self.earlier_file(&entry.link_name_bytes().unwrap_or_default())
                    }
                    _ => Node::Link,
                };
                self.insert(&parts, node)?;
            }
            io::copy(&mut entry, &mut io::sink())?;
            allowance.set(TAR_HEADER_BYTES);
        }
        // gzip's checksum comes after the padding.
        io::copy(&mut content.take(TAR_HEADER_BYTES), &mut io::sink())?;
        Ok(())
    }

    /// Copies out as much of a tar's file as we may come to read.
    fn keep(&self, name: &str, size: u64, content: &mut dyn Read) -> io::Result<Node> {
        let (format, head) = Format::sniff(content)?;
        let last = parts_of(name).last().unwrap_or(name);
        let wanted = if format.is_archive() || names::ends_in(name, &["yml"]) {
            size
        } else if names::is_rust(name) || names::is_c(name) {
            size.min(limits::SOURCE_BYTES)
        } else if names::is_readme(last) || names::ends_in(name, &["txt"]) {
            size.min(limits::TEXT_BYTES)
        } else {
            head.len() as u64
        };
        self.budget.unpacked.spend(wanted, self.path)?;
        let window = self.spool.keep(head.as_slice().chain(content).take(wanted))?;
        Ok(Node::File(File { size, content: Content::Spooled(window) }))
    }

    /// tar stores a file that it is given twice as a hard link to the first copy.
    fn earlier_file(&self, name: &[u8]) -> Node {
        let name = String::from_utf8_lossy(name);
        let found = parts_of(&name).try_fold(&self.root, |node, part| match node {
            Node::PackedFolder(children) => children.get(part),
            _ => None,
        });
        found.filter(|node| !node.is_folder()).cloned().unwrap_or(Node::Link)
    }

    /// Where an entry belongs, unless it is in a skipped folder, of which only the name is kept.
    fn parts_to_keep<'n>(&mut self, name: &'n str) -> Result<Option<Vec<&'n str>>, Unreadable> {
        if name.len() > LONGEST_PATH {
            return Err(limits::over(self.path, LONGEST_PATH as u64, "bytes in a file's path"));
        }
        let parts: Vec<_> = parts_of(name).collect();
        let mut in_sources = false;
        for (index, part) in parts.iter().enumerate() {
            if names::is_hidden(part) || (names::is_never_graded(part) && !in_sources) {
                self.budget.skipped.spend(1, self.path)?;
                self.insert(&parts[..=index], Node::empty_folder())?;
                return Ok(None);
            }
            let parent_may_be_step = index == 0 || names::step_number(parts[index - 1]).is_some();
            in_sources |= names::is_src(part) && parent_may_be_step;
        }
        Ok(Some(parts))
    }

    /// A later file replaces an earlier one of the same name, as it does when unpacking.
    fn insert(&mut self, parts: &[&str], node: Node) -> Result<(), Unreadable> {
        limits::check_folder_nesting(parts.len(), self.path)?;
        let mut here = &mut self.root;
        for part in parts {
            if !here.is_folder() {
                *here = Node::empty_folder();
            }
            let Node::PackedFolder(children) = here else {
                unreachable!("nothing here is on disk")
            };
            if !children.contains_key(*part) {
                self.budget.entries.spend(1, self.path)?;
            }
            here = Arc::make_mut(children).entry((*part).to_owned()).or_insert(Node::Link);
        }
        if !here.is_folder() {
            *here = node;
        }
        Ok(())
    }
}

/// Dropping `..` keeps every entry below the folder that its name begins with.
fn parts_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part))
}

/// A reader that reports the size of each read, and stops when told to.
struct Metered<R, F: FnMut(u64) -> Result<(), Unreadable>>(R, F);

impl<R: Read, F: FnMut(u64) -> Result<(), Unreadable>> Read for Metered<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        let count = self.0.read(buffer)?;
        self.1(count as u64)?;
        Ok(count)
    }
}

impl<R: Seek, F: FnMut(u64) -> Result<(), Unreadable>> Seek for Metered<R, F> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }

    /// Passed on, since a seek would empty the buffer.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.0.stream_position()
    }
}
