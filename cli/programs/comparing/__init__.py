"""The parts of `compare --program`."""
