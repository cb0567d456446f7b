//! What the interface calls fighters, what ails them, and the causes of their deaths.

use super::Desk;
use crate::frame::{Cause, FighterId, LASTING_KINDS};
use crate::text::plain;

/// Each of `LASTING_KINDS`, by what it does to the fighter.
pub const AILMENTS: [&str; LASTING_KINDS.len()] =
    ["Shield draining", "Corroding", "Boost draining", "Burning", "Slowed", "Shield leaking", "Guns jamming"];

/// "You", "Wingmate 2", or a call sign such as "Hunter 3-B" for the second fighter of team 3.
pub fn fighter_name(desk: &Desk, id: FighterId) -> String {
    let (scene, seat) = (desk.director.session.scene(), &desk.director.session.seat);
    let (team, member) = (scene.team_of(id), id % scene.team_size);
    match seat {
        Some(seat) if seat.fighter == id => "You".to_owned(),
        Some(seat) if scene.team_of(seat.fighter) == team => format!("Wingmate {}", member + 1),
        _ if scene.team_size == 1 => scene.team_name(team),
        _ => {
            let letter = ('A'..='Z').nth(member).map_or_else(|| (member + 1).to_string(), String::from);
            format!("{}-{letter}", scene.team_name(team))
        }
    }
}

/// The end of a fighter's name, which tells it from the rest of its team.
pub fn initial(desk: &Desk, id: FighterId) -> String {
    fighter_name(desk, id).rsplit([' ', '-']).next().unwrap_or_default().to_owned()
}

/// As `fighter_name`, but a fighter that the player died in stays "You".
pub fn victim_name(desk: &Desk, id: FighterId) -> String {
    let mut deaths = desk.director.session.seat.iter().flat_map(|seat| &seat.deaths);
    if deaths.any(|death| death.fighter == id) { "You".to_owned() } else { fighter_name(desk, id) }
}

/// Such as "Hunter 3-B's rail" or "the fog".
pub fn blame(desk: &Desk, cause: Cause, killer: Option<FighterId>) -> String {
    match (cause, killer.map(|killer| fighter_name(desk, killer))) {
        (Cause::Weapon(weapon), Some(killer)) => format!("{killer}'s {weapon}"),
        (Cause::Weapon(weapon), None) => format!("a stray {weapon} shot"),
        (_, Some(killer)) => format!("the {}, driven there by {killer}", plain(cause.name())),
        (_, None) => format!("the {}", plain(cause.name())),
    }
}
