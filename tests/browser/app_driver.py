"""The app as its user handles it: by the words on its buttons and the names of its fields."""

import os
from pathlib import Path

from browsers import ROOT, Page, wait_for
from selenium.webdriver.remote.webelement import WebElement

APP = Path(os.environ.get("APP", ROOT / "web/dist/standings.html")).resolve()

# A modal dialog makes the rest of the page inert.
IN_REACH = """(selector) => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)]
    .filter((element) => element.checkVisibility() && !element.disabled)"""


class App:
    def __init__(self, page: Page) -> None:
        self.page = page

    def open(self) -> None:
        self.page.goto(APP)
        self.settle()

    def settle(self) -> None:
        """Waits until the screen shows the outcome of every change, and the work is stored."""
        self.page.find('main[aria-busy="false"]:not([data-storage="saving"])')

    def forget(self) -> None:
        if self.page.all(".forget"):
            self.page.find(".forget").click()
            self.page.find("dialog .danger").click()
            self.settle()

    def element(self, selector: str, text: str = "") -> WebElement:
        """The first within reach whose text or label starts so."""
        look = f"""({IN_REACH})(arguments[0])
            .find((element) => (element.ariaLabel ?? element.textContent).trim().startsWith(arguments[1]))"""
        found: WebElement = wait_for(lambda: self.page.evaluate(look, selector, text))
        self.page.evaluate("arguments[0].scrollIntoView({ block: 'center' })", found)
        return found

    def click(self, text: str, within: str = "") -> None:
        self.element(f"{within} :is(button, summary)", text).click()

    def tab(self, name: str) -> None:
        self.page.find(f"[data-tab={name}]").click()

    def type(self, name: str, text: str) -> None:
        """Types in a field, and leaves it."""
        field = self.element(f":is(input, textarea)[name={name}]")
        self.page.fill(f":is(input, textarea)[name={name}]", text)
        self.page.evaluate("arguments[0].blur()", field)

    def select(self, selector: str, value: str) -> None:
        look = "[...arguments[0].options].find((option) => option.value === arguments[1])"
        wait_for(lambda: self.page.evaluate(look, self.element(f"select{selector}"), value)).click()

    def choose(self, name: str, *files: Path) -> None:
        self.page.find(f"input[type=file][name={name}]").send_keys("\n".join(map(str, files)))

    def drop(self, **files: str) -> None:
        """Drops text files on the page. `scores_csv=` gives scores.csv."""
        named = {".".join(name.rsplit("_", 1)): text for name, text in files.items()}
        drop = """((files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        })(arguments[0])"""
        self.page.evaluate(drop, list(named.items()))

    def rows(self) -> list[list[str]]:
        cells = """[...document.querySelectorAll(".standings tbody tr")]
            .map((row) => [...row.cells].map((cell) => (cell.querySelector("bdi") ?? cell).textContent))"""
        return list(self.page.evaluate(cells))

    def names(self) -> list[str]:
        return self.page.texts(".standings .who bdi")

    def said(self, severity: str) -> str:
        return self.page.find(f".notice.{severity}").text
