use super::*;
use crate::audio::clip::FULL_SCALE;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::Cursor;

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

fn wav(channels: u16, bits_per_sample: u16, samples: &[i16]) -> Vec<u8> {
    let format = WavSpec {
        channels,
        sample_rate: 48_000,
        bits_per_sample,
        sample_format: SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, format).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn bank_with_launch(bytes: &[u8]) -> anyhow::Result<Bank> {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("sounds"))?;
    std::fs::write(folder.path().join("sounds/launch.wav"), bytes)?;
    Bank::load(&Assets::new(Some(folder.path()), Quality::High)?)
}

#[test]
fn a_players_stereo_file_replaces_an_effect() {
    let bank = bank_with_launch(&wav(2, 16, &[100, 300, -32_768, -32_768])).unwrap();
    let clip = bank.clip(Effect::Launch);
    assert_eq!((&clip.samples[..2], clip.rate), (&[200, -32_768][..], 48_000));
}

#[test]
fn a_file_that_cannot_be_played_is_named() {
    let cut_short = wav(1, 16, &[1; 100])[..100].to_vec();
    let too_long = wav(1, 16, &vec![0; 1_000_001]);
    for bytes in [
        b"ID3".to_vec(),
        wav(1, 16, &[]),
        wav(1, 24, &[1]),
        wav(6, 16, &[1; 6]),
        cut_short,
        too_long,
    ] {
        let message = bank_with_launch(&bytes).err().unwrap().to_string();
        assert!(message.starts_with("sounds/launch.wav must be a 16-bit"), "{message}");
    }
}

#[test]
fn only_an_effect_that_is_asked_for_is_decoded_and_before_the_mixer_runs() {
    let (decoder, decoded) = std::sync::mpsc::channel();
    let clip = |&effect: &Effect| {
        let decoder = decoder.clone();
        crate::content::Deferred::new(move || {
            decoder.send(effect).unwrap();
            Clip::new(vec![0], 8_000)
        })
    };
    let mut studio =
        Studio::new(Quality::Low, Bank(Effect::ALL.iter().map(clip).collect()), |_| {});
    studio.scape.cue(Effect::Launch);
    assert_eq!(Vec::from_iter(decoded.try_iter()), [Effect::Launch]);
    studio.record(3, |_| {});
    assert_eq!(decoded.try_iter().count(), 0);
}
