//! Loads the text being edited on a thread of its own, so that typing never waits.

use std::sync::mpsc::{self, Receiver, Sender};

use crate::config::Diagnostic;
use crate::contest::{Choice, Contest, Prepared};

pub struct Previewer {
    requests: Sender<(u32, Choice)>,
    replies: Receiver<(u32, Prepared)>,
    asked: (u32, Option<Choice>),
    answered: u32,
    /// The last text that loaded.
    pub contest: Contest,
    /// For the last text that was read, whether or not it loaded.
    pub diagnostics: Vec<Diagnostic>,
}

impl Previewer {
    pub fn new(contest: Contest) -> Self {
        let (requests, inbox) = mpsc::channel::<(u32, Choice)>();
        let (outbox, replies) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let (number, choice) = inbox.try_iter().last().unwrap_or(first);
                let _ = outbox.send((number, choice.prepare()));
            }
        });
        Self { requests, replies, asked: (0, None), answered: 0, contest, diagnostics: Vec::new() }
    }

    /// Asks for a choice to be loaded, if it differs from the last or the files on disk have changed.
    pub fn ask(&mut self, choice: Choice, files_changed: bool) {
        if files_changed || self.asked.1.as_ref() != Some(&choice) {
            self.asked = (self.asked.0 + 1, Some(choice.clone()));
            let _ = self.requests.send((self.asked.0, choice));
        }
    }

    /// Takes up what has been loaded since the last call.
    pub fn collect(&mut self) {
        for (number, prepared) in self.replies.try_iter() {
            (self.answered, self.diagnostics) = (number, prepared.diagnostics);
            self.contest = prepared.contest.unwrap_or_else(|| self.contest.clone());
        }
    }

    pub fn is_busy(&self) -> bool {
        self.answered != self.asked.0
    }
}
