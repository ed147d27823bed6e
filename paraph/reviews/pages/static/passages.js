// Between selections and offsets. The server counts code points, and the DOM counts UTF-16 units.

const lines = (paper) => [...paper.querySelectorAll("[data-start]")];

/** The offset of a point, which may lie outside any line. */
export function offsetOf(paper, node, offset, edge) {
  const point = new Range();
  point.setStart(node, offset);
  const inOrder = edge === "start" ? lines(paper) : lines(paper).reverse();
  const beyond = edge === "start" ? -1 : 1;
  for (const line of inOrder) {
    const start = Number(line.dataset.start);
    if (line.contains(node)) {
      const before = new Range();
      before.setStart(line, 0);
      before.setEnd(node, offset);
      return start + [...before.toString()].length;
    }
    if (point.comparePoint(line, 0) === -beyond) {
      return edge === "start" ? start : start + [...line.textContent].length;
    }
  }
  return null;
}

function pointAt(paper, offset, edge) {
  const line = lines(paper).findLast((each) =>
    edge === "start" ? each.dataset.start <= offset : each.dataset.start < offset);
  let units = [...line.textContent].slice(0, offset - line.dataset.start).join("").length;
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && units > walker.currentNode.length) units -= walker.currentNode.length;
  return [walker.currentNode, units];
}

export function rangeOf(paper, start, end) {
  const range = new Range();
  range.setStart(...pointAt(paper, start, "start"));
  range.setEnd(...pointAt(paper, end, "end"));
  return range;
}

/** What is selected in the paper, without the white space at its ends. Else null. */
export function selectedIn(paper) {
  const selection = getSelection();
  if (!paper || selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(paper)) return null;
  const range = selection.getRangeAt(0);
  let start = offsetOf(paper, range.startContainer, range.startOffset, "start");
  let end = offsetOf(paper, range.endContainer, range.endOffset, "end");
  if (start === null || end === null || start >= end) return null;
  const pieces = [];
  for (const line of lines(paper).filter((each) => range.intersectsNode(each))) {
    const from = Math.max(start - line.dataset.start, 0);
    const text = [...line.textContent].slice(from, Math.max(end - line.dataset.start, 0)).join("");
    if (text.trim()) pieces.push({ at: Number(line.dataset.start) + from, text });
  }
  if (!pieces.length) return null;
  const [first, last] = [pieces[0], pieces.at(-1)];
  start = first.at + first.text.length - first.text.trimStart().length;
  end = last.at + [...last.text.trimEnd()].length;
  return { start, end, text: pieces.map((piece) => piece.text.trim()).join(" ") };
}

export function passagesOf(paper) {
  const offsets = paper.dataset.passages.split(" ").map(Number);
  return offsets.flatMap((start, index) => (index % 2 ? [] : [[start, offsets[index + 1]]]));
}

/** The offset of the first line in view. */
export function topOf(paper) {
  const top = paper.parentElement.getBoundingClientRect().top;
  return Number(lines(paper).find((line) => line.getBoundingClientRect().top >= top)?.dataset.start ?? 0);
}
