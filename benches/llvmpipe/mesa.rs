//! Starts llvmpipe with no window, and gives it a picture to draw into.

use anyhow::{Context, Error, Result, anyhow, ensure};
use glam::UVec2;
use glow::{HasContext, PixelPackData, PixelUnpackData};
use image::RgbImage;
use khronos_egl as egl;

const PLATFORM_SURFACELESS_MESA: egl::Enum = 0x31DD;
const VERSION: [egl::Int; 5] =
    [egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, 3, egl::NONE];
const CONFIG: [egl::Int; 5] =
    [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];

/// An OpenGL context that stays current on the thread that started it.
pub struct Mesa {
    pub gl: glow::Context,
    size: UVec2,
}

impl Mesa {
    /// With one thread, the caller does everything. With more, llvmpipe has that many workers
    /// besides the caller.
    ///
    /// # Safety
    ///
    /// It sets environment variables, so the process must have no other thread yet.
    pub unsafe fn start(size: UVec2, threads: u16, sse2_only: bool) -> Result<Self> {
        let workers = if threads == 1 { 0 } else { threads }.to_string();
        let mut settings = vec![
            ("LIBGL_ALWAYS_SOFTWARE", "1"),
            ("GALLIUM_DRIVER", "llvmpipe"),
            ("LP_NUM_THREADS", &workers),
            // Compiling the shaders takes longer than all the drawing, so Mesa may keep them.
            ("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR")),
            ("EGL_LOG_LEVEL", "fatal"),
        ];
        if sse2_only {
            settings.push(("GALLIUM_OVERRIDE_CPU_CAPS", "sse2"));
            settings.push(("LP_NATIVE_VECTOR_WIDTH", "128"));
        }
        for (name, value) in settings {
            // SAFETY: the caller has no other thread.
            unsafe { std::env::set_var(name, value) };
        }
        let gl = open_context().context(
            "no Mesa EGL to compare with (on Debian, install libegl1 and libgl1-mesa-dri)",
        )?;
        let mesa = Self { gl, size };
        ensure!(mesa.name().starts_with("llvmpipe"), "EGL gave {}, not llvmpipe", mesa.name());
        mesa.bind_target()?;
        Ok(mesa)
    }

    pub fn name(&self) -> String {
        // SAFETY: the context is current.
        let text = |what| unsafe { self.gl.get_parameter_string(what) };
        format!("{}, OpenGL {}", text(glow::RENDERER), text(glow::VERSION))
    }

    /// BGRA8 colour, which is llvmpipe's own order, and 32-bit float depth.
    fn bind_target(&self) -> Result<()> {
        use glow::{BGRA, FRAMEBUFFER, RENDERBUFFER, RGBA, TEXTURE_2D, UNSIGNED_BYTE};
        let (gl, [width, height]) = (&self.gl, self.size.as_ivec2().to_array());
        // SAFETY: the context is current, and is given no memory of ours.
        let status = unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, Some(gl.create_framebuffer().map_err(Error::msg)?));
            let color = Some(gl.create_texture().map_err(Error::msg)?);
            let (format, none) = (RGBA as i32, PixelUnpackData::Slice(None));
            gl.bind_texture(TEXTURE_2D, color);
            gl.tex_image_2d(TEXTURE_2D, 0, format, width, height, 0, BGRA, UNSIGNED_BYTE, none);
            gl.framebuffer_texture_2d(FRAMEBUFFER, glow::COLOR_ATTACHMENT0, TEXTURE_2D, color, 0);

            let depth = Some(gl.create_renderbuffer().map_err(Error::msg)?);
            gl.bind_renderbuffer(RENDERBUFFER, depth);
            gl.renderbuffer_storage(RENDERBUFFER, glow::DEPTH_COMPONENT32F, width, height);
            gl.framebuffer_renderbuffer(FRAMEBUFFER, glow::DEPTH_ATTACHMENT, RENDERBUFFER, depth);
            gl.disable(glow::DITHER);
            gl.disable(glow::MULTISAMPLE);
            gl.check_framebuffer_status(FRAMEBUFFER)
        };
        ensure!(status == glow::FRAMEBUFFER_COMPLETE, "llvmpipe cannot draw at {width}x{height}");
        Ok(())
    }

    /// What has been drawn. It fails if any call so far has.
    pub fn image(&self) -> Result<RgbImage> {
        let [width, height] = self.size.as_ivec2().to_array();
        let mut pixels = RgbImage::new(self.size.x, self.size.y);
        let bytes = PixelPackData::Slice(Some(&mut pixels));
        // SAFETY: the context is current, and `bytes` has room for every row, unpadded.
        let error = unsafe {
            self.gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            self.gl.read_pixels(0, 0, width, height, glow::RGB, glow::UNSIGNED_BYTE, bytes);
            self.gl.get_error()
        };
        ensure!(error == glow::NO_ERROR, "OpenGL error {error:#x}");
        Ok(pixels)
    }
}

fn open_context() -> Result<glow::Context> {
    // SAFETY: libEGL is leaked, so its functions outlive every use, and the lists end as they must.
    unsafe {
        let library = egl::DynamicInstance::<egl::EGL1_5>::load_required();
        let egl = Box::leak(Box::new(library.map_err(|error| anyhow!("{error}"))?));
        let (platform, attributes) = (PLATFORM_SURFACELESS_MESA, &[egl::ATTRIB_NONE]);
        let display = egl.get_platform_display(platform, egl::DEFAULT_DISPLAY, attributes)?;
        egl.initialize(display)?;
        egl.bind_api(egl::OPENGL_API)?;
        let config = egl.choose_first_config(display, &CONFIG)?.context("no configuration")?;
        let context = egl.create_context(display, config, None, &VERSION)?;
        egl.make_current(display, None, None, Some(context))?;
        Ok(glow::Context::from_loader_function(|name| {
            egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as _)
        }))
    }
}
