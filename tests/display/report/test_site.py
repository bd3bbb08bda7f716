"""What the pages of a report say, for each kind of target."""

import shutil
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import symbounds
from symbounds.display.report import command, layout
from symbounds.display.report.names import FileNames, short_paths, without_folders


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(path.read_text())
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return [found[name] for _, found in self.elements for name in names if name in found]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder, a paper and a shipped result together, all by their absolute paths."""
    project = tmp_path_factory.mktemp("private place") / "project"
    shutil.copytree(Path(__file__).with_name("project"), project)
    (broken := project / "broken.tex").write_text("\\input{../secret}\n\\input{missing}\n")
    targets = (project, project / "paper.tex", broken, "lee1996:lem-3.9")
    return symbounds.report(*targets, out=project.parent / "site", edition="printed", timeout=60)


@pytest.fixture(scope="module")
def pages(site):
    return {name: Page(site.index.parent / name) for name in site.files if name.endswith(".html")}


def test_the_first_page_opens_with_what_fails(pages):
    text = pages["index.html"].text
    marks = ["refuted paper.tex:6", "not read broken.tex:1", "false Lemma 3.9", "A factor is lost"]
    places = [text.index(mark) for mark in (*marks, "Results by status", "What rests on what")]
    assert places == sorted(places)


def test_a_paper_that_is_partly_unread_is_an_error(site):
    assert site.exit_status == 2 and len(site.to_json()["problems"]) == 2


def test_a_result_has_its_editions_and_a_page_for_what_it_uses(pages):
    text = pages["pages/draft-lem-1.html"].text
    assert "Printed ✕false" in text
    assert "Errata and repaired ✓proved" in text
    assert "draft-lem-1.html" in pages["pages/draft-thm-2.html"].values("href")
    assert "pages/lee1996-lem-a.17.html" in pages


def test_errata_tables_and_experiments_are_shown(pages):
    assert "1 confirmed" in pages["pages/errata.html"].text
    assert "Table 1: Costs" in pages["pages/tables.html"].text
    assert "consistent draft:coin" in pages["pages/plots.html"].text


def test_every_link_leads_somewhere_in_the_report_and_every_file_is_reached(site, pages):
    folder, reached = site.index.parent, {"index.html"}
    for name, page in pages.items():
        assert len(page.values("id")) == len(set(page.values("id")))
        for link in map(urlsplit, set(page.values("href", "src")) - {"data:,"}):
            assert not link.scheme and not link.netloc
            target = (folder / name).parent / (link.path or Path(name).name)
            reached.add(found := str(target.resolve().relative_to(folder.resolve())))
            assert not link.fragment or link.fragment in pages[found].values("id")
    assert reached == set(site.files)


def test_markup_stays_text(pages):
    for page in pages.values():
        assert "injected" not in page.values("class")
        assert [found["src"][-8:] for tag, found in page.elements if tag == "script"] == [
            "graph.js"
        ]
    assert '<img class="injected"' in pages["pages/draft-lem-1.html"].text
    assert "<script>window.injected = 1</script>" in pages["pages/steps-paper.html"].text


def test_no_path_of_the_machine_is_written(site):
    for file in (file for file in site.index.parent.rglob("*") if file.is_file()):
        for private in ("private place", site.index.parents[2], Path(symbounds.__file__).parent):
            assert str(private) not in file.read_text()


@pytest.mark.parametrize("error", [RuntimeError, KeyboardInterrupt])
def test_a_run_that_is_cut_short_changes_nothing(site, monkeypatch, error):
    def cut_short(_):
        raise error

    def held():
        return {path: path.stat().st_mtime_ns for path in site.index.parent.rglob("*")}

    before = held()
    monkeypatch.setattr(command, "render", cut_short)
    with pytest.raises(error):
        symbounds.report("lee1996:lem-3.8", out=site.index.parent, simulate=False)
    assert held() == before


def test_names_of_files_are_safe_and_distinct():
    names = FileNames(["results.html"])
    found = [names.add(id) for id in ("a:Lem-A.1", "a:lem-a.1", "../<b>", "ε", "Results")]
    assert found == ["a-lem-a.1.html", "a-lem-a.1-2.html", "b.html", "page.html", "results-2.html"]


def test_files_are_named_by_no_more_folders_than_tell_them_apart():
    paths = short_paths(["/home/me/v1/a.tex", "/home/me/v2/a.tex", "/home/me/b.tex"])
    assert list(paths.values()) == ["v1/a.tex", "v2/a.tex", "b.tex"]
    assert without_folders("no /home/my files/a.tex, for 1/2") == "no …/a.tex, for 1/2"


def test_edges_run_rightwards_and_no_nodes_overlap():
    uses = {node: [used for used in range(1, node) if node % used == 0] for node in range(1, 41)}
    placed = layout.place(uses)
    assert all(placed.columns[u] < placed.columns[n] for n in uses for u in uses[n])
    for column in set(placed.columns.values()):
        heights = sorted(placed.heights[n, c] for n, c in placed.columns.items() if c == column)
        assert all(b - a >= layout.ROW - 1 for a, b in pairwise(heights))
