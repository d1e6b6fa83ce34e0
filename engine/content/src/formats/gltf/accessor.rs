//! Reads an accessor's elements in any order, straight from its buffer.

use super::container::Buffers;
use super::schema::{self, Int, Shape};
use crate::formats::limits::Budget;
use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

/// Evenly spaced elements.
#[derive(Clone, Copy)]
struct List<'a> {
    bytes: &'a [u8],
    stride: usize,
}

struct Sparse<'a> {
    count: usize,
    index_type: Component,
    /// They increase.
    indices: List<'a>,
    values: List<'a>,
}

pub struct Accessor<'a> {
    pub count: usize,
    /// Whether integers stand for fractions.
    pub normalized: bool,
    component: Component,
    /// The components of an element.
    width: usize,
    /// With none, elements are zero.
    dense: Option<List<'a>>,
    sparse: Option<Sparse<'a>>,
}

impl Component {
    fn new(Int(code): Int) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => bail!("{code} is not a component type"),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn is_unsigned(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32)
    }

    /// The bits of the component that `bytes` start with.
    fn bits(self, bytes: &[u8]) -> u32 {
        match self.size() {
            1 => bytes[0].into(),
            2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    fn value(self, bytes: &[u8], normalized: bool) -> f32 {
        let bits = self.bits(bytes);
        let (value, greatest) = match self {
            Self::F32 => return f32::from_bits(bits),
            Self::I8 => (f32::from(bits as i8), 127.0),
            Self::U8 => (bits as f32, 255.0),
            Self::I16 => (f32::from(bits as i16), 32767.0),
            Self::U16 => (bits as f32, 65535.0),
            Self::U32 => (bits as f32, u32::MAX as f32),
        };
        if normalized { (value / greatest).max(-1.0) } else { value }
    }
}

impl<'a> List<'a> {
    fn new(
        buffers: &'a Buffers,
        view: Int,
        Int(start): Int,
        count: usize,
        size: usize,
    ) -> Result<Self> {
        let bytes = buffers.read(view)?.get(start..).unwrap_or_default();
        let Int(stride) = buffers.document.buffer_views[view.0].byte_stride;
        let stride = if stride == 0 { size } else { stride };
        ensure!(stride >= size, "its elements overlap");
        let end =
            count.checked_sub(1).map_or(0, |it| it.saturating_mul(stride).saturating_add(size));
        ensure!(end <= bytes.len(), "its {count} elements do not fit in its buffer view");
        Ok(Self { bytes, stride })
    }

    fn get(&self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..]
    }
}

impl<'a> Sparse<'a> {
    fn new(buffers: &'a Buffers, described: &schema::Sparse, size: usize) -> Result<Self> {
        let schema::Sparse { count: Int(count), indices, values } = described;
        let index_type = Component::new(indices.component_type)?;
        ensure!(index_type.is_unsigned(), "its sparse indices are not unsigned integers");
        let list = |list: &schema::SparseList, size| {
            List::new(buffers, list.buffer_view, list.byte_offset, *count, size)
        };
        let (indices, values) = (list(indices, index_type.size())?, list(values, size)?);
        let sparse = Self { count: *count, index_type, indices, values };
        ensure!(
            (0..*count).map(|it| sparse.index(it)).is_sorted(),
            "its sparse indices do not increase"
        );
        Ok(sparse)
    }

    fn index(&self, entry: usize) -> usize {
        self.index_type.bits(self.indices.get(entry)) as usize
    }

    fn find(&self, index: usize) -> Option<&'a [u8]> {
        let (mut first, mut end) = (0, self.count);
        while first < end {
            let middle = first.midpoint(end);
            match self.index(middle).cmp(&index) {
                std::cmp::Ordering::Less => first = middle + 1,
                std::cmp::Ordering::Equal => return Some(self.values.get(middle)),
                std::cmp::Ordering::Greater => end = middle,
            }
        }
        None
    }
}

/// Opens the accessors of one file.
pub struct Accessors<'a> {
    pub buffers: &'a Buffers<'a>,
    pub deformations: Budget,
}

impl<'a> Accessors<'a> {
    /// It must have one of `shapes`, and at least `least` elements. `what` is for messages.
    pub fn open(
        &mut self,
        index: Int,
        what: &str,
        shapes: &[Shape],
        least: usize,
    ) -> Result<Accessor<'a>> {
        let buffers = self.buffers;
        let described = index.of(&buffers.document.accessors, "accessor")?;
        self.deformations.spend(described.sparse.as_ref().map_or(0, |sparse| sparse.count.0))?;
        let open = || {
            let (component, Int(count)) =
                (Component::new(described.component_type)?, described.count);
            let width = match described.shape {
                Shape::Scalar => 1,
                Shape::Vec2 => 2,
                Shape::Vec3 => 3,
                Shape::Vec4 => 4,
                Shape::Mat4 | Shape::Other => 16,
            };
            // The only scalars that are read are indices.
            let fits = shapes.contains(&described.shape) && (width > 1 || component.is_unsigned());
            ensure!(fits, "it has the wrong type for {what}");
            ensure!(count >= least, "it has {count} elements, and {what} needs {least}");
            let size = width * component.size();
            let dense = |view| List::new(buffers, view, described.byte_offset, count, size);
            let sparse = |sparse| Sparse::new(buffers, sparse, size);
            Ok(Accessor {
                count,
                normalized: described.normalized,
                component,
                width,
                dense: described.buffer_view.map(dense).transpose()?,
                sparse: described.sparse.as_deref().map(sparse).transpose()?,
            })
        };
        open().with_context(|| format!("accessor {}", index.0))
    }
}

impl<'a> Accessor<'a> {
    /// Components past its width keep their value in `element`.
    pub fn get<const N: usize>(&self, index: usize, mut element: [f32; N]) -> [f32; N] {
        let (bytes, size) = (self.bytes(index), self.component.size());
        for (number, value) in element.iter_mut().take(self.width).enumerate() {
            *value = self.component.value(&bytes[number * size..], self.normalized);
        }
        element
    }

    pub fn index(&self, index: usize) -> usize {
        self.component.bits(self.bytes(index)) as usize
    }

    fn bytes(&self, index: usize) -> &'a [u8] {
        let replaced = self.sparse.as_ref().and_then(|sparse| sparse.find(index));
        replaced.or_else(|| Some(self.dense?.get(index))).unwrap_or(&[0; 64])
    }
}
