//! The objects that scripts sense, and their fields.

use bevy::math::Vec2;

use super::luau::{Field, Head, Kind, Object, Slot, Stack, fields, object_kind};
use crate::geometry::Solid;
use crate::name::Name;

/// The kinds that a VM can hold.
pub const KINDS: &[&Kind] = &[
    Fighter::KIND,
    Me::KIND,
    Item::KIND,
    Container::KIND,
    Bullet::KIND,
    Hazard::KIND,
    Obstacle::KIND,
    Landmark::KIND,
    Game::KIND,
    Zone::KIND,
];

/// Each family numbers its own members, so a `uid` holds both.
#[derive(Clone, Copy)]
pub enum Family {
    Fighter,
    Bullet,
    Hazard,
    Item,
    Obstacle,
    Landmark,
}

const FAMILIES: u64 = 8;

impl Family {
    pub fn head(self, number: usize, position: Vec2, radius: f32) -> Head {
        Head { uid: (number as i64 * FAMILIES as i64 + self as i64) as f64, position, radius }
    }

    /// The number of a member of this family, from its head.
    pub fn number_of(self, head: Head) -> Option<usize> {
        (head.uid as u64 % FAMILIES == self as u64).then_some((head.uid as u64 / FAMILIES) as usize)
    }
}

object_kind!(Head = 0 c"Object"; fields!(Head:
    c"uid" => uid, "Unique in the match. Compare objects, and key tables, by this.";
    c"position" => position, "Its centre. y grows downward.";
    c"radius" => radius, "Its size: for a hazard its outer range, and for a box the circle around it.";
));

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Fighter {
    pub head: Head,
    pub velocity: Vec2,
    pub id: u32,
    pub team: u32,
    pub rotation: f32,
    pub altitude: f32,
    pub health: f32,
    pub max_health: f32,
    pub shield: f32,
    pub max_shield: f32,
    pub thrust: f32,
    pub max_speed: f32,
    pub turn_speed: f32,
    pub cooldown: u32,
    pub shoot_cooldown: u32,
    pub shoot_speed: f32,
    pub range: f32,
    pub is_player: bool,
    pub weapon: Name,
}

object_kind!(Fighter = 1 c"Fighter" from Head, at head; fields!(Fighter:
    c"id" => id, "Its number in its team, from 0.";
    c"team" => team, "Its team's number, from 0.";
    c"isPlayer" => is_player, "Whether a human is flying it.";
    c"velocity" => velocity, "Units a cycle.";
    c"rotation" => rotation, "The way it faces, in radians: 0 is right, and it grows clockwise.";
    c"altitude" => altitude, "Height during the drop, and 0 once landed.";
    c"health" => health, "It is destroyed at 0.";
    c"maxHealth" => max_health, "The most health it can have.";
    c"shield" => shield, "What its shield holds now.";
    c"maxShield" => max_shield, "Its shield's capacity.";
    c"thrust" => thrust, "Acceleration at full throttle.";
    c"maxSpeed" => max_speed, "The speed that full throttle tends to.";
    c"turnSpeed" => turn_speed, "Radians a cycle.";
    c"cooldown" => cooldown, "Cycles until it can shoot.";
    c"shootCooldown" => shoot_cooldown, "Cycles from one shot to the next.";
    c"shootSpeed" => shoot_speed, "The speed of its bullets.";
    c"range" => range, "How far its bullets fly.";
    c"weapon" => weapon, "The name of the weapon in hand.";
));

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Me {
    pub fighter: Fighter,
    pub energy: f32,
    pub heat: f32,
    pub fog_level: u32,
    pub sight_range: f32,
    pub kits: u32,
    pub weapon_tier: u32,
    pub overheated: bool,
    pub repairing: bool,
    pub items: Carried,
    pub spare_weapon: Option<Name>,
    pub difficulty: Name,
}

object_kind!(Me = 2 c"Me" from Fighter, at fighter; fields!(Me:
    c"energy" => energy, "0 to 1. Boosting spends it.";
    c"heat" => heat, "0 to 1. Firing raises it.";
    c"overheated" => overheated, "Whether heat has locked the guns.";
    c"fogLevel" => fog_level, "The level of fog here, and 0 when safe.";
    c"sightRange" => sight_range, "How far the senses reach.";
    c"kits" => kits, "Repair kits carried.";
    c"repairing" => repairing, "Whether a kit is at work.";
    c"weaponTier" => weapon_tier, "The tier of the weapon in hand, and 0 for one that is never loot.";
    c"items" => items, "The names of all that is carried.";
    c"spareWeapon" => spare_weapon, "The name of the other weapon, if there is one.";
    c"difficulty" => difficulty, "\"easy\", \"normal\" or \"hard\". What it means is up to the script.";
));

/// Stands for the list of what `me` carries, which is made only when it is read.
#[derive(Clone, Copy)]
pub struct Carried;

impl Slot for Carried {
    const TYPE: &'static str = "{ string }";

