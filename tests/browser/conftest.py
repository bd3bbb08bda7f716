"""Chromium, and a report for it to open. With SYMBOUNDS_BROWSER=required, nothing is skipped."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver

import symbounds

PROJECT = Path(__file__).parents[1] / "display" / "report" / "project"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    # The browser itself must not reach for the network either.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    driver = shutil.which("chromedriver")
    if not (chromium and driver):
        is_required = os.environ.get("SYMBOUNDS_BROWSER") == "required"
        (pytest.fail if is_required else pytest.skip)("chromium and chromedriver must be on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):  # Root cannot start it otherwise.
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    # Given the driver's path, Selenium looks for none to download.
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as started:
        started.set_script_timeout(300)  # The default is too short for a busy machine.
        yield started


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    paper = folder / '"><img class="injected" src=x onerror="window.injected=1"> #1.tex'
    shutil.copy(PROJECT / "paper.tex", paper)
    targets = (PROJECT / "draft.py", paper)
    return symbounds.report(*targets, out=folder / "the site", edition="printed", timeout=60)


@pytest.fixture
def visit(browser, site):
    def visit(name="index.html", width=1400):
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.get((site.index.parent / name).as_uri())
        browser.execute_async_script("document.fonts.ready.then(() => arguments[0]())")

    return visit
