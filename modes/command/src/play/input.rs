//! Turns a person's clicks, keys and buttons into a selection and orders.

use super::cursor::Cursor;
use super::groups::Groups;
use super::keys::*;
use super::movement::Movement;
use super::route::Route;
use crate::hud::{Layout, Ping, Tool, Widget, explain};
use crate::rules::{Kind, Order, Purchase, Refusal, Squad, Target, Task, Unit, UnitId, War};
use crate::view::{self, pick_ground, pick_target};
use audio::Effect;
use client::Settings;
use client::controls::{Action, Controls};
use glam::{Vec2, Vec3, vec3};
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
    LookAtAlarm,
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
    pub groups: Groups,
    /// The tool that waits for a click on a place.
    pub armed: Option<Tool>,
    pub rally: Option<Vec3>,
    pub route: Route,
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
            self.release(context, is_down(controls, ADD));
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
        if self.steered.is_none() {
            for (tool, _) in Tool::ALL.into_iter().zip(TOOLS).filter(|it| controls.pressed(it.1)) {
                self.press(Widget::Tool(tool), context);
            }
            for (group, action) in GROUPS.into_iter().enumerate() {
                (0..controls.presses(action))
                    .for_each(|_| self.use_group(group, is_down(controls, SET_GROUP), context));
            }
        }
        self.intents.extend(controls.pressed(ALARM).then_some(Intent::LookAtAlarm));
        if controls.pressed(HALT) {
            self.route.clear();
            self.intents.extend([Intent::Order(Order::Halt), Intent::Cue(Effect::MenuBack)]);
        }
        if controls.pressed(SELECT_ALL) && self.steered.is_none() {
            self.select(context.war.army(context.seat));
        }
        let home = context.war.headquarters(context.seat).filter(|_| controls.pressed(HOME));
        self.intents.extend(home.map(|home| Intent::Look(home.position)));
    }

    /// Forgets the units that have fallen.
    pub fn tick(&mut self, war: &War, seat: Seat) {
        self.selection = self.selection.within(war.army(seat));
        self.steered = self.steered.filter(|&id| war.unit(id).is_some());
        self.armed = self.armed.filter(|_| self.steered.is_none());
        self.groups.keep(war.army(seat));
        self.route.tick(war, seat);
    }

    /// The corners of the box that is being dragged.
    pub fn band(&self) -> Option<[Vec2; 2]> {
        let (from, to) = self.anchor.zip(self.pointer)?;
        (from.distance(to) > LEAST_DRAG).then_some([from, to])
    }

    fn click(&mut self, controls: Controls, context: InputContext, place: Vec2) {
        let (widget, is_in_view) =
            (context.layout.widget_at(place), context.layout.in_view(place).is_some());
        let is_queued = is_down(controls, ADD);
        for _ in 0..controls.presses(SELECT) {
            if let Some((tool, (ground, pointed))) =
                self.armed.and_then(|tool| Some((tool, pick(context, place)?)))
            {
                self.use_tool(tool, context, ground, pointed, is_queued);
                continue;
            }
            self.held = widget;
            match widget {
                Some(widget) => self.press(widget, context),
                None if is_in_view && self.steered.is_some() => self.press(Widget::Attack, context),
                None => self.anchor = is_in_view.then_some(place),
            }
        }
        if controls.pressed(ORDER)
            && self.steered.is_none()
            && self.armed.take().is_none()
            && let Some((ground, pointed)) = pick(context, place)
        {
            self.send(context, Task::Move(ground.into()), ground, pointed, is_queued);
        }
    }

    /// It stays armed after a refusal, and while orders are queued.
    fn use_tool(
        &mut self,
        tool: Tool,
        context: InputContext,
        ground: Vec3,
        pointed: Option<Target>,
        is_queued: bool,
    ) {
        let InputContext { war, seat, .. } = context;
        match tool {
            Tool::AttackMove => {
                self.send(context, Task::AttackMove(ground.into()), ground, pointed, is_queued)
            }
            Tool::Construct(kind) => {
                let refusal = refusal(context, kind.into());
                if let Some(why) = refusal.or(war.obstacle(seat, kind, ground.trunc()).map(explain))
                {
                    return self.intents.push(Intent::Refused(why));
                }
                let order = Order::Construct(kind, ground.into());
                self.intents.extend([Intent::Order(order), Intent::Cue(Effect::MineDrop)]);
            }
            Tool::Rally | Tool::Research(_) => {
                let home = war.headquarters(seat).map(|home| home.middle());
                let is_on_home = pointed.is_some_and(|target| war.locate(target) == home);
                self.rally = (!is_on_home).then_some(ground);
                self.intents.push(Intent::Cue(Effect::MenuAdjust));
            }
        }
        self.armed = self.armed.filter(|_| is_queued);
    }

    /// Against what is `pointed` at if that is an enemy, and otherwise on the `march` to `ground`.
    fn send(
        &mut self,
        InputContext { war, seat, .. }: InputContext,
        march: Task,
        ground: Vec3,
        pointed: Option<Target>,
        is_queued: bool,
    ) {
        if self.selection.is_empty() {
            return self.intents.push(Intent::Refused("Select units first"));
        }
        let enemy =
            pointed.filter(|&it| war.side_of(it).is_some_and(|it| !war.are_allies(it, seat)));
        let task = enemy.map_or(march, Task::Attack);
        let place = enemy.and_then(|target| war.locate(target)).unwrap_or(ground);
        let ping = Ping { place, is_hostile: !matches!(task, Task::Move(_)), tick: war.now() };
        self.ping = Some(ping);
        match enemy {
            // An enemy does not stay where it was pointed at.
            Some(_) if is_queued => {}
            Some(_) => self.route.clear(),
            None => self.route.add(self.selection, ping, is_queued),
        }
        let order = if is_queued { Order::Queue } else { Order::Assign }(self.selection, task);
        let cue = if ping.is_hostile { Effect::Alert } else { Effect::MenuAdjust };
        self.intents.extend([Intent::Order(order), Intent::Cue(cue)]);
    }

    fn use_group(
        &mut self,
        group: usize,
        sets: bool,
        InputContext { war, seat, .. }: InputContext,
    ) {
        if sets {
            self.groups.squads[group] = self.selection;
            return self.intents.push(Intent::Cue(Effect::MenuSelect));
        }
        let (squad, is_second_press) = self.groups.recall(group, war.now());
        let Some(first) = war.members(seat, squad).next().map(Unit::position) else {
            return self.intents.push(Intent::Refused("That group is empty"));
        };
        self.select(squad);
        let below = first.with_y(war.terrain().surface(first));
        self.intents.extend(is_second_press.then_some(Intent::Look(below)));
    }

    fn press(&mut self, widget: Widget, context: InputContext) {
        let InputContext { war, seat, viewpoint, .. } = context;
        let focus = view::focus(viewpoint.pose(), war.terrain());
        let purchase = match widget {
            Widget::Build(kind) => Some(kind.into()),
            Widget::Tool(tool) if self.armed != Some(tool) => tool.purchase(),
            _ => None,
        };
        if let Some(why) = purchase.and_then(|purchase| refusal(context, purchase)) {
            return self.intents.push(Intent::Refused(why));
        }
        let intent = match widget {
            Widget::Build(kind) => {
                let rally = self.rally.or(war.within_territory(seat, focus)).unwrap_or(focus);
                let at = self.rally.unwrap_or(viewpoint.pose().position);
                Intent::Order(Order::Build { kind, at: at.into(), rally: rally.into() })
            }
            Widget::Tool(Tool::Research(upgrade)) => {
                self.intents.push(Intent::Cue(Effect::MenuSelect));
                Intent::Order(Order::Research(upgrade))
            }
            Widget::Tool(Tool::AttackMove) if self.selection.is_empty() => {
                Intent::Refused("Select units first")
            }
            Widget::Tool(tool) => {
                self.armed = (self.armed != Some(tool)).then_some(tool);
                Intent::Cue(Effect::MenuMove)
            }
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

/// A key that was tapped within the frame counts too.
fn is_down(controls: Controls, modifier: Action) -> bool {
    controls.held(modifier) || controls.pressed(modifier)
}

fn refusal(
    InputContext { war, seat, .. }: InputContext,
    purchase: Purchase,
) -> Option<&'static str> {
    Some(match (war.refusal(seat, purchase)?, purchase) {
        (Refusal::Funds, _) => "Not enough funds",
        (Refusal::Limit, Purchase::Unit(_)) => "Your army is at its limit",
        (Refusal::Limit, Purchase::Structure(_)) => "You can have no more of those",
        (Refusal::Limit, Purchase::Upgrade(_)) => "That is fully upgraded",
        (Refusal::Busy, _) => "One upgrade at a time",
        (Refusal::Over, _) => "Your war is over",
    })
}

/// The ground and the thing at a place in the view or on the minimap.
fn pick(context: InputContext, place: Vec2) -> Option<(Vec3, Option<Target>)> {
    let InputContext { war, viewpoint, layout, .. } = context;
    if layout.in_view(place).is_some() {
        let ground = pick_ground(&viewpoint, war.terrain(), place);
        return Some((ground, pick_target(&viewpoint, war, place)));
    }
    let ground = on_map(context, place);
    let mut homes = (0..).map(Target::Site).zip(war.sides());
    let near = homes.find(|(_, (_, it))| it.position.distance(ground) < it.territory() / 2.0);
    (layout.widget_at(place) == Some(Widget::Map)).then_some((ground, near.map(|it| it.0)))
}

/// The ground at a place on the minimap.
fn on_map(InputContext { war, layout, .. }: InputContext, place: Vec2) -> Vec3 {
    let share = layout.within(Widget::Map, place).clamp(Vec2::NEG_ONE, Vec2::ONE);
    let point = vec3(share.x, 0.0, share.y) * war.terrain().half_side();
    point.with_y(war.terrain().surface(point))
}
