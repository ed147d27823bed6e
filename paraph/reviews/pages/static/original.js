// The original page beside the text, with the current quote highlighted on it.
import { all, on, shortcuts } from "./paraph.js";

/** Each picture is drawn on request, so one that is only passed on the way is never asked for. */
const PAUSE = 150;
const reader = document.querySelector(".reader");
const toggle = document.querySelector("[data-shows-page]");
const figure = () => reader.querySelector(".original:not([hidden])");
let timer = null;
const pageWithin = (shown, page) => Math.min(Math.max(page, 1), shown.dataset.pages);

function load() {
  const shown = figure();
  if (!shown?.checkVisibility()) return;
  const { src, span } = shown.dataset;
  const [number, image] = [shown.querySelector("input"), shown.querySelector("img")];
  const page = pageWithin(shown, parseInt(number.value) || 1);
  const [start, end] = span?.split(" ") ?? [];
  const address = `${src}&page=${page}${span ? `&start=${start}&end=${end}` : ""}`;
  number.value = page;
  if (image.getAttribute("src") === address) return;
  // Until the new picture comes, the old one must not be taken for it.
  shown.dataset.state = "loading";
  image.alt = `Page ${page} of the original${span ? ", with the quote highlighted" : ""}`;
  image.src = address;
}

export function refresh() {
  if (toggle) toggle.hidden = !figure();
  clearTimeout(timer);
  timer = setTimeout(load, PAUSE);
}

/** Turns to a quote's page. With no quote, only takes the highlight away. */
export function showOnPage(quote) {
  const shown = figure();
  if (!shown) return;
  const span = quote?.dataset.span ?? "";
  if (quote?.dataset.onPage) shown.querySelector("input").value = quote.dataset.onPage;
  if (span !== (shown.dataset.span ?? "")) {
    shown.dataset.span = span;
    shown.dataset.state = "loading";
    shown.querySelector("img").removeAttribute("src");
  }
  refresh();
}

function showPages(wanted) {
  reader.dataset.page = toggle.ariaPressed = wanted;
  refresh();
}

if (toggle) {
  showPages(matchMedia("(min-width: 1200px)").matches);
  const flip = () => showPages(toggle.ariaPressed !== "true");
  toggle.addEventListener("click", flip);
  shortcuts.set("p", flip);
  for (const each of all(".original")) {
    const [number, image] = [each.querySelector("input"), each.querySelector("img")];
    image.addEventListener("load", () => (each.dataset.state = "shown"));
    image.addEventListener("error", () => (each.dataset.state = "failed"));
    // The number is no part of the decision: it must neither save a draft nor submit the form.
    number.addEventListener("input", (event) => {
      event.stopPropagation();
      if (number.value) refresh();
    });
    number.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  }
  on("click", "[data-turns]", (button) => {
    const number = figure().querySelector("input");
    number.value = pageWithin(figure(), Number(number.value) + Number(button.dataset.turns));
    refresh();
  });
  on("click", ".original img, [data-zooms]", (target, event) => {
    const [button, image] = [figure().querySelector("[data-zooms]"), figure().querySelector("img")];
    const [x, y] = target === image ? [event.offsetX / image.width, event.offsetY / image.height] : [0.5, 0];
    const view = image.parentElement;
    button.ariaPressed = figure().classList.toggle("zoomed");
    view.scrollTo(x * image.width - view.clientWidth / 2, y * image.height - view.clientHeight / 2);
  });
}
