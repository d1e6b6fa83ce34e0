use super::*;
use crate::MODES;
use crate::app::profile::Profile;
use crate::app::rebinding;
use crate::app::rebinding::every_action;
use crate::app::settings::SECTIONS;
use client::controls::{Binding, Modifier, Scheme, common};
use client::{Checkpoint, Record};
use content::Quality;
use glam::uvec2;
use platform::{Button, Key};
use render::StereoMode;
use std::fs;
use tempfile::TempDir;

const SETTINGS: &str = include_str!("../../../tests/stored/settings.toml");
const CAMPAIGN: &str = include_str!("../../../tests/stored/campaign.toml");
const RECORDS: &str = include_str!("../../../tests/stored/records.toml");

/// A store in a folder of its own, which holds one file.
struct Fixture {
    store: Store,
    path: PathBuf,
    _folder: TempDir,
}

impl Fixture {
    fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        Self { store: Store::at(Some(folder.path().into())), path, _folder: folder }
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn change(&mut self, change: impl FnOnce(&mut Profile)) -> Profile {
        let before = self.store.load_profile().unwrap_or_default();
        let mut after = before.clone();
        change(&mut after);
        self.store.save_profile(&before, &after);
        after
    }

    /// Loads and saves every kind of file.
    fn use_all(&mut self) {
        let mut other = Self::with("campaign.toml", CAMPAIGN);
        self.change(|profile| profile.name = "Other".into());
        self.store.save_checkpoint(&MODES[0], &other.store.load_checkpoint(&MODES[0]).unwrap());
        self.store.save_record("campaign", "Other", record(1, 1));
    }
}

fn profile_in(text: &str) -> Option<Profile> {
    Fixture::with("settings.toml", text).store.load_profile()
}

fn record(score: u32, seconds: u32) -> Record {
    Record { board: "Level 1 · Easy".into(), score, seconds, won: true }
}

#[test]
fn the_first_version_of_settings_loads() {
    let Profile { settings, name, bindings } = profile_in(SETTINGS).unwrap();
    assert_eq!(name, "Zoë Ёлка-Ω");
    assert_eq!((settings.size, settings.frame_cap), (Some(uvec2(800, 600)), Some(75)));
    let picture = settings.picture;
    assert_eq!((picture.quality, picture.stereo.mode), (Quality::Medium, StereoMode::SideBySide));
    assert!(settings.fullscreen && !picture.bump && picture.bob);
    assert!((picture.field_of_view.to_degrees() - 70.0).abs() < 1e-3);
    assert!((settings.music_volume - 0.35).abs() < 1e-6 && settings.sensitivity == 0.25);
    let (action, keys) = bindings.changes(Scheme::Classic).next().unwrap();
    assert_eq!(format!("{}: {} {}", action.name, keys[0], keys[1]), "Forward: I Shift+Page Up");
}

#[test]
fn every_setting_that_the_first_release_wrote_is_still_read() {
    let path = Path::new("tests/stored/settings-complete.toml");
    assert_eq!(check_settings(path).unwrap(), [""; 0]);
    let settings = profile_in(&fs::read_to_string(path).unwrap()).unwrap().settings;
    assert_eq!(Vec::from_iter(settings.mode_values), [("fractal_depth", 2), ("trees", 0)]);
}

#[test]
fn settings_load_the_same_however_an_editor_or_a_person_saved_them() {
    for variant in [
        SETTINGS.replace('\n', "\r\n"),
        SETTINGS.replace('\n', "\r"),
        SETTINGS.replace("= ", "=\u{a0}"),
        format!("\u{feff}{SETTINGS}"),
        format!("# Мои настройки\n\n{}", SETTINGS.replace('\n', "  # note\n\n\t")),
        SETTINGS.replace("version = 1", "").trim().to_owned(),
        SETTINGS.replace("[display]", "[Display]").replace("field_of_view", "Field-Of-View"),
        SETTINGS.replace("side-by-side", "Side by Side").replace("Shift+Page Up", "shift + pageup"),
        SETTINGS
            .replace("= true", "= Yes")
            .replace("false", "\"off\"")
            .replace("\"medium\"", "medium"),
        SETTINGS.replace("0.25", "0,25").replace("= 35", "= 35%").replace("= 70", "= 070"),
        SETTINGS
            .replace("\"classic\"", "“classic”")
            .replace("field_of_view ", "Field of view\u{a0}"),
        SETTINGS.replace("= 75", "= 30\nframe_cap = 60") + "\n[display]\nframe_cap = 75",
        SETTINGS.replace("= true", "= 1").replace("false", "0").replace("0.25", "0,250"),
        SETTINGS.replace('\n', "\u{a0}\n\u{feff}"),
        SETTINGS.replace("\"medium\" #", "medium\t#"),
        SETTINGS.replace("= true", "= True").replace("\"I\", ", "\n  \"I\",\n  "),
        SETTINGS
            .replace("= 70", "= 70.0")
            .replace("[effects]\nbump", "[effects]\nlater = [1]\nbump"),
    ] {
        assert_eq!(profile_in(&variant), profile_in(SETTINGS), "{variant}");
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = Vec::from_iter(format!("\u{feff}{SETTINGS}").encode_utf16().flat_map(order));
        assert_eq!(
            Fixture::with("settings.toml", bytes).store.load_profile(),
            profile_in(SETTINGS)
        );
    }
}

