//! The chunks that a 3DS file is made of: each a tag, a length, some values, and more chunks.

use crate::name::Name;
use anyhow::{Context, Result, ensure};
use files::text;
use glam::Vec3;

const HEADER_BYTES: usize = 6;

/// What is left to read of one chunk.
pub struct Chunk<'a> {
    pub tag: u16,
    rest: &'a [u8],
}

impl<'a> Chunk<'a> {
    /// A whole file, as the parent of its first chunk.
    pub fn file(bytes: &'a [u8]) -> Self {
        Self { tag: 0, rest: bytes }
    }

    /// The next chunk inside this one, once its values have been read.
    pub fn child(&mut self) -> Result<Option<Self>> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        let (tag, length) = (self.u16()?, self.u32()? as usize);
        let inside = length.checked_sub(HEADER_BYTES);
        let inside =
            inside.with_context(|| format!("chunk {tag:04X} is shorter than its header"))?;
        let left = self.rest.len();
        let rest = self.rest.split_off(..inside).with_context(|| {
            format!("it is cut short: chunk {tag:04X} needs {inside} bytes, and {left} are left")
        })?;
        Ok(Some(Self { tag, rest }))
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().with_context(|| match self.tag {
            0 => "it is cut short".to_owned(),
            tag => format!("chunk {tag:04X} is cut short"),
        })?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// Any bits, for values that exporters are known to leave unset.
    pub fn any_f32(&mut self) -> Result<f32> {
        self.bytes().map(f32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Result<f32> {
        let number = self.any_f32()?;
        ensure!(number.is_finite(), "chunk {:04X} holds {number} in place of a number", self.tag);
        Ok(number)
    }

    pub fn vec3(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    pub fn name(&mut self) -> Result<Name> {
        let end = self.rest.iter().position(|&byte| byte == 0);
        let end = end.with_context(|| format!("a name in chunk {:04X} has no end", self.tag))?;
        let name = Name::new(&text::decode(&self.rest[..end]), &self.rest[..end]);
        self.rest = &self.rest[end + 1..];
        Ok(name)
    }

    /// A count, and that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }
}
