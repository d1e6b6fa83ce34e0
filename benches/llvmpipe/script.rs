//! A frame as a list of OpenGL draws, and the playing of it, which is all that is timed.

use crate::program::Uniform;
use crate::store::Geometry;
use glow::{HasContext, UniformLocation};
use raster::{Blend, Viewport};

/// Flushing this often keeps llvmpipe's bins in cache, and lets its workers start early.
const TRIANGLES_PER_FLUSH: i32 = 8000;

pub struct Script {
    pub background: u32,
    pub passes: Vec<Pass>,
}

/// One view.
pub struct Pass {
    pub viewport: Viewport,
    /// Each 3D view has a slice of the depth buffer's range, which saves clearing it again.
    pub depth_range: Option<[f64; 2]>,
    pub calls: Vec<Call>,
}

pub struct Call {
    pub program: glow::Program,
    pub texture: Option<glow::Texture>,
    pub blend: Blend,
    /// The face that is left out.
    pub cull: Option<u32>,
    pub uniforms: Vec<(UniformLocation, Uniform)>,
    pub geometry: Geometry,
}

impl Script {
    /// Clears, draws, and waits for the last pixel.
    pub fn play(&self, gl: &glow::Context) {
        let [_, red, green, blue] = self.background.to_be_bytes().map(|c| f32::from(c) / 255.0);
        let (mut previous, mut unflushed) = (None, 0);
        // SAFETY: the context is current, and each call's indices are in its own buffers.
        unsafe {
            gl.depth_mask(true);
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            for Pass { viewport: Viewport { x, y, width, height }, depth_range, calls } in
                &self.passes
            {
                gl.viewport(*x as i32, *y as i32, *width as i32, *height as i32);
                switch(gl, glow::DEPTH_TEST, depth_range.is_some());
                if let Some([near, far]) = *depth_range {
                    gl.depth_range_f64(near, far);
                }
                for call in calls {
                    call.bind(gl, previous.replace(call));
                    let triangles = call.geometry.triangles;
                    gl.draw_elements(glow::TRIANGLES, 3 * triangles, glow::UNSIGNED_INT, 0);
                    unflushed += triangles;
                    if unflushed >= TRIANGLES_PER_FLUSH {
                        gl.flush();
                        unflushed = 0;
                    }
                }
            }
            gl.finish();
        }
    }
}

impl Call {
    /// Changes only the state that differs. Mesa itself skips a uniform that has its value already.
    fn bind(&self, gl: &glow::Context, previous: Option<&Self>) {
        // SAFETY: the context is current.
        unsafe {
            if previous.is_none_or(|previous| previous.program != self.program) {
                gl.use_program(Some(self.program));
            }
            if self.texture.is_some() && previous.is_none_or(|last| last.texture != self.texture) {
                gl.bind_texture(glow::TEXTURE_2D, self.texture);
            }
            if previous.is_none_or(|previous| previous.blend != self.blend) {
                let behind = match self.blend {
                    Blend::Alpha => Some(glow::ONE_MINUS_SRC_ALPHA),
                    Blend::Add => Some(glow::ONE),
                    _ => None,
                };
                gl.depth_mask(behind.is_none());
                switch(gl, glow::BLEND, behind.is_some());
                behind.inspect(|&behind| gl.blend_func(glow::SRC_ALPHA, behind));
            }
            if previous.is_none_or(|previous| previous.cull != self.cull) {
                switch(gl, glow::CULL_FACE, self.cull.is_some());
                self.cull.inspect(|&face| gl.cull_face(face));
            }
            if previous.is_none_or(|previous| previous.geometry.array != self.geometry.array) {
                gl.bind_vertex_array(Some(self.geometry.array));
            }
        }
        self.uniforms.iter().for_each(|(location, value)| value.set(gl, location));
    }
}

fn switch(gl: &glow::Context, feature: u32, on: bool) {
    // SAFETY: the context is current.
    unsafe { if on { gl.enable(feature) } else { gl.disable(feature) } }
}
