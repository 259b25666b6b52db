"""Fixtures for the tests that run the tool as a user does. RGM_BUILD names the build folder."""

import json
import os
import subprocess
from pathlib import Path

import pytest


class Tool:
    """Runs rgm in a scratch folder."""

    def __init__(self, folder):
        self.path = Path(os.environ["RGM_BUILD"]).resolve() / "rgm"
        self.folder = folder

    def __call__(self, *words, status=0, **options):
        options = {"capture_output": True, "text": True, "cwd": self.folder, **options}
        done = subprocess.run([self.path, *map(str, words)], timeout=600, **options)
        assert done.returncode == status, done.stderr
        return done

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options).stdout)


@pytest.fixture
def rgm(tmp_path):
    return Tool(tmp_path)


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("RGM_TEST_DATA", "../shared/data"))
    if not folder.is_dir():
        pytest.skip("needs ../shared/data")
    return folder.resolve()
