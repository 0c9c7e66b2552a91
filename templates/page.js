"use strict";
// The page reads without this. It adds the search box and the projector mode.
(() => {
  /** @typedef {HTMLTableRowElement} Row */
  const root = document.documentElement;
  const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const [count, button, tools] = /** @type {HTMLElement[]} */ (["count", "projector", "tools"].map((id) => document.getElementById(id)));
  /** @type {(text: string) => string} */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const sections = () => [...document.querySelectorAll("section")];
  /** @type {(section: HTMLElement) => HTMLTableSectionElement[]} */
  const partsOf = (section) => [...(section.querySelector("table")?.tBodies ?? [])];
  /** @type {(section: HTMLElement) => Row[]} */
  const rowsOf = (section) => partsOf(section).flatMap((part) => [...part.rows]);
  const projecting = () => root.classList.contains("projector");
  /** @type {WeakMap<Row, string>} */
  const texts = new WeakMap();
  let page = 0;
  let timer = 0;

  /** @type {(wanted: (row: Row) => boolean) => [shown: number, all: number]} */
  function show(wanted) {
    let shown = 0;
    let all = 0;
    for (const section of sections()) {
      const parts = partsOf(section);
      const [shownElsewhere, shownBefore] = [shown, rowsOf(section).filter((row) => !row.hidden).length];
      for (const part of parts) {
        const showing = [...part.rows].filter((row) => !row.toggleAttribute("hidden", !wanted(row))).length;
        part.toggleAttribute("hidden", showing === 0);
        part.style.setProperty("--rows", `${showing}`);
        shown += showing;
        all += part.rows.length;
      }
      // Parts that were in sight while they were short would all be laid out in full. Moving them makes them start afresh.
      if (shown - shownElsewhere > shownBefore + 200) section.querySelector(".long")?.append(...parts);
      section.hidden = parts.length > 0 && parts.every((part) => part.hidden);
    }
    return [shown, all];
  }

  /** @type {(row: Row) => string} */
  function textOf(row) {
    const text = texts.get(row) ?? plain([...row.querySelectorAll("summary, td.text")].map((cell) => cell.textContent).join(" "));
    texts.set(row, text);
    return text;
  }

  function filter() {
    const words = plain(search.value).split(/\s+/).filter(Boolean);
    const [shown, all] = show((row) => words.every((word) => textOf(row).includes(word)));
    root.classList.toggle("searching", words.length > 0);
    const phrase = words.length ? (count.dataset.phrase ?? "") : "";
    count.textContent = phrase.replace("{shown}", `${shown}`).replace("{all}", `${all}`);
  }

  // Each page is as many rows of one table as fit on the screen.
  function project() {
    const [first] = sections().flatMap(rowsOf);
    if (!first) return;
    show((row) => row === first);
    const { top, height } = first.getBoundingClientRect();
    const size = Math.max(1, Math.floor((innerHeight - top - 8) / Math.ceil(height + 1)));
    /** @type {(rows: Row[]) => Row[][]} */
    const paged = (rows) => Array.from({ length: Math.ceil(rows.length / size) }, (_, at) => rows.slice(at * size, (at + 1) * size));
    const pages = sections().map(rowsOf).flatMap(paged);
    page = (page + pages.length) % pages.length;
    const current = new Set(pages[page]);
    show((row) => current.has(row));
    count.textContent = pages.length > 1 ? `${page + 1} / ${pages.length}` : "";
  }

  const refresh = () => (projecting() ? project() : filter());

  /** @type {(pages: number) => void} */
  function turn(pages) {
    page += pages;
    clearTimeout(timer);
    const seconds = Number(location.hash.split("=")[1]) || 10;
    if (projecting()) timer = setTimeout(() => turn(1), seconds * 1000);
    refresh();
  }

  function followAddress() {
    button.setAttribute("aria-pressed", `${root.classList.toggle("projector", location.hash.startsWith("#projector"))}`);
    if (projecting()) scrollTo(0, 0);
    turn(-page);
  }

  search.addEventListener("input", filter);
  button.addEventListener("click", () => (location.hash = projecting() ? "" : "projector"));
  addEventListener("hashchange", followAddress);
  addEventListener("resize", () => projecting() && project());
  addEventListener("standings-updated", refresh);
  addEventListener("keydown", ({ key }) => {
    if (!projecting()) return;
    if (key === "Escape") location.hash = "";
    if (key === "ArrowRight" || key === "PageDown") turn(1);
    if (key === "ArrowLeft" || key === "PageUp") turn(-1);
  });
  tools.hidden = false;
  if (location.hash || search.value) followAddress();
})();
