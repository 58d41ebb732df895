//! `node:perf_hooks`: the loop's own figures, and histograms.

use std::cell::RefCell;

use crate::engine::{Failure, Millis, Native, Result, Runtime, Scope, Wrapped, natives};

pub const NATIVES: &[Native] = natives! {
    "loopFigures" => loop_figures,
    "newHistogram" => new_histogram,
    "record" => record,
    "add" => add,
    "reset" => reset,
    "summary" => summary,
    "percentile" => percentile,
    "percentiles" => percentiles,
};

type Histogram = Wrapped<RefCell<hdrhistogram::Histogram<u64>>>;

/// When the loop first ran, the time it has spent asleep, and its number of turns.
fn loop_figures(scope: &mut Scope) -> Result<(Option<f64>, f64, u64)> {
    let event_loop = &Runtime::of(scope).event_loop;
    let started = event_loop.started_at().map(|time| Millis::from(time).0);
    Ok((started, Millis::from(event_loop.idle_time()).0, event_loop.turn()))
}

fn new_histogram(_: &mut Scope, lowest: u64, highest: u64, figures: u8) -> Result<Histogram> {
    let histogram = hdrhistogram::Histogram::new_with_bounds(lowest, highest, figures);
    Ok(Wrapped::new(RefCell::new(histogram.map_err(|_| Failure::out_of_range())?)))
}

/// Says whether the value was within the histogram's range.
fn record(_: &mut Scope, histogram: Histogram, value: u64) -> Result<bool> {
    Ok(histogram.borrow_mut().record(value).is_ok())
}

fn add(_: &mut Scope, histogram: Histogram, other: Histogram) -> Result<()> {
    let other = other.borrow().clone();
    other
        .iter_recorded()
        .for_each(|step| histogram.borrow_mut().saturating_record_n(step.value_iterated_to(), step.count_at_value()));
    Ok(())
}

fn reset(_: &mut Scope, histogram: Histogram) -> Result<()> {
    histogram.borrow_mut().reset();
    Ok(())
}

/// The count, minimum, maximum, mean and standard deviation.
fn summary(_: &mut Scope, histogram: Histogram) -> Result<(u64, u64, u64, f64, f64)> {
    let histogram = histogram.borrow();
    Ok((histogram.len(), histogram.min(), histogram.max(), histogram.mean(), histogram.stdev()))
}

fn percentile(_: &mut Scope, histogram: Histogram, percentile: f64) -> Result<u64> {
    Ok(histogram.borrow().value_at_percentile(percentile))
}

fn percentiles(_: &mut Scope, histogram: Histogram) -> Result<Vec<(f64, u64)>> {
    let histogram = histogram.borrow();
    let steps = histogram.iter_quantiles(1);
    Ok(steps
        .map(|step| (step.quantile_iterated_to() * 100.0, histogram.lowest_equivalent(step.value_iterated_to())))
        .collect())
}
