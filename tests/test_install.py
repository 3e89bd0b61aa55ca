"""Hosts must get the libraries that were tested."""

import re
import tomllib
from importlib import metadata
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("library", ["aiosqlite", "discord.py", "simcord[preview]"])
def test_a_library_whose_internals_are_used_is_pinned_to_the_tested_version(library):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pin = f"{library}=={metadata.version(library.partition('[')[0])}"
    assert pin in (*project["dependencies"], *project["optional-dependencies"]["demo"])


@pytest.mark.parametrize("page", ["README.md", "docs/hosting.md"])
def test_an_install_line_uses_the_constraints(page):
    lines = re.findall(r"pip install [^`]+", (ROOT / page).read_text(encoding="utf-8"))
    assert lines
    assert all("-c constraints.txt" in line for line in lines)
