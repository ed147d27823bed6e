// Keeps what is typed at a gate on the server, until it is sent.

const form = document.getElementById("case");
const status = document.getElementById("saved");
let timer, unsaved = false, sending = false, saving = Promise.resolve();

// A refusal is the reply to a POST. This makes a reload fetch the page, and not post again.
history.replaceState(null, "", form.getAttribute("action") + location.hash);

function tell(words, failed = false) {
  if (!status) return;
  status.textContent = words;
  status.classList.toggle("bad", failed);
  document.getElementById("discards").hidden = false;
}

async function send() {
  if (!unsaved || sending) return;
  unsaved = false;
  const body = new URLSearchParams(
    [...new FormData(form)].filter(([, value]) => typeof value === "string"),
  );
  // A browser lets only a small request outlive its page.
  const options = { method: "POST", body, keepalive: `${body}`.length < 60_000, redirect: "manual" };
  const response = await fetch(form.dataset.draft, options).catch(() => null);
  if (response?.status === 204) {
    if (!unsaved) tell("Draft saved");
    return;
  }
  unsaved = true;
  const signedOut = response?.type === "opaqueredirect" || response?.status === 403;
  tell(signedOut ? "Not saved: your session has ended" : "Not saved yet: trying again", true);
  if (!signedOut) saveIn(5000);
}

function saveIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => (saving = saving.then(send)), milliseconds);
}

if (form.dataset.draft) {
  form.addEventListener("input", (event) => {
    if (event.target.type === "file") return; // A draft holds no files.
    unsaved = true;
    tell("Saving…");
    saveIn(300);
  });
  addEventListener("beforeunload", (event) => {
    if (status?.classList.contains("bad") && !sending) event.preventDefault();
    else send();
  });
  document.addEventListener("visibilitychange", send);
}

let released = false;
form.addEventListener("submit", async (event) => {
  if (released) return;
  event.preventDefault();
  const { submitter } = event;
  if (sending || submitter.closest("dialog")?.querySelector("textarea")?.reportValidity() === false) {
    return;
  }
  const pickers = [...form.querySelectorAll("input[type=file]")];
  const chosen = pickers.find((it) => it.name === `files:${submitter.value}` && it.files.length);
  if (chosen?.reportValidity() === false) return;
  sending = true;
  // A save that landed after the decision would bring the draft back.
  await saving;
  setTimeout(() => {
    released = true;
    // Files that were chosen in another dialog stay behind.
    for (const picker of pickers) picker.disabled = picker !== chosen;
    form.enctype = chosen ? "multipart/form-data" : "application/x-www-form-urlencoded";
    form.requestSubmit(submitter);
    for (const picker of pickers) picker.disabled = false;
    released = false;
  });
});
addEventListener("pageshow", () => (sending = false));
