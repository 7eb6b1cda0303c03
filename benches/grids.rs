//! Listing grids from the start and from an arbitrary grid, and counting them.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use nonant::{Grids, Puzzle, Shape, count_grids};

const LISTED: usize = 100_000;
const ARBITRARY: &str =
    "846937152319625847752184963285713694463859271971246385127598436638471529594362718";

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let arbitrary: Puzzle = ARBITRARY.parse().unwrap();
    let starts = [
        ("9x9", Grids::new(Shape::CLASSIC)),
        ("9x9 resumed", Grids::after(arbitrary.givens())),
        ("16x16", Shape::of_size(16).and_then(Grids::new)),
    ];
    let mut group = criterion.benchmark_group("list");
    group.throughput(Throughput::Elements(LISTED as u64)).sampling_mode(SamplingMode::Flat);
    for (name, grids) in starts {
        let grids = grids.unwrap();
        group.bench_function(name, |bencher| bencher.iter(|| grids.clone().nth(LISTED - 1)));
    }
    group.finish();
    criterion.bench_function("count 9x9", |bencher| {
        bencher.iter(|| count_grids(black_box(Shape::CLASSIC)));
    });
    criterion.final_summary();
}
