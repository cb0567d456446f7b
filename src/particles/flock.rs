//! All live particles of one element of one effect, a column for each quantity.
//! They share their rules, so each rule is one tight loop, and one that doesn't apply is skipped.

use std::sync::Arc;

use bevy::math::{Rect, Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;

use super::Site;
use super::sprite::{self, Sheet, Sprite};
use crate::config::{Effect, Element, Scaling, Span};
use crate::random::Random;

/// Downward acceleration for each unit of mass, in units a cycle, each cycle.
const GRAVITY: f32 = 0.1;
const COLOR_STEPS: usize = 64;

/// One particle, copied out of the columns.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    /// On the ground, and the height above it.
    pub position: Vec3,
    pub velocity: Vec3,
    pub cycles_left: u32,
}

#[derive(Default)]
struct Columns {
    x: Vec<f32>,
    y: Vec<f32>,
    z: Vec<f32>,
    vx: Vec<f32>,
    vy: Vec<f32>,
    vz: Vec<f32>,
    age: Vec<f32>,
    life: Vec<f32>,
    /// Scale and rotation at birth.
    scale: Vec<f32>,
    angle: Vec<f32>,
    spin: Vec<f32>,
    ceiling: Vec<f32>,
    axis_x: Vec<f32>,
    axis_y: Vec<f32>,
}

impl Columns {
    fn all(&mut self) -> [&mut Vec<f32>; 14] {
        let Self { x, y, z, vx, vy, vz, age, life, scale, angle, spin, ceiling, axis_x, axis_y } = self;
        [x, y, z, vx, vy, vz, age, life, scale, angle, spin, ceiling, axis_x, axis_y]
    }
}

pub struct Flock {
    effect: Arc<Effect>,
    element: Arc<Element>,
    /// Over a life, with fading.
    colors: Box<[[u8; 4]; COLOR_STEPS]>,
    columns: Columns,
}

impl Flock {
    pub fn new(effect: &Arc<Effect>, element: &Arc<Element>) -> Self {
        let colors = Box::new(std::array::from_fn(|step| {
            sprite::color_at(element, (step as f32 + 0.5) / COLOR_STEPS as f32)
        }));
        Self { effect: effect.clone(), element: element.clone(), colors, columns: Columns::default() }
    }

    pub fn len(&self) -> usize {
        self.columns.x.len()
    }

