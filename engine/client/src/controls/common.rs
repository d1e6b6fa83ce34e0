//! The actions that every mode has.

use super::Action;
use crate::actions;

pub const TABLES: [&[Action]; 4] = [BETWEEN_PLAY, GENERAL, ADJUSTMENTS, ONLINE];

actions! {
    /// Listed after the mode's own, on the pause menu's page of controls.
    GENERAL in "general" {
        PAUSE          "Pause"          [Escape]         [Escape]         [Start];
        QUIT           "Quit"           [Q]              [Shift+F10]      [];
        FULLSCREEN     "Fullscreen"     [F11, Alt+Enter] [F11, Alt+Enter] [];
        PRESET         "Key preset"     [F1]             [F1]             [];
        INVERT_MOUSE   "Invert mouse"   [Y]              [Y]              [];
        SLOWER_MOUSE   "Slower mouse"   [Minus]          [Minus]          [];
        FASTER_MOUSE   "Faster mouse"   [Equal]          [Equal]          [];
        BUMP           "Bump mapping"   [B]              [B]              [];
        STEREO         "Stereo"         [Shift+S, F5]    [F5]             [];
        SCREENSHOT     "Screenshot"     [F12]            [F12]            [];
        MUSIC          "Music"          [Digit9]         [Digit9]         [];
        PREVIOUS_TRACK "Previous track" [Comma]          [Comma]          [];
        NEXT_TRACK     "Next track"     [Period]         [Period]         [];
    }
}

actions! {
    /// Listed only where keys are changed.
    ADJUSTMENTS in "general" {
        SWAP_EYES      "Swap eyes"      [F6]           [F6]           [];
        LESS_DEPTH     "Less depth"     [LeftBracket]  [LeftBracket]  [];
        MORE_DEPTH     "More depth"     [RightBracket] [RightBracket] [];
        SMALLER_SCREEN "Smaller screen" [Shift+F7]     [Shift+F7]     [];
        LARGER_SCREEN  "Larger screen"  [F7]           [F7]           [];
        NEARER_SCREEN  "Nearer screen"  [Shift+F8]     [Shift+F8]     [];
        FARTHER_SCREEN "Farther screen" [F8]           [F8]           [];
        NARROWER_BAND  "Narrower band"  [Shift+F9]     [Shift+F9]     [];
        WIDER_BAND     "Wider band"     [F9]           [F9]           [];
        PICTURE_SIZE   "Picture size"   [F2]           [F2]           [];
        PERFORMANCE    "Performance"    [F3]           [F3]           [];
        DEBUG_VIEW     "Debug view"     [F4]           [F4]           [];
        CULLING        "Culling"        [Shift+F4]     [Shift+F4]     [];
        BOB            "View bob"       [Digit5]       [Shift+Digit5] [];
        SHAKE          "Screen shake"   [Digit6]       [Digit6]       [];
        FLASHES        "Flashes"        [Digit7]       [Digit7]       [];
        EFFECTS        "Sound effects"  [Digit8]       [Digit8]       [];
        SOFTER_EFFECTS "Softer effects" [Shift+Minus]  [Shift+Minus]  [];
        LOUDER_EFFECTS "Louder effects" [Shift+Equal]  [Shift+Equal]  [];
        SOFTER_MUSIC   "Softer music"   [Shift+Comma]  [Shift+Comma]  [];
        LOUDER_MUSIC   "Louder music"   [Shift+Period] [Shift+Period] [];
        ALLOW_CHEATS   "Cheats"         [F10]          [F10]          [];
    }
}

actions! {
    /// Heeded in place of the mode's own while play stands still.
    BETWEEN_PLAY in "interlude" {
        GO_ON "Go on" [LeftButton, Space, Enter] [LeftButton, Space, Enter] [A];
    }
}

actions! {
    /// Those of every mode that can be played online.
    ONLINE in "talk" {
        CHAT    "Chat"    [Enter]      [Enter]      [Back];
        TAUNT_1 "Taunt 1" [Alt+Digit1] [Alt+Digit1] [];
        TAUNT_2 "Taunt 2" [Alt+Digit2] [Alt+Digit2] [];
        TAUNT_3 "Taunt 3" [Alt+Digit3] [Alt+Digit3] [];
        TAUNT_4 "Taunt 4" [Alt+Digit4] [Alt+Digit4] [];
    }
}
