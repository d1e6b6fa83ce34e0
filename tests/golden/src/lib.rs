//! Compares a test's picture or text with the accepted one, exactly.
//!
//! `ACCEPT=1 cargo test --workspace golden` accepts new ones. Look at them before you commit.

use image::{Rgb, RgbImage};
use std::path::{Path, PathBuf};
use std::{env, fs};

const HOW_TO_ACCEPT: &str = "If that is right, run `ACCEPT=1 cargo test --workspace golden`";

/// `0x00RRGGBB` pixels as a picture.
pub fn picture(pixels: &[u32], width: u32) -> RgbImage {
    RgbImage::from_fn(width, pixels.len() as u32 / width, |x, y| {
        let [_, channels @ ..] = pixels[(y * width + x) as usize].to_be_bytes();
        Rgb(channels)
    })
}

/// On a mismatch it saves `NAME.diff.png` beside the accepted picture: that, the new one, and the
/// changed pixels in magenta.
#[track_caller]
pub fn assert_picture(accepted: impl AsRef<Path>, drawn: &RgbImage) {
    let path = accepted.as_ref();
    if is_accepting() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        drawn.save(path).unwrap();
    }
    if let Some(diff) = compare(path, drawn) {
        panic!("{} has changed: see {}. {HOW_TO_ACCEPT}", path.display(), diff.display());
    }
}

#[track_caller]
pub fn assert_text(accepted: impl AsRef<Path>, text: &str) {
    let path = accepted.as_ref();
    if is_accepting() {
        fs::write(path, text).unwrap();
    }
    let old = fs::read_to_string(path).unwrap_or_default();
    assert!(
        old.lines().eq(text.lines()),
        "{} was\n{old}and is now\n{text}{HOW_TO_ACCEPT}",
        path.display()
    );
}

fn is_accepting() -> bool {
    env::var_os("ACCEPT").is_some_and(|value| value == "1")
}

/// Gives the path of the difference picture, if there is a difference.
fn compare(path: &Path, drawn: &RgbImage) -> Option<PathBuf> {
    let accepted = image::open(path).map(|image| image.into_rgb8()).unwrap_or_default();
    let diff_path = path.with_extension("diff.png");
    if accepted == *drawn {
        // There is one only after a failure.
        let _ = fs::remove_file(diff_path);
        return None;
    }
    let width = drawn.width();
    let diff = RgbImage::from_fn(3 * width, drawn.height(), |x, y| {
        let (old, new) = (accepted.get_pixel_checked(x % width, y), drawn[(x % width, y)]);
        match x / width {
            0 => old.copied().unwrap_or(Rgb([0; 3])),
            1 => new,
            _ if old == Some(&new) => Rgb(new.0.map(|level| level / 4)),
            _ => Rgb([255, 0, 255]),
        }
    });
    diff.save(&diff_path).unwrap();
    Some(diff_path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_changed_level_fails_and_is_marked() {
        let folder = tempfile::tempdir().unwrap();
        let (path, accepted) = (folder.path().join("a.png"), picture(&[0x40_4040; 4], 2));
        accepted.save(&path).unwrap();
        let changed = picture(&[0x40_4040, 0x40_4041, 0x40_4040, 0x40_4040], 2);
        let diff_path = compare(&path, &changed).unwrap();
        let diff = image::open(&diff_path).unwrap().into_rgb8();
        assert_eq!([diff[(4, 0)].0, diff[(5, 0)].0], [[0x10; 3], [255, 0, 255]]);
        assert_eq!((compare(&path, &accepted), diff_path.exists()), (None, false));
    }
}
