//! Reading whole tables from an SQLite file (sqlite.org/fileformat2.html).
//!
//! SQLite itself would need a C compiler for wasm. Every function gives `None` for a damaged file.

use std::cell::Cell;

const INTERIOR_PAGE: u8 = 0x05;
const LEAF_PAGE: u8 = 0x0d;

pub struct Database<'a> {
    bytes: &'a [u8],
    page_size: usize,
    usable_size: usize,
    /// Pages that the current scan may still read. It ends the loops in a damaged file.
    allowance: Cell<usize>,
}

pub enum Value {
    Integer(i64),
    Text(String),
    Other,
}

impl Value {
    pub fn integer(&self) -> Option<i64> {
        if let Self::Integer(value) = self { Some(*value) } else { None }
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

impl<'a> Database<'a> {
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        let header = bytes.get(..100).filter(|header| header.starts_with(b"SQLite format 3\0"))?;
        let page_size = match big_endian(&header[16..18]) {
            1 => 65_536,
            size => size,
        };
        (page_size >= 512).then(|| Self {
            bytes,
            page_size,
            usable_size: page_size - usize::from(header[20]),
            allowance: Cell::new(0),
        })
    }

    /// Each row's id and columns.
    pub fn table(&self, name: &str) -> Option<Vec<(i64, Vec<Value>)>> {
        let is_wanted = |entry: &Vec<Value>| matches!(&entry[..], [kind, found, ..] if kind.text() == "table" && found.text() == name);
        let entry = self.scan(1)?.into_iter().map(|(_, entry)| entry).find(is_wanted)?;
        self.scan(entry.get(3)?.integer()?.try_into().ok()?)
    }

    fn page(&self, number: usize) -> Option<&'a [u8]> {
        self.allowance.set(self.allowance.get().checked_sub(1)?);
        self.bytes.get(number.checked_sub(1)?.checked_mul(self.page_size)?..)?.get(..self.usable_size)
    }

    fn scan(&self, root: usize) -> Option<Vec<(i64, Vec<Value>)>> {
        self.allowance.set(self.bytes.len() / self.page_size);
        let (mut rows, mut pending) = (Vec::new(), vec![root]);
        while let Some(number) = pending.pop() {
            let page = self.page(number)?;
            let header = &page[if number == 1 { 100 } else { 0 }..];
            let pointers =
                header.get(if header[0] == LEAF_PAGE { 8 } else { 12 }..)?.get(..2 * big_endian(&header[3..5]))?;
            let cells = pointers.chunks(2).map(|pointer| page.get(big_endian(pointer)..));
            match header[0] {
                INTERIOR_PAGE => {
                    pending.push(big_endian(&header[8..12]));
                    for cell in cells.rev() {
                        pending.push(big_endian(cell?.get(..4)?));
                    }
                }
                LEAF_PAGE => {
                    for cell in cells {
                        rows.push(self.row(cell?)?);
                    }
                }
                _ => return None,
            }
        }
        Some(rows)
    }

    fn row(&self, mut cell: &[u8]) -> Option<(i64, Vec<Value>)> {
        let (size, id) = (usize::try_from(varint(&mut cell)?).ok()?, varint(&mut cell)?);
        let (most, least) = (self.usable_size - 35, (self.usable_size - 12) * 32 / 255 - 23);
        let local = if size <= most {
            size
        } else {
            Some(least + (size - least) % (self.usable_size - 4)).filter(|local| *local <= most).unwrap_or(least)
        };
        let (mut payload, mut link) = (cell.get(..local)?.to_vec(), &cell[local..]);
        while payload.len() < size {
            link = self.page(big_endian(link.get(..4)?))?;
            payload.extend(link[4..].iter().take(size - payload.len()));
        }
        Some((id, record(&payload)?))
    }
}

fn record(payload: &[u8]) -> Option<Vec<Value>> {
    let (mut types, mut body) = payload.split_at_checked(usize::try_from(varint(&mut &*payload)?).ok()?)?;
    varint(&mut types)?;
    let mut values = Vec::new();
    while !types.is_empty() {
        let kind = usize::try_from(varint(&mut types)?).ok()?;
        let bytes = body
            .split_off(..[0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0].get(kind).copied().unwrap_or_else(|| (kind - 12) / 2))?;
        values.push(match kind {
            1..=6 => Value::Integer(
                bytes[1..].iter().fold(i64::from(bytes[0] as i8), |value, &byte| value << 8 | i64::from(byte)),
            ),
            8 | 9 => Value::Integer(kind as i64 - 8),
            13.. if kind % 2 == 1 => Value::Text(String::from_utf8_lossy(bytes).into_owned()),
            _ => Value::Other,
        });
    }
    Some(values)
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

fn varint(bytes: &mut &[u8]) -> Option<i64> {
    let mut value = 0;
    for _ in 0..8 {
        let byte = *bytes.split_off_first()?;
        value = value << 7 | i64::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(value);
        }
    }
    Some(value << 8 | i64::from(*bytes.split_off_first()?))
}