    pub fn is_additive(&self) -> bool {
        self.element.additive
    }

    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        let it = &self.columns;
        (0..self.len()).map(|at| Particle {
            position: Vec3::new(it.x[at], it.y[at], it.z[at]),
            velocity: Vec3::new(it.vx[at], it.vy[at], it.vz[at]),
            cycles_left: (it.life[at] - it.age[at]) as u32,
        })
    }

    /// Adds a particle, and gives its life.
    pub fn add(&mut self, site: Site, offset: Vec2, heading: Vec2, random: &mut Random) -> u32 {
        let (effect, element) = (&self.effect, &self.element);
        let (position, axis) = (site.position.xy() + offset, site.axis.unwrap_or(site.position.xy()));
        let velocity = heading * element.radial_speed.draw(random);
        let life = element.health.draw(random);
        let scale = match element.scaling {
            Scaling::Fixed => element.scale.draw(random),
            Scaling::Shrinks => element.scale.max,
            Scaling::Expands => element.scale.min,
        };
        let angle = site.facing + (random.random::<f32>() - 0.5) * effect.orientation_range.to_radians();
        let (rise, spin, ceiling) = (
            element.vertical_speed.draw(random),
            effect.spin_rate.draw(random).to_radians(),
            effect.height_limit.draw(random),
        );
        let values = [
            position.x,
            position.y,
            site.position.z,
            velocity.x,
            velocity.y,
            rise,
            0.0,
            life as f32,
            scale,
            angle,
            spin,
            ceiling,
            axis.x,
            axis.y,
        ];
        self.columns.all().into_iter().zip(values).for_each(|(column, value)| column.push(value));
        life
    }

    pub fn remove_if(&mut self, mut goes: impl FnMut(&Self, usize) -> bool) {
        for index in (0..self.len()).rev() {
            if goes(self, index) {
                for column in self.columns.all() {
                    column.swap_remove(index);
                }
            }
        }
    }

    pub fn step(&mut self) {
        if self.len() == 0 {
            return;
        }
        self.columns.age.iter_mut().for_each(|age| *age += 1.0);
        self.remove_if(|flock, index| flock.columns.age[index] >= flock.columns.life[index]);
        let (effect, element) = (&*self.effect, &*self.element);
        let Columns { x, y, z, vx, vy, vz, ceiling, axis_x, axis_y, .. } = &mut self.columns;

        let drag = element.air_friction * (1.0 + element.mass);
        if drag > 0.0 {
            for ((vx, vy), vz) in vx.iter_mut().zip(vy.iter_mut()).zip(vz.iter_mut()) {
                let kept = (1.0 - drag / (*vx * *vx + *vy * *vy + *vz * *vz).sqrt()).max(0.0);
                (*vx, *vy, *vz) = (*vx * kept, *vy * kept, *vz * kept);
            }
        }
        let (along_x, along_y, along_z) = element.directional_friction;
        for (speeds, friction) in [(&mut *vx, along_x), (&mut *vy, along_y), (&mut *vz, along_z)] {
            if friction > 0.0 {
                speeds.iter_mut().for_each(|speed| *speed -= speed.clamp(-friction, friction));
            }
        }
        // A whirlpool carries the velocity round with the position, so that outward stays outward.
        let turn = effect.circular_path_rate + effect.whirlpool_rate;
        if turn != 0.0 {
            let turn = Vec2::from_angle(turn.to_radians());
            vx.iter_mut()
                .zip(vy.iter_mut())
                .for_each(|(vx, vy)| (*vx, *vy) = turn.rotate(Vec2::new(*vx, *vy)).into());
        }
        if effect.whirlpool_rate != 0.0 {
            let turn = Vec2::from_angle(effect.whirlpool_rate.to_radians());
            for ((x, y), (axis_x, axis_y)) in
                x.iter_mut().zip(y.iter_mut()).zip(axis_x.iter().zip(axis_y.iter()))
            {
                let axis = Vec2::new(*axis_x, *axis_y);
                (*x, *y) = (axis + turn.rotate(Vec2::new(*x, *y) - axis)).into();
            }
        }
        for (places, speeds) in [(x, &*vx), (y, &*vy)] {
            places.iter_mut().zip(speeds).for_each(|(place, speed)| *place += speed);
        }
        if element.mass > 0.0 || element.vertical_speed != Span::default() {
            let (pull, elasticity) = (GRAVITY * element.mass, element.elasticity);
            for ((z, vz), ceiling) in z.iter_mut().zip(vz.iter_mut()).zip(ceiling.iter()) {
                let (speed, height) = (*vz - pull, *z + *vz - pull);
                let stopped = if height > *ceiling { speed.min(0.0) } else { speed };
                *vz = if height < 0.0 { -speed * elasticity } else { stopped };
                *z = height.min(*ceiling).max(0.0);
            }
        }
    }

    /// Units a cycle by which the scale changes.
    fn growth(&self) -> f32 {
        match self.element.scaling {
            Scaling::Fixed => 0.0,
            Scaling::Shrinks => -self.element.scale_ratio,
            Scaling::Expands => self.element.scale_ratio,
        }
    }

    #[inline]
    fn look(&self, born_scale: f32, age: f32, life: f32, growth: f32) -> (f32, [u8; 4]) {
        let scale = (born_scale + growth * age).max(self.element.scale.min).min(self.element.scale.max);
        (scale, self.colors[((age / life * COLOR_STEPS as f32) as u8 as usize).min(COLOR_STEPS - 1)])
    }

    /// Size times brightness, and next to nothing off screen. One yet to fade in counts as it soon will.
    pub fn visibility(&self, at: usize, view: Rect) -> f32 {
        let it = &self.columns;
        let (scale, color) = self.look(
            it.scale[at],
            it.age[at].max(self.element.fade_in * it.life[at]),
            it.life[at],
            self.growth(),
        );
        let shows = view.inflate(scale).contains(Vec2::new(it.x[at], it.y[at] - it.z[at]));
        scale * f32::from(color.into_iter().max().unwrap_or(0)) * if shows { 1.0 } else { 1e-6 }
    }

    pub fn draw(&self, blend: f32, sheet: &mut Sheet) {
        let (element, it, count) = (&*self.element, &self.columns, self.len());
        let [x, y, z, vx, vy, vz, age, life, scale, angle, spin] =
            [&it.x, &it.y, &it.z, &it.vx, &it.vy, &it.vz, &it.age, &it.life, &it.scale, &it.angle, &it.spin]
                .map(|column| &column[..count]);
        let (behind, growth, whirl) = (1.0 - blend, self.growth(), self.effect.whirlpool_rate.to_radians());
        let form = Sprite::form(element.shape, element.stretch);
        for at in 0..count {
            let mut motion = Vec2::new(vx[at], vy[at] - vz[at]);
            if whirl != 0.0 {
                motion += Vec2::new(x[at] - it.axis_x[at], y[at] - it.axis_y[at]).perp() * whirl;
            }
            let behind = behind.min(age[at]);
            let shown_age = age[at] - behind;
            let (radius, color) = self.look(scale[at], shown_age, life[at], growth);
            let position = Vec2::new(x[at], y[at] - z[at]) - motion * behind;
            let rotation = if element.faces_motion && motion != Vec2::ZERO {
                motion.to_angle()
            } else {
                angle[at] + spin[at] * shown_age
            };
            sheet.add(Sprite { position: position.into(), radius, rotation, color, form });
        }
    }
}
