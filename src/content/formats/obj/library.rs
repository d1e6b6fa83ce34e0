//! The materials of an MTL file.

use super::super::limits::Allowance;
use super::super::sketch::{Map, Paint, Tiling};
use super::lines::{each_statement, first_word, numbers};
use anyhow::Result;
use glam::{Vec2, Vec3};

/// Each with its name.
pub fn read(text: &str, materials: &mut Allowance) -> Result<Vec<(String, Paint)>> {
    let mut paints: Vec<(String, Paint)> = Vec::new();
    // `Tr` means opacity to some exporters and transparency to others, so `d` overrules it.
    let mut has_opacity = false;
    each_statement(text, |keyword, rest| {
        if keyword == "newmtl" {
            materials.spend(1)?;
            paints.push((rest.to_owned(), plain()));
            has_opacity = false;
        }
        let Some((_, paint)) = paints.last_mut() else { return Ok(()) };
        match keyword {
            // A curve in another file, or another space of colours, leaves the plain one.
            "kd" | "ke" if matches!(first_word(rest).0, "spectral" | "xyz") => {}
            "kd" => {
                paint.colour = colour(rest)?;
                // Several exporters write black for a colour that a texture has replaced.
                paint.tint = if paint.colour == Vec3::ZERO { Vec3::ONE } else { paint.colour };
            }
            "ke" => paint.glows = colour(rest)?.max_element() > 0.5,
            "d" => {
                paint.opacity = share(rest.trim_start_matches("-halo"))?;
                has_opacity = true;
            }
            "tr" if !has_opacity => {
                paint.opacity = Some(1.0 - share(rest)?).filter(|&it| it > 0.0).unwrap_or(1.0);
            }
            "map_kd" => paint.texture = map(rest),
            "map_d" => paint.opacity_map = map(rest),
            "bump" | "map_bump" => paint.bump_map = map(rest),
            _ => {}
        }
        Ok(())
    })?;
    Ok(paints)
}

/// OBJ cannot say which side of a face shows, and modelling programs show both.
pub fn plain() -> Paint {
    Paint { two_sided: true, ..Paint::default() }
}

fn colour(text: &str) -> Result<Vec3> {
    let (rgb, count) = numbers::<3>(text, 1)?;
    Ok(if count < 3 { Vec3::splat(rgb[0]) } else { rgb.into() }.saturate())
}

fn share(text: &str) -> Result<f32> {
    Ok(numbers::<1>(text, 1)?.0[0].clamp(0.0, 1.0))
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
