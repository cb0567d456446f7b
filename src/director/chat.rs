//! Chat: announcements, what scripts say, and what the player types.

use std::collections::VecDeque;

use super::Session;
use crate::frame::{FighterId, Frame, Outcome, Scene, Verdict};
use crate::{limits, text};

const MOST_LINES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Game,
    Player,
    Fighter(FighterId),
}

#[derive(Clone, Debug)]
pub struct ChatLine {
    pub speaker: Speaker,
    pub text: String,
    /// Seconds since it was said: real ones, or the match's if more of those have gone by.
    pub age: f32,
    /// Of the frame that it came from, if it came from the match.
    pub cycle: Option<u32>,
}

#[derive(Default)]
pub struct Chat {
    lines: VecDeque<ChatLine>,
}

impl Chat {
    /// Oldest first.
    pub fn lines(&self) -> &VecDeque<ChatLine> {
        &self.lines
    }

    pub(super) fn extend(&mut self, lines: impl IntoIterator<Item = ChatLine>) {
        self.lines.extend(lines);
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    pub(super) fn add(&mut self, speaker: Speaker, text: &str) {
        self.add_at(None, speaker, text);
    }

    fn add_at(&mut self, cycle: Option<u32>, speaker: Speaker, text: &str) {
        let text = text::plain(text).chars().take(2 * limits::SAY_CHARS).collect();
        self.extend([ChatLine { speaker, text, age: 0.0, cycle }]);
    }

    pub(super) fn announce(&mut self, text: impl AsRef<str>) {
        self.add(Speaker::Game, text.as_ref());
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
    }

    /// After a rewind, the later lines will be heard again.
    pub(super) fn forget_after(&mut self, cycle: u32) {
        self.lines.retain(|line| line.cycle.is_none_or(|said| said <= cycle));
    }

    /// Takes in what the session has just played, in `secs` of real time.
    pub(super) fn follow(&mut self, session: &Session, secs: f32) {
        let (scene, shown) = (session.scene(), session.frame().cycle);
        self.lines.iter_mut().for_each(|line| line.age += secs);
        session.passed().iter().for_each(|frame| self.hear(frame, scene));
        for line in &mut self.lines {
            let match_secs = line.cycle.map_or(0.0, |said| scene.secs(shown.saturating_sub(said)));
            line.age = line.age.max(match_secs);
        }
    }

    fn hear(&mut self, frame: &Frame, scene: &Scene) {
        let cycle = Some(frame.cycle);
        for outcome in &frame.outcomes {
            match outcome {
                Outcome::Said { fighter, text } => self.add_at(cycle, Speaker::Fighter(*fighter), text),
                Outcome::StageBegan { stage } => {
                    self.add_at(cycle, Speaker::Game, &stage_news(scene, *stage))
                }
                Outcome::Ended(verdict) => self.add_at(cycle, Speaker::Game, &verdict_news(scene, *verdict)),
                _ => {}
            }
        }
    }
}

/// A heading, and the reason for it.
pub fn verdict_words(scene: &Scene, verdict: Verdict, own_team: Option<usize>) -> (String, &'static str) {
    match verdict {
        Verdict::Won { team } if Some(team) == own_team => {
            ("Victory".to_owned(), "Yours is the last team standing")
        }
        Verdict::Won { team } => (format!("{} wins", scene.team_name(team)), "The last team standing"),
        Verdict::Draw => ("Draw".to_owned(), "The last teams fell together"),
        Verdict::TimeLimit => ("Draw".to_owned(), "Time is up"),
    }
}

fn verdict_news(scene: &Scene, verdict: Verdict) -> String {
    let (heading, reason) = verdict_words(scene, verdict, None);
    match verdict {
        Verdict::Won { .. } => format!("{heading} the match."),
        Verdict::Draw | Verdict::TimeLimit => format!("{reason}. It is a draw."),
    }
}

fn stage_news(scene: &Scene, stage: u32) -> String {
    let Some(secs) = scene.stage_secs.get((stage as usize).wrapping_sub(1)) else {
        return format!("Stage {stage}, the last. The fog is at its worst everywhere.");
    };
    let left = text::counted(scene.stage_secs.len() + 1 - stage as usize, "stage");
    format!("Stage {stage} lasts {secs:.0} s, with {left} to come.")
}
