//! `--loop-stats`: where the loop's time went.

use std::fmt::Write;

use hdrhistogram::Histogram;

use crate::event_loop::{Phase, Time, system_time};

const SLOWEST_SHOWN: usize = 5;

struct Callback {
    turn: u64,
    phase: Phase,
    label: String,
    started: Time,
}

/// All in real time, whatever clock the program sees.
pub struct Stats {
    started: Time,
    /// Callbacks and their time, by phase.
    phases: [(u64, Time); Phase::ALL.len()],
    /// How long each turn kept the loop from noticing anything new.
    lag: Histogram<u64>,
    turn: (u64, Time),
    slowest: Vec<(Time, String)>,
    running: Option<Callback>,
}

impl Stats {
    pub fn new() -> Self {
        let lag = Histogram::new(3).expect("three figures are within the histogram's range");
        Self {
            started: system_time(),
            phases: Default::default(),
            lag,
            turn: (0, 0),
            slowest: Vec::new(),
            running: None,
        }
    }

    pub fn begin(&mut self, turn: u64, phase: Phase, label: String) {
        self.running = Some(Callback { turn, phase, label, started: system_time() });
    }

    /// The label may have become more exact while the callback ran.
    pub fn end(&mut self, better_label: Option<String>) {
        let Some(Callback { turn, phase, label, started }) = self.running.take() else { return };
        let duration = system_time() - started;
        let (count, time) = &mut self.phases[phase as usize];
        (*count, *time) = (*count + 1, *time + duration);
        if turn != self.turn.0 {
            self.close_turn(turn);
        }
        if phase != Phase::Main {
            self.turn.1 += duration;
        }
        let place = self.slowest.partition_point(|&(other, _)| other >= duration);
        if place < SLOWEST_SHOWN {
            self.slowest.insert(place, (duration, better_label.unwrap_or(label)));
            self.slowest.truncate(SLOWEST_SHOWN);
        }
    }

    fn close_turn(&mut self, next: u64) {
        if self.turn.1 > 0 {
            // The histogram grows to fit any value.
            let _ = self.lag.record(self.turn.1);
        }
        self.turn = (next, 0);
    }

    pub fn report(mut self) -> String {
        self.end(None);
        let turns = self.turn.0;
        self.close_turn(turns);
        let (total, busy) = (system_time() - self.started, self.phases.iter().map(|&(_, time)| time).sum::<Time>());
        let utilisation = 100.0 * busy as f64 / total as f64;

        let noun = if turns == 1 { "turn" } else { "turns" };
        let mut text = format!("tinynode: {turns} {noun} in {}, utilisation {utilisation:.1}%\n", millis(total));
        text += "  phase     callbacks          time\n";
        for (phase, (count, time)) in Phase::ALL.iter().zip(self.phases) {
            let _ = writeln!(text, "  {:<8} {count:>10} {:>13}", phase.name(), millis(time));
        }
        let [p50, p90, p99, max] = [0.5, 0.9, 0.99, 1.0].map(|quantile| millis(self.lag.value_at_quantile(quantile)));
        let _ = writeln!(
            text,
            "  lag (busy time per turn): p50 {p50}, p90 {p90}, p99 {p99}, max {max}\n  slowest callbacks:"
        );
        for (duration, label) in &self.slowest {
            let _ = writeln!(text, "  {:>13}  {label}", millis(*duration));
        }
        text
    }
}

fn millis(time: Time) -> String {
    format!("{:.3} ms", time as f64 / 1e6)
}
