"""Presses a million random keys in a session that learns, and prints its memory as it goes. Needs Linux.

python benchmarks/random_keys.py zh
"""

import random
import string
import sys
import tempfile
from pathlib import Path

from measure import row, table

import wenzi

NAMES = ["space", "Return", "Escape", "BackSpace", "Delete", "Left", "Right", "Home", "End", "Up", "Down", "Tab", "F7"]
RARE = ["Shift_L", "Shift+Left", "Shift+Right", "Page_Down", "F10", "Control+Delete", "Control+Alt+z"]
KEYS = [*string.ascii_lowercase * 4, *"aeiouhng" * 8, *string.printable, *NAMES * 2, *RARE]

with tempfile.TemporaryDirectory() as folder:
    session, generator = wenzi.Engine(sys.argv[1], user_dir=folder).session(), random.Random(0)
    table("Keys", "resident MB")
    for done in range(200_000, 1_000_001, 200_000):
        for _ in range(200_000):
            session.press(generator.choice(KEYS))
        row(f"{done:,}", int(Path("/proc/self/statm").read_text().split()[1]) * 4096 // 10**6)
