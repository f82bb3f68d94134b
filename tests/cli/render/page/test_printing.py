"""Deals' sheets, as a browser prints them."""

import re
from base64 import b64decode

from patience.cli.render.paper.sheets import deal_sheets
from patience.engine.dealing.start import from_seed
from patience.engine.drawing.scene import Scene
from patience.engine.referee.variant import variant_of

FULLEST = ("crescent", "macedonian-phalanx")


def test_each_deal_takes_one_sheet(browser, tmp_path):
    from selenium.webdriver.common.print_page_options import PrintOptions

    starts = [from_seed(variant_of(game), "1") for game in FULLEST]
    views = [Scene(start, "1", reveal=reveal) for start in starts for reveal in (False, True)]
    path = tmp_path / "sheets.html"
    path.write_text("".join(deal_sheets(views)), "utf-8")
    browser.get(path.as_uri())
    spills = """return [...document.querySelectorAll(".sheet")].map(
        (sheet) => sheet.scrollHeight > sheet.clientHeight)"""
    assert browser.execute_script(spills) == [False] * len(views)
    if browser.name != "firefox":  # which compresses the list of pages
        options = PrintOptions()
        options.page_width, options.page_height = 21.0, 27.94  # A4 across, and Letter down
        pdf = b64decode(browser.print_page(options))
        assert len(re.findall(rb"/Type /Page\b", pdf)) == len(views)
