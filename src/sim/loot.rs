//! Loot on the ground: what is drawn for each spot, and where it lies.

use std::sync::Arc;

use bevy::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};

use super::loadout::{Loadout, Use, rebound};
use super::{Catalog, Rebind, Seed, Step};
use crate::config::{Category, Config, FighterConfig, Item, LootConfig, Prize};
use crate::frame::ItemView;
use crate::geometry::{Footprints, Strip};
use crate::limits;
use crate::name::Name;
use crate::random::{self, Random};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Loot>().add_systems(Rebind, rebind_loot.in_set(Step::PickUps));
}

/// One item, or a destroyed fighter's container.
pub struct Pile {
    pub position: Vec2,
    pub rotation: f32,
    pub is_container: bool,
    /// Never empty.
    pub contents: Vec<Arc<Item>>,
}

impl Pile {
    /// The index of the item that a fighter has most use for, and that use.
    pub fn best_for(&self, loadout: &Loadout, config: &FighterConfig) -> (usize, Use) {
        let ranked = self
            .contents
            .iter()
            .enumerate()
            .map(|(index, item)| (loadout.use_for(item, config), item.tier, index));
        ranked.max().map_or((0, Use::None), |(best, _, index)| (index, best))
    }
}

#[derive(Resource)]
pub struct Loot {
    /// By `uid`. A place is never reused, so that nothing a script kept turns into another item.
    piles: Vec<Option<Pile>>,
    strip: Strip,
    footprints: Footprints,
    uniques_drawn: Vec<Name>,
    random: Random,
    /// The piles as frames show them, until they next change.
    views: Option<Arc<Vec<ItemView>>>,
}

impl FromWorld for Loot {
    fn from_world(world: &mut World) -> Self {
        let (config, random) =
            (world.resource::<Catalog>(), random::stream(world.resource::<Seed>().0, "loot"));
        let mut loot = Self {
            piles: Vec::new(),
            strip: Strip::default(),
            footprints: Footprints::new(config.arena.terrain.half_size()),
            uniques_drawn: Vec::new(),
            random,
            views: None,
        };
        // Shuffled, or the first spots in the file would always get the uniques.
        let mut spots = if config.loot.enabled { config.arena.loot_spots.clone() } else { Vec::new() };
        spots.shuffle(&mut loot.random);
        for spot in spots {
            if let Some(item) = loot.draw(config, spot.category, spot.tier) {
                loot.footprints.mark(spot.position, spot.position);
                loot.piles.push(Some(Pile {
                    position: spot.position,
                    rotation: spot.rotation,
                    is_container: false,
                    contents: vec![item],
                }));
            }
        }
        loot.strip.fill(loot.piles.iter().flatten().map(|pile| pile.position).zip(0..));
        loot
    }
}

impl Loot {
    pub fn pile(&self, uid: u32) -> Option<&Pile> {
        self.piles.get(uid as usize)?.as_ref()
    }

    /// Quicker than `within`, but false promises nothing.
    pub fn is_surely_beyond(&self, center: Vec2, radius: f32) -> bool {
        self.footprints.are_clear_of(center - radius, center + radius)
    }

    /// Each pile whose centre is within `radius`, as (squared distance, uid, pile).
    pub fn within(&self, center: Vec2, radius: f32) -> impl Iterator<Item = (f32, u32, &Pile)> {
        self.strip
            .within(center, radius)
            .filter_map(|(squared, uid)| Some((squared, uid as u32, self.piles[uid].as_ref()?)))
    }

    pub fn views(&mut self) -> Arc<Vec<ItemView>> {
        let view = |(pile, uid): (&Option<Pile>, u32)| {
            let Pile { position, rotation, is_container, ref contents } = *pile.as_ref()?;
            Some(ItemView {
                uid,
                position,
                rotation,
                is_container,
                contents: contents.iter().map(|item| item.name).collect(),
            })
        };
        self.views
            .get_or_insert_with(|| Arc::new(self.piles.iter().zip(0..).filter_map(view).collect()))
            .clone()
    }

    /// An item of that category and tier, or of the next tier down that has any.
    fn draw(&mut self, config: &Config, category: Category, tier: u32) -> Option<Arc<Item>> {
        let item = (1..=tier).rev().find_map(|tier| {
            let may_appear = |item: &Item| {
                !item.unique || (config.loot.uniques && !self.uniques_drawn.contains(&item.name))
            };
            let table: Vec<_> = config
                .items
                .values()
                .filter(|item| item.category == category && item.tier == tier && may_appear(item))
                .collect();
            table.choose_weighted(&mut self.random, |item| item.weight).ok().copied()
        })?;
        self.uniques_drawn.extend(item.unique.then_some(item.name));
        Some(item.clone())
    }

    /// Sets a pile down on the free spot nearest to where it is.
    pub fn put(&mut self, config: &Config, pile: Pile) {
        let radius = config.loot.item_radius;
        let taken = |spot: Vec2| self.strip.within(spot, 2.5 * radius).next().is_some();
        let position = config.arena.terrain.free_spot(pile.position, radius, taken);
        self.footprints.mark(position, position);
        self.strip.insert(position, self.piles.len() as u32);
        self.piles.push(Some(Pile { position, ..pile }));
        self.views = None;
    }

    pub fn remove(&mut self, uid: u32) -> Option<Pile> {
        let pile = self.piles.get_mut(uid as usize)?.take()?;
        self.strip.remove(pile.position, uid);
        self.views = None;
        Some(pile)
    }

    /// Puts back a container that was removed, under the same `uid`.
    pub fn put_back(&mut self, uid: u32, pile: Pile) {
        self.footprints.mark(pile.position, pile.position);
        self.strip.insert(pile.position, uid);
        self.piles[uid as usize] = Some(pile);
    }

    pub fn leave_prizes(&mut self, config: &Config, prizes: &[Prize], position: Vec2) {
        for prize in prizes.iter().filter(|_| config.loot.enabled) {
            if self.strip.points().len() < limits::GROUND_ITEMS
                && let Some(item) = self.draw(config, prize.category, prize.tier)
            {
                self.put(config, Pile { position, rotation: 0.0, is_container: false, contents: vec![item] });
            }
        }
    }
}

fn rebind_loot(catalog: Res<Catalog>, config: Res<LootConfig>, mut loot: ResMut<Loot>) {
    for uid in 0..loot.piles.len() as u32 {
        let Some(mut pile) = loot.remove(uid) else { continue };
        pile.contents = pile.contents.iter().filter_map(|item| rebound(item, &catalog)).collect();
        pile.position = catalog.arena.terrain.free_spot(pile.position, config.item_radius, |_| false);
        if !pile.contents.is_empty() {
            loot.put_back(uid, pile);
        }
    }
}
