// The review page: findings and their evidence follow each other, and take a person's readings.
import { refresh, showOnPage } from "./original.js";
import { all, on, shortcuts } from "./paraph.js";
import { offsetOf, passagesOf, rangeOf, selectedIn, topOf } from "./passages.js";

/** A dialog names so many findings, and counts the rest. */
const LISTED = 6;
const findings = all(".finding");
const pages = document.getElementById("pages");
const picker = document.getElementById("picker");
const panes = document.querySelector(".panes");
let current = null;
/** While whole passages are being chosen: the numbers of the first and the latest passage. */
let cursor = null;

const titleOf = (finding) => finding.querySelector(".what strong").textContent;
const choiceOf = (finding) => finding.querySelector("[type=radio]:checked");
const paper = () => pages.querySelector("[data-passages]:not([hidden])");

function linkTo(finding) {
  const link = document.createElement("a");
  link.href = `#${finding.id}`;
  link.dataset.finding = finding.dataset.id;
  link.textContent = titleOf(finding);
  return link;
}

function showPane(name) {
  panes.dataset.shows = name;
  for (const tab of all("[data-pane]")) tab.ariaPressed = tab.dataset.pane === name;
  refresh();
}

function showSheet(name) {
  cursor = null;
  if (pages.querySelector(".paper:not([hidden])").dataset.of !== name) pages.scrollTop = 0;
  for (const tab of all("[data-sheet]")) tab.ariaPressed = tab.dataset.sheet === name;
  for (const part of all("[data-of]")) part.hidden = part.dataset.of !== name;
  refresh();
}

/** Scrolls only the document, and leaves the place a third of the way down. */
function reveal(target) {
  const [box, view] = [target.getBoundingClientRect(), pages.getBoundingClientRect()];
  if (box.top < view.top + 20 || box.bottom > view.bottom - 80) {
    pages.scrollTop += box.top - view.top - view.height / 3;
  }
}

function showQuote(quote) {
  const key = quote.dataset.mark;
  const mark = pages.querySelector(`mark[data-keys~="${CSS.escape(key)}"]`);
  if (!mark) return;
  showSheet(mark.closest(".paper").dataset.of);
  reveal(mark);
  showOnPage(quote);
}

function open(finding, { follow = true, focus = true } = {}) {
  if (!finding) return;
  current = finding;
  cursor = null;
  for (const each of findings) each.open = each === finding;
  const keys = all("[data-mark]", finding).map((quote) => quote.dataset.mark);
  for (const mark of all("mark", pages)) {
    mark.classList.toggle("current", mark.dataset.keys.split(" ").some((key) => keys.includes(key)));
  }
  const own = finding.querySelector("[data-mark]:not(.notice *, .reference *)");
  if (follow && keys.length) showQuote(own ?? finding.querySelector("[data-mark]"));
  else if (follow) showOnPage(null);
  if (focus) {
    finding.firstElementChild.focus({ preventScroll: true });
    finding.scrollIntoView({ block: "nearest" });
    finding.firstElementChild.scrollIntoView({ block: "nearest" });
  }
  offerSelection();
}

const move = (step) => open(findings[findings.indexOf(current) + step]);

