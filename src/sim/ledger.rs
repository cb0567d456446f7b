//! Each fighter's kills, and the damage that it has dealt, which settles ties in the verdict.

use bevy::prelude::*;

use super::Mode;
use crate::config::GameConfig;
use crate::frame::FighterId;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ledger>();
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub kills: u32,
    /// Shield and health taken from enemies.
    pub damage_dealt: f32,
}

#[derive(Resource)]
pub struct Ledger {
    /// By `FighterId`. It is empty in the lobby, where nothing is counted.
    scores: Vec<Score>,
    team_size: usize,
}

impl FromWorld for Ledger {
    fn from_world(world: &mut World) -> Self {
        let game = world.resource::<GameConfig>();
        let counted = if *world.resource::<Mode>() == Mode::Battle { game.fighters() } else { 0 };
        Self { scores: vec![Score::default(); counted], team_size: game.team_size as usize }
    }
}

impl Ledger {
    pub fn add_damage(&mut self, attacker: Option<FighterId>, damage: f32) {
        if let Some(score) = attacker.and_then(|attacker| self.scores.get_mut(attacker)) {
            score.damage_dealt += damage;
        }
    }

    pub fn add_kill(&mut self, killer: Option<FighterId>) {
        if let Some(score) = killer.and_then(|killer| self.scores.get_mut(killer)) {
            score.kills += 1;
        }
    }

    pub fn of_fighter(&self, fighter: FighterId) -> Score {
        self.scores.get(fighter).copied().unwrap_or_default()
    }

    pub fn of_team(&self, team: usize) -> Score {
        let members = self.scores.iter().skip(team * self.team_size).take(self.team_size);
        members.fold(Score::default(), |sum, score| Score {
            kills: sum.kills + score.kills,
            damage_dealt: sum.damage_dealt + score.damage_dealt,
        })
    }
}
