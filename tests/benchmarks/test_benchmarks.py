"""The benchmarks still run, and refuse to time a failure. Nothing here depends on a time."""

from tests.benchmarks import headline, scale, tree
from tests.benchmarks.report import Row
from tests.benchmarks.rig import Run, new_rig
from tests.benchmarks.tables import Table


async def test_each_part_times_the_rows_that_are_asked_for(tmp_path):
    pattern = "Skill roll|gurps six (/table close|autocomplete /hp)|Scale: applying"
    run = Run(tmp_path, pattern, samples=1, seconds=0, stored_tables=20)
    await headline.measure(run)
    await tree.measure(run, "six")
    await scale.measure(run)
    assert run.failures == []
    assert {row.name for row in run.rows} == {
        "Skill roll from a sheet",
        "gurps six /table close",
        "gurps six autocomplete /hp who",
        "Scale: applying 2 ticks",
    }


async def test_a_refusal_is_a_failure_and_not_a_time(tmp_path):
    run = Run(tmp_path)
    async with new_rig(run, "refused") as rig:
        await rig.measure("No table", 1, headline.sampler(Table(rig, "gurps"), lambda _: "/hp change: -1"))
    assert run.rows == []
    assert run.failures[0].startswith("No table: ⚠")


def test_a_row_is_measured_in_median_floors():
    row = Row("Work", 2.4, samples=[2.0] * 98 + [30.0, 50.0], floors=[0.5, 1.0, 9.0])
    assert (row.ratio, row.p99_ratio, row.missed) == (2, 30, False)
    row.judged_at_p99 = True
    assert row.missed
