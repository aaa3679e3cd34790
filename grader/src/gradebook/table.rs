//! A CSV file in which some cells change and every other row stays byte for byte as it was.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use csv::{ByteRecord, QuoteStyle, ReaderBuilder, WriterBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

pub const SEPARATORS: [u8; 4] = *b",;\t|";

pub struct Table {
    pub rows: Vec<Row>,
    pub separator: u8,
    /// The encoding that a byte order mark names. Without one, bytes pass through undecoded.
    marked: Option<&'static Encoding>,
    bytes: Vec<u8>,
}

pub struct Row {
    /// Counted from 1, for messages.
    pub line: usize,
    /// Trimmed.
    pub cells: Vec<String>,
    record: ByteRecord,
    /// Without the line's end.
    span: Range<usize>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Table {
    /// Empty rows are left out of `rows`.
    pub fn parse(file: &[u8], separator: u8) -> Result<Self> {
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
                rows.push(Row { line, cells, record: record.clone(), span: start..end });
            }
            (counted, start) = (start, next);
        }
        Ok(Self { rows, separator, marked, bytes })
    }

    /// The file again, with `values` (by index into `rows`) in `column`.
    pub fn with_column(&self, column: usize, values: &BTreeMap<usize, String>) -> Result<Vec<u8>> {
        let (mut output, mut copied) = (Vec::new(), 0);
        for (&index, value) in values {
            let Row { record, span, .. } = &self.rows[index];
            let mut cells: Vec<&[u8]> = record.iter().collect();
            cells.resize(cells.len().max(column + 1), b"");
            cells[column] = value.as_bytes();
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
