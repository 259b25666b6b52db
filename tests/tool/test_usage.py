"""What every command shares: help, exit status, seeds and standard output."""

import json
import math
import re

import pytest


def test_every_command_has_help_with_examples(rgm):
    commands = re.findall(r"^  (\w+) ", rgm("--help").stdout, re.MULTILINE)
    assert {"generate", "theory", "stats", "fit"} <= set(commands)
    for command in commands:
        text = rgm(command, "--help").stdout
        assert text.startswith(f"Usage: rgm {command} ")
        assert f"  rgm {command} " in text.partition("Examples:")[2]
        options = re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", text.partition("\nOptions:")[2], re.M)
        assert len(options) == len(set(options)) > 3
        assert "--seed" in text and "--threads" in text
        assert text.split("\n\n")[1][0].isupper()
        assert rgm("help", command).stdout == text


def test_version(rgm):
    assert re.fullmatch(r"rgm \d+\.\d+\.\d+\n", rgm("--version").stdout)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "a command is needed"),
        ("sample", "unknown command 'sample'"),
        ("theory", "theory needs MODEL"),
        ("stats a b", "'b' is one too many"),
        ("theory gnp n=3 p=1 --fast", "unknown option '--fast'"),
        ("theory gnp n=3 p=1 -Z", "unknown option '-Z'"),
        ("theory gnp n=3 p=1 --seed", "--seed needs a value"),
        ("theory gnp n=3 p=1 --seed -1", "--seed is '-1'"),
        ("theory gnp n=3 p=1 --seed 18446744073709551616", "whole number"),
        ("theory gnp n=3 p=1 --threads 1e6", "threads is 1000000"),
        ("theory gnp n=3 p=1 --json --tsv", "not both"),
        ("theory gnp n=3 p=2", "p is 2"),
        ("theory gnp n=3 p=1 --pair 1", "two node numbers"),
        ("theory price n=3 c=1 a=1 --undirected", "is directed"),
    ],
)
def test_wrong_usage_gives_status_2(rgm, words, message):
    done = rgm(*words.split(), status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_a_full_disk_is_a_failure(rgm):
    with open("/dev/full", "w") as full:
        words = ["theory", "gnp", "n=3", "p=1"]
        done = rgm(*words, status=1, capture_output=False, stdout=full, stderr=-1)
    assert "No space left" in done.stderr


def test_theory_reads_a_graph_and_a_file_with_any_name(rgm):
    (rgm.folder / 'it\'s "a" path.txt').write_text("0 1\n1 2\n")
    done = rgm("theory", "gnp n=3", "p=0.25", "--graph", 'it\'s "a" path.txt', "--json")
    figures = {row["name"]: row for row in json.loads(done.stdout)["figures"]}
    assert figures["probability_graph"]["value"] == pytest.approx(0.25**2 * 0.75)
    assert figures["log_probability_complete"]["value"] == pytest.approx(3 * math.log(0.25))
    assert figures["transitivity"]["kind"] == "asymptotic"
    stubs = rgm.json(
        "theory", "configuration", 'degrees=graph:it\'s "a" path.txt', "--loops", "--multi"
    )
    assert stubs["model"] == "configuration degrees=1,2,1 loops multi"
