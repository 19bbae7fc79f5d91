//! What a colony's population, counted at even intervals, suggests about its fate.

/// Periods of up to this many counts are always looked for. Longer periods are looked for only when
/// the number of counts is a power of two.
const SHORT_PERIOD: usize = 8;

/// The counts so far. At least one must be pushed before any other method is called.
#[derive(Default)]
pub(super) struct Populations(Vec<i128>);

impl Populations {
    pub fn push(&mut self, population: u128) {
        self.0.push(population as i128);
    }

    fn max_period(&self) -> usize {
        let count = self.0.len();
        if count.is_power_of_two() { (count / 4).max(SHORT_PERIOD) } else { SHORT_PERIOD }
    }

    /// After how many counts the population repeats, unless a shorter period shows it rising or falling.
    pub fn period(&self) -> Option<usize> {
        for period in 1..=self.max_period() {
            if let Some(rise) = self.rise(period, 2 * period) {
                return (rise == 0).then_some(period);
            }
        }
        None
    }

    /// Whether the counts have had that `period` for the last `1 / divisor` of the colony's age.
    pub fn has_kept(&self, period: usize, divisor: usize) -> bool {
        self.rise(period, (self.0.len() / divisor).max(1)) == Some(0)
    }

    /// A period to try although the population has not repeated. There is one each time that the age has
    /// doubled, unless the colony is growing.
    pub fn guessed_period(&self) -> Option<usize> {
        let count = self.0.len();
        (count > SHORT_PERIOD && count.is_power_of_two() && !self.has_risen_by_half())
            .then_some(count / SHORT_PERIOD)
    }

    pub fn rises_steadily(&self) -> bool {
        let rises = |period| self.rise(period, self.0.len() / 2).is_some_and(|rise| rise > 0);
        self.max_period() > SHORT_PERIOD && (1..=self.max_period()).any(rises)
    }

    /// Whether the population has risen by half since the colony was half as old.
    pub fn has_risen_by_half(&self) -> bool {
        2 * self.0[self.0.len() - 1] > 3 * self.0[self.0.len() / 2]
    }

    /// Whether the later half of the counts peaks well above the earlier half, as it does for a replicator.
    pub fn has_peak_risen(&self) -> bool {
        let (earlier, later) = self.0.split_at(self.0.len() / 2);
        let peak = |counts: &[i128]| counts.iter().copied().max().unwrap_or(0);
        4 * peak(later) > 5 * peak(earlier)
    }

    /// Whether the population swings as a replicator's does. In each of the last three doublings of the
    /// age, it must fall below half of the previous peak, and also rise to one and a half times that peak.
    /// A chaotic colony does not swing, because its ash stays. To save time this is only checked now
    /// and then, and when the population seems to repeat.
    pub fn replicates(&self) -> bool {
        let doubling = |back: u32| &self.0[self.0.len() >> (back + 1)..self.0.len() >> back];
        let swings = |back: u32| {
            let peak = doubling(back + 1).iter().copied().max().unwrap_or(0);
            doubling(back).iter().any(|&count| 2 * count < peak)
                && doubling(back).iter().any(|&count| 2 * count > 3 * peak)
        };
        let is_due = self.0.len().is_multiple_of((self.0.len() / 16).next_power_of_two());
        (is_due || self.period().is_some()) && (0..3).all(swings)
    }

    /// What each of the last `span` counts has gained over the one `period` before, if that is the
    /// same for all.
    fn rise(&self, period: usize, span: usize) -> Option<i128> {
        let recent = &self.0[self.0.len().checked_sub(span + period)?..];
        let pairs = recent.iter().zip(&recent[period..]);
        let mut gains = pairs.map(|(earlier, later)| later - earlier).rev();
        let latest = gains.next()?;
        gains.all(|gain| gain == latest).then_some(latest)
    }
}
