//! Finds the JSON of a glTF or GLB file, and its buffers.

use super::extensions;
use super::schema::{Document, Int, Preamble, Uri};
use crate::formats::blob::Blob;
use crate::formats::limits::{Budget, MAX_FILE_BYTES, MAX_JSON_OBJECTS, MAX_JSON_VALUES};
use crate::formats::sources::ModelFiles;
use anyhow::{Context, Result, anyhow, bail, ensure};
use files::text;
use std::borrow::Cow;
use std::cell::OnceCell;

const OLD_VERSION: &str = "it is not of glTF's version 2; export it again as glTF 2.0";
const GLB_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
/// Enough to tell JSON from other files.
const HEAD_BYTES: usize = 4096;
/// The most that a parsed JSON object takes.
const OBJECT_BYTES: u64 = 256;

pub struct Container<'a> {
    pub document: Document,
    /// A GLB's binary chunk.
    binary: Option<Blob<'a>>,
    objects: usize,
}

/// A document's buffers. Each is read when an accessor first needs it.
pub struct Buffers<'a> {
    pub document: &'a Document,
    buffers: Vec<Buffer<'a>>,
}

struct Buffer<'a> {
    /// None if the file gives it no data.
    blob: Option<Blob<'a>>,
    bytes: OnceCell<Cow<'a, [u8]>>,
}

impl<'a> Container<'a> {
    pub fn open(file: &Blob<'a>) -> Result<Self> {
        let head = file.head(HEAD_BYTES)?;
        let (json, binary) = if head.starts_with(b"glTF") {
            split_glb(file, &head)?
        } else {
            let is_json = text::decode(&head).trim_start().starts_with('{');
            ensure!(is_json, "it is not a glTF, GLB, 3DS or OBJ file");
            (file.clone(), None)
        };
        let json = json.read_for_decoding()?;
        let json = text::decode(&json);
        // Some exporters pad a GLB's JSON with zeros.
        let json = json.trim_end_matches('\0');
        let count = |symbol: char| json.matches(symbol).count();
        let objects = count('{');
        Budget::new(MAX_JSON_OBJECTS, "JSON objects").spend(objects)?;
        Budget::new(MAX_JSON_VALUES, "JSON values").spend(count(','))?;
        let document = serde_json::from_str(json).map_err(|error| {
            let version =
                serde_json::from_str(json).map(|it: Preamble| it.asset.version.to_string());
            match version {
                Ok(version) if version.trim_matches('"').starts_with(['0', '1']) => {
                    anyhow!(OLD_VERSION)
                }
                _ if error.is_eof() => anyhow!("it is cut short"),
                _ => anyhow!("it is damaged: {error}"),
            }
        })?;
        Ok(Self { document, binary, objects })
    }

    /// In bytes, at most.
    pub fn memory(&self) -> u64 {
        let Document { buffers, images, .. } = &self.document;
        let uris = buffers.iter().map(|it| &it.uri).chain(images.iter().map(|it| &it.uri));
        let data = uris.map(|uri| if let Some(Uri::Data(data)) = uri { data.len() } else { 0 });
        OBJECT_BYTES * self.objects as u64 + data.sum::<usize>() as u64
    }

    /// Finds their files, and reads none.
    pub fn buffers(&self, files: &ModelFiles) -> Result<Buffers<'_>> {
        let mut budget = Budget::new(MAX_FILE_BYTES, "bytes of buffers");
        let mut buffers = Vec::new();
        for (index, buffer) in self.document.buffers.iter().enumerate() {
            let whole = match &buffer.uri {
                Some(Uri::Data(data)) => Some(Blob::Memory(data)),
                Some(Uri::File(name)) => Some(files.required(name)?),
                None => self.binary.clone().filter(|_| index == 0),
            };
            let cut_short = || format!("buffer {index} is cut short");
            let blob = whole.map(|it| it.slice(0, buffer.byte_length.0).with_context(cut_short));
            let blob = blob.transpose()?;
            budget.spend(blob.as_ref().map_or(0, Blob::len))?;
            buffers.push(Buffer { blob, bytes: OnceCell::new() });
        }
        Ok(Buffers { document: &self.document, buffers })
    }
}

impl<'a> Buffers<'a> {
    /// What reading them all will take, in bytes.
    pub fn memory(&self) -> u64 {
        let blobs = self.buffers.iter().filter_map(|buffer| buffer.blob.as_ref());
        blobs.filter(|it| matches!(it, Blob::File { .. })).map(|it| it.len() as u64).sum()
    }

    /// A buffer view, unread.
    pub fn view(&self, index: Int) -> Result<Blob<'a>> {
        let view = index.of(&self.document.buffer_views, "buffer view")?;
        let Some(blob) = &view.buffer.of(&self.buffers, "buffer")?.blob else {
            extensions::refuse_compression(view.extensions.keys())?;
            bail!("buffer {} has no data", view.buffer.0);
        };
        let slice = blob.slice(view.byte_offset.0, view.byte_length.0);
        slice.with_context(|| format!("buffer view {} reaches past its buffer", index.0))
    }

    /// A buffer view's bytes.
    pub fn read(&self, index: Int) -> Result<&[u8]> {
        let length = self.view(index)?.len();
        let view = &self.document.buffer_views[index.0];
        let Buffer { blob, bytes } = &self.buffers[view.buffer.0];
        let bytes = match bytes.get() {
            Some(bytes) => bytes,
            None => {
                let read = blob.as_ref().map(Blob::read).transpose()?;
                bytes.get_or_init(|| read.unwrap_or_default())
            }
        };
        Ok(&bytes[view.byte_offset.0..][..length])
    }
}

/// Its JSON, and its binary chunk.
fn split_glb<'a>(file: &Blob<'a>, head: &[u8]) -> Result<(Blob<'a>, Option<Blob<'a>>)> {
    const CUT_SHORT: &str = "it is cut short";
    let word = |bytes: &[u8], index: usize| {
        let word = bytes.as_chunks().0.get(index).context(CUT_SHORT)?;
        anyhow::Ok(u32::from_le_bytes(*word) as usize)
    };
    ensure!(word(head, 1)? == 2, OLD_VERSION);
    let file = file.slice(0, word(head, 2)?).context(CUT_SHORT)?;
    let chunk = |start: usize| {
        let header = file.slice(start, CHUNK_HEADER_BYTES).context(CUT_SHORT)?.read()?;
        let data = file.slice(start + CHUNK_HEADER_BYTES, word(&header, 0)?).context(CUT_SHORT)?;
        anyhow::Ok((header.ends_with(b"BIN\0"), data))
    };
    let (_, json) = chunk(GLB_HEADER_BYTES)?;
    let next = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES + json.len();
    let second = (next < file.len()).then(|| chunk(next)).transpose()?;
    Ok((json, second.and_then(|(is_binary, data)| is_binary.then_some(data))))
}
