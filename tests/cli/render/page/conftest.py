"""A web page in Chromium or Firefox, driven by WebDriver. Nothing is ever downloaded."""

import os
import shutil
from xml.etree import ElementTree

import pytest

from patience.cli.render.html.page import html_page
from patience.engine.drawing.svg.board import svg_board
from support import ROOT

_SCREENS = {"desktop": (1280, 800), "phone": (390, 720), "sideways": (720, 390)}
_TOOLS = ROOT / "build/page-tools"  # where `make page-tools` puts geckodriver and axe-core

_CHROMIUM_FLAGS = (
    "--headless",
    "--no-sandbox",  # which cannot be had as root, in a container
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    # One process for all the pages, and none for the browser's own menus.
    "--process-per-site",
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)

# Runs before the page's own script: it notes every fault, and gives the test the clock.
# Cards stay at the start of their travel, as painting it is slow.
_PRELUDE = """<script>
var faults = [], realClock = { setTimeout, clearTimeout };
const timers = new Map();
let now = 0, timersSet = 0;
addEventListener("error", (event) => faults.push(event.message));
addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));
setTimeout = (call, delay) => (timers.set(++timersSet, [now + delay, call]), timersSet);
clearTimeout = (id) => timers.delete(id);
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) { animate.apply(this, how).pause(); };
function pass(time) {
  for (const end = now + time; ; ) {
    const [id, [due, call] = []] = [...timers].sort((a, b) => a[1][0] - b[1][0])[0] ?? [];
    if (!(due <= end)) return void (now = end);
    timers.delete(id);
    now = due;
    call();
  }
}
</script>"""


_DRAWN = """[...document.querySelectorAll("#piles > g")].map((pile) => [
    pile.getAttribute("aria-label"),
    [...pile.querySelectorAll(":scope > g")].map((card) => card.getAttribute("transform")
        .replace(/(?<= )[0-9.]+/, (y) => y / (pile.ownerSVGElement.dataset.stretch ?? 1))),
])"""


def _lacking(what):
    """A run that names its browser is not to pass by skipping."""
    (pytest.fail if "PAGE_BROWSER" in os.environ else pytest.skip)(f"the page's tests need {what}")


def _program(*names):
    path = os.pathsep.join([os.environ["PATH"], str(_TOOLS / "gecko/bin")])
    found = (shutil.which(name, path=path) for name in names)
    return next(filter(None, found), None) or _lacking(names[0])


def _firefox(webdriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.enable_bidi = True  # its window cannot be as narrow as a phone, but a viewport can
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def _chromium(webdriver):
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser", "google-chrome")
    for flag in _CHROMIUM_FLAGS:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


@pytest.fixture(scope="session")
def browser():
    """Chromium, unless PAGE_BROWSER is firefox."""
    try:
        from selenium import webdriver
    except ImportError:
        _lacking("Selenium")
    start = {"chromium": _chromium, "firefox": _firefox}[os.environ.get("PAGE_BROWSER", "chromium")]
    with start(webdriver) as driver:
        yield driver


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a page, or a content's, with the clock stopped. No page may err or reach out."""
    pages = []

    def open_page(content, screen="desktop", address=""):
        assert not (pages and pages[-1].value("faults"))
        html = content if isinstance(content, str) else html_page(content)
        pages.append(Page(browser, tmp_path / f"{len(pages)}.html", html, screen, address))
        return pages[-1]

    yield open_page
    assert not (pages and pages[-1].value("faults"))


@pytest.fixture
def axe():
    path = _TOOLS / "node_modules/axe-core/axe.min.js"
    return path.read_text("utf-8") if path.exists() else _lacking("axe-core: make page-tools")


class Page:
    def __init__(self, driver, path, html, screen, address):
        self.driver = driver
        path.write_text(html.replace("<style>", _PRELUDE + "<style>", 1), "utf-8")
        self.resize(screen)
        driver.get(path.as_uri() + address)

    def resize(self, screen):
        viewport = dict(zip(("width", "height"), _SCREENS[screen], strict=True))
        if self.driver.name == "firefox":
            self.driver.browsing_context.set_viewport(
                context=self.driver.current_window_handle, viewport=viewport
            )
        else:
            metrics = {**viewport, "deviceScaleFactor": 1, "mobile": False}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def value(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        script = "[...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
        return self.value(script, selector)

    def text(self, selector):
        (text,) = self.texts(selector)
        return text

    def box(self, selector):
        return self.value("arguments[0].getBoundingClientRect().toJSON()", self.find(selector))

    def _actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=0)

    def click(self, selector, times=1):
        """With the pointer, which then stays where it is."""
        self.value("arguments[0].scrollIntoView({block: 'nearest'})", self.find(selector))
        box = self.box(selector)
        self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, times)

    def click_at(self, x, y, times=1):
        actions = self._actions()
        actions.w3c_actions.pointer_action.move_to_location(int(x), int(y))
        for _ in range(times):
            actions.click()
        actions.perform()

    def focus(self, selector):
        self.value("arguments[0].focus()", self.find(selector))

    def press(self, *keys):
        """By Selenium's names: RIGHT, SPACE, CONTROL+RIGHT."""
        from selenium.webdriver import Keys

        actions = self._actions()
        for chord in keys:
            codes = [getattr(Keys, name) for name in chord.split("+")]
            for code in codes:
                actions.key_down(code)
            for code in reversed(codes):
                actions.key_up(code)
        actions.perform()

    def wait(self, milliseconds):
        self.value("pass(arguments[0])", milliseconds)

    def next_paint(self):
        self.value("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")

    @property
    def step(self):
        return int(self.value("document.getElementById('slider').value"))

    def pile(self, name):
        return self.find(f'#piles > [aria-label^="{name}"]').get_attribute("aria-label")

    def ringed(self, kind):
        """The pile and the card of each ring of this kind."""
        script = """[...document.querySelectorAll(`#piles .ring.${arguments[0]}`)].map((ring) =>
            `${ring.closest("[role=img]").getAttribute("aria-label").split(/[ :]/)[0]} `
            + ring.parentElement.dataset.card)"""
        return [each.strip() for each in self.value(script, kind)]

    def assert_shows(self, view):
        """The script lays out just what Python does for that position, but for the stretch."""
        piles = ElementTree.fromstring(svg_board(view).encode()).iterfind(".//*[@role='img']")
        drawn, step = self.value(f"[{_DRAWN}, document.getElementById('slider').value]")
        assert [(label, {each.replace("rotate(0)", "") for each in at}) for label, at in drawn] == [
            (pile.get("aria-label"), {use.get("transform") for use in pile.findall("{*}use")})
            for pile in piles
        ]
        assert int(step) == view.moves
