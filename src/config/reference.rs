//! The field reference, written from the schema so that it can't fall behind.

use std::fmt::Write;

use super::record::{FieldInfo, Record};
use super::*;

pub struct Section {
    pub heading: &'static str,
    /// The file that holds it, and whether these are that file's own fields.
    pub file: &'static str,
    pub is_top_level: bool,
    pub fields: &'static [FieldInfo],
}

pub fn sections() -> Vec<Section> {
    fn top<R: Record>(file: &'static str) -> Section {
        Section { heading: file, file, is_top_level: true, fields: R::FIELDS }
    }
    fn part<R: Record>(file: &'static str, heading: &'static str) -> Section {
        Section { heading, file, is_top_level: false, fields: R::FIELDS }
    }
    vec![
        part::<Hazard>("hazards.ron", "Hazard"),
        part::<Spawn>("hazards.ron", "Spawn"),
        part::<Prize>("hazards.ron", "Prize"),
        part::<Impact>("hazards.ron", "Impact"),
        part::<Dropoff>("hazards.ron", "Dropoff"),
        top::<ZoneConfig>("zone.ron"),
        part::<Weapon>("weapons.ron", "Weapon"),
        top::<EffectCues>("effects.ron"),
        part::<Effect>("effects.ron", "Effect"),
        part::<Light>("effects.ron", "Light"),
        part::<Element>("effects.ron", "Element"),
        top::<ArenaConfig>("arena.ron"),
        part::<LandmarkPlan>("arena.ron", "Landmark"),
        part::<Structure>("arena.ron", "Structure"),
        part::<ObstaclePlan>("arena.ron", "Obstacle"),
        part::<SpotPlan>("arena.ron", "Loot spot"),
        top::<FighterConfig>("fighter.ron"),
        top::<LootConfig>("loot.ron"),
        part::<Gear>("loot.ron", "Item"),
        top::<GameConfig>("game.ron"),
        top::<DropConfig>("drop.ron"),
        top::<LobbyConfig>("lobby.ron"),
        top::<Theme>("theme.ron"),
        part::<Palette>("theme.ron", "Palette"),
        top::<Music>("sounds.ron"),
        part::<Sound>("sounds.ron", "Sound"),
        part::<Voice>("sounds.ron", "Voice"),
    ]
}

/// The description of a field called `name`, preferring those of `file`.
pub fn describe(file: &str, name: &str) -> Option<&'static FieldInfo> {
    let mut sections = sections();
    sections.sort_by_key(|section| section.file != file);
    sections.iter().flat_map(|section| section.fields).find(|field| field.name == name)
}

/// The value that the stock file gives one of its own fields, if it is short enough for a table.
fn stock_value(file: &str, field: &str) -> Option<String> {
    let source = Folder::stock().read(file, &Unsaved::new()).ok()??;
    let (_, rest) = source.text.split_once(&format!("\n    {field}: "))?;
    let value = rest.lines().next()?.strip_suffix(',')?;
    (value.len() <= 60).then(|| format!("`{value}`"))
}

impl Section {
    /// Its fields as a Markdown table.
    pub fn table(&self) -> String {
        let mut table = String::from("| field | default | allowed | meaning |\n|---|---|---|---|\n");
        for field in self.fields {
            let default = if self.is_top_level {
                stock_value(self.file, field.name).unwrap_or_else(|| "see the stock file".to_owned())
            } else {
                field.default.map_or("required".to_owned(), |default| format!("`{default}`"))
            };
            let _ = writeln!(
                table,
                "| `{}` | {default} | {} | {} |",
                field.name,
                (field.allowed)(),
                field.doc.trim()
            );
        }
        table
    }
}
