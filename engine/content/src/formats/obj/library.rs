//! The materials of an MTL file.

use super::lines::{Source, Statement, each_statement, first_word, numbers};
use crate::formats::limits::Budget;
use crate::formats::raw::{Map, RawMaterial, Tiling};
use crate::name::Name;
use anyhow::Result;
use glam::{DVec3, Vec2, Vec3};
use std::collections::BTreeSet;

/// Each with its name.
pub fn read(
    bytes: &[u8],
    budget: &mut Budget,
    left_out: &mut BTreeSet<&'static str>,
) -> Result<Vec<(Name, RawMaterial)>> {
    let mut materials: Vec<(Name, RawMaterial)> = Vec::new();
    // `Tr` means opacity to some exporters and transparency to others, so `d` overrules it.
    let mut has_opacity = false;
    each_statement(&Source::new(bytes), |statement @ Statement { keyword, rest, .. }| {
        if keyword == "newmtl" {
            budget.spend(1)?;
            materials.push((statement.name(), plain()));
            has_opacity = false;
        }
        let Some((_, material)) = materials.last_mut() else { return Ok(()) };
        match keyword {
            // A curve in another file, or another space of colours, leaves the plain one.
            "kd" | "ke" if matches!(first_word(rest).0, "spectral" | "xyz") => {}
            "kd" => {
                material.colour = colour(rest)?;
                // Several exporters write black for a colour that a texture has replaced.
                material.tint =
                    if material.colour == Vec3::ZERO { Vec3::ONE } else { material.colour };
            }
            "ke" => material.emission = colour(rest)?,
            "d" => {
                material.opacity = share(rest.trim_start_matches("-halo"))?;
                has_opacity = true;
            }
            "tr" if !has_opacity => {
                material.opacity = Some(1.0 - share(rest)?).filter(|&it| it > 0.0).unwrap_or(1.0);
            }
            "map_kd" => material.texture = map(rest),
            "map_d" => material.opacity_map = map(rest),
            "map_ke" => material.emission_map = map(rest),
            "bump" | "map_bump" => material.bump_map = map(rest),
            "norm" | "map_kn" => _ = left_out.insert("normal maps"),
            "disp" | "map_disp" => _ = left_out.insert("displacement maps"),
            "refl" | "map_refl" => _ = left_out.insert("reflection maps"),
            "map_ks" | "map_ns" | "map_pr" | "map_pm" | "map_ps" => {
                left_out.insert("highlight maps");
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(materials)
}

/// OBJ cannot say which side of a face shows, and modelling programs show both.
pub fn plain() -> RawMaterial {
    RawMaterial { two_sided: true, ..RawMaterial::default() }
}

fn colour(text: &str) -> Result<Vec3> {
    let (rgb, count) = numbers::<3>(text, 1)?;
    Ok(if count < 3 { DVec3::splat(rgb[0]) } else { rgb.into() }.as_vec3().saturate())
}

fn share(text: &str) -> Result<f32> {
    Ok(numbers::<1>(text, 1)?.0[0].clamp(0.0, 1.0) as f32)
}

/// Options, then the name of a file, which may hold spaces.
fn map(mut text: &str) -> Option<Map> {
    let mut map = Map::default();
    while text.starts_with('-') && text.contains(char::is_whitespace) {
        let option;
        (option, text) = first_word(text);
        let first;
        (first, text) = first_word(text);
        let mut values = Vec::from_iter(first.parse::<f32>());
        while let (word, rest) = first_word(text)
            && let Ok(value) = word.parse()
        {
            values.push(value);
            text = rest;
        }
        values.retain(|value| value.is_finite());
        match (option, &values[..]) {
            ("-s", &[u]) => map.scale.x = u,
            ("-s", &[u, v, ..]) => map.scale = Vec2::new(u, v),
            ("-o", &[u]) => map.offset.x = u,
            ("-o", &[u, v, ..]) => map.offset = Vec2::new(u, v),
            ("-bm", &[strength, ..]) => map.strength = strength,
            ("-clamp", _) if first == "on" => map.tiling = Tiling::Once,
            _ => {}
        }
    }
    map.file = text.trim_matches('"').to_owned();
    Some(map).filter(|map| !map.file.is_empty())
}
