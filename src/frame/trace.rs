//! What a script did in a cycle, for logs and the inspector.

use bevy::math::Vec2;

use super::{FighterId, Intent};

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub cycle: u32,
    pub fighter: FighterId,
    pub text: String,
}

/// One error in a script, however often it came up.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptFault {
    /// The first fighter that it happened to, and when.
    pub fighter: FighterId,
    pub cycle: u32,
    /// With its file and line.
    pub message: String,
    pub count: u32,
    /// Whether it stopped a fighter's script.
    pub stopped: bool,
}

impl ScriptFault {
    /// Counts it with its like among those `from_same_source`. A script can make endless different
    /// errors, so it is dropped once there are too many of those, which leaves room for all others.
    pub fn add_to(self, faults: &mut Vec<Self>, from_same_source: impl Fn(&Self) -> bool) {
        const MOST_FAULTS: usize = 100;
        let is_alike = |known: &Self| known.message == self.message && from_same_source(known);
        if let Some(known) = faults.iter_mut().find(|known| is_alike(known)) {
            known.count = known.count.saturating_add(self.count);
            known.stopped |= self.stopped;
        } else if faults.iter().filter(|known| from_same_source(known)).count() < MOST_FAULTS {
            faults.push(self);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Drawing {
    Line(Vec2, Vec2),
    Circle(Vec2, f32),
    Text(Vec2, String),
}

/// One fighter's script in one cycle.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub cycle: u32,
    pub intent: Intent,
    /// `me`, field by field.
    pub state: Vec<(&'static str, String)>,
    pub sight_range: f32,
    /// Each sense by name, with what it would return: a position and a description.
    pub senses: Vec<(&'static str, Vec<(Vec2, String)>)>,
    /// As calls, such as `onStage(2)`.
    pub events: Vec<String>,
    pub log: Vec<String>,
    pub drawings: Vec<Drawing>,
    pub error: Option<String>,
    pub stopped: bool,
    /// Steps and bytes: used, and allowed.
    pub steps: (u32, u32),
    pub memory: (usize, usize),
}