function takeStock() {
  const byOutcome = (...outcomes) => findings.filter((finding) =>
    outcomes.includes(choiceOf(finding)?.dataset.outcome ?? finding.dataset.outcome));
  for (const finding of findings) {
    const [choice, badge] = [choiceOf(finding), finding.querySelector("[data-mine]")];
    badge.hidden = !choice;
    badge.textContent = choice?.dataset.outcome ? `Now ${choice.dataset.outcome}` : "✓ Accepted";
  }
  const readable = findings.filter((finding) => finding.querySelector(".verdict"));
  const checked = readable.filter(choiceOf).length;
  const changed = readable.filter((finding) => choiceOf(finding)?.dataset.outcome).length;
  const doubtful = byOutcome("in_doubt").filter((finding) => !choiceOf(finding));
  document.getElementById("progress").textContent = `${checked} of ${readable.length} checked`;
  document.getElementById("doubts-left").textContent =
    doubtful.length ? `${doubtful.length} in doubt` : "";
  for (const summary of all("[data-summary]")) {
    summary.textContent = `You sign all ${findings.length} findings. You changed ${changed}, `
      + `accepted ${checked - changed} and left ${readable.length - checked} unchecked. `
      + "What you changed and what you accepted is recorded in your name.";
  }
  const lists = {
    unassessed: byOutcome("not_assessed"),
    doubtful,
    failures: byOutcome("breached", "missing"),
  };
  for (const [id, listed] of Object.entries(lists)) {
    const notice = document.getElementById(id);
    notice.hidden = !listed.length;
    const more = listed.length > LISTED ? [`and ${listed.length - LISTED} more`] : [];
    const parts = [...listed.slice(0, LISTED).map(linkTo), ...more];
    notice.querySelector("span").replaceChildren(...parts.flatMap((part) => ["; ", part]).slice(1));
  }
  document.querySelector("[name='comment:approve']").required = lists.failures.length > 0;
  document.querySelector("[value=approve]").disabled = lists.unassessed.length + doubtful.length > 0;
}

const edited = (finding) => finding.dispatchEvent(new Event("input", { bubbles: true }));

function choose(reading) {
  const choice = current?.querySelector(`[type=radio][value=${reading}]`);
  if (!choice) return false;
  current.open = choice.checked = true;
  edited(current);
  if (reading !== "accept") current.querySelector("textarea:required")?.focus();
  return true;
}

function setEvidence(finding, span, text) {
  finding.querySelector("[name^='span:']").value = span;
  finding.querySelector(".picked").hidden = !span;
  finding.querySelector(".picked q").textContent = text;
  edited(finding);
}

function offerSelection() {
  if (!picker) return;
  picker.hidden = !(current?.querySelector(".verdict") && selectedIn(paper()));
  if (picker.hidden) return;
  picker.querySelector("strong").textContent = titleOf(current);
  picker.querySelector("small").hidden = !cursor;
}

function takeSelection() {
  const selected = current?.querySelector(".verdict") && selectedIn(paper());
  if (!selected) return false;
  setEvidence(current, `${paper().dataset.of} ${selected.start} ${selected.end}`, selected.text);
  stopChoosing();
  const chosen = choiceOf(current)?.value;
  const quoted = [chosen, current.dataset.reading].find((r) => /^(stated|contradicted|fallback-)/.test(r));
  choose(quoted ?? "stated");
  return true;
}

function startChoosing() {
  if (!current?.querySelector(".verdict")) return;
  if (!paper()) showSheet("0");
  showPane("document");
  if (!pages.checkVisibility()) document.querySelector("[data-shows-page]").click();
  const top = topOf(paper());
  const first = Math.max(passagesOf(paper()).findIndex(([start]) => start >= top), 0);
  cursor = [first, first];
  pages.focus();
  moveCursor(0, false);
}

function moveCursor(step, extend) {
  const passages = passagesOf(paper());
  const at = Math.min(Math.max(cursor[1] + step, 0), passages.length - 1);
  cursor = [extend ? cursor[0] : at, at];
  const range = rangeOf(paper(), passages[Math.min(...cursor)][0], passages[Math.max(...cursor)][1]);
  getSelection().removeAllRanges();
  getSelection().addRange(range);
  reveal(rangeOf(paper(), ...passages[at]));
}

function stopChoosing() {
  getSelection().removeAllRanges();
  showPane("findings");
  open(current, { follow: false });
}

pages.addEventListener("keydown", (event) => {
  if (!cursor) return;
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
  if (step) moveCursor(step, event.shiftKey);
  else if (event.key === "Enter") takeSelection();
  else if (event.key === "Escape") stopChoosing();
  else return;
  event.preventDefault();
});
pages.addEventListener("click", () => {
  const { isCollapsed, anchorNode, anchorOffset } = getSelection();
  if (!cursor || !isCollapsed || !paper().contains(anchorNode)) return;
  const offset = offsetOf(paper(), anchorNode, anchorOffset, "start");
  const clicked = passagesOf(paper()).findLastIndex(([start]) => start <= offset);
  moveCursor(clicked - cursor[1], false);
});