#[test]
fn a_bad_value_costs_only_itself_and_stays_in_the_file() {
    for (good, bad, words) in [
        ("version = 1", "version = one", "line 1: version: give a whole number"),
        ("= true", "= perhaps", "line 7: display.fullscreen: give true or false"),
        ("\"800x600\"", "\"0x0\"", "line 8: display.size: give a size"),
        ("\"medium\"", "\"best\"", "line 9: display.quality: give one of"),
        ("= 75", "= 1,000", "line 10: display.frame_cap: give a number"),
        ("= 70", "= 500", "line 11: display.field_of_view: give a number from 45 to 100"),
        ("= 70", "= nan", "line 11"),
        ("= 70", "=", "line 11"),
        ("Ω\"", "Ω", "line 4: player.name"),
        ("\"I\"", "\"Any\"", "line 29: keys.classic.campaign.forward: no key is named"),
        ("Up\"]", "Up\"", "line 29"),
        ("\"I\"", "I", "line 29: keys.classic.campaign.forward: give a list"),
        ("= 70", "= 90%", "line 11: display.field_of_view: give a number"),
        (" = 70", ": 70", "line 11: this is not used; write key = value"),
        ("field_of_view", "// It's wide: field_of_view", "line 11: this is not used"),
        ("field_of_view = 70", "```", "line 11: this is not used"),
    ] {
        let others = Vec::from_iter(SETTINGS.lines().filter(|line| !line.contains(good)));
        let text = SETTINGS.replace(good, bad);
        let mut fixture = Fixture::with("settings.toml", &text);
        assert_eq!(fixture.store.load_profile(), profile_in(&others.join("\n")), "{bad}");
        fixture.change(|profile| profile.settings.sensitivity = 2.0);
        assert_eq!(fixture.text(), text.replace("0.25", "2"));
        let message = fixture.store.take_message().unwrap();
        assert!(message.starts_with(&format!("settings.toml, {words}")), "{message}");
        assert_eq!(fixture.store.take_message(), None);
    }
}

#[test]
fn a_bad_value_is_replaced_when_its_setting_is_changed() {
    let mut fixture = Fixture::with("settings.toml", SETTINGS.replace("\"medium\"", "the best"));
    fixture.change(|profile| profile.settings.picture.quality = Quality::Medium);
    assert_eq!(fixture.text(), SETTINGS);
}

#[test]
fn settings_in_a_code_page_lose_only_the_name_and_are_copied_before_they_are_saved() {
    let bytes = b"[player]\nname = \"Zo\xeb\"\n[display]\nframe_cap = 75\n";
    let mut fixture = Fixture::with("settings.toml", bytes);
    assert_eq!(
        fixture.change(|profile| profile.settings.cheats = true).settings.frame_cap,
        Some(75)
    );
    assert!(
        fixture.store.take_message().unwrap().contains("line 2: player.name: this is not UTF-8")
    );
    assert_eq!(fs::read(fixture.path.with_added_extension("broken-1")).unwrap(), bytes);
}

#[test]
fn every_setting_and_every_key_comes_back_as_it_was_saved() {
    let mut fixture = Fixture::with("settings.toml", "");
    let readings = |profile: &Profile| -> Vec<String> {
        let all = SECTIONS.iter().flat_map(|section| section.settings());
        all.map(|setting| setting.kind.display(&profile.settings).to_string()).collect()
    };
    let after = fixture.change(|profile| {
        profile.name = "\"#\\ 名".into();
        for setting in SECTIONS.iter().flat_map(|section| section.settings()) {
            let before = profile.settings.clone();
            for steps in [1, -1] {
                if profile.settings == before {
                    setting.kind.step(&mut profile.settings, steps, uvec2(1920, 1080));
                }
            }
            assert_ne!(profile.settings, before, "{}", setting.label);
        }
        for (action, key) in every_action().zip(Key::ALL.iter().rev().cycle()) {
            let binding = Binding::Key(Some(Modifier::Alt), *key);
            rebinding::edit(&mut profile.bindings, Scheme::Modern, action, 1, Some(binding));
        }
        for (action, &button) in every_action().zip(Button::ALL.iter().cycle()) {
            rebinding::edit(
                &mut profile.bindings,
                Scheme::Gamepad,
                action,
                0,
                Some(Binding::Button(button)),
            );
        }
    });
    let loaded = fixture.store.load_profile().unwrap();
    assert_eq!(readings(&loaded), readings(&after));
    assert_eq!((loaded.name, loaded.bindings), (after.name, after.bindings));
}

