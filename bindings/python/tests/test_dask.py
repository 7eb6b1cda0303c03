"""The Dask example gives on two workers what one process gives."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import dask.dataframe as dd
import pandas as pd
import pytest
from dask.distributed import Client

import nonant

example = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "examples/on_dask.py")))


@pytest.fixture(scope="module", autouse=True)
def two_workers():
    with example.local_cluster(2) as cluster, Client(cluster):
        yield


def test_a_series_made_in_parts_is_the_whole_series():
    made = example.generated(45, seed=7, level="easy", per_task=10).compute()
    assert list(made["puzzle"]) == nonant.generate_many(45, seed=7, level="easy").lines


def test_a_parquet_data_set_is_rated_and_deduplicated(tmp_path):
    originals = nonant.generate_many(30, seed=7).lines
    twins = nonant.to_lines(nonant.shuffle_many(originals, count=2, seed=1).puzzles)
    rows = pd.DataFrame({"puzzle": pd.array([*originals, "junk", *twins], "string")})
    dd.from_pandas(rows, npartitions=4).to_parquet(tmp_path)

    spread = example.cleaned(dd.read_parquet(tmp_path)).compute()
    alone = example.with_grade(example.first_of_each(example.with_canonical(rows)))
    assert len(alone) == 31 and list(alone["status"]).count("invalid") == 1
    in_order = [frame.sort_values("puzzle").to_csv(index=False) for frame in (spread, alone)]
    assert in_order[0] == in_order[1]
