//! The HUD's fonts, icons and panel art.
//!
//! All are drawn in the units of a 320x240 screen, at several texels a unit. Edges lie on whole
//! units, so the game can shrink a sheet to any whole scale and they stay sharp.

mod canvas;
mod console;
mod font;
mod glyphs;
mod icons;
mod mission_icons;
mod panel;
mod school;
pub mod shape;
mod symbols;

use crate::encode;
use crate::recipe::Recipe;

pub fn recipes() -> Vec<Recipe> {
    let mut recipes = vec![
        Recipe::new("hud/icons.png", || encode::indexed(&icons::icons(), 256)),
        Recipe::new("hud/mission_icons.png", || encode::indexed(&mission_icons::icons(), 256)),
        Recipe::new("school/icons.png", || encode::indexed(&school::icons(), 128)),
        Recipe::new("command/console.png", || encode::indexed_lossy(&console::plate(), 32, 4.0)),
        Recipe::new("command/controls.png", || {
            encode::indexed_lossy(&console::controls(), 96, 4.0)
        }),
        Recipe::new("command/badges.png", || encode::indexed(&symbols::badges(), 64)),
        Recipe::new("command/tools.png", || encode::indexed(&symbols::tools(), 64)),
        Recipe::new("hud/marks.png", || encode::indexed(&icons::marks(), 64)),
        Recipe::new("hud/sights.png", || encode::indexed(&icons::sights(), 64)),
        Recipe::new("hud/panel.png", || encode::indexed(&panel::panel(), 128)),
        Recipe::new("hud/dial.png", || encode::indexed(&panel::dial(), 128)),
        Recipe::new("hud/window.png", || encode::indexed(&panel::window(), 128)),
    ];
    recipes.extend([font::TEXT, font::DISPLAY].map(|typeface| {
        let names = ["png", "txt"].map(|kind| format!("hud/{}.{kind}", typeface.name));
        Recipe::several(names, move || {
            vec![encode::indexed(&typeface.atlas(), 64), typeface.list().into()]
        })
    }));
    recipes
}
