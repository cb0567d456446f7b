//! Commands typed in chat, and the game's announcements.

use fogfall::director::Director;
use fogfall::frame::Intent;

use super::{run_until, started, text};
use crate::support::{assert_near, folder_with};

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

#[test]
fn after_a_jump_ahead_each_line_is_as_old_as_the_match_makes_it() {
    let folder = folder_with(&[
        ("zone.ron", "(enabled: true, cell_size: 50, diameters: [30], stage_secs: [20, 100])"),
        ("scripts/idle.luau", ""),
    ]);
    let mut director = started(&["duel", text(folder.path())], &["idle", "idle"], false);
    let age_of = |director: &Director, words: &str| {
        director.chat.lines().iter().find(|line| line.text.starts_with(words)).map(|line| line.age)
    };
    director.session.skip_to(1100);
    while director.session.is_hurrying() {
        director.advance(0.0, Intent::default());
    }
    assert_near(age_of(&director, "Stage 1").unwrap(), 22.0, 0.05);
    assert_near(age_of(&director, "Stage 2").unwrap(), 2.0, 0.05);

    director.session.seek(0);
    director.advance(0.1, Intent::default());
    assert_near(age_of(&director, "Stage 1").unwrap(), 0.1, 0.05);
    director.session.seek(900);
    director.advance(0.0, Intent::default());
    assert_near(age_of(&director, "Stage 1").unwrap(), 18.0, 0.05);
    assert_eq!(age_of(&director, "Stage 2"), None);
}
