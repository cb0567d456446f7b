//! `game.ron`, `lobby.ron` and `drop.ron`: the frame around a match.

use bevy::prelude::Resource;

use super::ObstaclePlan;
use crate::config::Ref;
use crate::config::kind::{Amount, List, Positive, Real, Whole};
use crate::config::record::record;

record! {
    #[derive(Resource)]
    pub struct GameConfig as "the game" {
        /// Teams in a match. `--teams` overrides it.
        teams: Whole<2, 1024>,
        /// Fighters in a team.
        team_size: Whole<1, 64>,
        /// The scripts that fill the teams not named by `--team`, in turn.
        roster: List<Ref, 1, 1024>,
        /// The script that flies the player's team.
        wingmate: Ref,
        /// Cycles in a second of match time.
        cycles_per_second: Whole<1, 240>,
        /// A match still undecided after this long is a draw.
        time_limit_secs: Positive<7200>,
        /// Whether bullets and blasts hit allies.
        friendly_fire: bool,
        /// A death this soon after an enemy's hit is that enemy's kill.
        kill_credit_secs: Real<0, 7200>,
        /// Steps each fighter's script may take in a cycle. A step is a call or one turn of a loop.
        script_steps: Whole<100, 1_000_000>,
        /// Steps for a script's top-level code, which runs once.
        script_start_steps: Whole<100, 10_000_000>,
        /// Memory for each fighter's script, in megabytes.
        script_memory_mb: Whole<2, 64>,
        /// A script that fails in this many cycles running is stopped.
        script_failures: Whole<1, 1000>,
    }
}

impl GameConfig {
    pub fn fighters(&self) -> usize {
        self.teams as usize * self.team_size as usize
    }

    pub fn cycles(&self, secs: f32) -> u32 {
        (secs * self.cycles_per_second as f32).round() as u32
    }

    pub fn secs(&self, cycles: f32) -> f32 {
        cycles / self.cycles_per_second as f32
    }
}

record! {
    pub struct LobbyConfig as "the lobby" {
        /// Ready teams needed to start a match, or all the teams if there are fewer.
        min_teams: Whole<2, 1024>,
        /// How long a proposal lasts.
        proposal_secs: Positive<3600>,
        /// The countdown drops to this once every team is ready.
        all_ready_secs: Real<0, 3600>,
        /// Scripted teams ready up one by one over this long.
        readying_secs: Real<0, 3600>,
        /// Width and height of the lobby's own arena, in units.
        size: Real<500, 20_000>,
        /// Cover in the lobby, written as in `arena.ron`.
        obstacles: List<ObstaclePlan, 0, 1000>,
    }
}

record! {
    #[derive(Resource)]
    pub struct DropConfig as "the air-drop" {
        /// Without the drop, fighters start on the ground.
        enabled: bool,
        /// Height at the start, in units.
        altitude: Amount,
        /// Units a cycle, during slow-fall.
        fall_speed: Positive<10_000>,
        /// Units a cycle, when diving or once slow-fall is over.
        dive_speed: Positive<10_000>,
        /// Length of the first, fast phase of slow-fall.
        fast_secs: Real<0, 3600>,
        /// Multiplies speed and thrust during the fast phase.
        fast_factor: Positive<100>,
        /// Length of the second phase of slow-fall, at normal speed.
        glide_secs: Real<0, 3600>,
    }
}

impl DropConfig {
    pub fn starting_altitude(&self) -> f32 {
        if self.enabled { self.altitude } else { 0.0 }
    }
}
