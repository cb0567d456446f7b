//! Turns real time into cycles.

/// Multiples of real time. The last is as fast as the machine goes.
pub const SPEEDS: [f32; 9] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, f32::INFINITY];
const NORMAL: usize = 3;
/// After a longer stall than this (seconds), the match carries on from where it was.
const LONGEST_FRAME: f32 = 0.15;

#[derive(Clone, Debug)]
pub struct Playback {
    pub paused: bool,
    /// Held still by a menu or by scrubbing, which leaves `paused` as the user set it.
    pub held: bool,
    speed: usize,
    /// How far the picture is from the frame before last to the last, 0 to 1.
    blend: f32,
}

impl Default for Playback {
    fn default() -> Self {
        Self { paused: false, held: false, speed: NORMAL, blend: 1.0 }
    }
}

impl Playback {
    pub fn is_running(&self) -> bool {
        !self.paused && !self.held
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub fn blend(&self) -> f32 {
        self.blend
    }

    /// Shows the last frame exactly.
    pub(super) fn settle(&mut self) {
        self.blend = 1.0;
    }

    pub(super) fn cycles_due(&mut self, secs: f32, cycles_per_second: u32) -> u32 {
        if !self.is_running() {
            return 0;
        }
        if self.speed().is_infinite() {
            self.settle();
            return u32::MAX;
        }
        let reached = self.blend + secs.min(LONGEST_FRAME) * self.speed() * cycles_per_second as f32;
        let due = (reached - 1.0).ceil().max(0.0);
        self.blend = reached - due;
        due as u32
    }
}
