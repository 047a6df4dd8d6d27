"""The site and the single file in Firefox and WebKitGTK: `make test-browsers`."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from lmir.site.build import build
from tests.browser.harness import plain_server


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH: see docs/architecture.md"
    return found


def firefox(refusing_port, monkeypatch):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 1)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", refusing_port)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


def webkit(refusing_port, monkeypatch):
    with subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True
    ) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            options = webdriver.WebKitGTKOptions()
            for argument in (
                "--automation",
                f"--proxy=http://127.0.0.1:{refusing_port}",
                "--ignore-host=127.0.0.1",
            ):
                options.add_argument(argument)
            options.binary_location = os.fspath(
                next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
            )
            with webdriver.WebKitGTK(
                options, webdriver.WebKitGTKService(program("WebKitWebDriver"))
            ) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, webkit], ids=["firefox", "webkit"])
def driver(request, monkeypatch):
    with socket.socket() as unheard:  # browsers call home, so they get a proxy that refuses
        unheard.bind(("127.0.0.1", 0))
        yield from request.param(unheard.getsockname()[1], monkeypatch)


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    build(folder / "lab", download=False)
    with plain_server(folder) as url:
        yield {"site": f"{url}lab/", "file": next(folder.glob("lab/*/lmir.html")).as_uri()}


@pytest.mark.parametrize("form", ["site", "file"])
def test_python_answers(driver, addresses, form):
    def shown(address, selector):
        driver.get(f"{addresses[form]}#/{address}")
        settled = """return !document.querySelector('[aria-busy=true]')
            && document.documentElement.dataset.engine"""
        WebDriverWait(driver, 60).until(lambda _: driver.execute_script(settled) == "ready")
        return " ".join(
            driver.find_element("css selector", selector).get_attribute("textContent").split()
        )

    assert (
        shown("generate?method=greedy&length=10", "#generated")
        == "She was not be a very much to be a very"
    )
    assert shown("markov?start=4", "#string-total td") == "0.000648"
    assert shown("search?collection=scenes&query=hurlyburly", "#left-ranking mark") == "hurlyburly"
    assert "λ = 0.2" in driver.find_element("css selector", "#sweep-chart svg").get_attribute(
        "textContent"
    )
