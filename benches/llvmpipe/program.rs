//! Shaders that each do only what one kind of draw needs.

use anyhow::{Error, Result, ensure};
use glam::{Mat3, Mat4, Vec2, Vec3};
use glow::{HasContext, UniformLocation};

/// What a shader is specialised for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub textured: bool,
    pub uses_alpha: bool,
    pub masked: bool,
    pub fogged: bool,
    pub vertex_lit: bool,
    pub surface_lit: bool,
    pub embossed: bool,
    /// Spotlights included.
    pub lights: usize,
    pub spotlights: usize,
}

pub enum Uniform {
    Float(f32),
    Vec2(Vec2),
    Vec3(Vec3),
    Vec4s(Vec<[f32; 4]>),
    Mat3(Mat3),
    Mat4(Mat4),
}

impl Variant {
    pub fn link(self, gl: &glow::Context) -> Result<glow::Program> {
        let stages = [
            (glow::VERTEX_SHADER, self.source("out", include_str!("vertex.glsl"))),
            (glow::FRAGMENT_SHADER, self.source("in", include_str!("fragment.glsl"))),
        ];
        // SAFETY: the context is current.
        unsafe {
            let program = gl.create_program().map_err(Error::msg)?;
            for (stage, source) in stages {
                let shader = gl.create_shader(stage).map_err(Error::msg)?;
                gl.shader_source(shader, &source);
                gl.compile_shader(shader);
                ensure!(gl.get_shader_compile_status(shader), gl.get_shader_info_log(shader));
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            ensure!(gl.get_program_link_status(program), gl.get_program_info_log(program));
            Ok(program)
        }
    }

    fn source(self, varying: &str, main: &str) -> String {
        let numbers = [
            ("TEXTURED", self.textured.into()),
            ("USES_ALPHA", self.uses_alpha.into()),
            ("MASKED", self.masked.into()),
            ("FOGGED", self.fogged.into()),
            ("VERTEX_LIT", self.vertex_lit.into()),
            ("SURFACE_LIT", self.surface_lit.into()),
            ("EMBOSSED", self.embossed.into()),
            ("LIGHTS", self.lights),
            ("SPOTLIGHTS", self.spotlights),
        ];
        let numbers = numbers.map(|(name, value)| format!("#define {name} {value}\n")).concat();
        let kind = |index| if index < self.spotlights { "SPOT" } else { "POINT" };
        let each_light: String = (0..self.lights).map(|i| format!(" {}({i})", kind(i))).collect();
        format!(
            "#version 330 core\n{numbers}#define VARYING {varying}\n#define EACH_LIGHT{each_light}\n{}{}{main}",
            include_str!("varyings.glsl"),
            include_str!("light.glsl"),
        )
    }
}

impl Uniform {
    /// `location` belongs to the program in use.
    pub fn set(&self, gl: &glow::Context, location: &UniformLocation) {
        let at = Some(location);
        // SAFETY: the context is current, and counts are taken from the slices.
        unsafe {
            match self {
                Self::Float(value) => gl.uniform_1_f32(at, *value),
                Self::Vec2(value) => gl.uniform_2_f32(at, value.x, value.y),
                Self::Vec3(value) => gl.uniform_3_f32(at, value.x, value.y, value.z),
                Self::Vec4s(values) => gl.uniform_4_f32_slice(at, values.as_flattened()),
                Self::Mat3(value) => gl.uniform_matrix_3_f32_slice(at, false, value.as_ref()),
                Self::Mat4(value) => gl.uniform_matrix_4_f32_slice(at, false, value.as_ref()),
            }
        }
    }
}
