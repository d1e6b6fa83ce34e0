//! Help: the cards of the guided match, and a tip for the control under the pointer.

use super::console::button;
use super::layout::Widget;
use super::markers::corners;
use super::state::HudState;
use super::tools::Tool;
use crate::rules::tuning::{DEPOT, MISSILE_DAMAGE, UPGRADE_PERCENTS};
use crate::rules::{Kind, SiteKind, Step};
use glam::{Vec2, vec2};
use std::fmt::{self, Display};
use ui::palette::{AMBER, GREEN, TEXT};
use ui::{Canvas, Key, Rect, Size};

/// In units.
const PADDING: f32 = 6.0;
const LINE_WIDTH: f32 = 225.0;

/// The names of the keys that are bound, as the player should read them.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// What moves the pointer, if the mouse does not.
    pub pointer: Option<String>,
    pub fly: String,
    pub turn: String,
    pub climb: String,
    pub select: String,
    pub select_all: String,
    pub order: String,
    pub halt: String,
    pub attack: String,
    pub switch: String,
    pub skip: String,
    /// One for each kind of unit.
    pub build: [String; 3],
    pub tools: [String; Tool::ALL.len()],
    pub alarm: String,
    pub advance: String,
}

/// Gives the height that it takes.
pub fn tutorial(canvas: &mut Canvas, state: &HudState, keys: &Keys, step: Step) -> f32 {
    let (heading, pointed): (_, &[Widget]) = match step {
        Step::Look => ("Look round", &[Widget::MovePad, Widget::TurnPad]),
        Step::Build => ("Build", &[Widget::Build(Kind::Helicopter)]),
        Step::Select => ("Select", &[]),
        Step::Capture => ("Take a depot", &[]),
        Step::Defend => ("Fight", &[Widget::Attack]),
        Step::Steer => ("Take the controls", &[Widget::Control]),
        Step::Raze => ("Win", &[]),
        Step::Done => ("Well done", &[Widget::Skip]),
    };
    let [fly, turn, select, all, order, halt] =
        [&keys.fly, &keys.turn, &keys.select, &keys.select_all, &keys.order, &keys.halt]
            .map(|it| Key(it));
    let (on_gamepad, stick) = (keys.pointer.is_some(), Key(keys.pointer.as_deref().unwrap_or("")));
    let [climb, helicopter, attack, switch] =
        [&keys.climb, &keys.build[Kind::Helicopter as usize], &keys.attack, &keys.switch]
            .map(|it| Key(it));
    let body = fmt::from_fn(|f| match step {
        Step::Look if on_gamepad => {
            write!(f, "Fly with {fly}, turn with {turn} and climb with {climb}. {stick} points.")
        }
        Step::Steer if on_gamepad => write!(
            f,
            "{switch} takes the controls. {fly} moves the unit, {stick} turns it and {select} launches. Try a shot."
        ),
        Step::Done if on_gamepad => write!(
            f,
            "In a real war the enemy builds too. Take depots, mix your forces, and buy turrets and upgrades with the small buttons. {select} on Begin starts it."
        ),
        Step::Look => write!(
            f,
            "Fly with {fly} or the left pad, and turn with {turn} or the right one. The wheel zooms."
        ),
        Step::Build => write!(
            f,
            "{helicopter} builds a helicopter, as does its picture below. Helicopters beat tanks, tanks beat planes, and planes beat helicopters."
        ),
        Step::Select => {
            write!(
                f,
                "{select} on a tank selects it. Hold it to draw a box round several. {all} selects them all."
            )
        }
        Step::Capture => write!(
            f,
            "{order} beside the marked oil well sends them there. Tanks take it, and it earns {} funds a second. {halt} halts.",
            DEPOT.income
        ),
        Step::Defend => write!(
            f,
            "Two enemy tanks wait at the arrow. {order} on one attacks it, and {attack} or the red button launches missiles."
        ),
        Step::Steer => write!(
            f,
            "Click Control units. The pointer pushes the unit, {order} drives it on and {select} launches. Try a shot."
        ),
        Step::Raze => write!(
            f,
            "Reinforcements are here, and selected. {order} on the enemy headquarters attacks it."
        ),
        Step::Done => write!(
            f,
            "In a real war the enemy builds too. Take depots, mix your forces, and buy turrets and upgrades with the small buttons. Click Begin."
        ),
    });
    let size =
        canvas.paragraph_size(Size::Body, LINE_WIDTH, &body) + Vec2::Y * canvas.leading(Size::Body);
    let corner = vec2((canvas.size.x - size.x) / 2.0, PADDING + 3.0);
    canvas.window(Rect { min: corner, max: corner + size }.grown(PADDING));
    let (number, steps, leading) = (step as usize + 1, Step::ALL.len(), canvas.leading(Size::Body));
    let heading = format_args!("{number}/{steps}  {heading}");
    canvas.text(Size::Body.left(GREEN), corner + Vec2::Y * (leading / 2.0), heading);
    canvas.paragraph(Size::Body.left(TEXT), corner + Vec2::Y * leading, LINE_WIDTH, body);

    let label = if step == Step::Done { "Begin" } else { "Skip" };
    button(canvas, state, Widget::Skip, label, false);
    for &widget in pointed.iter().filter(|_| state.blinks()) {
        corners(canvas, state.layout.rect(widget).grown(1.5), 0.5, AMBER);
    }
    size.y + 2.0 * PADDING + 3.0
}

