//! Chat: announcements, what scripts say, and what the player types.

use std::collections::VecDeque;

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
    /// Real seconds since it was said.
    pub age: f32,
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
        let text = text::plain(text).chars().take(2 * limits::SAY_CHARS).collect();
        self.extend([ChatLine { speaker, text, age: 0.0 }]);
    }

    pub(super) fn announce(&mut self, text: impl AsRef<str>) {
        self.add(Speaker::Game, text.as_ref());
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
    }

    pub(super) fn age(&mut self, secs: f32) {
        self.lines.iter_mut().for_each(|line| line.age += secs);
    }

    pub(super) fn hear(&mut self, frame: &Frame, scene: &Scene) {
        for outcome in &frame.outcomes {
            match outcome {
                Outcome::Said { fighter, text } => self.add(Speaker::Fighter(*fighter), text),
                Outcome::StageBegan { stage } => self.announce(stage_news(scene, *stage)),
                Outcome::Ended(Verdict::Won { team }) => {
                    self.announce(format!("{} wins the match.", scene.team_name(*team)))
                }
                Outcome::Ended(Verdict::Draw) => self.announce("The last teams fell together. It is a draw."),
                Outcome::Ended(Verdict::TimeLimit) => self.announce("Time is up. It is a draw."),
                _ => {}
            }
        }
    }
}

fn stage_news(scene: &Scene, stage: u32) -> String {
    let Some(secs) = scene.stage_secs.get((stage as usize).wrapping_sub(1)) else {
        return format!("Stage {stage}, the last. The fog is at its worst everywhere.");
    };
    let left = text::counted(scene.stage_secs.len() + 1 - stage as usize, "stage");
    format!("Stage {stage} lasts {secs:.0} s, with {left} to come.")
}
