//! Nothing in a file can exhaust the machine: past a limit it is refused, and the limit is named.

use fogfall::limits;

use super::Outcome;

fn table(name: &str, entries: usize, fields: impl Fn(usize) -> String) -> String {
    let entries: Vec<String> =
        (0..entries).map(|number| format!("\"n{number}\": ({})", fields(number))).collect();
    format!("({name}: {{{}}})", entries.join(",\n"))
}

#[test]
fn too_much_of_anything_is_refused_with_its_limit() {
    let doubling = |number: usize| {
        if number < 30 { format!("chains: [\"n{0}\", \"n{0}\"]", number + 1) } else { String::new() }
    };
    let rocks = "(shape: Circle(1), repeat: Row(count: 50000, step: (0.01, 0)))";
    let cases = [
        ("game.ron", "(teams: 1000000000)".to_owned(), limits::FIGHTERS.to_string()),
        ("game.ron", "(teams: 1000, team_size: 64)".to_owned(), format!("limit of {}", limits::FIGHTERS)),
        ("zone.ron", "(enabled: true, cell_size: 0.00001)".to_owned(), "from 1 to".to_owned()),
        ("zone.ron", "(".repeat(10_000), format!("limit of {}", limits::NESTING)),
        ("hazards.ron", format!("(hazards: {{\"{}\": ()}})", "n".repeat(1000)), format!("limit of {}", limits::NAME_CHARS)),
        ("hazards.ron", table("hazards", limits::TABLE_ENTRIES + 1, |_| String::new()), format!("limit of {}", limits::TABLE_ENTRIES)),
        ("hazards.ron", table("hazards", 2, |number| format!("like: \"n{}\"", 1 - number)), "loop".to_owned()),
        ("effects.ron", table("effects", 31, doubling), format!("limit of {}", limits::CHAINED_EFFECTS)),
        ("effects.ron", table("effects", 1, |_| "generation: Burst(count: 1000000000)".to_owned()), "from 0 to".to_owned()),
        ("arena.ron", format!("(obstacles: [{rocks}, {rocks}])"), format!("limit of {}", limits::OBSTACLES)),
        (
            "arena.ron",
            r#"(obstacles: [(shape: Structure("nest"))], structures: {"nest": (obstacles: [(shape: Structure("nest"))])})"#.to_owned(),
            "contains itself".to_owned(),
        ),
    ];
    for (name, text, limit) in cases {
        let said = Outcome::of_file(name, &text).refusal();
        assert!(said.contains(&limit), "{limit} is not in {said}");
    }
}

#[test]
fn a_billion_cells_are_refused() {
    let files =
        [("zone.ron", "(enabled: true, cell_size: 1)"), ("arena.ron", "(width: 40000, height: 40000)")];
    let said = Outcome::of_mods(&[&files]).refusal();
    assert!(said.contains(&format!("limit of {}", limits::CELLS_A_SIDE)), "{said}");
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let said = Outcome::of_file("zone.ron", &" ".repeat(limits::FILE_BYTES as usize + 1)).refusal();
    assert!(said.contains(&format!("limit of {} MB", limits::FILE_BYTES >> 20)), "{said}");
}

#[test]
fn a_file_of_nothing_but_faults_reports_only_the_first_few() {
    let said = Outcome::of_file("hazards.ron", &table("hazards", 2000, |_| "period: 0".to_owned())).refusal();
    assert_eq!(said.matches("error:").count(), 50);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_out_of_a_mod_is_not_read() {
    use crate::support::folder_with;

    let (outside, folder) = (folder_with(&[("private.txt", "a secret")]), folder_with(&[]));
    std::os::unix::fs::symlink(outside.path().join("private.txt"), folder.path().join("zone.ron")).unwrap();
    let said = Outcome::of_folders(&[folder]).refusal();
    assert!(said.contains("leads outside") && !said.contains("a secret"), "{said}");
}
