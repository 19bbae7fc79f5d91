//! The population at each generation that has been passed.

/// A longer history is thinned evenly.
const MOST_SAMPLES: usize = 100_000;

#[derive(Default)]
pub struct Populations {
    /// Pairs of generation and population, by generation.
    samples: Vec<(u64, u128)>,
    /// The fewest generations between samples, but for the last.
    spacing: u64,
}

impl Populations {
    pub fn samples(&self) -> &[(u64, u128)] {
        &self.samples
    }

    /// Notes the present, and forgets anything that is not before it.
    pub fn record(&mut self, generation: u64, population: u128) {
        if self.samples.last().is_some_and(|&(last, _)| last >= generation) {
            self.samples.truncate(self.samples.partition_point(|&(at, _)| at < generation));
            self.spacing = self.spacing.min(self.span() / MOST_SAMPLES as u64);
        }
        if matches!(self.samples[..], [.., (earlier, _), (last, _)] if last - earlier < self.spacing)
        {
            self.samples.pop();
        }
        self.samples.push((generation, population));
        if self.samples.len() > MOST_SAMPLES {
            self.spacing = 2 * (self.span() / MOST_SAMPLES as u64 + 1);
            self.samples
                .dedup_by(|later, kept| later.0 - kept.0 < self.spacing && later.0 != generation);
        }
    }

    fn span(&self) -> u64 {
        self.samples.first().zip(self.samples.last()).map_or(0, |(first, last)| last.0 - first.0)
    }
}
