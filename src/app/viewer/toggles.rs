//! What the viewer's keys change, other than the camera.

use super::ViewOptions;
use crate::app::options::Options;
use client::actions;
use client::controls::{Controls, Keymap, Preset};
use content::Model;
use platform::{Device, Input};
use render::{Stereo, StereoMode};

actions! {
    ACTIONS in "viewer" {
        WIREFRAME     "Wireframe"     [W, F4]             [W, F4]             [X];
        NEXT_PART     "Next part"     [Tab, PageDown]     [Tab, PageDown]     [DpadDown];
        PREVIOUS_PART "Previous part" [Shift+Tab, PageUp] [Shift+Tab, PageUp] [DpadUp];
        BUMP          "Bump mapping"  [B]                 [B]                 [Y];
        STEREO        "Stereo"        [F5, Shift+S]       [F5, Shift+S]       [RB];
        CAMERA        "Camera"        [C]                 [C]                 [LB];
        LEGEND        "Text"          [H]                 [H]                 [Back];
        LEFT          "Orbit left"    [Left]              [Left]              [LsLeft, RsLeft];
        RIGHT         "Orbit right"   [Right]             [Right]             [LsRight, RsRight];
        UP            "Orbit up"      [Up]                [Up]                [LsUp, RsUp];
        DOWN          "Orbit down"    [Down]              [Down]              [LsDown, RsDown];
        ZOOM_IN       "Zoom in"       [WheelUp, Equal]    [WheelUp, Equal]    [RT];
        ZOOM_OUT      "Zoom out"      [WheelDown, Minus]  [WheelDown, Minus]  [LT];
        SPIN          "Spin"          [Space]             [Space]             [A];
    }
}

pub fn controls(input: &Input) -> Controls<'_> {
    Controls { input, keymap: Keymap::new(Preset::Classic, ACTIONS).labelled_for(input) }
}

/// The keys for [`Toggles::hints`].
pub fn label_keys(Controls { keymap, .. }: Controls) -> [String; 7] {
    let mut names =
        [LEFT, NEXT_PART, WIREFRAME, BUMP, STEREO, LEGEND, CAMERA].map(|it| keymap.label(it));
    names[0] = match keymap.device() {
        Device::Keyboard => "Drag".into(),
        Device::Gamepad => keymap.cluster([LEFT, RIGHT]),
    };
    names
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Toggles {
    pub stereo: Stereo,
    pub wireframe: bool,
    pub bump: bool,
    pub legend: bool,
    /// Whether to look through the file's camera, if it has one.
    pub own_camera: bool,
    /// It stands out from the rest.
    pub part: Option<usize>,
    has_relief: bool,
}

impl Toggles {
    pub fn new(model: &Model, view: &ViewOptions, options: &Options) -> Self {
        let picture = options.settings().picture;
        let mut surfaces = model.parts.iter().flat_map(|part| &*part.surfaces);
        Self {
            stereo: picture.stereo,
            wireframe: view.wireframe,
            bump: picture.bump,
            legend: !view.unlit,
            own_camera: true,
            part: None,
            has_relief: surfaces.any(|surface| surface.embossed().is_some()),
        }
    }

    pub fn apply(&mut self, controls: Controls, model: &Model) {
        let flipped = |action| controls.presses(action) % 2 == 1;
        self.wireframe ^= flipped(WIREFRAME);
        self.bump ^= flipped(BUMP);
        self.legend ^= flipped(LEGEND);
        self.own_camera ^= flipped(CAMERA) && model.camera.is_some();
        for _ in 0..controls.presses(STEREO) {
            self.stereo.mode = self.stereo.mode.next();
        }
        // Between the last part and the first comes none.
        let count = model.parts.len();
        let stepped = self.part.unwrap_or(count) as i32 + controls.steps(PREVIOUS_PART, NEXT_PART);
        self.part = Some(stepped.rem_euclid(count as i32 + 1) as usize).filter(|&it| it < count);
    }

    /// What each key does or has set, with the camera's last.
    pub fn hints(&self) -> [&'static str; 7] {
        let stereo = match self.stereo.mode {
            StereoMode::Off => "Stereo off",
            StereoMode::AboveBelow => "Above-below",
            StereoMode::SideBySide => "Side by side",
            StereoMode::Anaglyph => "Anaglyph",
            StereoMode::YellowBlue => "Yellow-blue",
        };
        let bump = if self.bump { "Bump on" } else { "Bump off" };
        [
            "Turn",
            "Parts",
            if self.wireframe { "Wireframe on" } else { "Wireframe off" },
            if self.has_relief { bump } else { "No bump map" },
            stereo,
            "Hide text",
            if self.own_camera { "File's camera" } else { "Whole model" },
        ]
    }
}
