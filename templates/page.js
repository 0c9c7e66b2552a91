"use strict";
// The page reads without this. It adds the search box and the projector mode.
(() => {
  const root = document.documentElement;
  const [search, count, button] = ["search", "count", "projector"].map((id) => document.getElementById(id));
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const sections = () => [...document.querySelectorAll("main > section")];
  const rowsOf = (section) => [...section.querySelector("tbody").rows];
  const texts = new WeakMap();
  let page = 0;
  let timer;

  function show(wanted) {
    let shown = 0;
    let all = 0;
    for (const section of sections()) {
      const before = shown;
      for (const row of rowsOf(section)) {
        const hidden = !wanted(row);
        if (row.hidden !== hidden) row.hidden = hidden;
        shown += hidden ? 0 : 1;
        all += 1;
      }
      section.hidden = shown === before && rowsOf(section).length > 0;
    }
    return [shown, all];
  }

  function textOf(row) {
    if (!texts.has(row)) texts.set(row, plain([...row.querySelectorAll("summary, td.text")].map((cell) => cell.textContent).join(" ")));
    return texts.get(row);
  }

  function filter() {
    const words = plain(search.value).split(/\s+/).filter(Boolean);
    const [shown, all] = show((row) => words.every((word) => textOf(row).includes(word)));
    root.classList.toggle("searching", words.length > 0);
    count.textContent = words.length ? count.dataset.phrase.replace("{shown}", shown).replace("{all}", all) : "";
  }

  // Each page is as many rows of one table as fit on the screen.
  function project() {
    const first = sections().flatMap(rowsOf).slice(0, 40);
    if (!first.length) return;
    show((row) => first.includes(row));
    const height = Math.max(...first.map((row) => row.offsetHeight));
    const size = Math.max(1, Math.floor((innerHeight - first[0].getBoundingClientRect().top - 8) / height));
    const pages = sections().map(rowsOf).flatMap((rows) => Array.from({ length: Math.ceil(rows.length / size) }, (_, at) => rows.slice(at * size, (at + 1) * size)));
    page = (page + pages.length) % pages.length;
    const current = new Set(pages[page]);
    show((row) => current.has(row));
    count.textContent = pages.length > 1 ? `${page + 1} / ${pages.length}` : "";
  }

  const projecting = () => root.classList.contains("projector");
  const refresh = () => (projecting() ? project() : filter());

  function turn(pages) {
    page += pages;
    clearTimeout(timer);
    const seconds = Number(location.hash.split("=")[1]) || 10;
    if (projecting()) timer = setTimeout(() => turn(1), seconds * 1000);
    refresh();
  }

  function followAddress() {
    button.setAttribute("aria-pressed", root.classList.toggle("projector", location.hash.startsWith("#projector")));
    if (projecting()) scrollTo(0, 0);
    turn(-page);
  }

  search.addEventListener("input", filter);
  button.addEventListener("click", () => (location.hash = projecting() ? "" : "projector"));
  addEventListener("hashchange", followAddress);
  addEventListener("resize", () => projecting() && project());
  addEventListener("standings-updated", refresh);
  addEventListener("keydown", (event) => {
    if (!projecting()) return;
    if (event.key === "Escape") location.hash = "";
    const pages = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
    if (pages) turn(pages);
  });
  document.getElementById("tools").hidden = false;
  followAddress();
})();
