//! Turns a person's clicks, keys and buttons into a selection and orders.

use super::cursor::Cursor;
use super::keys::*;
use super::movement::Movement;
use crate::hud::{Layout, Ping, Widget};
use crate::rules::{Kind, Order, Refusal, Squad, Target, Unit, UnitId, War};
use crate::view::{self, pick_ground, pick_target};
use audio::Effect;
use client::Settings;
use client::controls::Controls;
use glam::{Vec2, Vec3, vec3};
use platform::Key;
use render::camera::Viewpoint;
use sim::TICKS_PER_SECOND;
use sim::multiplayer::Seat;

/// As a share of the picture: a press that moves less than this is a click.
const LEAST_DRAG: f32 = 0.012;
const DOUBLE_CLICK_TICKS: u32 = TICKS_PER_SECOND / 3;

/// The war, and the last picture of it. A click is on what that showed.
#[derive(Clone, Copy)]
pub struct InputContext<'a> {
    pub war: &'a War,
    pub seat: Seat,
    pub viewpoint: Viewpoint,
    pub layout: Layout,
}

/// What comes of input, besides a change of the selection.
#[derive(Clone, Copy, Debug)]
pub enum Intent {
    Order(Order),
    /// To have this place in the middle of the view.
    Look(Vec3),
    Refused(&'static str),
    Cue(Effect),
    Skip,
}

#[derive(Default)]
pub struct InputMapper {
    pub movement: Movement,
    pub cursor: Cursor,
    /// The cursor's place, or else the mouse's.
    pub pointer: Option<Vec2>,
    pub selection: Squad,
    /// In Control units.
    pub steered: Option<UnitId>,
    /// What the button went down on: a control, or a place in the view.
    pub held: Option<Widget>,
    anchor: Option<Vec2>,
    /// The unit that was last clicked, and the tick.
    clicked: Option<(UnitId, u32)>,
    pub ping: Option<Ping>,
    pub intents: Vec<Intent>,
}

impl InputMapper {
    /// Takes in a frame.
    pub fn read(&mut self, controls: Controls, settings: &Settings, context: InputContext) {
        self.cursor.read(controls, settings.gamepad.curve, &context.layout, self.steered.is_some());
        self.pointer = self.cursor.place.or(self.pointer);
        if let Some(place) = self.pointer {
            self.click(controls, context, place);
        }
        if let (Some(Widget::Map), Some(place), None) = (self.held, self.pointer, self.steered) {
            self.intents.push(Intent::Look(on_map(context, place)));
        }
        self.movement.read(controls, &context.layout, self.pointer, self.held);
        if !controls.held(SELECT) {
            let adds =
                [Key::LeftShift, Key::RightShift].iter().any(|&key| controls.input.is_held(key));
            self.release(context, adds);
        }
        for (kind, action) in Kind::ALL.into_iter().zip(BUILD) {
            (0..controls.presses(action)).for_each(|_| self.press(Widget::Build(kind), context));
        }
        let other = if self.steered.is_some() { Widget::Navigate } else { Widget::Control };
        for (action, widget) in [(ATTACK, Widget::Attack), (SWITCH, other), (SKIP, Widget::Skip)] {
            if controls.pressed(action) {
                self.press(widget, context);
            }
        }
        if controls.pressed(HALT) {
            self.intents.extend([Intent::Order(Order::Halt), Intent::Cue(Effect::MenuBack)]);
        }
        if controls.pressed(SELECT_ALL) && self.steered.is_none() {
            self.select(context.war.army(context.seat));
        }
        let home = context.war.headquarters(context.seat).filter(|_| controls.pressed(HOME));
        self.intents.extend(home.map(|home| Intent::Look(home.position)));
    }

    /// The corners of the box that is being dragged.
    pub fn band(&self) -> Option<[Vec2; 2]> {
        let (from, to) = self.anchor.zip(self.pointer)?;
        (from.distance(to) > LEAST_DRAG).then_some([from, to])
    }

    fn click(&mut self, controls: Controls, context: InputContext, place: Vec2) {
        let (widget, is_in_view) =
            (context.layout.widget_at(place), context.layout.in_view(place).is_some());
        for _ in 0..controls.presses(SELECT) {
            self.held = widget;
            match widget {
                Some(widget) => self.press(widget, context),
                None if is_in_view && self.steered.is_some() => self.press(Widget::Attack, context),
                None => self.anchor = is_in_view.then_some(place),
            }
        }
        if controls.pressed(ORDER) && self.steered.is_none() {
            if is_in_view {
                let ground = pick_ground(&context.viewpoint, context.war.terrain(), place);
                self.send(context, ground, pick_target(&context.viewpoint, context.war, place));
            } else if widget == Some(Widget::Map) {
                let ground = on_map(context, place);
                let mut sites = context.war.enemy_headquarters(context.seat);
                let near =
                    sites.find(|(_, it)| it.position.distance(ground) < it.territory() / 2.0);
                self.send(context, ground, near.map(|(target, _)| target));
            }
        }
    }

