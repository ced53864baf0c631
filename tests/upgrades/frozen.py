"""The folders that `scripts.freeze_format` wrote, one for each stored format version."""

import gzip
import json
from pathlib import Path

from rules.codec import STEPS
from rules.core.steps import Choice, Roll

HERE = Path(__file__).parent
QUESTIONS = {step.__struct_config__.tag for step in STEPS if issubclass(step, Choice | Roll)}


class Frozen:
    def __init__(self, folder):
        self.folder, self.version = folder, int(folder.name[1:])
        self.contents = json.loads(self.read("contents.json"))

    def __str__(self):
        return self.folder.name

    def read(self, name):
        content = (self.folder / name).read_bytes()
        return gzip.decompress(content) if name.endswith(".gz") else content


def versions():
    return sorted(map(Frozen, HERE.glob("v[0-9]*")), key=lambda each: each.version)
