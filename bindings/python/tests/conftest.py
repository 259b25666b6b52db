"""Points the package in this folder at the library in RGM_BUILD, here and in child processes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ["RGM_BUILD"]).resolve()
os.environ["RGM_LIBRARY"] = str(BUILD / ".libs" / "librgm.so")
os.environ["PYTHONPATH"] = str(PACKAGE)
sys.path.insert(0, str(PACKAGE))


@pytest.fixture
def tool(tmp_path):
    """Runs the rgm tool in the scratch folder, and gives its output."""

    def run(*words):
        command = [BUILD / "rgm", *map(str, words)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout

    return run


@pytest.fixture
def python(tmp_path):
    """Runs a script in a new interpreter. A variable that is None is removed."""

    def run(source, **variables):
        script = tmp_path / "script.py"
        script.write_text(source)
        environment = {k: str(v) for k, v in {**os.environ, **variables}.items() if v is not None}
        return subprocess.run(
            [sys.executable, script], env=environment, capture_output=True, text=True, timeout=120
        )

    return run


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("RGM_TEST_DATA", "../shared/data"))
    if not folder.is_dir():
        pytest.skip("needs ../shared/data")
    return folder.resolve()
