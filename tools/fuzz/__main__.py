"""python -m tools.fuzz TARGET SECONDS FOLDER. An input that breaks the target is left in FOLDER."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rules", "station"]):
    from tools.fuzz.targets import TARGETS

name, seconds, folder = sys.argv[1:]
corpus = Path(folder, name)
corpus.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(TARGETS[name].seeds()):
    (corpus / f"seed-{number}").write_bytes(seed)
options = [f"-max_total_time={seconds}", f"-artifact_prefix={corpus}-", "-seed=1", "-timeout=20"]
atheris.Setup([sys.argv[0], str(corpus), *options, "-verbosity=1"], TARGETS[name].run)
atheris.Fuzz()
