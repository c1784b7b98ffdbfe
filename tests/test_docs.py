import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("dictionary/*.md")])


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
