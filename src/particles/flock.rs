//! All live particles of one element of one effect, a column for each quantity.
//! They share their rules, so each rule is one tight loop, and one that doesn't apply is skipped.

use std::ops::Range;
use std::sync::Arc;

use bevy::math::{Rect, Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;

use super::Site;
use super::sprite::{self, BATCH, Batch, Sheet, Sprite};
use crate::config::{Effect, Element, ParticleShape, Scaling, Span};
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

    /// What is after `among` must have been looked at already, since it fills the gaps.
    pub fn remove_if(&mut self, among: Range<usize>, mut goes: impl FnMut(&Self, usize) -> bool) {
        for index in among.rev() {
            if goes(self, index) {
                for column in self.columns.all() {
                    column.swap_remove(index);
                }
            }
        }
    }

    /// In batches, since in most of them none dies.
    fn grow_older(&mut self) {
        for start in (0..self.len()).step_by(BATCH).rev() {
            let among = start..(start + BATCH).min(self.len());
            let mut any_die = false;
            for (age, life) in self.columns.age[among.clone()].iter_mut().zip(&self.columns.life[start..]) {
                *age += 1.0;
                any_die |= *age >= *life;
            }
            if any_die {
                self.remove_if(among, |flock, index| flock.columns.age[index] >= flock.columns.life[index]);
            }
        }
    }

    pub fn step(&mut self) {
        if self.len() == 0 {
            return;
        }
        self.grow_older();
        let (effect, element, rises_or_falls) = (&*self.effect, &*self.element, self.rises_or_falls());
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
        if rises_or_falls {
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

    fn color(&self, step: f32) -> [u8; 4] {
        self.colors[(step as u8 as usize).min(COLOR_STEPS - 1)]
    }

    fn rises_or_falls(&self) -> bool {
        self.element.mass > 0.0 || self.element.vertical_speed != Span::default()
    }

    /// Size times brightness, and next to nothing off screen. One yet to fade in counts as it soon will.
    pub fn visibility(&self, at: usize, view: Rect) -> f32 {
        let it = &self.columns;
        let age = it.age[at].max(self.element.fade_in * it.life[at]);
        let scale = grown(it.scale[at], self.growth() * age, self.element.scale);
        let color = self.color(color_step(age, it.life[at]));
        let shows = view.inflate(scale).contains(Vec2::new(it.x[at], it.y[at] - it.z[at]));
        scale * f32::from(color.into_iter().max().unwrap_or(0)) * if shows { 1.0 } else { 1e-6 }
    }

    pub fn draw(&self, blend: f32, sheet: &mut Sheet) {
        let mut batch = Batch::new(Sprite::form(self.element.shape, self.element.stretch));
        for start in (0..self.len()).step_by(BATCH) {
            self.pose(start, 1.0 - blend, &mut batch);
            sheet.add_batch(&batch);
        }
    }

    /// Fills `batch` with the particles from `start` on, as they were `lag` of a cycle ago.
    fn pose(&self, start: usize, lag: f32, batch: &mut Batch) {
        let (element, it, count) = (&*self.element, &self.columns, BATCH.min(self.len() - start));
        let [x, y, z, vx, vy, vz, age, life, scale, angle, spin, axis_x, axis_y] = [
            &it.x, &it.y, &it.z, &it.vx, &it.vy, &it.vz, &it.age, &it.life, &it.scale, &it.angle, &it.spin,
            &it.axis_x, &it.axis_y,
        ]
        .map(|column| &column[start..][..count]);
        let [mut motion_x, mut motion_y, mut shown_age, mut steps] = [[0.0; BATCH]; 4];
        motion_x[..count].copy_from_slice(vx);
        motion_y[..count].copy_from_slice(vy);
        if self.rises_or_falls() {
            (0..count).for_each(|at| motion_y[at] -= vz[at]);
        }
        let (growth, whirl) = (self.growth(), self.effect.whirlpool_rate.to_radians());
        if whirl != 0.0 {
            for at in 0..count {
                motion_x[at] -= (y[at] - axis_y[at]) * whirl;
                motion_y[at] += (x[at] - axis_x[at]) * whirl;
            }
        }
        for at in 0..count {
            let lag = lag.min(age[at]);
            shown_age[at] = age[at] - lag;
            batch.x[at] = x[at] - motion_x[at] * lag;
            batch.y[at] = y[at] - z[at] - motion_y[at] * lag;
        }
        for at in 0..count {
            batch.radius[at] = grown(scale[at], growth * shown_age[at], element.scale);
            steps[at] = color_step(shown_age[at], life[at]);
        }
        (0..count).for_each(|at| batch.color[at] = self.color(steps[at]));
        let is_round = matches!(
            element.shape,
            ParticleShape::Glow | ParticleShape::Disc | ParticleShape::Ring | ParticleShape::Smoke
        );
        if is_round && element.stretch == 1.0 {
            batch.rotation.fill(0.0);
        } else {
            (0..count).for_each(|at| batch.rotation[at] = angle[at] + spin[at] * shown_age[at]);
            for at in
                (0..count).filter(|&at| element.faces_motion && (motion_x[at], motion_y[at]) != (0.0, 0.0))
            {
                batch.rotation[at] = motion_y[at].atan2(motion_x[at]);
            }
        }
        batch.count = count;
    }
}

fn grown(born_scale: f32, growth: f32, limits: Span<f32>) -> f32 {
    (born_scale + growth).max(limits.min).min(limits.max)
}

fn color_step(age: f32, life: f32) -> f32 {
    age / life * COLOR_STEPS as f32
}
