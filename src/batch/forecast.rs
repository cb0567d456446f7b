//! Pacing and balance over many matches.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::statistics::{Estimate, quantile};
use crate::config::Config;
use crate::frame::{Cause, MatchResult};

/// Matches under one set of rules, in order of seed.
#[derive(Clone, Default)]
pub struct Sample {
    pub results: Vec<MatchResult>,
    cycles_per_second: u32,
    fighters: usize,
}

#[derive(Debug, Serialize)]
pub struct Forecast {
    pub matches: usize,
    pub first_seed: Option<u64>,
    pub length_secs: Lengths,
    pub draws: usize,
    pub alive: Vec<Alive>,
    /// By "weapon", "hazard" and "fog".
    pub deaths_by_cause: Vec<Count>,
    pub deaths_by_hazard: Vec<Count>,
    pub kills_by_weapon: Vec<Count>,
    pub scripts: Vec<ScriptRecord>,
    /// Of living fighters' time: thrusting for 2 s while moving less than their radius.
    pub stuck_share: f64,
}

#[derive(Debug, Serialize)]
pub struct Lengths {
    pub median: f64,
    pub tenth_percentile: f64,
    pub ninetieth_percentile: f64,
    #[serde(flatten)]
    pub mean: Estimate,
}

#[derive(Debug, Serialize)]
pub struct Alive {
    pub secs: f64,
    #[serde(flatten)]
    pub fighters: Estimate,
}

#[derive(Debug, Serialize)]
pub struct Count {
    pub name: String,
    pub total: usize,
    /// Of all in its list.
    pub share: f64,
    pub per_match: Estimate,
}

#[derive(Debug, Default, Serialize)]
pub struct ScriptRecord {
    pub script: String,
    /// Teams that it flies in each match.
    pub teams: usize,
    pub wins: usize,
    /// Of all the matches.
    pub win_share: f64,
    pub mean_place: f64,
    pub errors: u64,
}

/// One figure before and after a change, over the same seeds.
#[derive(Debug, Serialize)]
pub struct Difference {
    pub figure: String,
    pub before: Estimate,
    pub after: Estimate,
    /// From each seed's own difference, which takes out the luck that the two share.
    pub change: Estimate,
}

impl Sample {
    pub fn new(config: &Config) -> Self {
        let fighters = config.game.fighters();
        Self { results: Vec::new(), cycles_per_second: config.game.cycles_per_second, fighters }
    }

    pub fn length_secs(&self, result: &MatchResult) -> f64 {
        f64::from(result.cycles) / f64::from(self.cycles_per_second)
    }

    /// After a match's end, its survivors still count.
    pub fn alive_at(&self, result: &MatchResult, secs: f64) -> f64 {
        let cycle = secs * f64::from(self.cycles_per_second);
        (self.fighters - result.deaths.partition_point(|death| f64::from(death.cycle) < cycle)) as f64
    }

    pub fn longest_secs(&self) -> f64 {
        self.results.iter().map(|result| self.length_secs(result)).fold(0.0, f64::max)
    }

    pub fn estimate(&self, figure: impl Fn(&MatchResult) -> f64) -> Estimate {
        Estimate::of(self.results.iter().map(figure))
    }

    fn causes(&self) -> impl Iterator<Item = Cause> {
        self.results.iter().flat_map(|result| &result.deaths).map(|death| death.cause)
    }

