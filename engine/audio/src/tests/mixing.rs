use super::*;
use crate::Listener;
use crate::limiter::CEILING;
use glam::Vec3;

#[test]
fn thirty_two_explosions_at_once_do_not_clip() {
    for quality in [Quality::Low, Quality::High] {
        let mut recorder = Recorder::with_effects(quality);
        // Cues are not detuned, so these add up in step: the worst that can happen.
        (0..32).for_each(|_| recorder.scape.cue(Effect::Blast));
        let recording = recorder.record(60, |_| {});
        assert!((0.8..CEILING + 1e-4).contains(&recording.peak()), "{}", recording.peak());

        // Turned down, and not flattened: few samples come near the peak.
        let at_peak = recording.frames.iter().filter(|frame| frame[0].abs() > 0.99 * CEILING);
        assert!(at_peak.count() < recording.frames.len() / 200);
    }
}

#[test]
fn the_limiter_keeps_a_loud_tone_pure_and_then_lets_go() {
    let mut recorder = Recorder::with_tones(Quality::High);
    let before = recorder.tone_from(Source::OWN).level();
    let loud = recorder.tone_from(Source::OWN.volume(30.0));
    assert_within(0.01, loud.amplitude_at(TONE), CEILING);
    assert!(loud.amplitude_at(3.0 * TONE) < 0.002);
    recorder.tone_from(Source::OWN);
    assert_within(0.01, recorder.tone_from(Source::OWN).level(), before);
}

#[test]
fn sixteen_voices_sound_at_once_and_the_least_audible_gives_way() {
    let mut recorder = Recorder::with_tones(Quality::Low);
    let pitch = |key: u32| 1.0 + 0.25 * key as f32;
    let mut sounding = |count: u32| {
        let recording = recorder.steady(|scape| {
            for key in 0..count {
                let volume = if key == 5 { 0.03 } else { 0.1 };
                scape.hold(key, Effect::Engine, Source::OWN.pitch(pitch(key)).volume(volume));
            }
        });
        (0..17).filter(|&key| recording.amplitude_at(TONE * pitch(key)) > 0.003).collect::<Vec<_>>()
    };
    assert_eq!(sounding(16), Vec::from_iter(0..16));
    assert_eq!(sounding(17), Vec::from_iter((0..17).filter(|&key| key != 5)));
    assert_eq!(sounding(16), Vec::from_iter(0..16));
}

#[test]
fn a_voice_behind_louder_ones_keeps_its_pitch_level_and_side_at_low_quality() {
    let faint = Source::at(-glam::Vec3::X * 3.0).volume(0.05);
    let among = |others: u32| {
        let recording = Recorder::with_tones(Quality::Low).steady(|scape| {
            scape.hold(0, Effect::Engine, faint);
            for key in 1..=others {
                scape.hold(
                    key,
                    Effect::Engine,
                    Source::OWN.pitch(1.2 + key as f32 / 3.0).volume(0.15),
                );
            }
        });
        recording.amplitude_at(TONE)
    };
    assert_within(0.03, among(6), among(0));
}

#[test]
fn a_loud_sound_is_heard_through_any_number_of_quiet_ones() {
    let mut recorder = Recorder::with_tones(Quality::Low);
    recorder.record(2, |scape| {
        (0..1000).for_each(|_| scape.play(Effect::Pain, Source::OWN.volume(0.002)))
    });
    let loud = recorder.tone_from(Source::OWN.pitch(3.0));
    assert!(loud.amplitude_at(3.0 * TONE) > 0.2);
}

