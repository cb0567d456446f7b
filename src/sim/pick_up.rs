//! Taking loot. A pick-up is all or nothing, and what it replaces is dropped.

use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::fighter::{Body, Fighter};
use super::loadout::{Loadout, Use};
use super::loot::{Loot, Pile};
use super::pools::Pools;
use super::stats::Stats;
use super::zone::Zone;
use super::{Catalog, Cycle, Dice, Outcomes, Step};
use crate::config::{Config, FighterConfig, LootConfig};
use crate::frame::{Intent, Outcome, PickUp};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Cycle, pick_up_loot.in_set(Step::PickUps));
}

/// The nearest pile that a fighter would take something from, as (squared distance, uid):
/// the one asked for, or with `None` a plain upgrade that it is flying over.
pub fn claim(
    config: &Config,
    loot: &Loot,
    position: Vec2,
    loadout: &Loadout,
    asked: Option<PickUp>,
) -> Option<(f32, u32)> {
    let (range, least) = terms(&config.loot, asked);
    let wanted = |&(_, uid, pile): &(f32, u32, &Pile)| {
        !matches!(asked, Some(PickUp::Item(asked)) if asked != uid)
            && pile.best_for(loadout, &config.fighter).1 >= least
    };
    let reach = config.fighter.radius + config.loot.item_radius + range;
    if loot.is_surely_beyond(position, reach) {
        return None;
    }
    loot.within(position, reach)
        .filter(wanted)
        .map(|(squared, uid, _)| (squared, uid))
        .min_by(|a, b| a.0.total_cmp(&b.0))
}

/// How far a fighter reaches, and the least use that it must have for an item.
fn terms(config: &LootConfig, asked: Option<PickUp>) -> (f32, Use) {
    if asked.is_some() { (config.pick_up_range, Use::Swap) } else { (config.auto_range, Use::PlainUpgrade) }
}

type Collector<'a> =
    (Entity, &'a Fighter, &'a Body, &'a Intent, &'a mut Loadout, &'a mut Stats, &'a mut Pools);

fn pick_up_loot(
    (catalog, craft, loot_config): (Res<Catalog>, Res<FighterConfig>, Res<LootConfig>),
    zone: Res<Zone>,
    mut loot: ResMut<Loot>,
    mut outcomes: ResMut<Outcomes>,
    mut dice: Local<Dice<'p'>>,
    mut fighters: Query<Collector>,
) {
    if !loot_config.enabled {
        return;
    }
    let mut claims = Vec::new();
    for (entity, _, body, intent, loadout, _, pools) in &fighters {
        if body.is_landed() && pools.health > 0.0 {
            let claim = |asked| {
                claim(&catalog, &loot, body.position, loadout, asked)
                    .map(|(squared, uid)| (squared, uid, entity, asked))
            };
            claims.extend(intent.pick_up.and_then(|asked| claim(Some(asked))).or_else(|| claim(None)));
        }
    }
    // The nearest fighter gets it, and chance settles a tie, never a place in the list.
    claims.shuffle(&mut dice.0);
    claims.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, uid, entity, asked) in claims {
        let Ok((_, fighter, _, _, mut loadout, mut stats, mut pools)) = fighters.get_mut(entity) else {
            continue;
        };
        let best = loot.pile(uid).map(|pile| pile.best_for(&loadout, &craft));
        let Some((index, _)) = best.filter(|&(_, best)| best >= terms(&loot_config, asked).1) else {
            continue;
        };
        let Some(mut pile) = loot.remove(uid) else { continue };
        let item = pile.contents.remove(index);
        outcomes.now.push(Outcome::PickedUp { fighter: fighter.id, item: item.name });
        pile.contents.extend(loadout.take(item));
        stats.refit(&craft, &loadout, &zone, &mut pools);
        match (pile.contents.is_empty(), pile.is_container) {
            (true, _) => {}
            (false, true) => loot.put_back(uid, pile),
            (false, false) => loot.put(&catalog, pile),
        }
    }
}
