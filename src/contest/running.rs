//! A match in progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;

use super::Contest;
use crate::config::Config;
use crate::frame::{Command, FighterId, Frame, LogLine, MatchResult, Scene, ScriptFault, Trace, Verdict};
use crate::script::{self, Crew, Pilots};
use crate::sim::frames::FrameBuilder;
use crate::sim::report;
use crate::sim::verdict::Standings;
use crate::sim::zone::Zone;
use crate::sim::{self, Catalog, Clock, Cycle, Mode};

/// Owns its whole world, so restarting is dropping it. Its scripts keep it on the thread that made it.
pub struct Match {
    world: World,
    cycle: Schedule,
    frames: FrameBuilder,
    teams: Vec<String>,
    crews: Vec<Crew>,
    /// What a restart would change is measured from here.
    first_config: Arc<Config>,
    changed_in_flight: bool,
    not_send: std::marker::PhantomData<*const ()>,
}

impl Match {
    pub fn new(contest: &Contest, seed: u64) -> Self {
        Self::in_mode(contest, seed, Mode::Battle)
    }

    pub fn lobby(contest: &Contest, seed: u64) -> Self {
        Self::in_mode(&contest.for_lobby(), seed, Mode::Lobby)
    }

    fn in_mode(contest: &Contest, seed: u64, mode: Mode) -> Self {
        let mut world =
            sim::build(contest.config.clone(), seed, mode, |app| script::plugin(app, contest.crews.clone()));
        let cycle = world.resource_mut::<Schedules>().remove(Cycle).expect("every match has a cycle");
        let frames = FrameBuilder::new(&mut world);
        Self {
            world,
            cycle,
            frames,
            teams: contest.team_names(),
            crews: contest.crews.clone(),
            first_config: contest.config.clone(),
            changed_in_flight: false,
            not_send: default(),
        }
    }

    /// Plays one cycle.
    pub fn step(&mut self) {
        self.cycle.run(&mut self.world);
    }

    /// Plays one cycle unless there is a verdict or `stopped` is raised, and says whether it did.
    pub fn play_on(&mut self, stopped: &AtomicBool) -> bool {
        let goes_on = self.verdict().is_none() && !stopped.load(Ordering::Relaxed);
        if goes_on {
            self.step();
        }
        goes_on
    }

    pub fn play_out(&mut self, stopped: &AtomicBool) -> MatchResult {
        while self.play_on(stopped) {}
        self.result()
    }

    /// Cycles played so far.
    pub fn cycles(&self) -> u32 {
        self.world.resource::<Clock>().0
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.world.resource::<Standings>().verdict
    }

    pub fn config(&self) -> &Arc<Config> {
        &self.world.resource::<Catalog>().0
    }

    pub fn scene(&self) -> Scene {
        Scene::new(self.config(), self.world.resource::<Zone>().map.clone(), self.teams.clone())
    }

    pub fn frame(&mut self) -> Frame {
        self.frames.frame(&mut self.world)
    }

    pub fn result(&self) -> MatchResult {
        let mut result =
            MatchResult { changed_in_flight: self.changed_in_flight, ..report::result(&self.world) };
        for ((team, script), errors) in result.teams.iter_mut().zip(&self.teams).zip(&self.pilots().errors) {
            (team.script, team.errors) = (script.clone(), *errors);
        }
        result
    }

    pub fn apply(&mut self, command: Command) {
        self.changed_in_flight |= matches!(command, Command::SpawnHazard(..));
        sim::apply(&mut self.world, command);
    }

    /// Takes up new config and scripts between cycles, and names what must wait for a restart.
    pub fn reload(&mut self, contest: &Contest) -> Vec<&'static str> {
        let is_lobby = *self.world.resource::<Mode>() == Mode::Lobby;
        let mut new = if is_lobby { contest.config.for_lobby() } else { Config::clone(&contest.config) };
        let (old, first) = (self.config().clone(), &self.first_config);
        let resized = new.arena.terrain.half_size() != first.arena.terrain.half_size();
        let names = |config: &Config| (config.game.roster.clone(), config.game.wingmate);
        let waiting = [
            ("the arena's size", resized),
            ("the number of teams", contest.crews.len() != self.teams.len()),
            ("the size of teams", new.game.team_size != first.game.team_size),
            ("the roster", names(&new) != names(first)),
            ("cycles per second", new.game.cycles_per_second != first.game.cycles_per_second),
            ("the starts", new.arena.starts != first.arena.starts),
            (
                "where loot lies",
                (&new.arena.loot_spots, new.loot.enabled) != (&first.arena.loot_spots, first.loot.enabled),
            ),
            ("the starting weapon", new.fighter.weapon != first.fighter.weapon),
            (
                "the start of the drop",
                (new.drop.enabled, new.drop.altitude) != (first.drop.enabled, first.drop.altitude),
            ),
        ];
        (new.game.teams, new.game.team_size) = (old.game.teams, old.game.team_size);
        (new.game.cycles_per_second, new.loot.enabled) = (old.game.cycles_per_second, old.loot.enabled);
        if resized {
            // The grid and the fighters' size were checked against the new arena, not this one.
            (new.arena, new.zone.cell_size, new.fighter.radius) =
                (old.arena.clone(), old.zone.cell_size, old.fighter.radius);
        }
        self.changed_in_flight |= !new.plays_like(&old);
        for (team, crew) in self.crews.iter_mut().enumerate() {
            // Its own place comes first, since files in different folders may share a name.
            let mut offered = contest.crews.get(team).into_iter().chain(&contest.crews);
            if let Some(same) = offered.find(|other| other.script.name == crew.script.name) {
                crew.script = same.script.clone();
            }
        }
        let crews = self.crews.clone();
        self.changed_in_flight |= self.pilots_mut().reload(&crews);
        sim::apply(&mut self.world, Command::Reconfigure(Arc::new(new)));
        waiting.into_iter().filter(|(_, differs)| *differs).map(|(what, _)| what).collect()
    }

    fn pilots(&self) -> &Pilots {
        self.world.non_send::<Pilots>()
    }

    fn pilots_mut(&mut self) -> &mut Pilots {
        self.world.non_send_mut::<Pilots>().into_inner()
    }

    pub fn script_faults(&self) -> &[ScriptFault] {
        &self.pilots().faults
    }

    pub fn script_time(&self) -> Duration {
        self.pilots().time
    }

    /// What scripts printed since the last call. Nothing is kept until the first.
    pub fn take_log(&mut self) -> Vec<LogLine> {
        self.pilots_mut().log.replace(Vec::new()).unwrap_or_default()
    }

    /// Traces a fighter from the next cycle on. It never changes the match.
    pub fn trace(&mut self, fighter: Option<FighterId>) {
        self.pilots_mut().traced = fighter;
    }

    pub fn take_trace(&mut self) -> Option<Trace> {
        self.pilots_mut().trace.take()
    }

    /// The world itself, to set up a situation that config can't.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
