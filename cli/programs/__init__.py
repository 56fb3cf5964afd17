"""Check, time and tune a program that someone already wrote, without editing it.

    program.py    what the user named          variant.py   one way to build it
    building.py   builds a variant, once       running.py   runs a build, within limits
    timing.py     runs builds in turns
    private_copy.py   stands in for the user's files, which nothing here may change

checking/, comparing/ and tuning/ hold the parts of the three commands.
"""
