"""The compile cache. Each run is a process of its own, on a copy of the package with one tiny kernel."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

import wenzi
from wenzi.core.compiled.sources import sources_of

PACKAGE = Path(wenzi.__file__).parent
MODULES = {
    "tiny_base.py": "BASE = 100\n",
    "tiny_limits.py": """
import numpy as np
from wenzi import tiny_base as base
ARC_BEAM = base.BASE + 7
CELL = np.dtype(np.int32)
""",
    "tiny.py": """
from wenzi.core.compiled import kernel
from wenzi.tiny_limits import (  # a comment, with a comma
    CELL,
    ARC_BEAM,
)

@kernel
def regret(number):
    return CELL.type(number + ARC_BEAM)
""",
}


class Install:
    def __init__(self, folder):
        self.folder, self.package, self.cache = folder, folder / "wenzi", folder / "cache"
        shutil.copytree(PACKAGE, self.package, ignore=shutil.ignore_patterns("models", "__pycache__"))
        for name, text in MODULES.items():
            (self.package / name).write_text(text)

    def run(self, first="", numbers=(100,), **environment):
        """The kernel's answers, and whether it was compiled. `first` runs between the import and the first call."""
        script = f"from wenzi.tiny import regret\n{first}\nprint(*map(regret, {numbers}))"
        environment = os.environ | {"NUMBA_CACHE_DIR": str(self.cache)} | environment
        command = [sys.executable, "-B", "-c", script]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        self.messages = done.stderr
        return done.stdout.strip(), "compiling for this machine" in done.stderr

    def edit(self, name, old, new):
        """The file keeps its time, as it may in an archive or a container image."""
        path = self.package / name
        before = path.stat()
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def cached_files(self):
        return [path for path in self.cache.rglob("*") if path.is_file()]


@pytest.fixture
def install(tmp_path):
    install = Install(tmp_path)
    assert install.run() == ("207", True)
    return install


def test_an_imported_constant_or_dtype_takes_effect(install):
    install.edit("tiny_limits.py", "+ 7", "+ 8")
    assert install.run() == ("208", True)
    install.edit("tiny_base.py", "100", "101")
    assert install.run() == ("209", True)
    install.edit("tiny_limits.py", "int32", "int8")
    assert install.run() == ("-47", True)
    assert len(install.cached_files()) == 1


def test_other_modules_and_new_times_cause_no_compiling(install):
    install.edit("frontends/cli/serve.py", "8765", "8766")
    (install.package / "tiny.py").touch()
    assert install.run() == ("207", False)


def test_each_signature_is_kept(install):
    assert install.run(numbers=(100, 1.0)) == ("207 108", True)
    assert install.run(numbers=(1.0, 100)) == ("108 207", False)


def test_a_cached_kernel_starts_without_the_compiler(install):
    check = "import sys; regret(1); assert 'numba.np.linalg' not in sys.modules"
    assert install.run(check) == ("207", False)


def with_a_changed_byte_of_machine_code(data):
    place = data.index(b"\x7fELF") + 80 if b"\x7fELF" in data else len(data) // 4
    return data[:place] + bytes([data[place] ^ 0xFF]) + data[place + 1 :]


DAMAGES = {
    "emptied": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "garbled": lambda data: random.Random(0).randbytes(len(data)),
    "one byte": with_a_changed_byte_of_machine_code,
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_cache_is_repaired(install, damage):
    for path in install.cached_files():
        path.write_bytes(DAMAGES[damage](path.read_bytes()))
    assert install.run() == ("207", True)
    assert install.run() == ("207", False)


def test_a_full_disk_leaves_no_draft_and_revives_no_old_code(install):
    pytest.importorskip("resource")
    fill = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    install.edit("tiny_limits.py", "+ 7", "+ 8")
    assert install.run(fill) == ("208", True)
    assert "cannot be kept" in install.messages
    assert len(install.cached_files()) == 1
    assert install.run() == ("208", True)


def test_a_cache_that_becomes_unwritable(install):
    """A file takes the folder's place, as permissions would not stop root."""
    block = "import shutil; shutil.rmtree('cache'); open('cache', 'w').close()"
    assert install.run(block) == ("207", True)
    assert "NUMBA_CACHE_DIR" in install.messages


@pytest.mark.skipif(sys.platform == "win32", reason="the user's cache folder cannot be moved there")
def test_with_no_writable_folder_at_all(install):
    blocked = install.package / "__pycache__"
    blocked.touch()
    assert install.run(NUMBA_CACHE_DIR=str(blocked), XDG_CACHE_HOME=str(blocked), HOME=str(blocked)) == ("207", True)
    assert "NUMBA_CACHE_DIR" in install.messages


def test_the_imports_that_are_followed_are_those_that_the_import_linter_finds():
    def file_of(module):
        path = PACKAGE.parent.joinpath(*module.split("."))
        return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")

    graph = grimp.build_graph("wenzi", cache_dir=None)
    for module in graph.modules:
        expected = {module} | graph.find_upstream_modules(module)
        assert sources_of(file_of(module)) == set(map(file_of, expected)), module
