"""From made-up samples to verdicts, notes, causes and the summary."""

import pytest
import runs
from runs import add, around, run_of, traffic

from cli.results.analysis import analyse, explain
from cli.results.printing import print_results
from cli.results.schema import MemoryStudy, Part


def judged(run, *swept):
    analyse(run, swept)
    explain(run)
    return run


def test_arrays_set_the_ratio_but_only_a_backend_can_win():
    run = run_of()
    add(run, "move", [6, 2, 1])
    judged(run)
    assert run.results[0].ratio == pytest.approx(6)
    assert run.cases[0].winners == ["dod"]
    assert run.recommendation.text == (
        "Use -Decs_backend=dod (Meson) or -DTRIPTYCH_BACKEND=dod (CMake). On move (1,000 "
        "entities), dod is fastest, 3.00× (2.99–3.01) as fast as archetype.")


def test_backends_that_the_data_cannot_tell_apart_tie():
    run = run_of()
    add(run, "move", [2, 2.01])
    advice = judged(run).recommendation
    assert (advice.winners, advice.margin) == (["archetype", "dod"], None)
    assert advice.text.startswith("It is a tie")


def test_the_recommendation_is_by_geometric_mean_and_leaves_out_variants():
    run = run_of()
    add(run, "light", [1, 8])
    add(run, "heavy", [100, 200])
    add(run, "light_again", [1000, 2], variant_of="light")
    advice = judged(run).recommendation
    assert (advice.winners, advice.margin) == (["archetype"], pytest.approx(4))
    (note,) = run.notes
    assert "Time of light_again (1,000 entities) against light: archetype 1000× (" in note
    assert "and dod 0.250× (" in note


def test_a_sweep_finds_the_change_of_winner_across_a_tie():
    assert judged(runs.sweep(), "churn").finding == (
        "On mix, the winner changes from archetype to dod between churn 0 and 50.")


def test_a_map_finds_changes_along_each_line_and_none_from_one_line_to_the_next():
    (change,) = judged(runs.two_factors(), "entities", "churn").sweeps[0].crossovers
    assert (change.start, change.end) == ([10, 9], [2000, 9])


def test_a_paper_is_judged_by_the_data_and_only_on_what_it_measured():
    run = run_of("archetype", "dod-sparse")
    add(run, "life", [1, 2], 900)
    add(run, "life", [1, 2], 10_000)
    add(run, "life", [2, 1], 40_000)
    add(run, "life_tags", [1, 2], 10_000)
    small, won, lost = judged(run).notes
    assert "entities) is no test of that" in small
    assert "entities) agrees" in won
    assert "entities) disagrees" in lost


def test_too_few_samples_are_no_verdict_however_far_apart_and_never_a_tie():
    run = run_of()
    add(run, "move", [0.5, 8.3], samples=lambda time: around(time)[:3])
    assert judged(run).cases[0].outcome == "none"
    assert run.recommendation.text == (
        "On move (1,000 entities), there is no verdict between archetype and dod. A verdict "
        "needs --repetitions 4 or more.")


def test_the_margin_of_a_tie_holds_for_its_slowest_member():
    run = run_of("archetype", "dod", "doo")
    add(run, "move", [1, 1.025, 2.05])
    advice = judged(run).recommendation
    assert (advice.outcome, advice.margin) == ("tie", pytest.approx(2))
    assert "each at least 2.00×" in run.finding


def test_growth_of_memory_is_judged_on_the_second_half_of_the_rounds():
    def finding(**rounds):
        run = run_of(*rounds)
        run.memory = [MemoryStudy(backend=name, held_bytes=held, heap_bytes=held)
                      for name, held in rounds.items()]
        return judged(run).finding

    assert finding(dod=[1, 5, 5, 5]).endswith("4 rounds, the bytes held are flat on every backend.")
    assert finding(dod=[1, 5, 5, 5], doo=[1, 5, 5, 6]).endswith("the bytes held grow on doo.")


def test_a_count_is_a_cause_only_if_it_follows_the_order_of_the_times():
    def why(lines_of_slowest):
        run = run_of("archetype", "dod", "doo")
        add(run, "move", [1, 2, 4])
        run.xray = [traffic("move", name, lines)
                    for name, lines in zip(run.columns, [1, 3, lines_of_slowest])]
        return judged(run).cases[0].why

    assert "Per entity it has 5.00 cache lines fetched against 1.00." in why(5)
    assert why(2).startswith("The cache lines fetched do not explain the order: doo has fewer")


def test_the_gap_is_traced_to_a_system_and_its_own_counters_explain_it():
    run = run_of()
    add(run, "frame", [1, 2])
    run.context.counters = "simulated"
    run.parts = [Part.of(run.cases[0], backend, around(ms), kind="system", name=name,
                         counters={"cache_misses": misses})
                 for backend, name, ms, misses in [("archetype", "Move", 4, 1),
                                                   ("dod", "Move", 5, 1),
                                                   ("archetype", "Attack", 1, 1),
                                                   ("dod", "Attack", 5, 7)]]
    judged(run)
    assert run.cases[0].why.startswith("dod loses most to archetype in the system Attack")
    assert "No count taken here explains" in run.parts[0].why
    assert "7.00 cache misses against 1.00 (simulated)" in run.parts[2].why


def blame(**ms):
    """What is said of a run whose systems take those times on archetype, and on dod."""
    run = run_of()
    add(run, "frame", [1, 2])
    run.parts = [Part.of(run.cases[0], backend, samples, kind="system", name=name)
                 for name, times in ms.items() for backend, samples in zip(run.columns, times)]
    return judged(run).cases[0].why


def test_the_widest_gap_is_named_though_a_narrower_one_is_surer():
    steady = around(4), around(15)
    assert "system Wide: 169 ms against 100, an uncertain gap." in blame(
        Narrow=steady, Wide=(around(100, 0.9), around(169, 0.9)))
    assert "It gains in the system Wide: 100 ms against 169." in blame(
        Narrow=steady, Wide=(around(169), around(100)))


def test_partial_counts_are_never_a_cause():
    whole, partial = runs.counters(), runs.counters()
    partial.context.counters = "partial"
    assert "cache misses" in judged(whole).cases[0].why
    assert "cache misses" not in judged(partial).cases[0].why


def test_a_programs_samples_are_judged_down_to_the_system(capsys):
    run = judged(runs.program())
    assert run.recommendation.text.startswith("Use -DMINE=dod. On game, dod is fastest")
    summary = " ".join(run.summary)
    assert summary.startswith("Equality is unproven")
    assert "dod is 1.98× (" in summary and "as fast as ./original" in summary
    assert "archetype loses most to dod in the system Move: 1518 ms against 502." in summary
    print_results(run)
    assert "doo is left out. It does not build." in capsys.readouterr().out
