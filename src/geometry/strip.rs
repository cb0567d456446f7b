//! Finds points near a place, by keeping them sorted along x.

use bevy::math::Vec2;

/// Cheaper to refill each cycle than a grid, and its cost doesn't grow with empty space.
#[derive(Default)]
pub struct Strip {
    points: Vec<(Vec2, u32)>,
}

impl Strip {
    /// Takes each point with the number to report it by.
    pub fn fill(&mut self, points: impl IntoIterator<Item = (Vec2, u32)>) {
        self.points.clear();
        self.points.extend(points);
        self.points.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.1.cmp(&b.1)));
    }

    pub fn insert(&mut self, point: Vec2, id: u32) {
        let at = self.points.partition_point(|(other, _)| other.x <= point.x);
        self.points.insert(at, (point, id));
    }

    pub fn remove(&mut self, point: Vec2, id: u32) {
        let first = self.points.partition_point(|(other, _)| other.x < point.x);
        if let Some(offset) = self.points[first..].iter().position(|(_, other)| *other == id) {
            self.points.remove(first + offset);
        }
    }

    /// Moves each point, or drops it on `None`. Quicker than `fill`, since the order barely changes.
    pub fn follow(&mut self, place: impl Fn(u32) -> Option<Vec2>) {
        self.points.retain_mut(|(point, id)| place(*id).map(|now| *point = now).is_some());
        for next in 1..self.points.len() {
            let mut at = next;
            while at > 0 && self.points[at - 1].0.x > self.points[at].0.x {
                self.points.swap(at - 1, at);
                at -= 1;
            }
        }
    }

    pub fn points(&self) -> &[(Vec2, u32)] {
        &self.points
    }

    /// Every point within `radius` of `center`, with its squared distance.
    pub fn within(&self, center: Vec2, radius: f32) -> impl Iterator<Item = (f32, usize)> {
        let first = self.points.partition_point(|(point, _)| point.x < center.x - radius);
        self.points[first..]
            .iter()
            .take_while(move |(point, _)| point.x <= center.x + radius)
            .map(move |(point, id)| (point.distance_squared(center), *id as usize))
            .filter(move |(squared, _)| *squared <= radius * radius)
    }

    /// Calls `visit` once for each pair of points at most `distance` apart.
    pub fn pairs(&self, distance: f32, mut visit: impl FnMut(usize, usize)) {
        for (at, (a, first)) in self.points.iter().enumerate() {
            for (b, second) in self.points[at + 1..].iter().take_while(|(b, _)| b.x - a.x <= distance) {
                if a.distance_squared(*b) <= distance * distance {
                    visit(*first as usize, *second as usize);
                }
            }
        }
    }
}
