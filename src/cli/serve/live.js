"use strict";
// Swaps in each new table, and keeps the reader's place: scroll, search, open rows and focus.
(() => {
  let version = document.currentScript?.dataset.version;
  const state = /** @type {HTMLElement} */ (document.getElementById("state"));
  /** @type {(row: HTMLElement) => string} */
  const keyOf = (row) => `${row.closest(".sheet")?.getAttribute("aria-label")}\n${row.dataset.key}`;
  /** @type {(page: Document) => Map<string, HTMLTableRowElement>} */
  const rowsOf = (page) => new Map([...page.querySelectorAll("tr")].filter((row) => row.dataset.key).map((row) => [keyOf(row), row]));
  const scrollers = () => [...document.querySelectorAll(".sheet, .plot")];

  /** @type {(name: string) => void} */
  function say(name) {
    if (state.className === name) return;
    state.className = name;
    state.textContent = state.dataset[name] ?? "";
    // The heading may have changed height, and with it a projector's page.
    dispatchEvent(new Event("standings-updated"));
  }

  /** @type {(html: string) => void} */
  function update(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    const [before, after] = [rowsOf(document), rowsOf(page)];
    const focused = document.activeElement?.closest("tr");
    const focus = focused && after.get(keyOf(focused))?.querySelector("summary");
    const [top, lefts] = [scrollY, scrollers().map((scroller) => scroller.scrollLeft)];
    for (const [key, row] of after) {
      const old = before.get(key);
      row.classList.toggle("moved", old?.cells[0].textContent !== row.cells[0].textContent);
      row.querySelector("details")?.toggleAttribute("open", Boolean(old?.querySelector("details")?.open));
    }
    document.title = page.title;
    for (const part of ["#heading", "main"]) document.querySelector(part)?.replaceWith(page.querySelector(part) ?? "");
    dispatchEvent(new Event("standings-updated"));
    scrollers().forEach((scroller, at) => (scroller.scrollLeft = lefts[at] ?? 0));
    scrollTo(scrollX, top);
    focus?.focus({ preventScroll: true });
  }

  function connect() {
    const events = new EventSource(`events?${version}`);
    events.addEventListener("state", (event) => say(event.data));
    events.addEventListener("page", (event) => {
      version = event.lastEventId;
      update(event.data);
    });
    // A browser retries by itself, except after an answer that is not a stream, such as a proxy's error page.
    events.addEventListener("error", () => {
      say("offline");
      if (events.readyState === EventSource.CLOSED) setTimeout(connect, 1000);
    });
  }

  connect();
})();
