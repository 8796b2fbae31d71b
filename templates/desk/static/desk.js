// Conveniences: progress, dropping a file, watching a sheet, and the Print and Copy buttons.
const MILLISECONDS_BETWEEN_LOOKS = 1000;
const MILLISECONDS_BEFORE_PROGRESS = 500;
const working = document.getElementById("working");
let isLeaving = false;

function showAtFoot(words) {
  if (!working) return;
  working.textContent = words;
  working.hidden = !words;
}

async function ask(address) {
  const response = await fetch(address);
  return response.json();
}

// While the next page is on its way, say what the desk is doing.
async function showProgress() {
  if (!isLeaving || !working) return;
  if (working.hidden) showAtFoot("Working…");
  const { step } = await ask(working.dataset.progress).catch(() => ({}));
  if (isLeaving && step) showAtFoot(`${step}…`);
  setTimeout(showProgress, MILLISECONDS_BEFORE_PROGRESS);
}

function leave() {
  isLeaving = true;
  setTimeout(showProgress, MILLISECONDS_BEFORE_PROGRESS);
}

document.addEventListener("submit", (event) => {
  if (event.target.method === "post") leave();
});
// Of the links, only checking a sheet can take long.
document.addEventListener("click", (event) => {
  const staysHere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!staysHere && event.target.closest("a[href^='/import/check']")) leave();
});
addEventListener("pageshow", () => {
  isLeaving = false;
  showAtFoot("");
});
document.querySelector(".notice")?.focus();

// A file dropped anywhere on the page goes to its drop box, and is never opened by the browser.
const chooser = document.querySelector(".drop input[type=file]");
chooser?.addEventListener("change", () => chooser.files.length && chooser.form.requestSubmit());
for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", kind === "dragover");
    if (kind === "drop" && chooser) {
      chooser.files = event.dataTransfer.files;
      chooser.form.requestSubmit();
    }
  });
}

// A page that shows something which can change, such as a sheet open in Excel, is drawn again.
async function watch(watched) {
  try {
    const { mark } = await ask(watched.dataset.watch);
    if (!isLeaving && mark !== watched.dataset.mark) {
      leave();
      return location.replace(watched.dataset.page);
    }
    if (!isLeaving) showAtFoot("");
  } catch {
    if (!isLeaving) showAtFoot("The desk is closed. To go on, double-click “Open the club”.");
  }
  setTimeout(watch, MILLISECONDS_BETWEEN_LOOKS, watched);
}
for (const watched of document.querySelectorAll("[data-watch]")) {
  setTimeout(watch, MILLISECONDS_BETWEEN_LOOKS, watched);
}

// No figure may be cut off, so a table that is too wide for its place is stacked.
function fitTables() {
  for (const place of document.querySelectorAll(".scrolls:has(> table > thead)")) {
    if (place.closest(".sheet-picture, .letter")) continue;
    place.classList.remove("stacked");
    if (place.scrollWidth <= place.clientWidth) continue;
    const table = place.querySelector("table");
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.heading = table.tHead.rows[0].cells[cell.cellIndex]?.textContent ?? "";
    }
    place.classList.add("stacked");
  }
}
addEventListener("resize", fitTables);
fitTables();

// A preview follows its options, and a page as wide as the paper is shrunk to fit its frame.
for (const form of document.querySelectorAll("form[target=preview]")) {
  // In place of the last preview, so that Back leaves the page and does not put it out of step.
  const follow = () => {
    const options = new URLSearchParams(new FormData(form));
    if (form.checkValidity()) frames.preview.location.replace(`${form.action}?${options}`);
  };
  form.addEventListener("input", follow);
  form.addEventListener("submit", (event) => {
    if (event.submitter?.formTarget) return;
    event.preventDefault();
    follow();
  });
  // Coming back to the page, the browser restores what was ticked just after it is shown.
  addEventListener("pageshow", (event) => {
    const [arrival] = performance.getEntriesByType("navigation");
    if (event.persisted || arrival?.type !== "navigate") setTimeout(follow);
  });
}
for (const frame of document.querySelectorAll("iframe[data-paper]")) {
  const fit = () => {
    const page = frame.contentDocument;
    if (!page?.body) return;
    const style = page.head.appendChild(page.createElement("style"));
    const zoom = Math.min(1, page.documentElement.clientWidth / page.documentElement.scrollWidth);
    style.textContent = `@media screen { body { zoom: ${zoom}; } }`;
  };
  frame.addEventListener("load", fit);
  if (frame.contentDocument?.readyState === "complete") fit();
}
for (const button of document.querySelectorAll("[data-prints]")) {
  button.hidden = false;
  button.addEventListener("click", () => frames[button.dataset.prints].print());
  // The browser's own Print would give this screen, with the page cut off in its frame.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    button.click();
  });
}

// A colour is kept as soon as it is picked, as a logo is.
for (const colour of document.querySelectorAll("input[type=color]")) {
  colour.form.querySelector("button").hidden = true;
  colour.addEventListener("change", () => colour.form.requestSubmit());
}

for (const button of document.querySelectorAll("[data-ticks]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    for (const box of button.form.querySelectorAll(".ticks input")) {
      box.checked = button.dataset.ticks === "all";
    }
    button.form.dispatchEvent(new Event("change"));
  });
}
for (const count of document.querySelectorAll("[data-counts-ticks]")) {
  const form = count.closest("form");
  const show = () => (count.textContent = `${form.querySelectorAll(".ticks :checked").length} ticked`);
  form.addEventListener("change", show);
  show();
}

// Copying a selection, unlike writing to the clipboard, needs no permission in any browser.
for (const button of document.querySelectorAll("[data-copies]")) {
  button.addEventListener("click", () => {
    const source = document.getElementById(button.dataset.copies);
    const fill = (event) => {
      event.preventDefault();
      event.clipboardData.setData("text/plain", source.dataset.text ?? source.textContent);
      if (source.dataset.text) event.clipboardData.setData("text/html", source.innerHTML);
    };
    getSelection().selectAllChildren(source);
    document.addEventListener("copy", fill, { once: true });
    const isCopied = document.execCommand("copy");
    if (isCopied) getSelection().removeAllRanges();
    for (const status of document.querySelectorAll("button + b[role=status]")) status.textContent = "";
    button.nextElementSibling.textContent = isCopied ? "Copied" : "Now press Ctrl+C, or ⌘C on a Mac";
  });
}

for (const button of document.querySelectorAll("[data-copies-picture]")) {
  button.addEventListener("click", async () => {
    const { src } = document.getElementById(button.dataset.copiesPicture);
    try {
      // Safari takes the picture only as a promise, made during the click.
      const picture = fetch(src).then((response) => response.blob());
      await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
      button.nextElementSibling.textContent = "Copied";
    } catch {
      button.nextElementSibling.textContent = "Right-click the picture, and choose Copy";
    }
  });
}

// Her words are kept as soon as she leaves their box, whichever link she follows.
for (const form of document.querySelectorAll("form.keeps")) {
  form.addEventListener("change", () => navigator.sendBeacon(form.action, new FormData(form)));
}
