use super::*;
use crate::clip::FULL_SCALE;
use crate::decode::tests::{FLAC, M4A, MP3, OGG, OPUS, wav, wav_of};

/// Each built-in effect's file name and samples, without the one that a clip repeats.
fn each_effect(check: impl Fn(&str, &[f32])) {
    let bank = built_in_bank();
    for &effect in Effect::ALL {
        let (_, samples) = bank.clip(effect).samples.split_last().unwrap();
        let samples: Vec<f32> = samples.iter().map(|&s| f32::from(s) / FULL_SCALE).collect();
        check(effect.file(), &samples);
    }
}

#[test]
fn no_effect_is_silent_clipped_or_off_centre() {
    each_effect(|name, samples| {
        let mean = |of: fn(&f32) -> f32| samples.iter().map(of).sum::<f32>() / samples.len() as f32;
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!((0.6..0.95).contains(&peak), "{name} peaks at {peak}");
        assert!(mean(|s| s * s).sqrt() > 0.04, "{name} is nearly silent");
        assert!(mean(|&s| s).abs() < 0.002, "{name} is off centre by {}", mean(|&s| s));
    });
}

#[test]
fn a_loop_has_no_seam_and_any_other_effect_starts_and_ends_at_rest() {
    each_effect(|name, samples| {
        let (first, last) = (samples[0], samples[samples.len() - 1]);
        if !name.ends_with("_loop.wav") {
            return assert!(first.abs().max(last.abs()) < 0.001, "{name}: {first}, {last}");
        }
        let around = [&samples[samples.len() - 64..], &samples[..64]].concat();
        let mut steps: Vec<f32> = around.windows(2).map(|two| (two[1] - two[0]).abs()).collect();
        let seam = steps.remove(63);
        assert!(steps.iter().any(|&step| step >= seam), "{name} jumps by {seam}");
    });
}

fn bank_with_launch(ending: &str, bytes: &[u8]) -> anyhow::Result<Bank> {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("sounds"))?;
    std::fs::write(folder.path().join(format!("sounds/launch.{ending}")), bytes)?;
    Bank::load(&Assets::new(Some(folder.path()), Quality::High)?)
}

#[test]
fn a_players_stereo_file_replaces_an_effect() {
    let bank =
        bank_with_launch("wav", &wav_of(48_000, 2, 16, [100, 300, -32_768, -32_768])).unwrap();
    let clip = bank.clip(Effect::Launch);
    assert_eq!((&clip.samples[..2], clip.rate), (&[200, -32_768][..], 48_000));
}

#[test]
fn an_effect_may_be_in_any_format_that_music_may() {
    for (ending, bytes, seconds) in [
        ("WAV", &wav(44_100, 24)[..], 1.0),
        ("wav", &wav(192_000, 32), 1.0),
        ("flac", FLAC, 2.0),
        ("mp3", MP3, 1.0),
        ("ogg", &[OGG, OPUS].concat(), 2.0),
        ("m4a", M4A, 1.05),
    ] {
        let bank = bank_with_launch(ending, bytes).unwrap();
        let Clip { samples, rate, .. } = bank.clip(Effect::Launch);
        let quarter = *rate as usize / 4;
        let rises = samples[quarter..2 * quarter].windows(2).filter(|it| it[0] < 0 && it[1] >= 0);
        assert!(rises.count().abs_diff(250) <= 2 && *rate <= 48_000, "{ending}");
        assert!((samples.len() as f32 / *rate as f32 - seconds).abs() < 0.06, "{ending}");
    }
}

#[test]
fn a_file_that_cannot_be_played_is_named_with_its_cause() {
    for (bytes, cause) in [
        (b"ID3".to_vec(), "it is not MP3"),
        (wav_of(48_000, 1, 16, []), "it holds no sound"),
        (wav_of(48_000, 1, 16, vec![0; 1_000_001]), "may last 20 seconds"),
    ] {
        let message = format!("{:#}", bank_with_launch("wav", &bytes).err().unwrap());
        assert!(message.contains("launch.wav: ") && message.contains(cause), "{message}");
    }
}
