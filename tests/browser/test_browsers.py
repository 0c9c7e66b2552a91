"""The helpers must be able to fail, or the tests that lean on them prove nothing."""

import subprocess
from pathlib import Path

from browsers import Page, wait_for

SAMPLE = """<!doctype html><html lang="en"><title>Sample</title>
<meta name="viewport" content="width=device-width"><input aria-label="Name" value="old">
<p>shown</p><p hidden>hidden</p><noscript><p>no scripts</p></noscript>
<button onclick="throw new Error('on purpose')"></button>
<a download="table.csv" href="data:text/csv,rank">Save</a>"""


def test_faults_errors_sizes_paper_and_downloads_are_seen(page: Page, tmp_path: Path) -> None:
    (tmp_path / "sample.html").write_text(SAMPLE)
    page.resize(390, 700)
    page.goto(tmp_path / "sample.html")
    assert (page.evaluate("innerWidth"), page.texts("p")) == (390, ["shown"])
    assert "button-name" in [fault.split(":")[0] for fault in page.accessibility_faults()]
    page.fill("input", "Inês")
    assert page.find("input").get_property("value") == "Inês"
    page.find("button").click()
    assert "on purpose" in wait_for(lambda: page.browser.errors).pop()
    assert b"shown" in subprocess.check_output(["pdftotext", page.pdf(tmp_path / "sample.pdf"), "-"])
    page.find("a", "Save").click()
    assert page.downloaded("table.csv").read_text() == "rank"


def test_scripts_can_be_off(page_without_scripts: Page, tmp_path: Path) -> None:
    (tmp_path / "sample.html").write_text(SAMPLE)
    page_without_scripts.goto(tmp_path / "sample.html")
    assert page_without_scripts.texts("p") == ["shown", "no scripts"]
