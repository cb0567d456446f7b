//! What the interface calls fighters, and the causes of their deaths.

use super::Desk;
use crate::frame::{Cause, FighterId};
use crate::text::plain;
use crate::view::Side;

/// "You", or its script with its team and id as logs give them, such as "Hunter 3.1".
pub fn fighter_name(desk: &Desk, id: FighterId) -> String {
    let scene = desk.director.session.scene();
    match desk.sides().side(id) {
        Side::Me => "You".to_owned(),
        Side::Ally => format!("Wingmate {}", id % scene.team_size + 1),
        _ if scene.team_size == 1 => scene.team_name(id),
        _ => format!("{}.{}", scene.team_name(scene.team_of(id)), id % scene.team_size),
    }
}

/// Such as "Hunter 3.1's rail" or "the fog".
pub fn blame(desk: &Desk, cause: Cause, killer: Option<FighterId>) -> String {
    match (cause, killer.map(|killer| fighter_name(desk, killer))) {
        (Cause::Weapon(weapon), Some(killer)) => format!("{killer}'s {weapon}"),
        (Cause::Weapon(weapon), None) => format!("a stray {weapon} shot"),
        (_, Some(killer)) => format!("the {}, driven there by {killer}", plain(cause.name())),
        (_, None) => format!("the {}", plain(cause.name())),
    }
}
