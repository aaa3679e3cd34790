//! One view of folders and files, whether they lie on disk or in an archive.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zip::ZipReadOptions;

use super::format::Format;
use super::names;
use super::unreadable::Unreadable;
use super::window::Window;

/// A file or folder under the name by which we met it.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub node: Node,
}

#[derive(Clone)]
pub enum Node {
    /// `skip` is left out of this folder and those below it.
    Folder {
        path: PathBuf,
        skip: Arc<Path>,
    },
    PackedFolder(Arc<BTreeMap<String, Node>>),
    File(File),
    /// A symbolic link, pipe or device: never followed or opened.
    Link,
}

#[derive(Clone)]
pub struct File {
    pub size: u64,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Disk(PathBuf),
    /// `header` stands at the entry's local header.
    Zipped {
        header: Window,
        packed_size: u64,
        crc: u32,
    },
    Spooled(Window),
}

impl Node {
    pub fn on_disk(path: PathBuf, metadata: &fs::Metadata, skip: &Arc<Path>) -> Self {
        if metadata.is_dir() {
            Self::Folder { path, skip: skip.clone() }
        } else if metadata.is_file() {
            Self::File(File { size: metadata.len(), content: Content::Disk(path) })
        } else {
            Self::Link
        }
    }

    pub fn empty_folder() -> Self {
        Self::PackedFolder(Arc::default())
    }

    pub fn disk_path(&self) -> Option<&Path> {
        match self {
            Self::Folder { path, .. } | Self::File(File { content: Content::Disk(path), .. }) => {
                Some(path)
            }
            _ => None,
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder { .. } | Self::PackedFolder(_))
    }

    /// In order of name. Only a folder has any.
    pub fn children(&self) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        match self {
            Self::Folder { path, skip } => {
                for child in fs::read_dir(path)? {
                    let child = child?;
                    if child.path() != **skip {
                        let name = child.file_name().to_string_lossy().into_owned();
                        let node = Self::on_disk(child.path(), &child.metadata()?, skip);
                        entries.push(Entry { name, node });
                    }
                }
                entries.sort_by(|a, b| a.name.cmp(&b.name));
            }
            Self::PackedFolder(children) => entries.extend(
                children
                    .iter()
                    .map(|(name, node)| Entry { name: name.clone(), node: node.clone() }),
            ),
            Self::File(_) | Self::Link => {}
        }
        Ok(entries)
    }

    /// For a look at the layout. A folder that cannot be listed is reported when it is read.
    pub fn peek(&self) -> Vec<Entry> {
        self.children().unwrap_or_default()
    }
}

impl Entry {
    /// Whether this is `stepN-name` with a `src` in it.
    pub fn is_step(&self) -> bool {
        names::step_number(&self.name).is_some() && self.node.peek().iter().any(Self::is_src)
    }

    pub fn is_src(&self) -> bool {
        names::is_src(&self.name) && self.node.is_folder()
    }

    /// Whether this is the `exercises` folder of a copy of the course.
    pub fn is_exercises(&self) -> bool {
        self.name.eq_ignore_ascii_case("exercises") && self.node.peek().iter().any(Self::is_step)
    }

    pub fn is_c_file(&self) -> bool {
        names::is_c(&self.name) && !self.node.is_folder()
    }

    pub fn format(&self) -> io::Result<Format> {
        // Office documents are zips, but hold no work of ours.
        let is_document = names::ends_in(&self.name, &["docx", "xlsx", "pptx", "odt", "pages"]);
        match &self.node {
            Node::File(file) if !is_document => file.read(|content| Ok(Format::sniff(content)?.0)),
            _ => Ok(Format::Other),
        }
    }

    /// Whether this is an archive, or was meant to be one.
    pub fn is_archive(&self) -> bool {
        matches!(self.node, Node::File(_))
            && (names::has_archive_ending(&self.name)
                || self.format().is_ok_and(Format::is_archive))
    }
}

impl File {
    pub fn read<T>(&self, with: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        match &self.content {
            Content::Disk(path) => with(&mut BufReader::new(fs::File::open(path)?)),
            Content::Spooled(window) => with(&mut window.clone()),
            Content::Zipped { header, packed_size, crc } => {
                let done = Cell::new(false);
                let mut packed = Until { done: &done, inner: BufReader::new(header.clone()) };
                let options = ZipReadOptions::new()
                    .override_compressed_size(*packed_size)
                    .override_uncompressed_size(self.size)
                    .override_crc(*crc);
                let mut entry =
                    zip::read::read_zipfile_from_stream_with_options(&mut packed, options)?
                        .ok_or_else(|| io::Error::other("an entry of the zip is missing"))?;
                // One byte more than the stated size lets the checksum be tested at the end.
                let result = with(&mut (&mut entry).take(self.size.saturating_add(1)));
                done.set(true);
                result
            }
        }
    }

    /// The first `most` bytes as text with LF line ends.
    pub fn text(&self, most: u64, path: &str) -> Result<String, Unreadable> {
        let mut bytes = Vec::new();
        self.read(|content| content.take(most).read_to_end(&mut bytes))
            .map_err(|error| Unreadable::from_io(path, error))?;
        if bytes.len() as u64 > self.size {
            return Err(Unreadable::damaged(path, "it is longer than its stated size"));
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n"))
    }
}

/// Ends early, since a zip entry that is dropped reads on to its end, however far that is.
struct Until<'a, R> {
    done: &'a Cell<bool>,
    inner: R,
}

impl<R: Read> Read for Until<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.done.get() { Ok(0) } else { self.inner.read(buffer) }
    }
}