#[test]
fn no_sudden_change_clicks() {
    let right = Source::at(Vec3::X * 3.0);
    let smooth = Recorder::with_tones(Quality::Low).tone_from(right).steepest();
    type Change<'a> = &'a dyn Fn(&mut Soundscape);
    let changes: [(&str, Change); 6] = [
        ("stopping", &|_| {}),
        ("leaping", &|scape| scape.hold(1, Effect::Engine, Source::at(Vec3::NEG_X * 3.0))),
        ("turning", &|scape| {
            scape.listen(Listener { yaw: 3.0, ..Listener::default() });
            scape.hold(1, Effect::Engine, right);
        }),
        ("muting", &|scape| scape.set_volumes(Volumes::default())),
        ("pausing", &|scape| scape.set_paused(true)),
        ("leaving", &|scape| scape.leave_world()),
    ];
    for (name, change) in changes {
        let mut recorder = Recorder::with_tones(Quality::Low);
        let mut tick = 0;
        let recording = recorder.record(120, |scape| {
            tick += 1;
            if tick % 14 < 7 {
                scape.set_volumes(FULL);
                scape.set_paused(false);
                scape.listen(Listener::default());
                scape.hold(1, Effect::Engine, right);
            } else {
                change(scape);
            }
        });
        assert_within(0.05, recording.steepest(), smooth);
        assert!(recording.level() > 0.05, "{name} left nothing to hear");
    }
}

#[test]
fn a_pause_holds_the_world_and_lets_cues_through() {
    let mut recorder = Recorder::with_tones(Quality::High);
    recorder.scape.play(Effect::Pain, Source::OWN);
    recorder.record(6, |_| {});
    assert_eq!(recorder.steady(|scape| scape.set_paused(true)).peak(), 0.0);
    recorder.scape.cue(Effect::MenuMove);
    assert!(recorder.record(70, |_| {}).level() > 0.05);
    // The shot lasts a second, and the pause was longer.
    assert!(recorder.steady(|scape| scape.set_paused(false)).level() > 0.2);
    assert_eq!(recorder.steady(Soundscape::leave_world).peak(), 0.0);
}

#[test]
fn music_and_effects_have_their_own_volumes() {
    let mut recorder = Recorder::new(Quality::High, tones(), |out| out.fill([0.5; 2]));
    let mut effect_and_music = |effects, music| {
        let recording = recorder.steady(|scape| {
            scape.set_volumes(Volumes { effects, music });
            scape.hold(1, Effect::Engine, Source::OWN);
        });
        let sum: f32 = recording.frames.iter().map(|frame| frame[0]).sum();
        [recording.amplitude_at(TONE), sum / recording.frames.len() as f32]
    };
    let full = effect_and_music(1.0, 1.0);
    let [effect, music] = effect_and_music(0.5, 1.0);
    assert_within(0.01, effect, full[0] / 4.0);
    assert_within(0.01, music, full[1]);
    let [effect, music] = effect_and_music(1.0, 0.0);
    assert_within(0.01, effect, full[0]);
    assert!(music.abs() < 0.001);
}

#[test]
fn a_sound_leaves_the_mixer_one_block_after_it_is_asked_for() {
    let mut recorder = Recorder::with_tones(Quality::Low);
    recorder.scape.cue(Effect::MenuMove);
    let first = recorder.record(1, |_| {}).frames.iter().position(|frame| frame[0] != 0.0);
    assert_eq!(first, Some(BLOCK + 1));
}

#[test]
fn after_a_time_with_no_device_old_sounds_are_gone_and_new_settings_hold() {
    let mut recorder = Recorder::with_tones(Quality::High);
    let quiet = Volumes { effects: 0.5, music: 0.0 };
    let expected = recorder.tone_from(Source::OWN).level() / 4.0;
    (0..10_000).for_each(|_| recorder.scape.cue(Effect::Pain));
    recorder.scape.set_volumes(quiet);
    recorder.mixer.catch_up();
    assert_eq!(recorder.steady(|scape| scape.set_volumes(quiet)).peak(), 0.0);
    assert_within(0.01, recorder.tone_from(Source::OWN).level(), expected);
}

#[test]
fn the_device_s_two_periods_and_the_limiter_s_block_last_at_most_40_ms() {
    for quality in [Quality::Low, Quality::High] {
        let rate = Fidelity::of(quality).rate;
        let frames = 2 * crate::device::period(rate) + BLOCK as u32;
        assert!(frames * 1000 <= 40 * rate, "{frames} frames at {rate} Hz");
    }
}

#[test]
fn music_plays_on_through_a_pause() {
    let mut recorder = Recorder::new(Quality::High, tones(), |out| out.fill([0.5; 2]));
    let playing = recorder.steady(|_| {}).level();
    assert_within(0.01, recorder.steady(|scape| scape.set_paused(true)).level(), playing);
}
