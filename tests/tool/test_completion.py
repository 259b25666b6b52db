"""Bash completion and the manual page, which both come from --help."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
COMPLETE = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
_rgm "$1" "${COMP_WORDS[-1]}"; printf '%s\\n' "${COMPREPLY[@]}"
"""


def output(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, check=True, **options)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("p", "project powerlaw plot"),
        ("--v", "--version"),
        ("plot ", "network blocks matrix degrees null motifs gof compare chain sweep"),
        ("plot --seed 3 -q n", "network null"),
        ("plot network ", ""),
        ("plot network a.txt --la", "--layout --law --largest-component"),
        ("plot network a.txt --layout ", "force ring blocks"),
        ("plot network a.txt -o ", ""),
        ("report a.txt --ou", "--output"),
        ("test a.txt --null d", "degrees dyads"),
        ("rewire a.txt --null j", "joint-degrees"),
        ("test a.txt --stat triangles,fo", "triangles,four-cycles"),
        ("stats a.txt --format g", "gml graphml gexf graph6"),
        ("stats a.txt --format = g", "gml graphml gexf graph6"),
        ("generate gn", "gnp gnm"),
        ("generate gnp ", "n= p= directed loops"),
        ("fit bar", "barabasi-albert"),
        ("nonsense ", ""),
    ],
)
def test_completion(rgm, line, offers):
    words = [SOURCE / "tools/rgm.bash", rgm.path, *line.split(" ")]
    assert output("bash", "-c", COMPLETE, "bash", *words).split() == offers.split()


@pytest.mark.skipif(not shutil.which("groff"), reason="needs groff")
def test_the_manual_page_shows_every_line_of_help(rgm):
    page = output("sh", SOURCE / "scripts/make-man.sh", rgm.path)
    shown = output("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", input=page)
    shown = " ".join(shown.replace(":", "").split())
    commands = re.findall(r"^  (\w+) ", rgm("--help").stdout, re.MULTILINE)
    assert "report" in commands
    for command in commands:
        for line in rgm(command, "--help").stdout.removeprefix("Usage: ").splitlines():
            assert " ".join(line.replace(":", "").split()) in shown
