use super::*;
use crate::{Update, Watcher};
use std::time::{Duration, Instant};

fn is_cached(saved: &Saved) -> bool {
    saved.loader.open().unwrap().lighting.is_some()
}

#[test]
fn a_stale_or_damaged_entry_is_rebuilt() {
    let saved = Saved::new(world(&room()) + START);
    assert!(!is_cached(&saved));
    let triangles = saved.loader.load().unwrap().map.triangles();
    let (path, whole) = (saved.cached("bin"), std::fs::read(saved.cached("bin")).unwrap());
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&[], &whole[..whole.len() - 1], &flipped[..]] {
        assert!(is_cached(&saved));
        std::fs::write(&path, damaged).unwrap();
        assert!(!is_cached(&saved));
        assert_eq!(saved.loader.load().unwrap().map.triangles(), triangles);
    }
    saved.save(world(&two_rooms()) + START);
    assert!(!is_cached(&saved) && saved.loader.load().unwrap().map.triangles() > triangles);
}

#[test]
fn a_new_texture_makes_an_entry_stale() {
    let saved = Saved::new(world(&room().replace(WALL, "Own")) + START);
    assert_eq!(saved.loader.load().unwrap().warnings.len(), 1);
    let folder = saved.folder.path().join("textures");
    std::fs::create_dir(&folder).unwrap();
    image::RgbImage::new(8, 8).save(folder.join("OWN.png")).unwrap();
    let loaded = saved.loader.open().unwrap();
    assert!(loaded.lighting.is_none() && loaded.warnings.is_empty());
    std::fs::write(folder.join("own_height.png"), "junk").unwrap();
    let loaded = saved.loader.open().unwrap();
    assert!(loaded.warnings[0].contains("own_height.png"));
    assert!(loaded.textures.0[0].with_height(&saved.loader.assets).is_ok());
}

#[test]
fn a_watcher_lights_a_map_and_follows_its_file_through_a_mistake() {
    let saved = Saved::new(world(&room()) + START);
    let (mut watcher, _) = Watcher::open(saved.loader.clone()).unwrap();
    let mut next = || {
        let began = Instant::now();
        loop {
            if let Some(update) = watcher.poll() {
                return update;
            }
            assert!(began.elapsed() < Duration::from_secs(120), "nothing came");
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    assert!(matches!(next(), Update::Lit(it) if it.lighting.is_some()));
    saved.save("{");
    assert!(matches!(next(), Update::Failed(_)));
    saved.save(world(&two_rooms()) + START);
    assert!(matches!(next(), Update::Compiled(it) if it.map.brushes == 8));
    assert!(matches!(next(), Update::Lit(_)));
}