on("click", ".finding > summary", (summary, event) => {
  if (summary.parentElement.open) return;
  event.preventDefault();
  // Text that was selected first stays in view, to be taken for this finding.
  open(summary.parentElement, { follow: !selectedIn(paper()) });
});
on("click", "[data-finding]", (link, event) => {
  event.preventDefault();
  link.closest("dialog")?.close();
  open(document.getElementById(`finding-${link.dataset.finding}`));
});
on("click", "[data-mark]", (quote) => {
  showPane("document");
  showQuote(quote);
});
on("click", "mark", (mark) => {
  if (!getSelection().isCollapsed || cursor) return;
  // A passage can bear on several findings. Each click goes on to the next of them.
  const ids = [...new Set(mark.dataset.keys.split(" ").map((key) => key.split(":")[0]))];
  const id = ids[(ids.indexOf(current?.dataset.id) + 1) % ids.length];
  showPane("findings");
  open(document.getElementById(`finding-${id}`), { follow: false });
  const keys = mark.dataset.keys.split(" ");
  showOnPage(all("[data-mark]", current).find((quote) => keys.includes(quote.dataset.mark)));
});
on("click", "[data-pane]", (tab) => showPane(tab.dataset.pane));
on("click", "[data-sheet]", (tab) => showSheet(tab.dataset.sheet));
on("click", "[data-opens-sheet]", (button) => {
  showPane("document");
  showSheet(button.dataset.opensSheet);
  pages.focus();
});

shortcuts.set("j", () => move(1));
shortcuts.set("k", () => move(-1));
shortcuts.set("d", () => {
  const tabs = all("[data-sheet]");
  tabs[(tabs.findIndex((tab) => tab.ariaPressed === "true") + 1) % tabs.length].click();
});

if (picker) {
  // A key that is held down would accept every finding unread.
  shortcuts.set("a", (event) => !event.repeat && choose("accept") && move(1));
  shortcuts.set("e", () => takeSelection() || startChoosing());
  ["stated", "contradicted", "absent"].forEach((reading, index) =>
    shortcuts.set(`${index + 1}`, () => choose(reading)));
  // Pressing these must not clear the selection that they are about to take.
  on("mousedown", "#picker, [data-picks], .finding > summary", (_, event) => event.preventDefault());
  on("click", "#picker .primary", takeSelection);
  on("click", "#picker .bare", stopChoosing);
  on("click", "[data-picks]", () => takeSelection() || startChoosing());
  on("click", "[data-takes]", (button) => {
    const quote = button.parentElement.previousElementSibling.querySelector("q");
    setEvidence(current, button.dataset.takes, quote.textContent);
    choose("stated");
    current.querySelector(".verdict").scrollIntoView({ block: "nearest" });
  });
  on("click", "[data-unpicks]", (button) => setEvidence(button.closest(".finding"), "", ""));
  on("click", "[data-undoes]", (button) => {
    const finding = button.closest(".finding");
    choiceOf(finding).checked = false;
    finding.querySelector("textarea").value = "";
    setEvidence(finding, "", "");
    finding.firstElementChild.focus();
  });
  document.addEventListener("selectionchange", offerSelection);
  document.getElementById("case").addEventListener("input", takeStock);
  takeStock();
}

const named = findings.find((finding) => `#${finding.id}` === location.hash);
const unexplained = findings.find((finding) =>
  choiceOf(finding)?.dataset.outcome && finding.querySelector("textarea:required")?.value.trim() === "");
const first = named ?? unexplained ?? findings.find((finding) => !choiceOf(finding)) ?? findings[0];
open(first, { focus: Boolean(named) });