    fn push(self, stack: Stack) {
        let names: Vec<Name> = stack.with_host(|host| host.me.loadout.all().map(|item| item.name).collect());
        stack.push_list(names.into_iter(), |name| name.push(stack));
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bullet {
    pub head: Head,
    pub velocity: Vec2,
    pub team: u32,
    pub damage: f32,
    pub blast_radius: f32,
    pub cycles_left: f32,
    pub weapon: Name,
}

object_kind!(Bullet = 3 c"Bullet" from Head, at head; fields!(Bullet:
    c"velocity" => velocity, "Units a cycle.";
    c"team" => team, "The team that fired it.";
    c"damage" => damage, "What a direct hit deals.";
    c"blastRadius" => blast_radius, "0 if it has no blast.";
    c"cyclesLeft" => cycles_left, "Until it reaches the end of its range.";
    c"weapon" => weapon, "The name of the weapon that fired it.";
));

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Hazard {
    pub head: Head,
    pub velocity: Vec2,
    pub inner_radius: f32,
    pub strength: f32,
    pub damage: f32,
    pub starts_in: u32,
    pub cycles_left: f64,
    pub harmful: bool,
    pub system_wide: bool,
    pub name: Name,
}

object_kind!(Hazard = 4 c"Hazard" from Head, at head; fields!(Hazard:
    c"innerRadius" => inner_radius, "The hole in a ring, and 0 for a disc.";
    c"velocity" => velocity, "Its drift, in units a cycle.";
    c"strength" => strength, "Its strength now, and 0 during its warning.";
    c"damage" => damage, "Mean health lost a second at its peak, at its worst spot. Negative heals.";
    c"harmful" => harmful, "Whether it damages, hinders or pushes.";
    c"systemWide" => system_wide, "Whether it hits everyone, wherever they are.";
    c"startsIn" => starts_in, "Cycles of warning left.";
    c"cyclesLeft" => cycles_left, "Cycles until it ends, or `math.huge`.";
    c"name" => name, "Its name in `hazards.ron`.";
));

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Item {
    pub head: Head,
    pub tier: u32,
    pub is_upgrade: bool,
    pub name: Name,
    pub category: &'static str,
}

object_kind!(Item = 5 c"Item" from Head, at head; fields!(Item:
    c"tier" => tier, "1 (common) to 4 (best); for a container, that of its best item.";
    c"isUpgrade" => is_upgrade, "Whether taking it, or something in it, would leave you better off.";
    c"name" => name, "Its name in `loot.ron` or `weapons.ron`, or \"container\".";
    c"category" => category, "\"weapon\", \"shield\", \"kit\", \"module\" or \"container\".";
));

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Container {
    pub item: Item,
    pub contents: Contents,
}

object_kind!(Container = 6 c"Item" from Item, at item; fields!(Container:
    c"contents" => contents, "What a container holds, and nil for anything else.";
));

/// As much as a fighter can carry. The list is made only when it is read.
#[derive(Clone, Copy)]
pub struct Contents(pub Head, pub [Option<Name>; 32]);

impl Slot for Contents {
    const TYPE: &'static str = "{ Item }?";

    fn push(self, stack: Stack) {
        let items: Vec<Item> = stack.with_host(|host| {
            let known = self.1.iter().flatten().filter_map(|name| host.world.config.items.get(name));
            known.map(|item| host.item(self.0, item)).collect()
        });
        stack.push_list(items.into_iter(), |item| stack.push_optional(Some(item)));
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Obstacle {
    pub head: Head,
    pub solid: Solid,
}

object_kind!(Obstacle = 7 c"Obstacle" from Head, at head; fields!(Obstacle:
    c"corners" => solid, "A box's four corners, and nil for a circle.";
));

impl Slot for Solid {
    const TYPE: &'static str = "{ vector }?";

    fn push(self, stack: Stack) {
        self.corners().map_or_else(
            || stack.push_nil(),
            |corners| stack.push_list(corners.into_iter(), |corner| stack.push_vector(corner)),
        );
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Landmark {
    pub head: Head,
    pub tier: u32,
    pub name: Name,
}

object_kind!(Landmark = 8 c"Landmark" from Head, at head; fields!(Landmark:
    c"tier" => tier, "The tier of its best loot spot, and 0 with none.";
    c"name" => name, "Its name on the map.";
));

#[derive(Clone, Copy)]
pub struct Game {
    pub width: f32,
    pub height: f32,
    pub cycle: u32,
    pub cycles_per_second: u32,
    pub team_size: u32,
    pub teams_alive: u32,
    pub fighters_alive: u32,
}

object_kind!(Game = 16 c"Game"; fields!(Game:
    c"width" => width, "The arena's width. (0, 0) is its centre.";
    c"height" => height, "The arena's height.";
    c"cycle" => cycle, "The cycle being played, from 0.";
    c"cyclesPerSecond" => cycles_per_second, "Cycles in a second.";
    c"teamSize" => team_size, "Fighters that each team started with.";
    c"teamsAlive" => teams_alive, "Teams still in the match.";
    c"fightersAlive" => fighters_alive, "Fighters still in the match.";
));

#[derive(Clone, Copy)]
pub struct Zone {
    pub stage: u32,
    pub radius: f32,
    pub center: Vec2,
    pub cycles_left: f64,
    pub cycles_until_fog: f64,
}

object_kind!(Zone = 17 c"Zone"; fields!(Zone:
    c"stage" => stage, "The stage, from 1.";
    c"cyclesLeft" => cycles_left, "Cycles left in the stage, or `math.huge` if it never ends.";
    c"center" => center, "The centre of the circle to be in: the one just inside the warning zone.";
    c"radius" => radius, "Its radius, less a margin so that all of it is in its cells. With no zone it holds the arena.";
    c"cyclesUntilFog" => cycles_until_fog, "Cycles until there is fog just outside that circle, or `math.huge` with no zone.";
));
