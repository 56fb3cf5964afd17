"""Everything that is a function of a results file. Nothing here builds, measures or reads a clock.

    schema.py       the file, as typed classes       files.py      reading and writing it
    statistics.py   medians, ratios and intervals    programs.py   results from a program's runs
    sequential.py   who needs more samples           ranking.py    who is fastest
    analysis.py     from samples to verdicts, with sweeps.py, notes.py, pairs.py, fast_paths.py
                    and conditions.py
    summary.py      the answer in words, with strengths.py, reasons.py and causes.py
    printing.py     the terminal's output, with details.py and terminal.py
    exports.py      CSV and LaTeX                    diff.py       what changed between two runs
    columns.py      what each column is              phrases.py    the wording that all share
"""
