//! Timing workloads. Noise only ever slows work down, so a speed is the best of many short samples.
//! All speeds are in GB/s.

use crate::Work;
use crate::host::nanoseconds;
use crate::stack::Position;
use std::time::Duration;

/// Long enough to hide the clock, short enough that most samples meet no interrupt.
const SAMPLE_NANOSECONDS: f64 = 20_000.0;

/// Takes samples of one workload.
pub struct Sampler<'a> {
    work: &'a mut Work,
    runs_per_sample: u32,
}

impl<'a> Sampler<'a> {
    pub fn new(work: &'a mut Work) -> Self {
        let mut sampler = Self {
            work,
            runs_per_sample: 1,
        };
        while sampler.shortest_of(2) < SAMPLE_NANOSECONDS {
            sampler.runs_per_sample *= 2;
        }
        sampler
    }

    /// The best of three samples, since the first after other work pays for the caches and the
    /// vector units.
    pub fn speed_at(&mut self, position: Position) -> f64 {
        let mut time = 0.0;
        position.run(|| time = self.shortest_of(3));
        self.work.bytes as f64 * f64::from(self.runs_per_sample) / time
    }

    fn shortest_of(&mut self, samples: usize) -> f64 {
        let times = (0..samples).map(|_| {
            let start = nanoseconds();
            for _ in 0..self.runs_per_sample {
                (self.work.run)();
            }
            nanoseconds() - start
        });
        times.fold(f64::INFINITY, f64::min)
    }
}

/// The best speed seen so far from one position.
#[derive(Clone, Copy)]
struct Record {
    position: Position,
    speed: f64,
}

impl Record {
    fn new(position: Position) -> Self {
        Self {
            position,
            speed: 0.0,
        }
    }

    fn spread(count: usize) -> Vec<Self> {
        Position::spread(count).map(Self::new).collect()
    }
}

fn improve(records: &mut [Record], sampler: &mut Sampler<'_>) {
    for record in records {
        record.speed = record.speed.max(sampler.speed_at(record.position));
    }
}

fn sort_slowest_first(records: &mut [Record]) {
    records.sort_by(|a, b| a.speed.total_cmp(&b.speed));
}

/// Takes turns until `budget` is spent, and at least two.
fn repeat_for(budget: Duration, mut turn: impl FnMut()) {
    let deadline = nanoseconds() + budget.as_nanos() as f64;
    turn();
    turn();
    while nanoseconds() < deadline {
        turn();
    }
}

/// The speed of each workload, timed in turn for `budget`: the median of a few stack positions.
pub fn speeds<const N: usize>(works: [&mut Work; N], budget: Duration) -> [f64; N] {
    const POSITIONS: usize = 5;
    let mut timings = works.map(|work| (Sampler::new(work), Record::spread(POSITIONS)));
    repeat_for(budget, || {
        for (sampler, records) in &mut timings {
            improve(records, sampler);
        }
    });
    timings.map(|(_, mut records)| {
        sort_slowest_first(&mut records);
        records[POSITIONS / 2].speed
    })
}

/// The speeds from the worst and the median of all the stack positions in a page.
pub fn worst_and_median(work: &mut Work) -> [f64; 2] {
    const SURVEY: Duration = Duration::from_millis(200);
    const RETRIAL: Duration = Duration::from_millis(30);

    let sampler = &mut Sampler::new(work);
    let mut records = Record::spread(Position::COUNT);
    repeat_for(SURVEY, || improve(&mut records, sampler));
    sort_slowest_first(&mut records);
    let median = records[Position::COUNT / 2];

    // The slowest of so many is likely to be merely unlucky, so ever fewer suspects get more tries.
    for suspects in [64, 16, 4] {
        repeat_for(RETRIAL, || improve(&mut records[..suspects], sampler));
        sort_slowest_first(&mut records);
    }

    // The two start afresh and take turns, so that they meet the same noise.
    let mut finalists = [records[0], median].map(|record| Record::new(record.position));
    repeat_for(2 * RETRIAL, || improve(&mut finalists, sampler));
    finalists.map(|record| record.speed)
}
