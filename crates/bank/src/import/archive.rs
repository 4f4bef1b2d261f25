//! Zip files, within a limit on what they unpack to.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Error, Result};

const MAX_UNPACKED_BYTES: u64 = 500_000_000;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// What may still be unpacked. Stated sizes can lie, so the real ones are counted.
    allowance: u64,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes))?;
        if zip.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
            return Err(Error::UnpacksTooLarge);
        }
        Ok(Self { zip, allowance: MAX_UNPACKED_BYTES })
    }

    pub fn names(&self) -> Vec<String> {
        self.zip.file_names().filter_map(|name| Some(name.ok()?.into_owned())).collect()
    }

    /// The same entries in a plain zip, for a library that has no limit of its own and refuses some writers' headers.
    pub fn repacked(&mut self) -> Result<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for name in self.names() {
            writer.start_file(&name, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored))?;
            writer.write_all(&self.read(&name)?)?;
        }
        Ok(writer.finish()?.into_inner())
    }

    /// An entry's contents. Those that are zstd streams, as Anki's are, are unpacked once more.
    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let bytes = within(&mut self.allowance, self.zip.by_name(name)?)?;
        if !bytes.starts_with(&[0x28, 0xb5, 0x2f, 0xfd]) {
            return Ok(bytes);
        }
        within(&mut self.allowance, ruzstd::decoding::StreamingDecoder::new(&*bytes).map_err(std::io::Error::other)?)
    }
}

fn within(allowance: &mut u64, reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(*allowance + 1).read_to_end(&mut bytes)?;
    *allowance = allowance.checked_sub(bytes.len() as u64).ok_or(Error::UnpacksTooLarge)?;
    Ok(bytes)
}
