import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.help.manual import generated_pages

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("path", generated_pages())
def test_a_generated_page_is_up_to_date(path):
    assert (ROOT / path).read_text(encoding="utf-8") == generated_pages()[path], "run python -m bot.help.manual"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_images_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_guides_hazard_works_when_added_as_it_says(tmp_path):
    for folder in ("bot", "cogs", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    guide = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n# (\S+)\n(.*?)```", guide, re.DOTALL)
    for path, code in blocks:
        with (tmp_path / path).open("a", encoding="utf-8") as file:
            file.write(code)
    tests = [blocks[-1][0], "tests/rules/test_every_condition.py", "tests/cogs/test_tree.py"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-k", "leeches", *tests], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout
    assert int(re.search(r"(\d+) passed", run.stdout)[1]) >= 5
