//! Estimates with their uncertainty. Every interval is at 95%.

use serde::Serialize;

const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// Half the interval's width. `None` with fewer than two samples.
    pub margin: Option<f64>,
}

impl Estimate {
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let samples: Vec<f64> = samples.into_iter().collect();
        let count = samples.len() as f64;
        let mean = samples.iter().fold(0.0, |sum, sample| sum + sample) / count.max(1.0);
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, margin: (count > 1.0).then(|| students_t(count - 1.0) * (variance / count).sqrt()) }
    }

    /// Whether it can be told from zero.
    pub fn is_clear(&self) -> bool {
        self.margin.is_some_and(|margin| self.mean.abs() > margin)
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mean = if f.sign_plus() { format!("{:+.1}", self.mean) } else { format!("{:.1}", self.mean) };
        f.pad(&self.margin.map_or_else(|| mean.clone(), |margin| format!("{mean} ± {margin:.1}")))
    }
}

/// The two-sided 95% point. From three degrees of freedom on, the series is within 2%.
fn students_t(degrees: f64) -> f64 {
    match degrees as u32 {
        1 => 12.71,
        2 => 4.30,
        _ => Z + 2.372 / degrees + 2.823 / degrees.powi(2) + 2.556 / degrees.powi(3),
    }
}

/// Wilson's interval for a share, which holds up with few trials and near 0 or 1.
pub fn share_interval(successes: u32, trials: u32) -> (f64, f64) {
    let (successes, trials) = (f64::from(successes), f64::from(trials));
    let center = (successes + Z * Z / 2.0) / (trials + Z * Z);
    let margin =
        Z / (trials + Z * Z) * (successes * (trials - successes) / trials.max(1.0) + Z * Z / 4.0).sqrt();
    ((center - margin).max(0.0), (center + margin).min(1.0))
}

/// Whether that many successes are more than a fair coin would give. It is corrected for
/// continuity, without which four wins from four would pass.
pub fn is_more_than_half(successes: u32, trials: u32) -> bool {
    f64::from(successes) - 0.5 - f64::from(trials) / 2.0 > Z * f64::from(trials).sqrt() / 2.0
}

/// The trials needed to tell a share like this one from a half.
pub fn trials_needed(share: f64) -> f64 {
    (Z / 2.0 / (share - 0.5)).powi(2)
}

/// The value `share` of the way through a sorted list, between its two nearest entries.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * sorted.len().saturating_sub(1) as f64;
    let at = |index: f64| sorted.get(index as usize).copied().unwrap_or(0.0);
    at(place.floor()) + (at(place.ceil()) - at(place.floor())) * place.fract()
}
