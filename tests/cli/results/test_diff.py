"""diff and the reading of results files, on made-up times."""

import json
from pathlib import Path

import pytest


def result(median, spread=0.01, count=9, **changes):
    samples = [median * (1 + spread * (2 * i / (count - 1) - 1)) for i in range(count)]
    time = {"median": median, "low": samples[0], "high": samples[-1]}
    return {"workload": "iterate", "backend": "dod", "entities": 1000, "checksum": "01",
            "ns_per_entity": time, "samples": samples} | changes


def file_of(results):
    return json.dumps({"format": 1, "context": {"cpu": "Any"}, "results": results})


def document(*arguments, **changes):
    return file_of([result(*arguments, **changes)])


@pytest.fixture
def diff(tool):
    def run(after, *options, status=0, encoding="utf-8", before=document(10)):
        Path("a.json").write_text(before)
        Path("b.json").write_text(after, encoding=encoding)
        ended_with, printed = tool("diff", "a.json", "b.json", *options)
        assert ended_with == status, printed
        return printed

    return run


def test_a_regression_fails_and_an_improvement_does_not(diff):
    assert "+20.0%  regression" in diff(document(12), status=1)
    assert "-20.0%  improvement" in diff(document(8))


def test_a_result_too_noisy_to_decide_is_not_called_unchanged(diff):
    assert "0 unchanged, 1 with no verdict" in diff(document(12, spread=0.5))


def test_many_results_share_one_chance_of_a_false_alarm(diff):
    quiet = [result(10, spread=0.1, entities=size) for size in range(1, 125)]
    before, after = result(10, spread=0.1), result(11.1, spread=0.1)
    assert "regression" in diff(file_of([after]), before=file_of([before]), status=1)
    among_many = diff(file_of([after, *quiet]), before=file_of([before, *quiet]))
    assert "+11.0%  no verdict" in among_many and "125 compared: 0 slower" in among_many


def test_a_change_below_the_threshold_is_none(diff):
    assert "1 unchanged" in diff(document(10.4))
    assert "regression" in diff(document(10.4), "--threshold", "3", status=1)


def test_other_work_and_another_machine_are_pointed_out(diff):
    assert "checksum changed" in diff(document(10, checksum="02"))
    assert "processor changed from 'Any' to 'Other'" in diff(document(10).replace("Any", "Other"))


def test_a_byte_order_mark_is_accepted_and_utf16_is_explained(diff):
    assert "1 compared" in diff(document(10), encoding="utf-8-sig")
    assert "save it as UTF-8" in diff(document(10), encoding="utf-16", status=2)


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "'b.json' is damaged"),
        (document(10)[:-9], "'b.json' is damaged"),
        ("[1]", "it has no 'format'"),
        ('{"format": 2}', "'b.json' has format 2, which is newer"),
        ('{"format": 1, "context": {}}', "it has no 'results'"),
        (document(-1), "results[0].ns_per_entity: must satisfy 0 < low"),
        (document(10, entities="many"), "results[0].entities: must be a whole number"),
        (document(10, params={"churn": 1.5}), "results[0].params: must be a whole number"),
        (document(10, samples=[1, float("nan")]), "results[0].samples[1]: "),
        (file_of([result(10)] * 2), "has 'iterate' on dod a second time"),
        (document(10, entities=5), "no workload, backend and size in common"),
        (document(99, samples=[99]), "no result has enough samples"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained(diff, text, message):
    assert message in diff(text, status=2)


@pytest.mark.parametrize("threshold", ["-1", "nan"])
def test_a_threshold_is_a_percentage_from_zero_up(diff, threshold):
    assert f"--threshold cannot be {threshold};" in diff(
        document(10), f"--threshold={threshold}", status=2)


def test_report_refuses_a_damaged_file_and_keeps_the_earlier_page(tool):
    Path("run.json").write_text(document(10)[:-9])
    Path("run.html").write_text("earlier")
    status, printed = tool("report", "run.json")
    assert status == 2 and "'run.json' is damaged" in printed
    assert Path("run.html").read_text() == "earlier"
