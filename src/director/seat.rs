//! The human's place in a match: which fighter they fly, and what happens when it is destroyed.

use bevy::math::Vec2;

use crate::frame::{Command, Death, FighterId, Frame, Intent, Outcome, Scene};

/// How long the player sees their own wreck before taking a wingmate's seat.
const TAKEOVER_SECS: f32 = 1.8;
/// How long that wingmate's script then flies on, unless the player moves or fires sooner.
const HANDOVER_SECS: f32 = 2.5;

#[derive(Clone, Debug)]
pub struct Seat {
    pub fighter: FighterId,
    /// The player has handed the fighter to its script.
    pub autopilot: bool,
    /// The script also flies while the player is busy in the workshop.
    pub away: bool,
    /// Each fighter that the player lost, oldest first.
    pub deaths: Vec<Death>,
    /// No fighter of the team is left.
    pub is_out: bool,
    /// What the player did, in whichever fighters they flew.
    pub kills: u32,
    pub damage_dealt: f32,
    /// Whether the script dealt damage from the player's seat, which is not counted as theirs.
    pub had_help: bool,
    /// What is left of `HANDOVER_SECS`.
    handover_secs: f32,
    /// Presses since the last cycle, so that none is lost between cycles.
    asked: Intent,
    last_sent: Option<(FighterId, Option<Intent>)>,
}

impl Seat {
    pub fn new(fighter: FighterId) -> Self {
        let (deaths, asked) = (Vec::new(), Intent::default());
        Self {
            fighter,
            autopilot: false,
            away: false,
            deaths,
            is_out: false,
            kills: 0,
            damage_dealt: 0.0,
            had_help: false,
            handover_secs: 0.0,
            asked,
            last_sent: None,
        }
    }

    pub(super) fn ask(&mut self, intent: Intent, is_repeat_of_cycle: bool) {
        if intent.shoot || intent.thrust != Vec2::ZERO {
            self.handover_secs = 0.0;
        }
        let earlier = self.asked;
        self.asked = Intent {
            shoot: intent.shoot || (earlier.shoot && is_repeat_of_cycle),
            swap_weapon: intent.swap_weapon || earlier.swap_weapon,
            repair: intent.repair || earlier.repair,
            pick_up: intent.pick_up.or(earlier.pick_up),
            ..intent
        };
    }

    /// What to tell the match before the next cycle, if anything has changed.
    pub(super) fn command(&mut self) -> Option<Command> {
        let script_flies = self.autopilot || self.away || self.handover_secs > 0.0;
        let now = (self.fighter, (!script_flies).then_some(self.asked));
        (self.asked.swap_weapon, self.asked.repair, self.asked.pick_up) = (false, false, None);
        (self.last_sent.replace(now) != Some(now)).then_some(Command::Fly(now.0, now.1))
    }

    pub(super) fn follow(&mut self, frame: &Frame, scene: &Scene) {
        let own = &frame.fighters[self.fighter];
        self.handover_secs = (self.handover_secs - scene.secs(1)).max(0.0);
        for outcome in &frame.outcomes {
            match *outcome {
                Outcome::Destroyed { fighter, killer, cause, position }
                    if fighter == self.fighter && !own.is_alive() =>
                {
                    self.deaths.push(Death { cycle: frame.cycle - 1, fighter, killer, cause, position });
                }
                Outcome::Destroyed { killer, .. } if killer == Some(self.fighter) && own.is_player => {
                    self.kills += 1
                }
                Outcome::Hit { fighter, attacker, shield, health, .. }
                    if attacker == Some(self.fighter)
                        && scene.team_of(fighter) != scene.team_of(self.fighter) =>
                {
                    if own.is_player {
                        self.damage_dealt += shield.max(0.0) + health.max(0.0);
                    } else {
                        self.had_help = true;
                    }
                }
                _ => {}
            }
        }
        let Some(death) = self.deaths.last().filter(|_| !own.is_alive()) else { return };
        let living = scene.members(scene.team_of(self.fighter)).filter(|&id| frame.fighters[id].is_alive());
        let distance = |id: &FighterId| frame.fighters[*id].position.distance(own.position);
        match living.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(wingmate) if scene.secs(frame.cycle - death.cycle) >= TAKEOVER_SECS => {
                (self.fighter, self.handover_secs) = (wingmate, HANDOVER_SECS)
            }
            Some(_) => {}
            None => self.is_out = true,
        }
    }
}
