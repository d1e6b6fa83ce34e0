//! A file's document and bytes.
//!
//! The `gltf` crate panics on several kinds of broken file, so those are refused here first.

use super::super::files::Neighbours;
use super::super::limits::{Allowance, MAX_FILE_BYTES};
use crate::content::pixels::Bitmap;
use anyhow::{Context, Result, anyhow, bail, ensure};
use gltf::accessor::sparse::Sparse;
use gltf::json::validation::Checked::Valid;
use gltf::{Accessor, Document, Gltf, buffer, json};
use std::borrow::Cow;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const GLB_HEADER_BYTES: usize = 12;

pub struct Source<'a> {
    pub document: Document,
    pub buffers: Vec<Vec<u8>>,
    neighbours: &'a Neighbours<'a>,
}

impl<'a> Source<'a> {
    pub fn new(bytes: &[u8], neighbours: &'a Neighbours<'a>) -> Result<Self> {
        let Gltf { document, mut blob } = parse(bytes)?;
        let mut source = Self { document, buffers: Vec::new(), neighbours };
        let mut allowance = Allowance::new(MAX_FILE_BYTES, "bytes of buffers");
        for buffer in source.document.buffers() {
            let data = match buffer.source() {
                buffer::Source::Bin => blob.take().context("its binary chunk is missing")?,
                buffer::Source::Uri(uri) if is_data(uri) => data_in(uri)?,
                buffer::Source::Uri(uri) => neighbours.required(&file_name(uri))?,
            };
            ensure!(data.len() >= buffer.length(), "buffer {} is cut short", buffer.index());
            allowance.spend(data.len())?;
            source.buffers.push(data);
        }
        Ok(source)
    }

    /// None if it is in a file that is missing.
    pub fn image(&self, image: &gltf::Image) -> Result<Option<Bitmap>> {
        let json = &self.document.as_json().images[image.index()];
        let view = json.buffer_view.and_then(|index| self.document.views().nth(index.value()));
        match (view, &json.uri) {
            (Some(view), _) => self.neighbours.decode(self.view(&view)?).map(Some),
            (None, Some(uri)) if is_data(uri) => self.neighbours.decode(&data_in(uri)?).map(Some),
            (None, Some(uri)) => self.neighbours.image(&file_name(uri)),
            (None, None) => bail!("it has no data"),
        }
    }

    /// Makes sure that all of an accessor's elements lie within its buffers.
    pub fn check(&self, accessor: &Accessor) -> Result<()> {
        let (count, size) = (accessor.count(), accessor.size());
        let check_sparse = |sparse: Sparse| {
            let (count, indices, values) = (sparse.count(), sparse.indices(), sparse.values());
            let index_size = indices.index_type().size();
            self.check_run(&indices.view(), indices.offset(), count, index_size)?;
            self.check_run(&values.view(), values.offset(), count, size)
        };
        let dense = accessor.view();
        dense
            .map_or(Ok(()), |view| self.check_run(&view, accessor.offset(), count, size))
            .and_then(|()| accessor.sparse().map_or(Ok(()), check_sparse))
            .with_context(|| format!("accessor {}", accessor.index()))
    }

    fn check_run(
        &self,
        view: &buffer::View,
        start: usize,
        count: usize,
        size: usize,
    ) -> Result<()> {
        let stride = view.stride().unwrap_or(size);
        ensure!(stride >= size, "its elements overlap");
        let steps = count.checked_sub(1).context("it is empty")?;
        let end = steps.saturating_mul(stride).saturating_add(start).saturating_add(size);
        ensure!(
            end <= self.view(view)?.len(),
            "its {count} elements do not fit in its buffer view"
        );
        Ok(())
    }

    fn view(&self, view: &buffer::View) -> Result<&[u8]> {
        let range = view.offset()..view.offset().saturating_add(view.length());
        let bytes = self.buffers[view.buffer().index()].get(range);
        bytes.with_context(|| format!("buffer view {} reaches past its buffer", view.index()))
    }
}

fn is_data(uri: &str) -> bool {
    uri.starts_with("data:")
}

fn data_in(uri: &str) -> Result<Vec<u8>> {
    let data = buffer::Data::from_source(buffer::Source::Uri(uri), None);
    Ok(data.ok().context("a data URI is not valid base64")?.0)
}

fn file_name(uri: &str) -> Cow<'_, str> {
    urlencoding::decode(uri).unwrap_or(uri.into())
}

fn parse(bytes: &[u8]) -> Result<Gltf> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    if bytes.starts_with(b"glTF") {
        let length = bytes.get(8..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
        let whole = |length| (GLB_HEADER_BYTES..=bytes.len()).contains(&(length as usize));
        ensure!(length.is_some_and(whole), "it is cut short");
    } else {
        ensure!(
            bytes.trim_ascii_start().starts_with(b"{"),
            "it is not a glTF, GLB, 3DS or OBJ file"
        );
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(describe)?;
    let root = document.into_json();
    check_what_validation_misses(&root)?;
    Ok(Gltf { document: Document::from_json(root).map_err(describe)?, blob })
}

fn check_what_validation_misses(root: &json::Root) -> Result<()> {
    for (index, mesh) in root.meshes.iter().enumerate() {
        let mut accessors = mesh.primitives.iter().flat_map(|p| p.attributes.values());
        let exist = accessors.all(|accessor| accessor.value() < root.accessors.len());
        ensure!(exist, "mesh {index} names an accessor that does not exist");
    }
    for (index, camera) in root.cameras.iter().enumerate() {
        let described = match camera.type_ {
            Valid(json::camera::Type::Perspective) => camera.perspective.is_some(),
            _ => camera.orthographic.is_some(),
        };
        ensure!(described, "camera {index} lacks the settings of its type");
    }
    for sparse in root.accessors.iter().filter_map(|accessor| accessor.sparse.as_ref()) {
        use json::accessor::ComponentType::{U8, U16, U32};
        let unsigned = matches!(&sparse.indices.component_type, Valid(kind) if matches!(kind.0, U8 | U16 | U32));
        ensure!(unsigned, "a sparse accessor's indices are not unsigned integers");
    }
    Ok(())
}

/// Keeps the first complaint, and drops the causes that only repeat it.
fn describe(error: gltf::Error) -> anyhow::Error {
    match error {
        gltf::Error::Validation(faults) if !faults.is_empty() => {
            anyhow!("{}: {}", faults[0].0, faults[0].1.to_string().to_lowercase())
        }
        error => anyhow!("it is damaged: {error}"),
    }
}
