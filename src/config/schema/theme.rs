//! `theme.ron`.

use crate::config::Color;
use crate::config::kind::{List, Real};
use crate::config::record::record;

/// One side of a craft, from nose to tail, in radii with the nose along +x. It is mirrored.
type Silhouette = List<(Real<-3, 3>, Real<0, 3>), 3, 24>;

record! {
    pub struct Theme as "the theme" {
        /// The ground's low and high patches.
        ground: (Color, Color),
        /// Contour lines and the cell grid.
        ground_lines: Color,
        /// Obstacles outside the landmarks.
        rock: Color,
        /// Clouds, seen during the drop.
        cloud: Color,
        /// The colours that tell friend from foe and good from bad.
        palette: Palette,
        /// Takes the place of `palette` when the colour-blind setting is on.
        color_blind_palette: Palette,
        /// Team colours for spectators, used in turn.
        teams: List<Color, 1>,
        /// The background of menus and HUD panels.
        panel: Color,
        /// Text in menus and the HUD.
        text: Color,
        /// Headings, outlines and whatever is selected.
        accent: Color,
        /// The player's craft: points down one side from nose to tail, in radii, with the nose along +x.
        my_silhouette: Silhouette,
        /// The craft of the player's allies.
        ally_silhouette: Silhouette,
        /// The craft of other teams, used in turn.
        enemy_silhouettes: List<Silhouette, 1>,
    }
}

record! {
    pub struct Palette as "a palette" {
        /// The player's fighter.
        me: Color,
        /// Its allies.
        ally: Color,
        /// Its enemies.
        enemy: Color,
        /// The health bar.
        health: Color,
        /// Shields.
        shield: Color,
        /// The energy bar.
        energy: Color,
        /// The heat bar.
        heat: Color,
        /// The warning zone.
        warning: Color,
        /// The first and the last level of fog.
        fog: (Color, Color),
        /// The wall of light at the fog's edge.
        border: Color,
        /// Loot of tiers 1 to 4.
        tiers: List<Color, 4, 4>,
    }
}
