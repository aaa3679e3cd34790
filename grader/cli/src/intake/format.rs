//! Telling a file's format from its first bytes.

use std::io::{self, Read};

const TAR_BLOCK: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Zip,
    Gzip,
    Tar,
    /// An archive that we cannot open.
    Foreign(&'static str),
    Pdf,
    Other,
}

const SIGNATURES: [(&[u8], Format); 9] = [
    (b"PK\x03\x04", Format::Zip),
    (b"PK\x05\x06", Format::Zip),
    (b"\x1f\x8b\x08", Format::Gzip),
    (b"%PDF-", Format::Pdf),
    (b"Rar!\x1a\x07", Format::Foreign("a RAR archive")),
    (b"7z\xbc\xaf\x27\x1c", Format::Foreign("a 7-Zip archive")),
    (b"\xfd7zXZ\0", Format::Foreign("an xz archive")),
    (b"BZh91AY", Format::Foreign("a bzip2 archive")),
    (b"\x28\xb5\x2f\xfd", Format::Foreign("a Zstandard archive")),
];

impl Format {
    /// Reads the start of `content`, and hands it back along with the format.
    pub fn sniff(content: &mut dyn Read) -> io::Result<(Self, Vec<u8>)> {
        let mut head = Vec::with_capacity(TAR_BLOCK);
        content.take(TAR_BLOCK as u64).read_to_end(&mut head)?;
        let signed = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
        let format = match signed {
            _ if is_tar_header(&head) => Self::Tar,
            Some(&(_, format)) => format,
            None => Self::Other,
        };
        Ok((format, head))
    }

    pub fn is_archive(self) -> bool {
        !matches!(self, Self::Pdf | Self::Other)
    }
}

/// The oldest tars have no signature, but all have a checksum.
fn is_tar_header(head: &[u8]) -> bool {
    if head.len() != TAR_BLOCK {
        return false;
    }
    let mut header = tar::Header::from_byte_slice(head).clone();
    header.cksum().is_ok_and(|stated| {
        header.set_cksum();
        header.cksum().is_ok_and(|actual| actual == stated)
    })
}
