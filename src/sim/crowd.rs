//! Who is where: the index through which bullets, hazards and scripts find fighters.

use bevy::prelude::*;

use super::fighter::{Body, Fighter};
use super::stats::Stats;
use super::{Cycle, Rebind, Start, Step};
use crate::frame::{FighterId, Presence};
use crate::geometry::Strip;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Crowd>();
    app.add_systems(Start, (enlist, locate).chain().in_set(Step::Prepare));
    app.add_systems(Cycle, locate.in_set(Step::Locate));
    app.add_systems(Rebind, locate.in_set(Step::Locate));
}

#[derive(Clone, Copy, Default)]
pub struct Member {
    pub team: usize,
    pub presence: Presence,
    pub position: Vec2,
    /// Where it was when the cycle began.
    pub previous: Vec2,
}

#[derive(Resource, Default)]
pub struct Crowd {
    /// By `FighterId`.
    pub members: Vec<Member>,
    /// The living.
    pub strip: Strip,
    /// The farthest that any landed fighter moved in this cycle.
    pub longest_move: f32,
    /// The longest sight range that any fighter has had.
    pub farthest_sight: f32,
}

impl Crowd {
    /// Each landed fighter whose centre is within `radius`, with its squared distance.
    pub fn landed_within(&self, center: Vec2, radius: f32) -> impl Iterator<Item = (f32, FighterId)> {
        self.strip.within(center, radius).filter(|&(_, id)| self.members[id].presence == Presence::Landed)
    }

    pub fn landed(&self) -> impl Iterator<Item = (FighterId, &Member)> {
        self.members.iter().enumerate().filter(|(_, member)| member.presence == Presence::Landed)
    }

    /// Takes up where a fighter is now. Call `reindex` once all that changed are noted.
    pub fn note(&mut self, fighter: &Fighter, body: &Body) {
        let Body { presence, position, previous, .. } = *body;
        self.members[fighter.id] = Member { team: fighter.team, presence, position, previous };
    }

    pub fn reindex(&mut self) {
        let living = |id: u32| {
            Some(&self.members[id as usize]).filter(|member| member.presence != Presence::Destroyed)
        };
        self.strip.follow(|id| living(id).map(|member| member.position));
    }
}

fn enlist(mut crowd: ResMut<Crowd>, fighters: Query<(&Fighter, &Body)>) {
    crowd.members = vec![Member::default(); fighters.iter().len()];
    crowd.strip.fill(fighters.iter().map(|(fighter, body)| (body.position, fighter.id as u32)));
}

fn locate(crowd: ResMut<Crowd>, fighters: Query<(&Fighter, &Body, &Stats)>) {
    let crowd = crowd.into_inner();
    let mut longest_squared = 0.0_f32;
    for (fighter, body, stats) in fighters.iter().filter(|(_, body, _)| body.is_alive()) {
        crowd.farthest_sight = crowd.farthest_sight.max(stats.sight_range);
        crowd.note(fighter, body);
        if body.is_landed() {
            longest_squared = longest_squared.max(body.position.distance_squared(body.previous));
        }
    }
    crowd.longest_move = longest_squared.sqrt();
    crowd.reindex();
}
