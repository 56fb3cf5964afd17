"""The parts of `tune` that compile nothing, fed with fixed profiles and gains."""

import math
import os
import shlex
from dataclasses import asdict
from pathlib import Path
from unittest.mock import Mock

import pytest
from cli.errors import Failure
from cli.programs.release import build_line
from cli.toolchain import Toolchain
from cli.programs.tuning import layout_file
from cli.programs.tuning.layout_file import Choice
from cli.programs.tuning.proposals import Proposal, Type, propose, types_in
from cli.programs.tuning.search import MOST_TRIALS, Gain, kept_in, search
from cli.programs.tuning.trials import gain_of

HEAD = "TRIPTYCH_LAYOUT_FORMAT(1)\n"
WIDE = Type("Wide", size=64, fields=16, splittable=True, rows=1_000_000)


def proposed(*types, frames=10, whole=()):
    return {each.choice.type: (each.choice.layout, each.choice.reason)
            for each in propose(list(types), frames, whole)}


def test_proposals_follow_from_what_a_type_undergoes():
    assert proposed(
        WIDE,
        Type("Burning", size=4, adds=20_400, removes=20_000, rows=90_000),
        Type("Target", size=8, gets=500_000),
        Type("Busy", size=4, adds=100, removes=100, rows=1_000_000),
        Type("Rare", size=64, fields=16, splittable=True, rows=10),
    ) == {
        "Wide": ("fields",
                 "visited 100,000 times a frame, by loops that may not need all 16 fields"),
        "Burning": ("sparse", "added or removed 4,000 times a frame"),
        "Target": ("sparse", "looked up by entity 50,000 times a frame"),
    }


def test_a_type_that_must_stay_whole_is_not_proposed_for_splitting():
    assert proposed(WIDE, whole={"Wide"}) == {}


def test_many_tags_are_proposed_and_few_are_not():
    tags = [Type(f"Tag{n}", tag=True, births=500) for n in range(4)]
    assert len(proposed(WIDE, *tags)) == 5 and len(proposed(WIDE, *tags[:3])) == 1


def test_a_layout_from_the_source_is_questioned():
    assert proposed(Type("A", layout="sparse", adds=900), frames=0) == {
        "A": ("table", "the source makes it sparse")}


def test_types_of_one_name_are_one_and_the_worlds_own_are_none():
    entries = [Type("{anonymous}::A", adds=1, splittable=True), Type("A", adds=2),
               Type("triptych::components::Disabled", adds=99)]
    assert types_in({"components": list(map(asdict, entries))}) == [Type("A", adds=3)]


def searched(seconds, sparse=(), fields=()):
    """The types that get a layout, and the number of trials. `seconds` takes such a set."""
    names = [*fields, *sparse]
    proposals = [Proposal(Choice(name, "fields" if name in fields else "sparse"),
                          "loops" if name in fields else "changes", 1000 - rank)
                 for rank, name in enumerate(names)]

    def trial(step, best):
        before, after = (seconds({choice.type for choice in side}) for side in (best, best | step))
        if after is None:
            return "gives another result"
        return Gain(before / after, 0, 0, before / after > 1.03)

    outcomes = []
    search(proposals, trial, outcomes)
    return {choice.type for choice in kept_in(outcomes)}, len(outcomes)


def test_splitting_is_judged_after_the_rows_have_stopped_moving():
    times = {"": 10, "W": 12, "S": 6, "SW": 2}
    assert searched(lambda chosen: times["".join(sorted(chosen))], "S", "W") == ({"S", "W"}, 2)


def test_a_split_and_the_sparse_types_that_it_needs_are_found_though_each_loses_alone():
    assert searched(lambda chosen: [1, 1.2, 1.4, 0.5][len(chosen)], "AB", "W")[0] == set("ABW")


def test_gains_too_small_to_measure_alone_are_tried_together():
    assert searched(lambda chosen: 0.98 ** len(chosen), "ABC")[0] == set("ABC")


def test_types_that_pay_only_when_split_together_are_found():
    assert searched(lambda chosen: [1, 1.2, 0.5][len(chosen)], fields="PV")[0] == set("PV")


def test_the_number_of_builds_does_not_grow_with_the_types():
    sparse, fields = ([f"{kind}{n}" for n in range(200)] for kind in "SF")
    chosen, trials = searched(lambda chosen: 0.9 ** len(chosen), sparse, fields)
    assert len(chosen) == 400 and trials <= MOST_TRIALS
    assert searched(lambda chosen: 1.1 ** len(chosen), sparse, fields) == (set(), MOST_TRIALS)


def test_a_group_that_one_type_spoils_is_halved():
    chosen, _ = searched(lambda names: None if "K" in names else 0.9 ** len(names), "ABCDEFGHIJK")
    assert chosen == set("ABCDEFGH")


def test_the_runner_finds_a_gain_only_where_it_is_sure():
    slow = [2, 2.02, 2.04, 2.06, 2.08]
    gain = gain_of(slow, [each / 2 for each in slow])
    assert gain.is_measurable and gain.low < gain.factor < gain.high
    assert math.isclose(gain.factor, 2)
    assert not gain_of([each / 2 for each in slow], slow).is_measurable
    assert not gain_of(slow, [1, 1.1, 1.2, 3, 3.1]).is_measurable


