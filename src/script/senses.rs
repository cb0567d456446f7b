//! What a fighter can sense, and the objects that stand for it.

use std::sync::LazyLock;

use bevy::math::Vec2;

use super::host::{CraftItem, Host};
use super::luau::Head;
use super::objects::{self, Carried, Contents, Family};
use crate::config::Item;
use crate::frame::{FighterId, Presence};
use crate::name::Name;
use crate::sim::hazard::Instance;
use crate::sim::loadout::Use;
use crate::sim::loot::Pile;
use crate::sim::weapon::shoot_cooldown;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    Enemies,
    Allies,
    Bullets,
    Hazards,
    Loot,
    Obstacles,
    Landmarks,
}

impl Host<'_> {
    /// Fills `found` with (squared distance, index), nearest first. `range` is to the nearest edge.
    pub fn sense(&self, sense: Sense, range: f32, found: &mut Vec<(f32, usize)>) {
        let (world, here, team) = (self.world, self.position(), self.me.fighter.team);
        let (config, sight) = (world.config, range.min(self.me.stats.sight_range));
        found.clear();
        match sense {
            Sense::Enemies => found.extend(self.enemies_within(sight)),
            Sense::Allies => {
                let size = config.game.team_size as usize;
                let others = (team * size..(team + 1) * size).filter(|&id| id != self.me.fighter.id);
                let living = others.filter(|&id| world.crowd.members[id].presence != Presence::Destroyed);
                let placed = living.map(|id| (world.crowd.members[id].position.distance_squared(here), id));
                found.extend(placed.filter(|(squared, _)| squared.sqrt() - config.fighter.radius <= range));
            }
            Sense::Bullets => {
                let (indexed_in, strip) = &mut *world.scratch.bullet_index.borrow_mut();
                if indexed_in.replace(world.cycle) != Some(world.cycle) {
                    world.bullets.index(strip);
                }
                found.extend(strip.within(here, sight + world.bullets.largest_radius).filter(
                    |&(squared, index)| {
                        let bullet = &world.bullets.flying[index];
                        bullet.can_hit(self.me.fighter.id, team, config.game.friendly_fire)
                            && squared.sqrt() - bullet.item.as_weapon().radius <= sight
                    },
                ));
            }
            Sense::Hazards => {
                let sensed = world
                    .hazards
                    .live
                    .iter()
                    .enumerate()
                    .filter(|(_, instance)| self.senses_hazard(instance, sight));
                found.extend(
                    sensed.map(|(index, instance)| (instance.position.distance_squared(here), index)),
                );
            }
            Sense::Loot => {
                found.extend(
                    world
                        .loot
                        .within(here, sight + config.loot.item_radius)
                        .map(|(squared, uid, _)| (squared, uid as usize)),
                );
            }
            Sense::Obstacles => {
                config.arena.terrain.within(here, sight, found);
                for (distance, index) in found.iter_mut() {
                    *distance = config.arena.terrain.solids()[*index].center.distance_squared(here);
                }
            }
            Sense::Landmarks => {
                let near = config
                    .arena
                    .landmarks
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| it.position.distance(here) - it.radius <= range);
                found.extend(near.map(|(index, landmark)| (landmark.position.distance_squared(here), index)));
            }
        }
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    }

    pub fn enemies_within(&self, sight: f32) -> impl Iterator<Item = (f32, FighterId)> {
        let crowd = self.world.crowd;
        let near = crowd.landed_within(self.position(), sight + self.world.config.fighter.radius);
        near.filter(|&(_, id)| crowd.members[id].team != self.me.fighter.team)
    }

    pub fn senses_hazard(&self, instance: &Instance, sight: f32) -> bool {
        instance.hazard.reaches(instance.position.distance(self.position()), sight)
    }

    /// Whether it may know where a fighter is, living or just destroyed.
    pub fn knows_of(&self, id: FighterId) -> bool {
        let member = &self.world.crowd.members[id];
        let reach = self.me.stats.sight_range + self.world.config.fighter.radius;
        member.team == self.me.fighter.team
            || (member.presence != Presence::Airborne
                && member.position.distance_squared(self.position()) <= reach * reach)
    }

    pub fn fighter(&self, id: FighterId) -> objects::Fighter {
        self.describe((self.world.craft)(id))
    }

    #[inline]
    fn describe(&self, craft: CraftItem) -> objects::Fighter {
        let CraftItem { fighter, body, stats, pools, loadout } = craft;
        let (config, weapon) = (self.world.config, loadout.weapon().as_weapon());
        objects::Fighter {
            head: Family::Fighter.head(fighter.id, body.position, config.fighter.radius),
            velocity: body.velocity,
            id: fighter.id as u32 - fighter.team as u32 * config.game.team_size,
            team: fighter.team as u32,
            rotation: body.rotation,
            altitude: body.altitude,
            health: pools.health,
            max_health: stats.max_health,
            shield: pools.shield,
            max_shield: stats.max_shield,
            thrust: stats.thrust,
            max_speed: stats.max_speed,
            turn_speed: stats.turn_speed,
            cooldown: pools.cooldown,
            shoot_cooldown: shoot_cooldown(weapon, stats),
            shoot_speed: weapon.shoot_speed,
            range: weapon.range,
            is_player: fighter.human.is_some(),
            weapon: loadout.weapon().name,
        }
    }

    #[inline]
    pub fn myself(&self) -> objects::Me {
        let (CraftItem { stats, pools, loadout, .. }, config) = (self.me, &self.world.config.fighter);
        objects::Me {
            fighter: self.describe(self.me),
            energy: pools.energy / config.max_energy,
            heat: pools.heat / config.max_heat,
            fog_level: self.world.zone.fog_level_at(self.position()),
            sight_range: stats.sight_range,
            kits: loadout.kits().len() as u32,
            weapon_tier: loadout.weapon().tier,
            overheated: pools.overheated,
            repairing: pools.repair.is_some(),
            items: Carried,
            spare_weapon: loadout.spare_weapon().map(|item| item.name),
            difficulty: self.difficulty,
        }
    }

    pub fn bullet(&self, index: usize) -> objects::Bullet {
        let bullet = &self.world.bullets.flying[index];
        let weapon = bullet.item.as_weapon();
        objects::Bullet {
            head: Family::Bullet.head(bullet.uid as usize, bullet.position, weapon.radius),
            velocity: bullet.velocity(),
            team: bullet.team as u32,
            damage: weapon.bullet_damage(),
            blast_radius: weapon.impact.blast_radius,
            cycles_left: ((weapon.range - bullet.flown) / weapon.shoot_speed).ceil(),
            weapon: bullet.item.name,
        }
    }

    pub fn hazard(&self, index: usize) -> objects::Hazard {
        let instance = &self.world.hazards.live[index];
        let hazard = &instance.hazard;
        objects::Hazard {
            head: Family::Hazard.head(instance.uid as usize, instance.position, hazard.range.max),
            velocity: instance.velocity,
            inner_radius: hazard.range.min,
            strength: instance.strength(),
            damage: hazard.health_per_sec(self.world.config, instance.peak(), hazard.worst_distance()),
            starts_in: (-instance.age).max(0) as u32,
            cycles_left: instance
                .life
                .map_or(f64::INFINITY, |life| f64::from(life) - f64::from(instance.age)),
            harmful: hazard.impact.is_harmful(),
            system_wide: hazard.system_wide,
            name: instance.name,
        }
    }

    pub fn is_upgrade(&self, item: &Item) -> bool {
        self.me.loadout.use_for(item, &self.world.config.fighter) >= Use::BetterSwap
    }

    pub fn item(&self, head: Head, item: &Item) -> objects::Item {
        objects::Item {
            head,
            tier: item.tier,
            is_upgrade: self.is_upgrade(item),
            name: item.name,
            category: item.category.word(),
        }
    }

    pub fn head_of_pile(&self, uid: usize, pile: &Pile) -> Head {
        Family::Item.head(uid, pile.position, self.world.config.loot.item_radius)
    }

    pub fn container(&self, uid: usize, pile: &Pile) -> objects::Container {
        static CONTAINER: LazyLock<Name> = LazyLock::new(|| Name::new("container"));
        let head = self.head_of_pile(uid, pile);
        let tier = pile.contents.iter().map(|item| item.tier).max().unwrap_or(0);
        let is_upgrade = pile.contents.iter().any(|item| self.is_upgrade(item));
        objects::Container {
            item: objects::Item { head, tier, is_upgrade, name: *CONTAINER, category: "container" },
            contents: Contents(
                head,
                std::array::from_fn(|index| pile.contents.get(index).map(|item| item.name)),
            ),
        }
    }

    pub fn obstacle(&self, index: usize) -> objects::Obstacle {
        let solid = self.world.config.arena.terrain.solids()[index];
        objects::Obstacle { head: Family::Obstacle.head(index, solid.center, solid.reach), solid }
    }

    pub fn landmark(&self, index: usize) -> objects::Landmark {
        let landmark = &self.world.config.arena.landmarks[index];
        objects::Landmark {
            head: Family::Landmark.head(index, landmark.position, landmark.radius),
            tier: landmark.tier,
            name: landmark.name,
        }
    }

    /// The signed angle from its nose to a place, and 0 to its own.
    pub fn angle_to(&self, place: Vec2) -> f32 {
        let (nose, offset) = (self.nose(), place - self.position());
        if offset == Vec2::ZERO { 0.0 } else { nose.perp_dot(offset).atan2(nose.dot(offset)) }
    }
}