pub fn tip(canvas: &mut Canvas, state: &HudState, keys: &Keys) {
    let Some(widget) = state.hovered().filter(|_| state.held.is_none()) else { return };
    let what = if state.steered.is_some() { "unit" } else { "camera" };
    let text = fmt::from_fn(|f| match widget {
        Widget::Map => {
            write!(f, "{} to look there, {} to send", Key(&keys.select), Key(&keys.order))
        }
        Widget::Navigate => write!(f, "Select units and give orders  {}", Key(&keys.switch)),
        Widget::Control => write!(f, "Steer a unit yourself  {}", Key(&keys.switch)),
        Widget::MovePad => write!(f, "Move the {what}  {}", Key(&keys.fly)),
        Widget::TurnPad => write!(f, "Turn  {}  Climb  {}", Key(&keys.turn), Key(&keys.climb)),
        Widget::Build(kind) => {
            let [name, prey] = [kind, kind.prey()].map(|kind| kind.specs().name);
            write!(f, "{name}: beats {prey}  {}", Key(&keys.build[kind as usize]))
        }
        Widget::Attack => {
            write!(f, "Launch missiles: {MISSILE_DAMAGE} damage each  {}", Key(&keys.attack))
        }
        Widget::Tool(tool) => {
            match tool {
                Tool::AttackMove => write!(f, "Attack-move: fight on the way"),
                Tool::Rally => write!(f, "Rally point for new units"),
                Tool::Construct(SiteKind::Turret) => write!(f, "Turret: outranges guns"),
                Tool::Construct(_) => write!(f, "Repair pad: mends units near it"),
                Tool::Research(upgrade) => {
                    let gain = ["gun damage", "toughness", "income"][upgrade as usize];
                    write!(f, "{}: +{}% {gain}", upgrade.name(), UPGRADE_PERCENTS[upgrade as usize])
                }
            }?;
            if let Some(price) = tool.purchase().and_then(|it| state.war.price(state.seat, it)) {
                write!(f, ". Costs {price}")?;
            }
            write!(f, "  {}", Key(&keys.tools[tool.index()]))
        }
        Widget::Skip => write!(f, "Begin the real match  {}", Key(&keys.skip)),
    });
    let rect = state.layout.rect(widget);
    let y =
        if widget == Widget::Skip { rect.max.y + 40.0 } else { state.layout.view().max.y - 29.0 };
    label(canvas, vec2(rect.centre().x, y), text);
}

fn label(canvas: &mut Canvas, middle: Vec2, text: impl Display) {
    let half = vec2(canvas.text_width(Size::Body, &text) / 2.0 + PADDING, 8.0);
    let middle = middle.with_x(middle.x.min(canvas.size.x - half.x - 1.0).max(half.x + 1.0));
    canvas.window(Rect::around(middle, half));
    canvas.text(Size::Body.centred(TEXT), middle, text);
}