#[test]
fn a_stored_key_does_only_what_it_was_stored_for_whichever_default_has_it_now() {
    for (name, scheme) in [("modern", Scheme::Modern), ("classic", Scheme::Classic)] {
        for rival in every_action() {
            let owners = [MODES[0].actions[0], MODES[1].actions[0], common::SCREENSHOT];
            let owners = owners
                .into_iter()
                .filter(|&owner| owner != rival && rebinding::coexist(owner, rival));
            for (owner, key) in owners.filter_map(|it| Some((it, *rival.defaults(scheme).last()?)))
            {
                let text = format!("[keys.{name}.{}]\n{} = ['{key}']", owner.group, owner.id);
                let bindings = profile_in(&text).unwrap().bindings;
                assert_eq!(bindings.of(scheme, owner), [key], "{text}");
                assert_eq!(rebinding::clashes(&bindings, scheme, owner, key), [], "{text}");
            }
        }
    }
}

#[test]
fn the_keypad_the_keyboard_and_the_gamepad_keep_their_names_apart() {
    let text = "[keys.modern.campaign]\nfire = ['Pad 0', 'A']\n[keys.gamepad.campaign]\nfire = ['a', 'd-pad UP']";
    let bindings = profile_in(text).unwrap().bindings;
    let fire = every_action().find(|action| action.id == "FIRE").unwrap();
    assert_eq!(
        bindings.of(Scheme::Modern, fire),
        [Key::Pad0, Key::A].map(|it| Binding::Key(None, it))
    );
    assert_eq!(
        bindings.of(Scheme::Gamepad, fire),
        [Button::A, Button::DpadUp].map(Binding::Button)
    );
    let bindings = profile_in(&text.replace("'a'", "'Pad 0'")).unwrap().bindings;
    assert_eq!(bindings.of(Scheme::Gamepad, fire), fire.gamepad);
}

#[test]
fn saving_changes_one_line_and_keeps_comments_and_unknown_keys() {
    let text = format!("# Mine.\n{SETTINGS}swim = [\"X\"]\n\n[future]\nanswer = 42 # why\n");
    let text = text.replace("quality", "Quality");
    let mut fixture = Fixture::with("settings.toml", &text);
    fixture.change(|profile| profile.settings.picture.quality = Quality::Low);
    let text = text.replace("\"medium\"", "\"low\"");
    assert_eq!(fixture.text(), text);

    fixture.change(|profile| profile.bindings.reset(Scheme::Classic));
    assert_eq!(fixture.text(), text.replace("forward = [\"I\", \"Shift+Page Up\"]\n", ""));
}

#[test]
fn what_was_set_for_one_run_or_edited_meanwhile_is_not_saved_over() {
    let mut fixture = Fixture::with("settings.toml", SETTINGS);
    let mut before = fixture.store.load_profile().unwrap();
    before.settings.picture.quality = Quality::Low;
    let mut after = before.clone();
    rebinding::assign(&mut after.bindings, Scheme::Modern, common::QUIT, &[]);
    fs::write(&fixture.path, SETTINGS.replace("= 75", "= 30")).unwrap();
    fixture.store.save_profile(&before, &after);
    let Profile { settings, bindings, .. } = fixture.store.load_profile().unwrap();
    assert_eq!((settings.picture.quality, settings.frame_cap), (Quality::Medium, Some(30)));
    assert_eq!(bindings, after.bindings);
}

#[test]
fn a_file_that_makes_no_sense_is_kept_aside_and_its_line_is_named() {
    let settings = |from, to| ("settings.toml", SETTINGS.replace(from, to).into_bytes());
    let campaign = |from, to| ("campaign.toml", CAMPAIGN.replace(from, to).into_bytes());
    for ((name, bytes), words) in [
        (settings("[effects]", "[effects"), "line 14"),
        (campaign("version = 1", "version = \"one\""), "line 1"),
        (("records.toml", b"\n# Zo\xeb".to_vec()), "line 2: this is not UTF-8"),
        (campaign("level = 3", "level = 9"), "line 4: give a level from 1 to 4"),
        (campaign("= 17", "= -1"), "line 14"),
        (("records.toml", RECORDS.replace("1500", "\"many\"").into_bytes()), "line 7"),
    ] {
        let mut fixture = Fixture::with(name, &bytes);
        let aside = |count| fixture.path.with_added_extension(format!("broken-{count}"));
        let (earlier, aside) = (aside(1), aside(2));
        fs::write(&earlier, "earlier").unwrap();
        fixture.use_all();
        let message = fixture.store.take_message().unwrap();
        assert!(message.starts_with(&format!("{name}, {words}")), "{message}");
        assert_eq!(
            [fs::read(earlier).unwrap(), fs::read(aside).unwrap()],
            [b"earlier", &bytes[..]]
        );
        fixture.use_all();
        assert_eq!(fixture.store.take_message(), None);
    }
}

