// What every page has: shortcuts, dialogs, local times, and parts that load or refresh.

const PART_HEADER_BYTES = 300;

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function on(type, selector, handle) {
  // In the capturing phase, since `toggle` does not bubble.
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  }, true);
}

/** Reads a page of ours. Its scripts do not run. */
export const parsed = async (response) =>
  new DOMParser().parseFromString(await response.text(), "text/html");

export const shortcuts = new Map();
const keysOff = document.getElementById("keys-off");
if (keysOff) {
  keysOff.checked = localStorage.getItem("keys-off") === "true";
  keysOff.addEventListener("change", () => localStorage.setItem("keys-off", keysOff.checked));
}

document.addEventListener("keydown", (event) => {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      dialog.querySelector("footer button:last-child").click();
    }
    return;
  }
  if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    if (event.key === "Escape") {
      (event.target.closest("details")?.querySelector("summary") ?? document.getElementById("main"))
        .focus();
    }
    return;
  }
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (keysOff?.checked) return;
  const control = all("[data-key]").find((each) => each.dataset.key === event.key);
  const act = shortcuts.get(event.key)
    ?? (control && (() => (control.matches("input") ? control.focus() : control.click())));
  if (act) {
    event.preventDefault();
    act(event);
  }
});

for (const [key, step] of [["j", 1], ["k", -1]]) {
  shortcuts.set(key, () => {
    const rows = all("[data-row]");
    rows[Math.max(rows.indexOf(document.activeElement) + step, 0)]?.focus();
  });
}

on("click", "[data-opens]", (button) => document.getElementById(button.dataset.opens).showModal());
on("click", "[data-closes]", (button) => button.closest("dialog").close());

// The server refuses a request that is too large before it reads what was typed.
on("change", "input[type=file][data-limit]", (input) => {
  const texts = [...new FormData(input.form)].filter(([, value]) => typeof value === "string");
  const parts = [...texts.map((entry) => new Blob(entry)), ...input.files];
  const size = parts.reduce((sum, part) => sum + part.size + PART_HEADER_BYTES, 0);
  const fits = !input.files.length || size <= Number(input.dataset.limit);
  input.setCustomValidity(fits ? "" : input.dataset.tooLarge);
  input.reportValidity();
});

// A refusal is the reply to a POST. This makes a reload fetch the page, and not post again.
const address = document.querySelector("[data-address]")?.dataset.address;
if (address) history.replaceState(null, "", address);

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
function localise() {
  for (const time of all("time.absolute")) time.textContent = clock.format(new Date(time.dateTime));
}
localise();

on("toggle", "details[data-loads]", async (details) => {
  if (!details.open || details.querySelector("div.part")) return;
  const page = await fetch(details.dataset.loads).then(parsed).catch(() => null);
  const part = page?.getElementById("part");
  const failure = document.createElement("p");
  failure.textContent = page?.querySelector("main [role=alert]")?.textContent
    ?? "It could not be loaded. Reload the page.";
  part?.removeAttribute("id");
  details.replaceChildren(details.firstElementChild, part ?? failure);
});

async function refresh() {
  const live = document.getElementById("live");
  if (!live?.hasAttribute("data-busy")) return;
  await new Promise((resolve) => setTimeout(resolve, 1000));
  // Not under the hands of someone who is reading a part of it.
  const isInUse = () => live.querySelector("details[open], dialog[open]");
  if (!document.hidden && !isInUse()) {
    const page = await fetch(location.href).then(parsed).catch(() => null);
    const fresh = page?.getElementById("live");
    if (fresh && !isInUse() && fresh.outerHTML !== live.outerHTML) {
      const focused = all("a, button, summary", live).indexOf(document.activeElement);
      live.replaceWith(fresh);
      all("a, button, summary", fresh)[focused]?.focus({ preventScroll: true });
      localise();
    }
  }
  refresh();
}
refresh();
