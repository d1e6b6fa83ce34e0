//! What the picture options do to ordinary moments of play.

use crate::{panzer, screenshot};

#[test]
fn bump_mapping_is_plain_to_see_at_every_quality() {
    for (seed, quality) in [(5, "low --simd scalar"), (6, "medium"), (7, "high")] {
        let (mut changes, game) =
            (Vec::new(), "play campaign --autoplay --headless --size 640x480");
        for (level, ticks) in (1..=4).flat_map(|level| [(level, 250), (level, 700)]) {
            let moment =
                format!("{game} --seed {seed} --level {level} --ticks {ticks} --quality {quality}");
            let [on, off] =
                ["on", "off"].map(|it| screenshot(&mut panzer(&format!("{moment} --bump {it}"))));
            changes.extend(on.iter().zip(off.iter()).map(|(on, &off)| on.abs_diff(off)));
        }
        let mean =
            changes.iter().map(|&change| f64::from(change)).sum::<f64>() / changes.len() as f64;
        let plain =
            changes.iter().filter(|&&change| change > 8).count() as f64 / changes.len() as f64;
        assert!(mean >= 2.0 && plain >= 0.1, "{quality}: a mean of {mean}, and {plain} over 8");
    }
}