    fn send(
        &mut self,
        InputContext { war, seat, .. }: InputContext,
        ground: Vec3,
        pointed: Option<Target>,
    ) {
        if self.selection.is_empty() {
            return self.intents.push(Intent::Refused("Select units first"));
        }
        let enemy = pointed.filter(|&target| war.side_of(target) != Some(seat));
        let squad = self.selection;
        let order = enemy.map_or(Order::Move(squad, ground.into()), |it| Order::Attack(squad, it));
        let place = enemy.and_then(|target| war.locate(target)).unwrap_or(ground);
        self.ping = Some(Ping { place, is_hostile: enemy.is_some(), tick: war.now() });
        let cue = if enemy.is_some() { Effect::Alert } else { Effect::MenuAdjust };
        self.intents.extend([Intent::Order(order), Intent::Cue(cue)]);
    }

    fn press(&mut self, widget: Widget, InputContext { war, seat, viewpoint, .. }: InputContext) {
        let focus = view::focus(viewpoint.pose(), war.terrain());
        let intent = match widget {
            Widget::Build(kind) => match war.refusal(seat, kind) {
                Some(Refusal::Funds) => Intent::Refused("Not enough funds"),
                Some(Refusal::ArmyFull) => Intent::Refused("Your army is at its limit"),
                Some(Refusal::Over) => return,
                None => Intent::Order(Order::Build {
                    kind,
                    at: viewpoint.pose().position.into(),
                    rally: focus.into(),
                }),
            },
            Widget::Attack if self.selection.is_empty() => Intent::Refused("Select units first"),
            Widget::Attack
                if war.members(seat, self.selection).all(|it| war.now() < it.loaded_at) =>
            {
                Intent::Cue(Effect::DryFire)
            }
            Widget::Attack => Intent::Order(Order::Launch(self.selection)),
            Widget::Control if self.steered.is_none() => {
                let squad = if self.selection.is_empty() { Squad::ALL } else { self.selection };
                let distance = |unit: &&Unit| unit.position().distance(focus).to_bits();
                self.steered = war.members(seat, squad).min_by_key(distance).map(|unit| unit.id);
                self.selection = self.steered.map(Squad::of).unwrap_or_default();
                self.steered.map_or(Intent::Refused("Build a unit first"), |_| {
                    Intent::Cue(Effect::Periscope)
                })
            }
            Widget::Navigate if self.steered.take().is_some() => Intent::Cue(Effect::Periscope),
            Widget::Skip => Intent::Skip,
            _ => return,
        };
        self.intents.push(intent);
    }

    fn release(&mut self, InputContext { war, seat, viewpoint, layout }: InputContext, adds: bool) {
        let (band, anchor) = (self.band(), self.anchor.take());
        self.held = None;
        let Some(place) = anchor.filter(|_| self.steered.is_none()) else { return };
        let within = |[from, to]: [Vec2; 2], kind: Option<Kind>| {
            let units =
                war.members(seat, Squad::ALL).filter(|it| kind.is_none_or(|kind| it.kind == kind));
            let inside = |at: Vec2| at.cmpge(from.min(to)).all() && at.cmple(from.max(to)).all();
            units.filter(|unit| viewpoint.project(unit.position()).is_some_and(inside)).collect()
        };
        let squad = match (band, pick_target(&viewpoint, war, place)) {
            (Some(band), _) => within(band, None),
            (None, Some(Target::Unit(id))) if id.seat() == seat => {
                let last = self.clicked.replace((id, war.now()));
                if last
                    .is_some_and(|(last, tick)| last == id && war.now() < tick + DOUBLE_CLICK_TICKS)
                {
                    within(
                        [Vec2::ZERO, layout.view().max / layout.size],
                        war.unit(id).map(|it| it.kind),
                    )
                } else {
                    Squad::of(id)
                }
            }
            _ => Squad::default(),
        };
        self.select(if adds { Squad(self.selection.0 | squad.0) } else { squad });
    }

    fn select(&mut self, squad: Squad) {
        self.selection = squad;
        self.intents.extend((!squad.is_empty()).then_some(Intent::Cue(Effect::MenuMove)));
    }
}

/// The ground at a place on the minimap.
fn on_map(InputContext { war, layout, .. }: InputContext, place: Vec2) -> Vec3 {
    let share = layout.within(Widget::Map, place).clamp(Vec2::NEG_ONE, Vec2::ONE);
    let point = vec3(share.x, 0.0, share.y) * war.terrain().half_side();
    point.with_y(war.terrain().surface(point))
}
