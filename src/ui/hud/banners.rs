//! The one big line in the upper middle of the screen, for whatever matters most just now.

use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::{Align2, Color32, Shape, vec2};

use super::Hud;
use super::pen::{Pen, fading};
use crate::config::Pattern;
use crate::director::verdict_words;
use crate::frame::{Outcome, Presence, Verdict};
use crate::text::capitalised;
use crate::ui::look::{color, display, font};
use crate::ui::words::{blame, fighter_name};

/// Hazards are named this far outside their edge, in units.
const NAMED_WITHIN: f32 = 90.0;

struct Banner {
    heading: String,
    line: String,
    tint: Color32,
    size: f32,
    opacity: f32,
}

pub fn paint(pen: &Pen, hud: &Hud) {
    let Some(banner) = verdict(pen).or_else(|| death(pen)).or_else(|| news(pen, hud)).or_else(|| place(pen))
    else {
        return;
    };
    let at = pen.area.center_top() + vec2(0.0, pen.area.height() * 0.2);
    let width = pen.area.width() - 380.0;
    let backing = pen.painter.add(Shape::Noop);
    let (heading, tint) = (banner.heading.to_uppercase(), banner.tint.gamma_multiply(banner.opacity));
    let heading = pen.text_within(at, Align2::CENTER_BOTTOM, heading, display(banner.size), tint, width);
    let (at, tint, is_bare) =
        (at + vec2(0.0, 2.0), pen.look.text.gamma_multiply(banner.opacity), banner.line.is_empty());
    let line = pen.text_within(at, Align2::CENTER_TOP, banner.line, font(13.5), tint, width);
    let text = if is_bare { heading } else { heading.union(line) };
    let shade = pen.look.panel.gamma_multiply(0.7 * banner.opacity);
    pen.painter
        .set(backing, RectShape::filled(text.expand2(vec2(14.0, 5.0)), 12.0, shade).with_blur_width(22.0));
}

fn verdict(pen: &Pen) -> Option<Banner> {
    let verdict = pen.session.result.as_ref().filter(|_| pen.session.is_at_end())?.verdict?;
    let own_team = pen.session.seat.as_ref().map(|seat| pen.scene.team_of(seat.fighter));
    let (heading, line) = verdict_words(pen.session.scene(), verdict, own_team);
    let tint = match verdict {
        Verdict::Won { team } if Some(team) == own_team => pen.look.accent,
        Verdict::Won { team } => pen.tint(team * pen.scene.team_size),
        Verdict::Draw | Verdict::TimeLimit => pen.look.text,
    };
    Some(Banner { heading, line: line.to_owned(), tint, size: 44.0, opacity: 1.0 })
}

fn death(pen: &Pen) -> Option<Banner> {
    const SHOWN_SECS: f32 = 3.6;
    let seat = pen.session.seat.as_ref()?;
    let death = seat.deaths.last()?;
    let age = pen.scene.secs(pen.frame.cycle.checked_sub(death.cycle + 1)?);
    let next = match seat.fighter == death.fighter {
        _ if seat.is_out => "",
        true => ". Taking over a wingmate",
        false => ". You now fly a wingmate",
    };
    let line = format!("by {}{next}", blame(pen.desk, death.cause, death.killer));
    (age < SHOWN_SECS).then(|| Banner {
        heading: "Destroyed".to_owned(),
        line,
        tint: pen.look.bad,
        size: 36.0,
        opacity: fading(age, SHOWN_SECS, 0.5),
    })
}

fn news(pen: &Pen, hud: &Hud) -> Option<Banner> {
    hud.recent(pen.session.secs()).find_map(|(age, outcome)| {
        let (heading, line, tint, secs) = match *outcome {
            Outcome::Destroyed { fighter, killer, .. } if killer == Some(pen.subject) && pen.is_flying => {
                ("Kill".to_owned(), fighter_name(pen.desk, fighter), pen.look.accent, 1.6)
            }
            Outcome::StageBegan { stage: stage @ 2.. } => {
                let line = match stage as usize {
                    2 => "The amber cells turn to fog when the timer ends",
                    last if last == pen.scene.zone.circles.len() + 3 => "Nothing heals from now on",
                    _ if pen.scene.zone.has_safe_cells(stage) => "The fog closes in",
                    _ => "The fog thickens",
                };
                (format!("Stage {stage}"), line.to_owned(), pen.look.warning, 3.0)
            }
            Outcome::HazardAppeared { name, .. } => {
                let hazard = pen
                    .scene
                    .hazards
                    .get(&name)
                    .filter(|hazard| hazard.system_wide || !hazard.leaves_loot.is_empty())?;
                (
                    capitalised(&name),
                    hazard.about.to_string(),
                    color(hazard.color).lerp_to_gamma(Color32::WHITE, 0.25),
                    3.5,
                )
            }
            _ => return None,
        };
        (age < secs).then(|| Banner { heading, line, tint, size: 26.0, opacity: fading(age, secs, 0.4) })
    })
}

/// The hazard that the subject is about to enter, or the landmark whose edge it is crossing.
fn place(pen: &Pen) -> Option<Banner> {
    let here = Some(pen.fighter.position).filter(|_| pen.fighter.presence == Presence::Landed)?;
    let hazard = pen.frame.hazards.iter().find_map(|instance| {
        let hazard = pen
            .scene
            .hazards
            .get(&instance.name)
            .filter(|it| !it.system_wide && it.pattern != Pattern::Hidden && !it.about.is_empty())?;
        let outside = (instance.position.distance(here) - hazard.range.max).abs();
        let opacity = if instance.age < 0 && hazard.reaches(instance.position.distance(here), NAMED_WITHIN) {
            1.0
        } else {
            fading(outside, 2.0 * NAMED_WITHIN, NAMED_WITHIN)
        };
        (opacity > 0.0).then(|| Banner {
            heading: capitalised(&instance.name),
            line: hazard.about.to_string(),
            tint: color(hazard.color).lerp_to_gamma(Color32::WHITE, 0.25),
            size: 18.0,
            opacity,
        })
    });
    hazard.or_else(|| {
        pen.scene.landmarks.iter().find_map(|landmark| {
            let opacity = fading((landmark.position.distance(here) - landmark.radius).abs(), 200.0, 100.0);
            let tint = color(landmark.color).lerp_to_gamma(Color32::WHITE, 0.4);
            (opacity > 0.0).then(|| Banner {
                heading: landmark.name.to_string(),
                line: String::new(),
                tint,
                size: 18.0,
                opacity,
            })
        })
    })
}
