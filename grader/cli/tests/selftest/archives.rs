//! Building the folders, zips and tars that students and platforms hand in.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Files by path. Names go into an archive exactly as given, however odd.
#[derive(Clone, Default)]
pub struct Files(pub Vec<(String, Vec<u8>)>);

impl Files {
    pub fn one(path: &str, content: impl AsRef<[u8]>) -> Self {
        Self::default().with(path, content)
    }

    pub fn with(mut self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.0.push((path.to_owned(), content.as_ref().to_vec()));
        self
    }

    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn renamed(self, rename: impl Fn(&str) -> String) -> Self {
        Self(self.0.into_iter().map(|(path, content)| (rename(&path), content)).collect())
    }

    pub fn under(self, folder: &str) -> Self {
        self.renamed(|path| format!("{folder}/{path}"))
    }

    /// Writes the files below `folder`, and returns that.
    pub fn write(&self, folder: impl AsRef<Path>) -> PathBuf {
        for (path, content) in &self.0 {
            let path = folder.as_ref().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        folder.as_ref().to_owned()
    }

    /// Written as a stream, with each size after its data, as the platforms do it.
    pub fn zip(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new_stream(Cursor::new(Vec::new()));
        for (path, content) in &self.0 {
            zip.start_file(path, SimpleFileOptions::default()).unwrap();
            zip.write_all(content).unwrap();
        }
        zip.finish().unwrap().into_inner().into_inner()
    }

    pub fn tar(&self) -> Vec<u8> {
        let mut tar = Vec::new();
        for (path, content) in &self.0 {
            tar.extend(tar_entry(tar::EntryType::Regular, path, content));
        }
        tar.extend(TAR_END);
        tar
    }

    pub fn tar_gz(&self) -> Vec<u8> {
        gzip(&self.tar())
    }
}

pub const TAR_END: [u8; 1024] = [0; 1024];

/// A header that claims `size` bytes. The name is cut to what a header holds.
pub fn tar_header(kind: tar::EntryType, path: &str, size: u64) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    let name = &mut header.as_old_mut().name;
    name.iter_mut().zip(path.bytes()).for_each(|(slot, byte)| *slot = byte);
    header.set_entry_type(kind);
    header.set_mode(0o644);
    header.set_size(size);
    header.set_cksum();
    header
}

pub fn tar_entry(kind: tar::EntryType, path: &str, content: &[u8]) -> Vec<u8> {
    let mut entry = Vec::new();
    if path.len() > 100 {
        entry = tar_entry(tar::EntryType::GNULongName, "././@LongLink", path.as_bytes());
    }
    entry.extend(tar_header(kind, path, content.len() as u64).as_bytes());
    entry.extend(content);
    entry.resize(entry.len().next_multiple_of(512), 0);
    entry
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
