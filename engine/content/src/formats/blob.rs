//! Bytes that are not read until they are needed, so that a file can be judged by its header.

use super::limits::{Budget, MAX_FILE_BYTES, MAX_NON_ASCII};
use anyhow::Result;
use std::borrow::Cow;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::rc::Rc;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blob<'a> {
    Memory(&'a [u8]),
    File { path: Rc<Path>, start: usize, length: usize },
}

pub trait Reader: BufRead + Seek {}

impl<T: BufRead + Seek> Reader for T {}

impl<'a> Blob<'a> {
    pub fn file(path: &Path) -> Result<Self> {
        let length = files::disk::size_within(path, MAX_FILE_BYTES)?;
        Ok(Self::File { path: path.into(), start: 0, length })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Memory(bytes) => bytes.len(),
            Self::File { length, .. } => *length,
        }
    }

    /// None if it reaches past the end.
    pub fn slice(&self, offset: usize, length: usize) -> Option<Self> {
        let end = offset.checked_add(length).filter(|&end| end <= self.len())?;
        Some(match self {
            Self::Memory(bytes) => Self::Memory(&bytes[offset..end]),
            Self::File { path, start, .. } => {
                Self::File { path: path.clone(), start: start + offset, length }
            }
        })
    }

    /// Up to `length` bytes from the start.
    pub fn head(&self, length: usize) -> Result<Cow<'a, [u8]>> {
        self.slice(0, length).as_ref().unwrap_or(self).read()
    }

    pub fn read(&self) -> Result<Cow<'a, [u8]>> {
        if let Self::Memory(bytes) = *self {
            return Ok(bytes.into());
        }
        let mut bytes = vec![0; self.len()];
        self.reader()?.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }

    /// The bytes of a text, unless decoding them might triple a large size.
    pub fn read_for_decoding(&self) -> Result<Cow<'a, [u8]>> {
        let bytes = self.read()?;
        let mut budget = Budget::new(MAX_NON_ASCII, "bytes that are not ASCII text");
        for block in bytes.chunks(4096).filter(|block| !block.is_ascii()) {
            budget.spend(block.iter().filter(|byte| !byte.is_ascii()).count())?;
        }
        Ok(bytes)
    }

    pub fn reader(&self) -> Result<Box<dyn Reader + 'a>> {
        Ok(match *self {
            Self::Memory(bytes) => Box::new(Cursor::new(bytes)),
            // `Take` refuses to seek past its end, as the decoder of a small BMP does.
            Self::File { ref path, start: 0, .. } => Box::new(BufReader::new(File::open(path)?)),
            Self::File { ref path, start, length } => {
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(start as u64))?;
                Box::new(BufReader::new(file.take(length as u64)))
            }
        })
    }
}
