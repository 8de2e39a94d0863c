"""The options that programs pass to the `kenlm` module. Wenzi takes them, and none changes anything.

A binary model is always mapped and read through once, to check it, and loading prints nothing.
"""

from dataclasses import dataclass
from enum import IntEnum

LoadMethod = IntEnum("LoadMethod", "LAZY POPULATE_OR_LAZY POPULATE_OR_READ READ PARALLEL_READ", start=0)
ARPALoadComplain = IntEnum("ARPALoadComplain", "ALL EXPENSIVE NONE", start=0)


@dataclass
class Config:
    load_method: int = LoadMethod.POPULATE_OR_READ
    show_progress: bool = True
    arpa_complain: int = ARPALoadComplain.ALL
