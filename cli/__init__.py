"""triptych-bench: builds workers and programs, starts them, and judges their samples.

    commands/   a module for each command, with `add_arguments` and `run`
    lab/        plans, builds and runs the workloads of bench/
    programs/   checks, times and tunes a program that someone already wrote
    results/    the results schema, the statistics, the verdicts and their printing
    report/     draws results as a web page

The modules beside this file are what all of those share.
"""
