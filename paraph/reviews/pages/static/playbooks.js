// The playbook editor's line numbers and unsent draft, and the later parts of a long trial.

import { all, on, parsed } from "./paraph.js";

const form = document.getElementById("draft");
if (form) edit(form, form.elements.text);

function edit(form, text) {
  const numbers = document.getElementById("numbers").appendChild(document.createElement("div"));
  let faulty = new Set(all("[data-line]").map((button) => Number(button.dataset.line)));
  function number() {
    const count = text.value.split("\n").length;
    if (count === numbers.childElementCount) return;
    const spans = document.createDocumentFragment();
    for (let line = 1; line <= count; line++) {
      const span = spans.appendChild(document.createElement("span"));
      span.textContent = line;
      if (faulty.has(line)) span.className = "bad";
    }
    numbers.replaceChildren(spans);
    numbers.scrollTop = text.scrollTop;
    faulty = new Set(); // The marks would be beside other lines once one is added or removed.
  }
  number();
  text.addEventListener("input", number);
  text.addEventListener("scroll", () => { numbers.scrollTop = text.scrollTop; });

  on("click", "[data-line]", (button) => {
    const lines = text.value.split("\n"), index = Number(button.dataset.line) - 1;
    const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[index]?.length ?? 0));
    text.scrollTop = (numbers.children[index]?.offsetTop ?? 0) - text.clientHeight / 3;
  });

  // A session can end during a long edit, and the server then has no page to give the text back in.
  const key = `playbook-draft:${form.dataset.user}`, fields = ["text", "seen", "comment"];
  const keep = () => sessionStorage.setItem(
    key, JSON.stringify(Object.fromEntries(fields.map((name) => [name, form.elements[name].value]))),
  );
  const kept = JSON.parse(sessionStorage.getItem(key));
  const offer = document.getElementById("recover");
  if (form.dataset.unsaved) keep();
  else if (kept && kept.text !== text.value) offer.hidden = false;
  on("click", "#recover button", () => {
    for (const name of fields) form.elements[name].value = kept[name];
    offer.hidden = true;
    number();
  });
  form.addEventListener("input", keep);
}

const published = document.querySelector("[data-published]")?.dataset.published;
if (published) sessionStorage.removeItem(`playbook-draft:${published}`);

const figure = (element) => Number(element.textContent.replaceAll(",", ""));

/** Asks for each further part of a trial, and adds it to what is shown. */
async function goOn(trial) {
  const progress = document.getElementById("progress");
  const draft = form && new FormData(form); // As it was tried, whatever is typed meanwhile.
  for (let next; (next = trial.querySelector("#go-on > *")); ) {
    progress.textContent = "Still checking…";
    next.parentElement.hidden = true;
    draft?.set("action", "go-on");
    draft?.set("after", next.value);
    const asked = draft ? fetch("/playbook/edit", { method: "POST", body: draft }) : fetch(next.href);
    const part = (await asked.then(parsed).catch(() => null))?.getElementById("trial");
    if (part?.dataset.digest !== trial.dataset.digest) {
      progress.textContent = "Not finished: the next part could not be loaded";
      next.parentElement.hidden = false;
      return;
    }
    for (const sum of all("[data-sum]", trial)) {
      const more = figure(part.querySelector(`[data-sum="${sum.dataset.sum}"]`));
      sum.textContent = (figure(sum) + more).toLocaleString("en");
    }
    for (const contract of all("article", part)) {
      const group = document.getElementById(contract.parentElement.id);
      group.append(contract);
      group.hidden = false;
    }
    next.parentElement.replaceWith(part.querySelector("#go-on"));
    progress.textContent = "Finished";
  }
}

const trial = document.getElementById("trial");
if (trial) goOn(trial);
