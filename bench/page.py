"""Times the live page in a browser: from a save to the screen, and each thing that a reader does.

It drives the browser as the tests do: run it with tests/browser on PYTHONPATH, and the browser's name as its argument.
"""

import sys
import tempfile
import time
from pathlib import Path

from browsers import Page, launch
from viewers import SAVES, report, save, serving

PAINTED = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
NEXT_UPDATE = "void (window.next = new Promise((done) => addEventListener('standings-updated', done)))"
SEARCH = "search.value = '{}'; search.dispatchEvent(new Event('input'))"
ACTIONS = {
    "scrolling a screen": ["scrollBy(0, 700)"] * 10,
    "opening a row": [f"document.querySelectorAll('summary')[{row}].click()" for row in range(10)],
    "a key in the search box": [SEARCH.format(text) for text in ["1", "12", "123", "12", "1", ""] * 2],
}


def timed(page: Page, action: str) -> float:
    start = time.perf_counter()
    page.evaluate(f"(async () => {{ {action}; {PAINTED} }})()")
    return time.perf_counter() - start


def measure(page: Page, rows: int) -> None:
    with serving(rows) as (path, port):
        start = time.perf_counter()
        page.goto(f"http://127.0.0.1:{port}/")
        report("loading", [time.perf_counter() - start + timed(page, "")])
        page.find("#state.live")
        delays = []
        for turn in range(1, SAVES + 1):
            page.evaluate(NEXT_UPDATE)
            save(path, rows, turn)
            delays.append(timed(page, "await next"))
            time.sleep(0.5)
        report("from a save to the screen", delays)
        for name, actions in ACTIONS.items():
            page.evaluate("scrollTo(0, 0)")
            report(name, [timed(page, action) for action in actions])


def main() -> None:
    with tempfile.TemporaryDirectory() as downloads:
        browser = launch(sys.argv[1], Path(downloads))
        try:
            for rows in (100, 5000):
                measure(Page(browser), rows)
        finally:
            browser.driver.quit()


if __name__ == "__main__":
    main()
