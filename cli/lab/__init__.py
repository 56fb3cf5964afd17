"""The lab: plans, builds and runs the workloads of bench/, and those of a user.

    options.py -> plan.py -> building.py -> worker.py -> sampling.py, experiment.py,
                                                         breakdown.py, xray.py

measuring.py takes `compare`, `sweep` and `memory` along that line.
"""
