//! Commands typed in chat, and the game's announcements.

use fogfall::director::Director;

use super::{run_until, started, text};
use crate::support::folder_with;

fn has_said(director: &Director, words: &str) -> bool {
    director.chat.lines().iter().any(|line| line.text.contains(words))
}

#[test]
fn chat_answers_commands_and_carries_stages_and_the_winner() {
    let folder = folder_with(&[
        ("zone.ron", "(enabled: true, cell_size: 50, diameters: [30], stage_secs: [2, 100])"),
        ("scripts/idle.luau", ""),
    ]);
    let mut director = started(&["duel", text(folder.path())], &["rusher", "idle"], false);
    ["/help", "/redy", "hello\u{1b}[2J"].into_iter().for_each(|line| director.type_line(line));
    run_until(&mut director, |it| it.session.result.is_some());
    for words in [
        "/unready steps out",
        "did you mean `/ready`?",
        "hello [2J",
        "Stage 1 lasts 2 s, with 5 stages to come",
        "Stage 2",
        "wins the match",
    ] {
        assert!(has_said(&director, words), "{words}");
    }
}
