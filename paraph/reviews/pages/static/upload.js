// Sends the files one at a time, so that each has the whole size limit and its own result.
import { parsed } from "./paraph.js";

const form = document.getElementById("upload");
const list = document.getElementById("chosen");
const failure = document.getElementById("failure");
const button = form.querySelector("button");
const chosen = () => [...form.elements.files.files];

function tell(files, words) {
  for (const file of files) list.children[chosen().indexOf(file)].lastChild.textContent = words;
}

function showChosen() {
  list.hidden = false;
  list.replaceChildren(...chosen().map((file) => {
    const [row, name, state] = ["li", "span", "span"].map((tag) => document.createElement(tag));
    name.textContent = file.name;
    state.textContent = `${Math.ceil(file.size / 1024).toLocaleString()} KB`;
    state.className = "quiet";
    row.append(name, state);
    return row;
  }));
}

form.elements.files.addEventListener("change", showChosen);
// Files may have been chosen before this script arrived, or put back by the browser.
if (chosen().length) showChosen();

// A batch has one playbook.
form.addEventListener("change", ({ target }) => {
  if (target.name === "playbook") form.elements.batch.value = crypto.getRandomValues(new Uint32Array(4)).join("x");
});

/** Returns the reason if it failed. */
async function send(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > form.dataset.limit) {
    return "It is over the size limit. Split it, or send a smaller copy.";
  }
  const body = new FormData(form);
  body.delete("files");
  for (const file of files) body.append("files", file);
  const options = { method: "POST", body, headers: { Prefer: "return=minimal" }, redirect: "manual" };
  const response = await fetch(form.action, options).catch(() => null);
  if (!response) return "The connection broke. Try again.";
  if (response.ok) return null;
  if (response.type === "opaqueredirect") return "Your session has ended. Sign in again.";
  return (await parsed(response)).querySelector("main [role=alert]")?.textContent ?? "It was refused.";
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = failure.hidden = true;
  const isDeal = new FormData(form).get("playbook") === "*deal";
  const groups = isDeal || form.elements.dossier.checked ? [chosen()] : chosen().map((file) => [file]);
  let failed = 0;
  for (const files of groups) {
    tell(files, "Reading…");
    const slow = setTimeout(tell, 4000, files, "Still reading… A scan takes a few seconds a page.");
    const reason = await send(files);
    clearTimeout(slow);
    tell(files, reason ? `Not sent. ${reason}` : "Sent");
    if (reason) failed += 1;
  }
  button.disabled = false;
  const next = isDeal ? "/upload/deal?upload=" : "/batches/";
  if (!failed) return location.assign(next + form.elements.batch.value);
  failure.hidden = false;
  failure.querySelector("span").textContent =
    `${failed} of ${groups.length} could not be sent; the list says why. Sending a file twice is safe.`;
});