def read(tmp_path, content):
    (tmp_path / "layout.hpp").write_bytes(content.encode())
    return [(each.type, each.layout, each.reason)
            for each in layout_file.choices_in(tmp_path / "layout.hpp")]


def test_any_name_survives_writing_and_reading(tmp_path):
    choice = ("Key<'\"', '\\\\', größe>", "sparse", 'a "reason"')
    assert read(tmp_path, layout_file.text_of([Choice(*choice)])) == [choice]


def test_a_file_is_read_however_it_was_saved_or_formatted(tmp_path):
    assert read(tmp_path, '\ufeff/* a\r\nb */ #pragma once\r\n\r\nTRIPTYCH_LAYOUT_FORMAT( 1 )\r\n'
                '// TRIPTYCH_LAYOUT_OF("Off", sparse, "")\r\n'
                'TRIPTYCH_LAYOUT_OF (\t"A",\r\n fields, "one "\r\n "two")  // why'
                ) == [("A", "fields", "one two")]


@pytest.mark.parametrize("content, message", [
    (HEAD + 'TRIPTYCH_LAYOUT_OF("A", spar', ":2: the layout file is damaged"),
    (HEAD + "<<<<<<< HEAD\n", ":2: the layout file is damaged at '<<<<<<< HEAD'"),
    (HEAD + 'TRIPTYCH_LAYOUT_OF("A", dense, "")', ":2: 'dense' is not one of"),
    (HEAD + 'TRIPTYCH_LAYOUT_OF("A<1, 2>", table, "")\nTRIPTYCH_LAYOUT_OF("A<1,2>", sparse, "")',
     ":3: A<1,2> has another layout"),
    ('TRIPTYCH_LAYOUT_OF("A", sparse, "")', ":1: TRIPTYCH_LAYOUT_FORMAT"),
    ("TRIPTYCH_LAYOUT_FORMAT(2)", "the format is 2"),
    (HEAD * 2, "given twice"),
    ("int main() {}", "not a layout file"),
])
def test_a_damaged_file_is_reported(tmp_path, content, message):
    with pytest.raises(Failure, match=message):
        read(tmp_path, content)


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path, monkeypatch):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    layout_file.replace_file(layout_file.destination(str(link)), "new")
    assert link.is_symlink() and link.read_text() == "new" and real.stat().st_mode & 0o777 == 0o640

    def full(_):
        raise OSError("no space left")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError):
        layout_file.replace_file(real, "newer")
    assert real.read_text() == "new" and set(tmp_path.iterdir()) == {real, link}


def test_what_was_written_by_hand_stays_in_the_file(tmp_path):
    lines = [b"\xef\xbb\xbf// Caf\xe9: ask before changing", b"#pragma once", HEAD.strip().encode(),
             b'TRIPTYCH_LAYOUT_OF( "Same", sparse, "my reason" )  // and my remark',
             b'TRIPTYCH_LAYOUT_OF("Other", fields,', b' "in two lines") /* so is', b"this */",
             b'TRIPTYCH_LAYOUT_OF("Lost", sparse, "")  // a hunch',
             b'TRIPTYCH_LAYOUT_OF("OnlyInLevel9", sparse, "") // no end of line']
    file = tmp_path / "layout.hpp"
    file.write_bytes(b"\r\n".join(lines))
    chosen = [Choice(name, "sparse", "measured") for name in ("Same", "Other", "New")]
    types = ["Same", "Other", "New", "Lost"]
    assert layout_file.update(file, chosen, types) == [Choice("Other", "fields"),
                                                       Choice("Lost", "sparse")]
    written = file.read_bytes()
    assert written.split(b"\r\n") == [
        *lines[:4], b"// Overruled by tune: " + lines[4], b'//  "in two lines")', b" /* so is",
        lines[6], b"// Overruled by tune: " + lines[7], lines[8],
        b'TRIPTYCH_LAYOUT_OF("New", sparse, "measured")',
        b'TRIPTYCH_LAYOUT_OF("Other", sparse, "measured")', b""]
    assert layout_file.update(file, chosen, types) == [] and file.read_bytes() == written


@pytest.mark.parametrize("has_options, setting", [
    (True, "-DTRIPTYCH_LAYOUT_FILE=/my file"),
    (False, "-DCMAKE_CXX_FLAGS=-DTRIPTYCH_BACKEND_HYBRID '-DTRIPTYCH_LAYOUT_FILE=\"/my file\"'"),
])
def test_a_cmake_project_is_told_a_setting_that_it_has(tmp_path, has_options, setting):
    program = Mock(kind="cmake", path=tmp_path, options=(), includes=(),
                   toolchain=Toolchain("c++", (), ()))
    line = build_line(program, tmp_path, "hybrid", Path("/my file"), has_options, {})
    assert setting in shlex.split(line)
