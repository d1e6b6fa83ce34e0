//! Gets pictures to the display. Where it can, the display reads them from where they were drawn.

use super::pixel_format::PixelFormat;
use super::shared_memory::Segment;
use anyhow::Result;
use glam::UVec2;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, Gcontext, ImageFormat, PutImageRequest, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// Of pixels in one request. Every server takes this much.
const REQUEST_BYTES: usize = 250_000;

pub struct Presenter {
    window: Window,
    depth: u8,
    gc: Gcontext,
    format: PixelFormat,
    /// The picture in the display's format.
    image: Image,
    /// The picture as drawn, unless that is the same.
    unconverted: Vec<u32>,
}

enum Image {
    Unallocated,
    Shared(Segment),
    /// It is sent through the connection.
    Private(Vec<u32>),
}

impl Image {
    fn words(&mut self) -> &mut [u32] {
        match self {
            Self::Unallocated => &mut [],
            Self::Shared(segment) => segment.words(),
            Self::Private(words) => words,
        }
    }
}

impl Presenter {
    pub fn new(connection: &RustConnection, window: Window, format: PixelFormat) -> Result<Self> {
        let depth = connection.get_geometry(window)?.reply()?.depth;
        let gc = connection.generate_id()?;
        connection.create_gc(gc, window, &Default::default())?;
        Ok(Self { window, depth, gc, format, image: Image::Unallocated, unconverted: Vec::new() })
    }

    /// Memory to draw a picture of `size` in, once the display has finished with the last one.
    pub fn begin(&mut self, connection: &RustConnection, size: UVec2) -> Result<&mut [u32]> {
        self.await_image(connection, size)?;
        let pixel_count = size.element_product() as usize;
        if !self.converts() {
            return Ok(&mut self.image.words()[..pixel_count]);
        }
        self.unconverted.resize(pixel_count, 0);
        Ok(&mut self.unconverted)
    }

    pub fn converts(&self) -> bool {
        self.format != PixelFormat::NATIVE
    }

    pub fn show(&mut self, connection: &RustConnection, size: UVec2) -> Result<()> {
        if self.converts() {
            let image = bytemuck::cast_slice_mut(self.image.words());
            self.format.convert::<1>(&self.unconverted, size.x as usize, image);
        }
        self.send(connection, size)
    }

    /// Shows `pixels`, which are half of `size` each way. Each is converted only once.
    pub fn show_doubled(
        &mut self,
        connection: &RustConnection,
        pixels: &[u32],
        size: UVec2,
    ) -> Result<()> {
        self.await_image(connection, size)?;
        self.format.convert::<2>(
            pixels,
            size.x as usize / 2,
            bytemuck::cast_slice_mut(self.image.words()),
        );
        self.send(connection, size)
    }

    fn await_image(&mut self, connection: &RustConnection, size: UVec2) -> Result<()> {
        let word_count = (self.bytes_per_row(size) * size.y as usize).div_ceil(size_of::<u32>());
        if self.image.words().len() < word_count {
            if let Image::Shared(outgrown) = std::mem::replace(&mut self.image, Image::Unallocated)
            {
                connection.shm_detach(outgrown.id)?;
            }
            self.image = Segment::new(connection, word_count)
                .map_or_else(|_| Image::Private(vec![0; word_count]), Image::Shared);
        }
        Ok(connection.sync()?)
    }

    fn send(&mut self, connection: &RustConnection, size: UVec2) -> Result<()> {
        let Self { window: drawable, depth, gc, .. } = *self;
        let (width, height) = (size.x as u16, size.y as u16);
        let bytes_per_row = self.bytes_per_row(size);
        if let Image::Shared(segment) = &self.image {
            connection.send_trait_request_without_reply(shm::PutImageRequest {
                drawable,
                gc,
                total_width: width,
                total_height: height,
                src_width: width,
                src_height: height,
                depth,
                format: ImageFormat::Z_PIXMAP.into(),
                shmseg: segment.id,
                ..Default::default()
            })?;
        } else {
            let bytes: &[u8] = bytemuck::cast_slice(self.image.words());
            let rows_per_request = (REQUEST_BYTES / bytes_per_row).max(1);
            let strips = &bytes[..bytes_per_row * usize::from(height)];
            for (index, strip) in strips.chunks(rows_per_request * bytes_per_row).enumerate() {
                connection.send_trait_request_without_reply(PutImageRequest {
                    format: ImageFormat::Z_PIXMAP,
                    drawable,
                    gc,
                    width,
                    height: (strip.len() / bytes_per_row) as u16,
                    dst_y: (index * rows_per_request) as i16,
                    depth,
                    data: strip.into(),
                    ..Default::default()
                })?;
            }
        }
        Ok(connection.flush()?)
    }

    fn bytes_per_row(&self, size: UVec2) -> usize {
        self.format.bytes_per_row(size.x as usize)
    }
}
