"""What ./run starts. Python is isolated, so a random.py in the user's folder is not imported."""

import runpy
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
runpy.run_module("cli", run_name="__main__")
