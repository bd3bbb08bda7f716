"""A report in a real browser, opened from its files."""

import json

import pytest
from selenium.webdriver import Keys

from symbounds.display.report.mathml import typeset

UNFOLD = """
document.querySelectorAll("details").forEach((details) => { details.open = true; });
document.querySelectorAll(".graph").forEach((graph) => graph.querySelectorAll("a.node").forEach(
  (node) => node.dispatchEvent(new MouseEvent("click", { cancelable: true }))));
for (const image of document.images) image.loading = "eager";
Promise.all([...document.images].map((image) => image.decode())).then(() => "", String)
  .then(arguments[0]);
"""


def find(within, selector):
    return within.find_elements("css selector", selector)


def node(browser, label):
    return next(found for found in find(browser, "a.node") if label in found.text)


def graph_of(element):
    return element.find_element("xpath", "ancestor::div[contains(@class, 'graph')]")


def rests_on(element):
    return [link.text for link in find(graph_of(element), ".used li:not([hidden]) a")]


def requests(browser):
    events = (json.loads(entry["message"])["message"] for entry in browser.get_log("performance"))
    sent = (event for event in events if event["method"] == "Network.requestWillBeSent")
    return [event["params"]["request"]["url"] for event in sent]


def test_every_page_fits_a_phone_runs_no_markup_and_loads_only_its_own_files(browser, site, visit):
    visit()
    requests(browser)  # Forget those of the browser's own first page.
    for name in (name for name in site.files if name.endswith(".html")):
        visit(name, width=360)
        assert browser.execute_async_script(UNFOLD) == "", name
        assert not find(browser, ".injected"), name
        assert not browser.execute_script("return window.injected"), name
        root = find(browser, "html")[0]
        assert root.get_property("scrollWidth") <= root.get_property("clientWidth"), name
        assert browser.get_log("browser") == [], name
        asked, own = requests(browser), (site.index.parent.as_uri(), "data:")
        assert asked and all(url.startswith(own) for url in asked), name


def test_markup_in_a_paper_and_in_its_name_is_shown_as_text(browser, visit):
    visit()
    assert '<img class="injected"' in find(browser, "h1")[0].text
    find(browser, ".warning a")[0].click()
    assert "refuted" in find(browser, ".step:target")[0].text
    assert "<script>window.injected = 1</script>" in find(browser, ".steps")[0].text


def test_mathematics_is_laid_out_in_the_reports_own_font(browser, visit):
    visit("pages/draft-thm-3.html")
    fonts = browser.execute_script("return [...document.fonts].map((font) => font.status)")
    assert fonts == ["loaded"]
    base, exponent = (part.rect for part in find(find(browser, "msup")[0], ":scope > *"))
    assert exponent["x"] > base["x"] and exponent["y"] < base["y"]
    assert not find(browser, "code.source")


def test_a_bracket_with_an_exponent_is_as_large_as_its_partner(browser, visit):
    visit("pages/draft-thm-3.html")
    formula = typeset(r"\Big(x\Big)^2 (x)")
    browser.execute_script("document.body.innerHTML = arguments[0]", str(formula))
    large, partner, small, _ = (bracket.rect["height"] for bracket in find(browser, "mo"))
    assert large == partner > small


def test_editions_stand_side_by_side_unless_the_screen_is_narrow(browser, visit):
    for width, rows in ((1400, 1), (390, 2)):
        visit("pages/draft-lem-1.html", width)
        assert len({card.rect["y"] for card in find(browser, ".editions .card")}) == rows


def test_statuses_differ_in_colour_and_also_in_their_marks(browser, visit):
    visit()
    nodes = [node(browser, label) for label in ("Lem 1", "Thm 2", "Thm 3", "Table 1")]
    assert len({find(each, "rect")[0].value_of_css_property("fill") for each in nodes}) == 4
    marks = {each.text[0] for each in nodes}
    assert len(marks) == 4
    assert marks == {mark.text for mark in find(graph_of(nodes[0]), ".legend i")}


@pytest.mark.parametrize("width", [1400, 390])
def test_a_click_shows_what_a_result_rests_on_and_another_opens_it(browser, visit, width):
    visit(width=width)
    (lemma := node(browser, "Lem 1")).click()
    assert rests_on(lemma) == [] and "It rests on nothing else" in graph_of(lemma).text
    (theorem := node(browser, "Thm 2")).click()
    assert [title[:7] for title in rests_on(theorem)] == ["Lemma 1"]
    assert set(find(browser, ".node.lit")) == {lemma, theorem}
    theorem.click()
    assert find(browser, "h1")[0].text == "Theorem 2"


def test_a_click_shows_what_a_step_of_a_paper_was_checked_under(browser, visit):
    visit()
    (step := node(browser, "line 6")).click()
    assert [title.rpartition(":")[2] for title in rests_on(step)] == ["3, a directive"]


def test_the_graph_works_by_keyboard(browser, visit):
    visit()
    browser.execute_script("arguments[0].focus()", theorem := node(browser, "Thm 2"))
    browser.switch_to.active_element.send_keys(Keys.ENTER)
    assert browser.switch_to.active_element.text == "Theorem 2: Its use"
    assert len(rests_on(theorem)) == 1
    browser.switch_to.active_element.send_keys(Keys.ESCAPE)
    assert browser.switch_to.active_element == theorem
    assert not find(graph_of(theorem), ".panel")[0].is_displayed()
