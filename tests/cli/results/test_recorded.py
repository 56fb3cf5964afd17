"""Whole outputs, for fixed samples.

The files in recorded/ hold what was printed. Change one only where a change of method or of wording
is meant: with $RECORD set, these tests write them.
"""

import json
import os
import re
from pathlib import Path

import pytest
import runs

from cli.results.analysis import analyse, explain
from cli.results.files import to_json

RECORDED = Path(__file__).with_name("recorded")
RELEASED = Path(__file__).parents[2] / "released/results"

# For each run in runs.py: the factors that it sweeps, and the commands that are recorded.
MADE_UP = {
    "winner": ([], ["show run.json --details", "show run.json --pair objects,DOD --relative-to doo",
                    "show run.json --latex out"]),
    "tie": ([], ["show run.json --details --latex out"]),
    "no_verdict": ([], ["show run.json --details --relative-to dod"]),
    "notes": ([], ["show run.json"]),
    "sweep": (["churn"], ["show run.json --csv out"]),
    "two_factors": (["entities", "churn"], ["show run.json"]),
    "counters": ([], ["show run.json --csv out"]),
    "upset": ([], ["show run.json"]),
    "sizes": ([], ["show run.json"]),
    "layout_only": ([], ["show run.json"]),
    "toggles_and_visits": (["toggles", "visits"], ["show run.json"]),
    "interrupted": ([], ["show run.json --csv out", "diff run.json run.json"]),
    "program": ([], ["show run.json --latex out", "diff run.json slower.json"]),
}
FIRST_RELEASE = {
    "compare": ["show run.json --details", "diff slower.json run.json --threshold 10"],
    "sweep": ["show run.json"],
    "memory": ["show run.json"],
}


def slowed(document):
    """Each result takes 7% longer than the one before it did."""
    results = [result | {"samples": [time * 1.07**place for time in result["samples"]]}
               for place, result in enumerate(document["results"])]
    return document | {"results": results}


def verdicts(document):
    """What the file holds, and `show` does not print."""
    rows = [[case[key] for key in ("outcome", "winners", "margin", "finding")]
            for case in document["cases"]]
    rows += [[pair[key] for key in ("first", "second", "outcome", "ratio_low", "ratio_high")]
             for pair in document["pairs"] if not pair["case"]]
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def transcript(tool, document, commands):
    Path("run.json").write_text(json.dumps(document))
    Path("slower.json").write_text(json.dumps(slowed(document)))
    text = verdicts(document) if "pairs" in document else ""
    for command in commands:
        status, printed = tool(*command.split())
        text += f"\n$ {command}  # exits with {status}\n{printed}"
        if Path("out").exists():
            text += Path("out").read_text(encoding="utf-8")
            Path("out").unlink()
    # The last digits of a number depend on the order in which it was rounded.
    return re.sub(r"\d+\.\d{8,}", lambda number: f"{float(number[0]):.8g}", text)


def check(name, text):
    file = RECORDED / f"{name}.txt"
    if "RECORD" in os.environ:
        file.write_text(text, encoding="utf-8")
        pytest.skip("recorded")
    assert text == file.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", MADE_UP)
def test_made_up_samples_give_what_was_recorded(tool, name):
    swept, commands = MADE_UP[name]
    results = getattr(runs, name)()
    analyse(results, swept)
    explain(results)
    check(name, transcript(tool, json.loads(to_json(results)), commands))


@pytest.mark.parametrize("name", FIRST_RELEASE)
def test_a_file_of_the_first_release_gives_what_was_recorded(tool, name):
    document = json.loads((RELEASED / f"{name}.json").read_bytes())
    check(f"first_{name}", transcript(tool, document, FIRST_RELEASE[name]))
