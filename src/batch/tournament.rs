//! Rates scripts against each other.

use std::collections::HashSet;

use serde::Serialize;
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::statistics::{is_more_than_half, share_interval, trials_needed};
use crate::frame::MatchResult;

/// Weng-Lin ratings start at 25; this shows them on a scale that starts at 1000.
const RATING_SCALE: f64 = 40.0;
/// Two scripts are even once each one's share of the wins is known to be this near a half.
const EVEN_WITHIN: f64 = 0.1;

/// One match of a tournament.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub seed: u64,
    /// The entrant that flies each team.
    pub lineup: Vec<usize>,
}

/// The lineups of one round, all played on one seed. Each pair meets twice, with sides swapped.
pub fn duels(entrants: usize) -> Vec<Vec<usize>> {
    (0..entrants).flat_map(|a| (a + 1..entrants).flat_map(move |b| [vec![a, b], vec![b, a]])).collect()
}

/// Every entrant flies as many teams as fit, and takes each start in turn.
pub fn free_for_all(entrants: usize, most_teams: usize) -> Vec<Vec<usize>> {
    let teams = (most_teams / entrants).max(1) * entrants;
    (0..entrants).map(|turn| (0..teams).map(|team| (team + turn) % entrants).collect()).collect()
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    pub script: String,
    pub rating: f64,
    /// Two standard deviations.
    pub uncertainty: f64,
    pub played: u32,
    pub wins: u32,
    pub draws: u32,
    pub win_rate: f64,
    pub win_rate_interval: (f64, f64),
    pub errors: u64,
    /// How often it finished ahead of each entrant, in the order in which they were entered.
    pub ahead_of: Vec<u32>,
    #[serde(skip)]
    pub losses: Vec<Fixture>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "finding", rename_all = "snake_case")]
pub enum Comparison {
    Better {
        entrant: usize,
        share: f64,
        interval: (f64, f64),
    },
    Even,
    /// `None` if nothing so far suggests a difference to look for.
    MoreMatchesNeeded {
        about: Option<u32>,
    },
    /// Neither script draws random numbers, so every seed gives the same few matches.
    SameEveryTime,
}

pub struct Table {
    /// In the order in which they were entered.
    pub standings: Vec<Standing>,
    pub played: u32,
    /// Matches that went exactly as an earlier one did. They count, as each seed is a fair draw.
    pub repeats: u32,
    ratings: Vec<WengLinRating>,
    seen: HashSet<(Vec<usize>, u64)>,
}

impl Table {
    pub fn new(scripts: &[String]) -> Self {
        let standing = |script: &String| Standing {
            script: script.clone(),
            ahead_of: vec![0; scripts.len()],
            ..Standing::default()
        };
        let ratings = vec![WengLinRating::new(); scripts.len()];
        let mut table = Self {
            standings: scripts.iter().map(standing).collect(),
            played: 0,
            repeats: 0,
            ratings,
            seen: HashSet::new(),
        };
        table.restate();
        table
    }

    pub fn add(&mut self, fixture: &Fixture, result: &MatchResult) {
        self.played += 1;
        self.repeats += u32::from(!self.seen.insert((fixture.lineup.clone(), result.hash)));
        let teams_of = |entrant: usize| {
            fixture.lineup.iter().zip(&result.teams).filter(move |(flown_by, _)| **flown_by == entrant)
        };
        let best_place =
            |entrant: usize| Some((entrant, teams_of(entrant).map(|(_, team)| team.place).min()?));
        let places: Vec<(usize, u32)> = (0..self.standings.len()).filter_map(best_place).collect();
        let winner = result.winner().map(|team| fixture.lineup[team]);
        for &(entrant, place) in &places {
            let standing = &mut self.standings[entrant];
            standing.played += 1;
            standing.errors += teams_of(entrant).map(|(_, team)| u64::from(team.errors)).sum::<u64>();
            match winner {
                Some(winner) if winner == entrant => standing.wins += 1,
                None if place == 1 => standing.draws += 1,
                _ => standing.losses.push(fixture.clone()),
            }
            for &(other, _) in places.iter().filter(|(_, theirs)| place < *theirs) {
                standing.ahead_of[other] += 1;
            }
        }
        let ranked = places.iter().map(|&(entrant, place)| {
            (&self.ratings[entrant..=entrant], MultiTeamOutcome::new(place as usize))
        });
        let rated = weng_lin_multi_team(&ranked.collect::<Vec<_>>(), &WengLinConfig::new());
        for (&(entrant, _), team) in places.iter().zip(rated) {
            self.ratings[entrant] = team[0];
        }
        self.restate();
    }

    fn restate(&mut self) {
        for (standing, rating) in self.standings.iter_mut().zip(&self.ratings) {
            standing.rating = rating.rating * RATING_SCALE;
            standing.uncertainty = 2.0 * rating.uncertainty * RATING_SCALE;
            standing.win_rate = f64::from(standing.wins) / f64::from(standing.played.max(1));
            standing.win_rate_interval = share_interval(standing.wins, standing.played);
        }
    }

    /// For exactly two entrants. `are_copies` says that they have the same text and difficulty.
    pub fn comparison(&self, are_copies: bool) -> Option<Comparison> {
        let [first, second] = &self.standings[..] else { return None };
        let wins = [first.ahead_of[1], second.ahead_of[0]];
        let (entrant, decided) = (usize::from(wins[1] > wins[0]), wins[0] + wins[1]);
        let (share, interval) =
            (f64::from(wins[entrant]) / f64::from(decided.max(1)), share_interval(wins[entrant], decided));
        // A draw is half a win each, and so is evidence that the two are even.
        let with_draws = share_interval(wins[entrant] + first.draws.div_ceil(2), decided + first.draws);
        Some(if are_copies {
            Comparison::Even
        } else if is_more_than_half(wins[entrant], decided) {
            Comparison::Better { entrant, share, interval }
        } else if self.repeats > 0 && self.seen.len() <= self.standings.len() {
            Comparison::SameEveryTime
        } else if with_draws.1 < 0.5 + EVEN_WITHIN {
            Comparison::Even
        } else {
            let decided_share = f64::from(decided) / f64::from(self.played.max(1));
            let needed = (trials_needed(share) / decided_share * 1.5).max(f64::from(self.played) * 2.0);
            Comparison::MoreMatchesNeeded { about: (share > 0.5 && needed < 1e6).then_some(needed as u32) }
        })
    }
}
