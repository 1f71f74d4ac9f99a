import sys
from pathlib import Path

# The measuring package is not part of the wheel.
sys.path.insert(0, str(Path(__file__).parents[2] / "scripts"))
