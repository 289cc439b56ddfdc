import re
from pathlib import Path

import pytest

from graphviz_svm.paths import resource
from graphviz_svm.views import VIEWS, all_settings
from graphviz_svm.window.help import manual
from graphviz_svm.window.help.page import anchor_of

PAGES = [Path(__file__).parents[1] / "README.md", *sorted(resource("manual").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).is_file()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_heading_finds_it(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / (name or page.name)).read_text("utf-8"), re.MULTILINE)
        assert anchor in map(anchor_of, headings)


def test_the_index_names_every_view():
    page = resource("manual", "index.md").read_text("utf-8")
    assert [view.title for view in VIEWS.values() if view.title not in page] == []


def test_the_python_example_does_what_it_says():
    names = {}
    exec(re.search(r"```python\n(.*?)```", resource("manual", "python.md").read_text("utf-8"), re.DOTALL)[1], names)
    assert (*names["widest"].weights, names["widest"].offset) == pytest.approx((0.5, 0.5, -2))
    assert names["sheet"].forward([[2, 2.5]]).sum() == pytest.approx(4)


def test_the_index_lists_every_page_once():
    listed = [name for names in manual.pages_by_reader().values() for name in names]
    assert sorted(listed) == sorted(page.stem for page in PAGES[1:])


def test_every_setting_is_in_the_scene_format():
    page = resource("manual", "scenes.md").read_text("utf-8")
    assert [setting.key for setting in all_settings() if f"`{setting.key}`" not in page] == []


def test_every_name_for_export_is_documented():
    page = resource("manual", "export.md").read_text("utf-8")
    assert [name for name in VIEWS if f"`{name}`" not in page] == []
