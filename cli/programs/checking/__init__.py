"""The parts of `check`. trials.py runs a program on strict, and the others each seek one fault."""
