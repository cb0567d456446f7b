//! Whose side each fighter is on, and the colours that say so.

use super::Ink;
use crate::config::{Palette, Theme};
use crate::director::{Seat, Session};
use crate::frame::FighterId;
use crate::settings::Settings;

/// Tells friend from foe, for whoever is watching.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub theme: &'a Theme,
    pub palette: &'a Palette,
    /// The fighter that the viewer flies, or flew last. A spectator has none.
    pub own: Option<FighterId>,
    team_size: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Me,
    Ally,
    Enemy,
    /// Seen by a spectator.
    Neutral,
}

impl<'a> Sides<'a> {
    pub fn new(theme: &'a Theme, settings: &Settings, session: &Session) -> Self {
        let palette = if settings.color_blind { &theme.color_blind_palette } else { &theme.palette };
        let is_watching_others = |seat: &&Seat| {
            !session
                .scene()
                .members(session.scene().team_of(seat.fighter))
                .any(|id| session.frame().fighters[id].is_alive())
        };
        let own = session.seat.as_ref().filter(|seat| !is_watching_others(seat)).map(|seat| seat.fighter);
        Self { theme, palette, own, team_size: session.scene().team_size }
    }

    pub fn side(&self, id: FighterId) -> Side {
        match self.own {
            None => Side::Neutral,
            Some(own) if own == id => Side::Me,
            Some(own) if own / self.team_size == id / self.team_size => Side::Ally,
            Some(_) => Side::Enemy,
        }
    }

    pub fn ink(&self, id: FighterId) -> Ink {
        Ink::from(match self.side(id) {
            Side::Me => self.palette.me,
            Side::Ally => self.palette.ally,
            Side::Enemy => self.palette.enemy,
            Side::Neutral => self.theme.teams[id / self.team_size % self.theme.teams.len()],
        })
    }

    pub fn tier(&self, tier: u32) -> Ink {
        let ink = Ink::from(self.palette.tiers[(tier.clamp(1, 4) - 1) as usize]);
        if tier == 0 { ink.shade(0.6) } else { ink }
    }

    pub fn fog(&self, level: u32, levels: u32) -> Ink {
        Ink::from(self.palette.fog.0)
            .mix(self.palette.fog.1.into(), (level - 1) as f32 / (levels.max(2) - 1) as f32)
    }
}