    /// Deaths, most first, by whatever `group` calls their cause. It passes over those it calls `None`.
    fn counts(&self, group: fn(Cause) -> Option<&'static str>, always: &[&'static str]) -> Vec<Count> {
        let names: BTreeSet<&str> = self.causes().filter_map(group).chain(always.iter().copied()).collect();
        let all = self.causes().filter_map(group).count().max(1) as f64;
        let count = |name: &str| {
            let total = self.causes().filter(|&cause| group(cause) == Some(name)).count();
            let per_match = self.estimate(|result| deaths(result, |cause| group(cause) == Some(name)));
            Count { name: name.to_owned(), total, share: total as f64 / all, per_match }
        };
        let mut counts: Vec<Count> = names.into_iter().map(count).collect();
        counts.sort_by_key(|count| std::cmp::Reverse(count.total));
        counts
    }

    fn scripts(&self) -> Vec<ScriptRecord> {
        let mut records: BTreeMap<&str, ScriptRecord> = BTreeMap::new();
        for result in &self.results {
            for (index, team) in result.teams.iter().enumerate() {
                let record = records.entry(&team.script).or_default();
                record.teams += 1;
                record.wins += usize::from(result.winner() == Some(index));
                record.mean_place += f64::from(team.place);
                record.errors += u64::from(team.errors);
            }
        }
        let matches = self.results.len();
        let finish = |(script, record): (&str, ScriptRecord)| ScriptRecord {
            script: script.to_owned(),
            teams: record.teams / matches,
            win_share: record.wins as f64 / matches as f64,
            mean_place: record.mean_place / record.teams as f64,
            ..record
        };
        let mut records: Vec<ScriptRecord> = records.into_iter().map(finish).collect();
        records.sort_by_key(|record| std::cmp::Reverse(record.wins));
        records
    }

    pub fn forecast(&self) -> Forecast {
        let mut lengths: Vec<f64> = self.results.iter().map(|result| self.length_secs(result)).collect();
        lengths.sort_by(f64::total_cmp);
        let total = |figure: fn(&MatchResult) -> u64| self.results.iter().map(figure).sum::<u64>() as f64;
        Forecast {
            matches: self.results.len(),
            first_seed: self.results.first().map(|result| result.seed),
            length_secs: Lengths {
                median: quantile(&lengths, 0.5),
                tenth_percentile: quantile(&lengths, 0.1),
                ninetieth_percentile: quantile(&lengths, 0.9),
                mean: Estimate::of(lengths),
            },
            draws: self.results.iter().filter(|result| result.winner().is_none()).count(),
            alive: moments(self.longest_secs())
                .map(|secs| Alive { secs, fighters: self.estimate(|it| self.alive_at(it, secs)) })
                .collect(),
            deaths_by_cause: self.counts(|cause| Some(cause.kind()), &CAUSES),
            deaths_by_hazard: self
                .counts(|cause| matches!(cause, Cause::Hazard(_)).then(|| cause.name()), &[]),
            kills_by_weapon: self
                .counts(|cause| matches!(cause, Cause::Weapon(_)).then(|| cause.name()), &[]),
            scripts: self.scripts(),
            stuck_share: total(|result| result.stuck_cycles) / total(|result| result.fighter_cycles).max(1.0),
        }
    }

    /// How this sample differs from `before`, over the seeds that both have played.
    pub fn compared_with(&self, before: &Self) -> Vec<Difference> {
        let difference = |figure: String, value: &dyn Fn(&Self, &MatchResult) -> f64| {
            let pairs: Vec<(f64, f64)> = before
                .results
                .iter()
                .zip(&self.results)
                .map(|(old, new)| (value(before, old), value(self, new)))
                .collect();
            let of = |part: fn(&(f64, f64)) -> f64| Estimate::of(pairs.iter().map(part));
            Difference {
                figure,
                before: of(|pair| pair.0),
                after: of(|pair| pair.1),
                change: of(|pair| pair.1 - pair.0),
            }
        };
        let mut rows = vec![difference("match length (s)".to_owned(), &Self::length_secs)];
        for secs in moments(self.longest_secs().max(before.longest_secs())).skip(2).step_by(2) {
            rows.push(difference(format!("alive at {secs} s"), &|sample, result| {
                sample.alive_at(result, secs)
            }));
        }
        for kind in CAUSES {
            rows.push(difference(format!("deaths by {kind}"), &|_, result| {
                deaths(result, |cause| cause.kind() == kind)
            }));
        }
        for cause in
            self.causes().chain(before.causes()).filter(|cause| *cause != Cause::Fog).collect::<BTreeSet<_>>()
        {
            let row = difference(format!("deaths by {}", cause.name()), &|_, result| {
                deaths(result, |other| other == cause)
            });
            rows.extend((row.change.is_clear() || row.before.mean == 0.0).then_some(row));
        }
        rows
    }
}

pub const CAUSES: [&str; 3] = ["weapon", "hazard", "fog"];

pub fn deaths(result: &MatchResult, counts: impl Fn(Cause) -> bool) -> f64 {
    result.deaths.iter().filter(|death| counts(death.cause)).count() as f64
}

/// Round times from 0 to the end of the longest match, at most 21 of them.
fn moments(longest_secs: f64) -> impl Iterator<Item = f64> {
    let step = [5.0, 10.0, 30.0, 60.0, 120.0]
        .into_iter()
        .find(|step| longest_secs <= step * 20.0 && (*step >= 30.0 || longest_secs <= step * 13.0));
    let step = step.unwrap_or(360.0);
    (0..=(longest_secs / step).ceil() as u32).map(move |index| f64::from(index) * step)
}
