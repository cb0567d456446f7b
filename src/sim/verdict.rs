//! Who is out, who has won, and each team's place.

use bevy::prelude::*;

use super::death::Deaths;
use super::ledger::Ledger;
use super::{Clock, Cycle, Mode, Outcomes, Step};
use crate::config::GameConfig;
use crate::frame::{Outcome, Verdict};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Standings>().add_systems(Cycle, judge.in_set(Step::Verdict));
}

#[derive(Resource)]
pub struct Standings {
    pub verdict: Option<Verdict>,
    pub teams_alive: usize,
    pub fighters_alive: usize,
    team_size: usize,
    /// By team: fighters left, and the cycle in which it lost the last.
    teams: Vec<(usize, Option<u32>)>,
    deaths_counted: usize,
}

impl FromWorld for Standings {
    fn from_world(world: &mut World) -> Self {
        let game = world.resource::<GameConfig>();
        let (teams, team_size) = (game.teams as usize, game.team_size as usize);
        Self {
            verdict: None,
            teams_alive: teams,
            fighters_alive: game.fighters(),
            team_size,
            teams: vec![(team_size, None); teams],
            deaths_counted: 0,
        }
    }
}

impl Standings {
    /// Each team's place, from 1. Lasting longer ranks higher, then more damage among teams that fell together.
    pub fn places(&self, ledger: &Ledger) -> Vec<u32> {
        let merit = |(team, &(_, out)): (usize, &(usize, Option<u32>))| {
            out.map_or((u32::MAX, 0.0), |cycle| (cycle, ledger.of_team(team).damage_dealt))
        };
        let merits: Vec<(u32, f32)> = self.teams.iter().enumerate().map(merit).collect();
        merits.iter().map(|own| 1 + merits.iter().filter(|other| *other > own).count() as u32).collect()
    }
}

fn judge(
    (game, clock, mode): (Res<GameConfig>, Res<Clock>, Res<Mode>),
    (deaths, ledger): (Res<Deaths>, Res<Ledger>),
    standings: ResMut<Standings>,
    mut outcomes: ResMut<Outcomes>,
) {
    let standings = standings.into_inner();
    for death in &deaths[standings.deaths_counted..] {
        let (left, out) = &mut standings.teams[death.fighter / standings.team_size];
        *left -= 1;
        standings.fighters_alive -= 1;
        if *left == 0 {
            *out = Some(death.cycle);
            standings.teams_alive -= 1;
        }
    }
    standings.deaths_counted = deaths.len();
    if *mode == Mode::Lobby || standings.verdict.is_some() {
        return;
    }
    if standings.teams_alive <= 1 {
        let places = standings.places(&ledger);
        let mut first = (0..places.len()).filter(|&team| places[team] == 1);
        standings.verdict = Some(match (first.next(), first.next()) {
            (Some(team), None) => Verdict::Won { team },
            _ => Verdict::Draw,
        });
    } else if clock.0 + 1 >= game.cycles(game.time_limit_secs) {
        standings.verdict = Some(Verdict::TimeLimit);
    }
    outcomes.now.extend(standings.verdict.map(Outcome::Ended));
}