#[test]
fn a_file_from_a_newer_version_is_never_changed() {
    for (name, text) in
        [("settings.toml", SETTINGS), ("campaign.toml", CAMPAIGN), ("records.toml", RECORDS)]
    {
        let newer = text.replace("version = 1", "version = 2");
        for text in [newer.replace("true", "\"very\""), newer] {
            let mut fixture = Fixture::with(name, &text);
            fixture.use_all();
            fixture.store.discard_checkpoint(&MODES[0]);
            assert_eq!(fixture.text(), text);
            assert!(fixture.store.take_message().unwrap().contains("newer version"));
            assert!(
                fixture.store.take_message().is_none_or(|it| it.contains("give true or false"))
            );
        }
    }
}

#[test]
fn a_read_only_file_gets_one_message_and_stays_as_it_is() {
    let mut fixture = Fixture::with("settings.toml", SETTINGS);
    let mut permissions = fixture.path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&fixture.path, permissions).unwrap();
    (0..2).for_each(|_| fixture.use_all());
    assert!(fixture.store.take_message().unwrap().contains("read-only"));
    assert_eq!(fixture.store.take_message(), None);
    assert_eq!(fixture.text(), SETTINGS);
}

#[test]
#[cfg(unix)]
fn a_linked_file_stays_linked() {
    let mut fixture = Fixture::with("elsewhere.toml", SETTINGS);
    std::os::unix::fs::symlink(&fixture.path, fixture.path.with_file_name("settings.toml"))
        .unwrap();
    fixture.use_all();
    assert!(fixture.text().contains("Other"));
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_though_nothing_is_at_its_end() {
    let mut fixture = Fixture::with("other", "");
    let links = ["settings.toml", "campaign.toml"].map(|name| fixture.path.with_file_name(name));
    for (link, target) in links.iter().zip(["dotfiles/mine.toml", "saved.toml"]) {
        std::os::unix::fs::symlink(target, link).unwrap();
    }
    fixture.use_all();
    assert!(links.iter().all(|link| link.is_symlink() && link.exists()));
    fs::write(&links[0], "[broken").unwrap();
    fixture.use_all();
    fixture.store.discard_checkpoint(&MODES[0]);
    assert!(links.iter().all(|link| link.is_symlink()) && !links[1].exists());
    assert!(
        fs::read_to_string(fixture.path.with_file_name("dotfiles/mine.toml"))
            .unwrap()
            .contains("Other")
    );
}

#[test]
fn a_saved_game_keeps_unknown_keys_until_it_is_won() {
    let text = CAMPAIGN.replace("fuel", "later = 1 # kept\nfuel");
    let mut fixture = Fixture::with("campaign.toml", &text);
    let mut saved = fixture.store.load_checkpoint(&MODES[0]).unwrap();
    assert_eq!((saved.seed, saved.level, &saved.carried["missiles"]), (u64::MAX, 3, &17.into()));
    saved.carried.as_object_mut().unwrap().remove("later");
    fixture.store.save_checkpoint(&MODES[0], &Checkpoint { level: 4, ..saved });
    assert_eq!(fixture.text(), text.replace("level = 3", "level = 4"));
    fixture.store.discard_checkpoint(&MODES[0]);
    assert!(!fixture.path.exists());
}

#[test]
fn a_board_keeps_its_best_scores_and_its_fastest_win() {
    let mut fixture = Fixture::with("records.toml", format!("{RECORDS}later = 1\n"));
    assert!(!fixture.store.save_record("raid", "A", record(9999, 1)), "it had nothing to beat");
    for score in [1500, 2001, 2002, 2003, 2004, 2005, 2006, 2007, 2008, 10] {
        assert_eq!(fixture.store.save_record("campaign", "B", record(score, 200)), score > 1500);
    }
    let scores: Vec<u32> = fixture.store.load_records().iter().map(|entry| entry.score).collect();
    assert_eq!(scores, [1500, 9999, 2001, 2002, 2003, 2004, 2005, 2006, 2007, 2008]);
    assert!(fixture.text().contains("later = 1"));
}

#[test]
fn the_manual_lists_every_setting() {
    let manual = include_str!("../../../docs/settings.md");
    for section in SECTIONS {
        for setting in section.settings() {
            let row = format!("| {} | `{}.{}` |", setting.label, section.key, setting.key);
            assert!(manual.contains(&row), "docs/settings.md lacks {row}");
        }
    }
}
