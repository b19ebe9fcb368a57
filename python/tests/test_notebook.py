"""The manual's examples, the example notebook, and what a notebook is shown."""

import base64
import doctest
import json
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from IPython.core.interactiveshell import InteractiveShell

import elmsley
from elmsley import Trick

DOCS = Path(__file__).parents[2] / "docs"
MARKUP = "<script>alert(1)</script> & <img src=x onerror=y>"


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()
    shell.run_cell("%reload_ext elmsley").raise_error()
    return shell


def test_the_manual_and_the_docstring_are_true():
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (DOCS / "python.md").read_text(), re.DOTALL))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0))
    assert (results.failed, results.attempted) == (0, examples.count(">>>"))
    assert doctest.testmod(elmsley).failed == 0


def test_the_example_notebook_runs_and_draws(shell):
    cells = json.loads((DOCS / "example.ipynb").read_text())["cells"]
    outcomes = [shell.run_cell("".join(cell["source"])) for cell in cells if cell["cell_type"] == "code"]
    assert all(outcome.success for outcome in outcomes)
    shown = [outcome.result for outcome in outcomes if hasattr(outcome.result, "_repr_html_")]
    assert [type(each).__name__ for each in shown] == ["Proof", "Proof", "Report", "Run", "Order", "Explanation"]
    assert shown[0].verdict == "holds"
    assert ["<img" in each._repr_html_() for each in shown] == [False, True, False, True, True, False]


def test_a_cell_takes_settings_and_tells_of_a_mistake(shell, capsys):
    assert shell.run_cell("%%trick k=2\nparam k = 1\nclaim k == 2").result.verdict == "holds"
    assert shell.run_cell("%%trick\nshuffle\nclaim deck[0] == AS").result is None
    assert "there is no position 0" in capsys.readouterr().err


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text():
    said = f'"{MARKUP}"'
    trick = Trick(f'trick {said}\nsay {said}\ncut 1\nreport {said} as {said}\nclaim {said} == "" as {said}', n=4)
    proof = trick.prove()
    for result in [proof, proof.reports[MARKUP], trick.play(), elmsley.order(f"trick {said}\ncut 1", n=4)]:
        page = Tags(result._repr_html_())
        assert "script" not in [tag for tag, _ in page.tags]
        sources = [attributes["src"] for tag, attributes in page.tags if tag == "img"]
        pictures = [ElementTree.fromstring(base64.b64decode(source.split(",")[1])) for source in sources]
        assert not [part for picture in pictures for part in picture.iter() if part.tag.endswith("script")]
        assert MARKUP in page.text + "".join(text for picture in pictures for text in picture.itertext())
    [(tag, attributes)] = Tags(trick.explain()._repr_html_()).tags
    assert (tag, "sandbox" in attributes, "<script" in attributes["srcdoc"]) == ("iframe", True, False)
