//! A CSV file in which some cells change and every other row stays byte for byte as it was.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use csv::{ByteRecord, QuoteStyle, ReaderBuilder, WriterBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be, below a title or notes.
const HEADER_WITHIN_ROWS: usize = 30;
const LARGEST_FILE_MIB: u64 = 32;

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let (mut file, most) = (Vec::new(), LARGEST_FILE_MIB << 20);
    File::open(path)?.take(most + 1).read_to_end(&mut file)?;
    ensure!(file.len() as u64 <= most, "it is over the limit of {LARGEST_FILE_MIB} MiB");
    ensure!(
        !file.starts_with(b"PK\x03\x04") && !file.starts_with(b"\xd0\xcf\x11\xe0"),
        "it is a workbook: save it as CSV"
    );
    Ok(file)
}

/// A heading without its letter case, spaces and punctuation.
pub fn squeezed(heading: &str) -> String {
    heading.nfc().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).collect()
}

/// By index into a table's rows, and then by column.
pub type Cells = BTreeMap<usize, BTreeMap<usize, String>>;

pub struct Table {
    pub rows: Vec<Record>,
    pub separator: u8,
    /// The encoding that a byte order mark names. Without one, bytes pass through undecoded.
    marked: Option<&'static Encoding>,
    bytes: Vec<u8>,
}

pub struct Record {
    /// Counted from 1, for messages.
    pub line: usize,
    /// As a spreadsheet numbers it: a line break in a cell begins no new row.
    pub number: usize,
    /// Trimmed.
    pub cells: Vec<String>,
    record: ByteRecord,
    /// Without the line's end.
    span: Range<usize>,
}

impl Record {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The columns that have one of these [`squeezed`] headings.
    pub fn columns(&self, headings: &[&str]) -> Vec<usize> {
        let is_wanted = |&column: &usize| headings.contains(&squeezed(self.cell(column)).as_str());
        (0..self.cells.len()).filter(is_wanted).collect()
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.columns(&[heading]).first().copied()
    }
}

impl Table {
    /// The table, the index of its header, and what `recognise` made of the rows from there on.
    /// A cell may hold another separator, so the right one is that which gives most columns, in
    /// both the header and the row below it.
    pub fn with_header<T>(
        file: &[u8],
        recognise: impl Fn(&[Record]) -> Option<T>,
    ) -> Result<Option<(Self, usize, T)>> {
        let (mut best, mut most_columns) = (None, 0);
        for separator in SEPARATORS {
            let table = Self::parse(file, separator)?;
            let mut top = 0..table.rows.len().min(HEADER_WITHIN_ROWS);
            let header = top.find_map(|at| Some((at, recognise(&table.rows[at..])?)));
            let Some((at, kind)) = header else { continue };
            let columns =
                table.rows[at..].iter().take(2).map(|row| row.cells.len()).min().unwrap_or(0);
            if columns > most_columns {
                most_columns = columns;
                best = Some((table, at, kind));
            }
        }
        Ok(best)
    }

    /// Empty rows are left out of `rows`.
    fn parse(file: &[u8], separator: u8) -> Result<Self> {
        let marked = Encoding::for_bom(file).map(|(encoding, _)| encoding);
        let bytes =
            marked.map_or(file.into(), |encoding| encoding.decode(file).0.as_bytes().to_vec());
        let mut reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(&*bytes);
        let (mut rows, mut record) = (Vec::new(), ByteRecord::new());
        let (mut line, mut counted, mut start) = (1, 0, 0);
        let mut breaks_in_cells = 0;
        while reader.read_byte_record(&mut record)? {
            let mut end = usize::try_from(reader.position().byte())?;
            let next = end;
            start += bytes[start..end].iter().take_while(|byte| b"\r\n".contains(byte)).count();
            end -= bytes[start..end].iter().rev().take_while(|byte| b"\r\n".contains(byte)).count();
            let count = |end| bytes[counted..start].iter().filter(|&&byte| byte == end).count();
            line += count(b'\n').max(count(b'\r'));
            let cells: Vec<_> =
                record.iter().map(|c| String::from_utf8_lossy(c).trim().to_owned()).collect();
            if cells.iter().any(|cell| !cell.is_empty()) {
                rows.push(Record {
                    line,
                    number: line - breaks_in_cells,
                    cells,
                    record: record.clone(),
                    span: start..end,
                });
            }
            breaks_in_cells += record.as_slice().iter().filter(|&&byte| byte == b'\n').count();
            (counted, start) = (start, next);
        }
        Ok(Self { rows, separator, marked, bytes })
    }

    /// The file again, with these cells changed.
    pub fn with_cells(&self, values: &Cells) -> Result<Vec<u8>> {
        let (mut output, mut copied) = (Vec::new(), 0);
        for (&index, values) in values {
            let Record { record, span, .. } = &self.rows[index];
            let mut cells: Vec<&[u8]> = record.iter().collect();
            for (&column, value) in values {
                cells.resize(cells.len().max(column + 1), b"");
                cells[column] = value.as_bytes();
            }
            let old = &self.bytes[span.clone()];
            let all_quoted = old.starts_with(b"\"") && old.ends_with(b"\"");
            let mut writer = WriterBuilder::new()
                .delimiter(self.separator)
                .quote_style(if all_quoted { QuoteStyle::Always } else { QuoteStyle::Necessary })
                .from_writer(Vec::new());
            writer.write_record(cells)?;
            output.extend(&self.bytes[copied..span.start]);
            output.extend(writer.into_inner()?);
            output.pop(); // The row keeps its own line end.
            copied = span.end;
        }
        output.extend(&self.bytes[copied..]);
        let Some(encoding) = self.marked else { return Ok(output) };
        let text = format!("\u{feff}{}", String::from_utf8(output)?);
        let unit_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        Ok(if encoding == UTF_8 {
            text.into()
        } else {
            text.encode_utf16().flat_map(unit_bytes).collect()
        })
    }
}
