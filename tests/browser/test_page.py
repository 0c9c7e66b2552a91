"""Drives the page in Chromium. `.ci/run` runs these; the README's test command does not need them."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("STANDINGS", ROOT / "target" / "release" / "standings")
FIELD = "name,p1,p2\nInês,90,5\n" + "".join(f"Pupil {n},{80 - n},0\n" for n in range(80))


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"), args=quiet
        )


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 1100, "height": 700}), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def publish(folder, content, *options):
    (folder / "in.csv").write_text(content)
    subprocess.run([BINARY, "rank", "contest", "in.csv", "-o", "out.html", *options], cwd=folder, check=True)
    return (folder / "out.html").as_uri()


class Server:
    def __init__(self, folder):
        self.results, self.port = folder / "in.csv", 0
        self.results.write_text(FIELD)
        self.start()

    def start(self):
        command = [BINARY, "serve", "contest", self.results, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        self.port = int(re.search(r":(\d+)/", self.process.stderr.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}/"

    def save(self, content):
        draft = self.results.with_suffix(".draft")
        draft.write_text(content)
        draft.rename(self.results)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        said = self.process.communicate(timeout=10)[1]
        assert self.process.returncode == 0
        return said


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.process.kill()


def names(page):
    return page.locator("tr:visible summary")


def test_search_ignores_case_and_accents(page, tmp_path):
    page.goto(publish(tmp_path, FIELD))
    page.get_by_role("searchbox").fill("INES")
    expect(names(page)).to_have_text(["Inês"])
    expect(page.locator("#count")).to_have_text("1 of 81 shown")


def test_a_long_table_keeps_its_columns_and_its_search(page, tmp_path):
    page.goto(publish(tmp_path, "name,p1,p2\n" + "".join(f"Pupil {n},{n},0.5\n" for n in range(5000))))
    page.get_by_role("searchbox").fill("pupil 4999")
    expect(names(page)).to_have_text(["Pupil 4999"])
    header, cell = page.get_by_role("columnheader", name="Total"), page.get_by_role("cell", name="4999.5")
    assert header.bounding_box()["x"] == cell.bounding_box()["x"]
    assert cell.evaluate("cell => cell.scrollWidth <= cell.clientWidth")


def test_a_row_opens_by_keyboard_without_javascript(browser, tmp_path):
    page = browser.new_page(java_script_enabled=False)
    page.goto(publish(tmp_path, FIELD))
    reason = page.locator("tr[data-key='Pupil 0']").get_by_text("Total: Inês has 95 and Pupil 0 has 80. This decides.")
    expect(reason).to_be_hidden()
    names(page).nth(1).press("Enter")
    expect(reason).to_be_visible()


def test_the_page_fetches_nothing_and_text_stays_text(page, tmp_path):
    name, requests = "</script><img src=x onerror=alert(1)>", []
    page.on("request", lambda request: requests.append(request.url))
    url = publish(tmp_path, f"name,p1\n{name},2\nb,1\n", "--title", name)
    page.goto(url)
    expect(names(page).first).to_have_text(name)
    assert (page.title(), page.locator("img").count(), requests) == (name, 0, [url])


def test_a_phone_does_not_scroll_sideways(page, tmp_path):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(publish(tmp_path, "name," + ",".join(f"p{n}" for n in range(20)) + "\nAna" + ",1" * 20 + "\n"))
    names(page).first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_print_repeats_the_header_on_every_page(page, tmp_path):
    page.goto(publish(tmp_path, FIELD))
    page.pdf(path=tmp_path / "out.pdf", prefer_css_page_size=True)
    sheets = subprocess.check_output(["pdftotext", "-layout", tmp_path / "out.pdf", "-"], text=True).split("\f")[:-1]
    assert len(sheets) > 1
    assert all("Competitor" in sheet for sheet in sheets if "Pupil" in sheet)


def test_the_projector_fits_the_screen_and_pages_by_itself(page, tmp_path):
    page.goto(publish(tmp_path, FIELD) + "#projector=1")
    last = page.locator("tbody tr:visible").last.bounding_box()
    assert 550 < last["y"] + last["height"] <= 700
    expect(names(page).first).not_to_have_text("Inês")


def test_a_save_arrives_and_the_reader_keeps_their_place(page, server):
    page.goto(server.url)
    expect(page.locator("#state")).to_have_text("Live")
    page.get_by_role("searchbox").fill("pupil")
    page.get_by_text("Pupil 30", exact=True).click()
    scrolled = page.evaluate("scrollY")
    server.save(FIELD.replace("Pupil 1,79,0", "Pupil 1,79,2"))
    expect(page.locator("tr.moved summary")).to_have_text(["Pupil 1", "Pupil 0"])
    expect(names(page)).to_have_count(80)
    expect(page.locator("details[open] summary")).to_have_text(["Pupil 30"])
    assert page.evaluate("scrollY") == scrolled > 0


def test_a_bad_save_keeps_the_table_and_tells_only_the_operator(page, server):
    page.goto(server.url)
    server.save(FIELD.replace("90", "ninety"))
    expect(page.locator("#state")).to_have_class("stale")
    expect(names(page)).to_have_count(81)
    assert "ninety" not in page.content()
    server.save(FIELD)
    expect(page.locator("#state")).to_have_class("live")
    assert '"ninety" is not a number' in server.stop()


def test_browsers_reconnect_after_a_restart(page, server):
    page.goto(server.url)
    expect(page.locator("#state")).to_have_class("live")
    server.stop()
    expect(page.locator("#state")).to_have_class("offline")
    server.save("name,p1\nRui,1\n")
    server.start()
    expect(names(page)).to_have_text(["Rui"])
