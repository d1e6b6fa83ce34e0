//! The input that a menu takes, whatever the device, and the sounds that answer it.

use glam::Vec2;

/// Places are shares of one eye's picture, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Accept,
    /// A gamepad's way to accept. On a text entry it works the on-screen keyboard.
    Press,
    Back,
    Erase,
    Type(char),
    /// The pointer moved.
    Point(Vec2),
    Click(Vec2),
    /// It moved with its button down.
    Drag(Vec2),
    /// Notches of the wheel, downward.
    Scroll(i32),
}

/// The kind of sound that answers a gesture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Accept,
    Adjust,
    Back,
}

/// What a gesture asks of the selected row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Accept,
    Step(i32),
    Set(f32),
    Erase,
    Type(char),
    /// Leave the whole menu.
    Leave,
}
