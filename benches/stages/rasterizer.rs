//! The rasterizer's stages. Throughput counts triangles in the front end, and pixels after it.

use crate::loads::{self, DrawTarget, FULL_HD, Group, HD, frame, group, layer, texture, wall};
use anyhow::{Result, ensure};
use criterion::{Criterion, Throughput};
use glam::{Mat4, Vec3};
use raster::{Backend, Blend, Filter, Fog, Frame, Lighting, Material, Renderer, Target};

const LAYERS: u32 = 8;
/// In pixels: squares large enough that setting them up costs next to nothing.
const LARGE: u32 = 80;

/// `drawn` is how many triangles the load is meant to leave after culling.
fn time_geometry(group: &mut Group, name: &str, frame: &Frame, drawn: usize) -> Result<()> {
    let mut target = DrawTarget::new(HD, 1)?;
    ensure!(target.draw(frame).drawn == drawn, "{name} is not the load that it is meant to be");
    group.throughput(Throughput::Elements(frame.triangles() as u64));
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|frames| (0..frames).map(|_| target.draw(frame).geometry).sum());
    });
    Ok(())
}

fn time_pixels(group: &mut Group, name: &str, frame: &Frame, layers: u32) -> Result<()> {
    let mut target = DrawTarget::new(HD, 1)?;
    ensure!(target.draw(frame).drawn == frame.triangles(), "some of {name} was culled");
    group.throughput(Throughput::Elements((HD.element_product() * layers).into()));
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|frames| (0..frames).map(|_| target.draw(frame).pixels).sum());
    });
    Ok(())
}

/// The sheet lies beside the picture, so it is transformed, lit and culled, and nothing is binned.
pub fn vertices(criterion: &mut Criterion) -> Result<()> {
    let (group, mesh) = (&mut group(criterion, "vertices"), wall(8)?);
    let aside = Mat4::from_translation(Vec3::Y * HD.y as f32);
    let lit = Lighting::Vertex;
    for (name, lighting, lights) in
        [("unlit", Lighting::Unlit, 0), ("sun", lit, 0), ("4-lights", lit, 4)]
    {
        let frame = frame(HD, |view| {
            loads::light(view, lights);
            view.mesh(&mesh, &Material::default().with_lighting(lighting), aside);
        });
        time_geometry(group, name, &frame, 0)?;
    }
    Ok(())
}

/// Every triangle is set up and binned. What `vertices/unlit` costs is part of this.
pub fn binning(criterion: &mut Criterion) -> Result<()> {
    let group = &mut group(criterion, "binning");
    for side in [2, 8, LARGE] {
        let frame = layers(side, &Material::default(), 0..1)?;
        time_geometry(group, &format!("{side}-pixel-sides"), &frame, frame.triangles())?;
    }
    Ok(())
}

/// Plain white triangles leave little to shade. `empty` is the cost of writing the picture.
pub fn coverage(criterion: &mut Criterion) -> Result<()> {
    let (group, white) = (&mut group(criterion, "coverage"), &Material::default());
    time_pixels(group, "empty", &Frame::new(), 1)?;
    for side in [2, 8, LARGE] {
        time_pixels(group, &format!("{side}-pixel-sides"), &layers(side, white, 0..1)?, 1)?;
    }
    time_pixels(group, "near-to-far", &layers(LARGE, white, 0..LAYERS)?, LAYERS)?;
    time_pixels(group, "far-to-near", &layers(LARGE, white, (0..LAYERS).rev())?, LAYERS)
}

/// Each pixel is shaded once. From `bilinear` on, each load adds one thing to the one before.
pub fn shading(criterion: &mut Criterion) -> Result<()> {
    let (group, mesh) = (&mut group(criterion, "shading"), wall(LARGE)?);
    for (name, filter, fog, lighting, emboss) in [
        ("nearest", Filter::Nearest, false, Lighting::Unlit, 0.0),
        ("bilinear", Filter::Bilinear, false, Lighting::Unlit, 0.0),
        ("fog", Filter::Bilinear, true, Lighting::Unlit, 0.0),
        ("4-lights", Filter::Bilinear, true, Lighting::Surface, 0.0),
        ("emboss", Filter::Bilinear, true, Lighting::Surface, 1.5),
    ] {
        let mut material = Material::textured(&texture(filter)?).with_lighting(lighting);
        (material.fog, material.emboss) = (fog, emboss);
        let frame = frame(HD, |view| {
            loads::light(view.fog(Fog::linear(Vec3::splat(0.5), 0.0, 5000.0)), 4);
            view.mesh(&mesh, &material, Mat4::IDENTITY);
        });
        time_pixels(group, name, &frame, 1)?;
    }
    Ok(())
}

/// Bilinear layers from far to near. The masked ones' holes line up, so half is hidden.
pub fn blending(criterion: &mut Criterion) -> Result<()> {
    let group = &mut group(criterion, "blending");
    for (name, blend) in
        [("alpha", Blend::Alpha), ("add", Blend::Add), ("masked", Blend::Mask(0.5))]
    {
        let material = Material::textured(&texture(Filter::Bilinear)?).with_blend(blend);
        time_pixels(group, name, &layers(LARGE, &material, (0..LAYERS).rev())?, LAYERS)?;
    }
    Ok(())
}

/// Doubles a picture to 1920x1080.
pub fn scaler(criterion: &mut Criterion) -> Result<()> {
    let (mut group, mut renderer) =
        (group(criterion, "scaler"), Renderer::new(Backend::best(), 1)?);
    let (small, large) = (FULL_HD / 2, FULL_HD);
    let [mut from, mut to] = [small, large].map(|size| Vec::from_iter(0..size.element_product()));
    group.throughput(Throughput::Elements(to.len() as u64));
    for (name, filter) in [("nearest", Filter::Nearest), ("bilinear", Filter::Bilinear)] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let from = Target::new(&mut from, small.x, small.y).expect("it fits");
                let to = Target::new(&mut to, large.x, large.y).expect("it fits");
                renderer.scale(from, to, filter);
            });
        });
    }
    Ok(())
}

/// Walls one behind another, given in the order of `depths`.
fn layers(side: u32, material: &Material, depths: impl Iterator<Item = u32>) -> Result<Frame> {
    let mesh = wall(side)?;
    Ok(frame(HD, |view| {
        for steps in depths {
            view.mesh(&mesh, material, layer(steps));
        }
    }))
}
