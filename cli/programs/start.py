"""What triptych-bench runs, so that the user's program inherits no PYTHONPATH of ours."""

import runpy
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
runpy.run_module("triptych_programs", run_name="__main__")
