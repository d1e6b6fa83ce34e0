//! What the student does besides walking: taking pieces, asking for help, and cheating.

use super::tuning::*;
use super::{Behaviour, Cheat, Command, Deadline, Event, Kind, Ray, Refusal, Target, Villain};
use sim::{TICKS_PER_SECOND, World, angle, count_down};

impl Deadline {
    pub(super) fn apply_actions(&mut self, command: &Command) {
        let ahead = Ray { origin: self.student.eye(), direction: angle::heading(self.student.yaw) };
        self.pointed = self.pick(command.pointer.filter(Ray::is_valid).unwrap_or(ahead));
        if let (Target::Piece(piece), true) = (self.pointed.target, command.take) {
            self.try_take(piece);
        }
        if command.toggle_flashlight {
            self.switch_flashlight(self.flashlight.is_none());
        }
        self.tick_flashlight();
        if command.more_time {
            self.buy_time();
        }
        if command.send_patroller {
            self.send_patroller();
        }
        if let Some(cheat) = command.cheat {
            self.cheat(cheat);
        }
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.events.push(Event::Refused(refusal));
    }

    fn try_take(&mut self, piece: usize) {
        if !self.student.reaches(&self.pieces[piece]) {
            return self.refuse(Refusal::OutOfReach);
        }
        self.pieces[piece].taken = true;
        let mut points = 0;
        match self.pieces[piece].kind {
            Kind::Right(_) => {
                let reward = if self.villains.len() > 1 { DARING_POINTS } else { RIGHT_POINTS };
                self.inventory.push(piece);
                self.score.answers += reward;
                points = reward as i32;
            }
            Kind::Wrong(_) => points = -(self.score.penalise(WRONG_COST) as i32),
            Kind::Bigger => self.student.resize(BIGGER),
            Kind::Faster => self.student.scale_pace(FASTER),
        }
        self.events.push(Event::Took { piece, points });
    }

    fn switch_flashlight(&mut self, on: bool) {
        if !self.assignment.allows_flashlight {
            return self.refuse(Refusal::LightForbidden);
        } else if on && !self.score.pay(SWITCH_ON_COST) {
            return self.refuse(Refusal::NoPointsForLight);
        }
        self.flashlight = on.then_some(0);
        self.events.push(Event::Flashlight { on });
    }

    fn tick_flashlight(&mut self) {
        let beam = self.beam();
        let least_cosine = libm::cosf(BEAM_ANGLE);
        for piece in &mut self.pieces {
            count_down(&mut piece.revealed);
            let Some(Ray { origin, direction }) = beam else { continue };
            let centre = piece.spot.with_y(CUBE_HEIGHT);
            let (toward, distance) = (centre - origin).normalize_and_length();
            // The edge of the beam on the edge of a near cube is enough.
            let caught = toward.dot(direction) + 0.3 / (distance * distance) > least_cosine;
            if caught && distance < BEAM_RANGE && self.building.world.sees(origin, centre) {
                piece.revealed = AFTERGLOW_SECONDS;
            }
        }
        let Some(ticks) = &mut self.flashlight else { return };
        *ticks += 1;
        if ticks.is_multiple_of(TICKS_PER_SECOND / FLASHLIGHT_COST_A_SECOND) && !self.score.pay(1) {
            self.switch_flashlight(false);
            self.refuse(Refusal::NoPointsForLight);
        }
    }

    fn buy_time(&mut self) {
        if !self.score.pay(EXTRA_TIME_COST) {
            return self.refuse(Refusal::NoPointsForTime);
        }
        self.ticks_left += EXTRA_SECONDS * TICKS_PER_SECOND;
        self.events.push(Event::TimeBought);
    }

    fn send_patroller(&mut self) {
        if self.villains.len() > 1 {
            return self.refuse(Refusal::PatrollerIsOut);
        }
        let position = self.building.farthest_from(self.student.body.position, &mut self.routes);
        self.villains.push(Villain::new(position, Behaviour::Patrols));
        self.events.push(Event::PatrollerSent);
    }

    fn cheat(&mut self, cheat: Cheat) {
        self.cheated = true;
        self.events.push(Event::Cheated(cheat));
        match cheat {
            Cheat::Tiny => {
                self.student.full_size = if self.student.full_size == TINY { 1.0 } else { TINY };
            }
            Cheat::Alarm => self.false_alarm = !self.false_alarm,
            Cheat::Fill => {
                for (index, piece) in self.pieces.iter_mut().enumerate() {
                    if matches!(piece.kind, Kind::Right(_)) && !piece.taken {
                        piece.taken = true;
                        self.inventory.push(index);
                    }
                }
            }
        }
    }
}
