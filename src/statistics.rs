//! Small pieces of statistics. A summary of no values is 0.

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0_usize), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f64
}

/// The mean and the standard deviation.
pub fn moments(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let centre = mean(values.clone());
    (centre, root_mean_square(values.map(|value| value - centre)))
}

pub fn root_mean_square(values: impl Iterator<Item = f64>) -> f64 {
    mean(values.map(|value| value * value)).sqrt()
}

pub fn correlation(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let x = moments(pairs.clone().map(|pair| pair.0));
    let y = moments(pairs.clone().map(|pair| pair.1));
    mean(pairs.map(|pair| (pair.0 - x.0) * (pair.1 - y.0))) / (x.1 * y.1).max(1e-12)
}

/// The value that `share` of the values lie below.
pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.collect();
    let at = (values.len().saturating_sub(1) as f64 * share).round() as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(at, f64::total_cmp).1 }
}

/// The chance that a standard normal variable is below `z`.
pub fn normal_below(z: f64) -> f64 {
    0.5 * libm::erfc(-z / std::f64::consts::SQRT_2)
}

pub fn normal_density(z: f64) -> f64 {
    (-0.5 * z * z).exp() / std::f64::consts::TAU.sqrt()
}

/// The share that the true one is below with this `confidence`, after `hits` in `trials` (Clopper and Pearson).
pub fn highest_share(hits: usize, trials: usize, confidence: f64) -> f64 {
    let mut low = 0.0_f64;
    let mut high = 1.0;
    for _ in 0..30 {
        let share = (low + high) / 2.0;
        let ways = |k: usize| (0..k).map(|i| (trials - i) as f64 / (i + 1) as f64).product::<f64>();
        let chance = |k: usize| ways(k) * share.powi(k as i32) * (1.0 - share).powi((trials - k) as i32);
        if (0..=hits.min(trials)).map(chance).sum::<f64>() > 1.0 - confidence { low = share } else { high = share }
    }
    high
}
