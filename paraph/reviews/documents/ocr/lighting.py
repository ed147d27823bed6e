"""Bring a scan, a photo or a screenshot to dark print on white paper."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from scipy import ndimage


def on_white(image: Image.Image) -> Image.Image:
    """Even out the light and stretch the contrast, so that paper is white and print is dark."""
    grey = np.asarray(image)
    if np.median(grey[::4, ::4]) < 110 and _is_light_on_dark(grey):
        image = Image.fromarray(255 - grey)
    # The darkest panels go first, or one that touches a shadow would be taken together with it.
    image = _with_panels_inverted(_with_panels_inverted(image, 0.4), 0.62)
    grey = np.asarray(image)
    step = max(max(image.size) // 250, 4)
    small = image.reduce(step).filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.MinFilter(7))
    paper = np.asarray(small.resize(image.size, Image.Resampling.BILINEAR))
    # A black bar is not paper in shadow.
    floor = max(int(np.percentile(np.asarray(small), 90)) // 3, 1)
    even = np.minimum(grey.astype(np.uint16) * 255 // np.maximum(paper, floor), 255)
    # The grain of the paper must come out white, and faint print dark.
    usual, light = np.percentile(even[::4, ::4], (50, 85))
    white = max(min(usual - 2 * (light - usual), 245), 160)
    marked = even[even < white - 10]
    black = min(np.percentile(marked, 10), white - 45) if marked.size else 0
    levels = np.clip((np.arange(256) - black) * 255 / (white - black), 0, 255).astype(np.uint8)
    return Image.fromarray(_without_dust(levels[even]))


def _without_dust(grey: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Remove single dark pixels, which a fax has by the thousand and OCR reads as punctuation."""
    if min(grey.shape) < 1500:
        return grey  # In a picture this coarse, a full stop is a single pixel too.
    marked = (grey < 200).view(np.uint8)
    around = sum(marked[y : y - 2 or None, x : x - 2 or None] for y in range(3) for x in range(3))
    grey[1:-1, 1:-1][around == 1] = 255
    return grey


def _is_light_on_dark(grey: NDArray[np.uint8]) -> bool:
    """Print is the rare extreme: dark on paper, and light on a dark screen."""
    sample = grey[::2, ::2].astype(np.float32)
    return bool(((sample - ndimage.uniform_filter(sample, 15)) ** 3).mean() > 0)


def _with_panels_inverted(image: Image.Image, shade: float) -> Image.Image:
    """Invert each dark panel that has light print on it, such as a table's header."""
    step = max(max(image.size) // 400, 3)
    ground = np.asarray(image.reduce(step).filter(ImageFilter.MedianFilter(5)))
    paper = float(np.percentile(ground, 90))
    labels, _ = ndimage.label(ndimage.binary_closing(ground < shade * paper, iterations=2))
    grey = np.array(image)
    for number, spans in enumerate(ndimage.find_objects(labels), 1):
        short, long = sorted(span.stop - span.start for span in spans)
        is_tick_box = long < 1.3 * short and long * step < max(image.size) / 25
        if short < 4 or is_tick_box:
            continue
        rows, columns = (slice(max(span.start - 2, 0), span.stop + 2) for span in spans)
        cells = ndimage.binary_fill_holes(labels[rows, columns] == number)
        inner = ndimage.binary_erosion(cells)
        if inner.sum() < 40 or np.median(ground[rows, columns][inner]) > shade * paper:
            continue
        part = grey[
            rows.start * step : rows.stop * step, columns.start * step : columns.stop * step
        ]
        whole, inside = (
            mask.repeat(step, 0).repeat(step, 1)[: part.shape[0], : part.shape[1]]
            for mask in (ndimage.binary_dilation(cells, np.ones((3, 3)), 2), inner)
        )
        darkest, dark, light = np.percentile(part[inside], (0.5, 50, 99.8))
        is_print = light - dark > max(2 * (dark - darkest), 0.2 * paper)
        # Between the letters of a heavy heading there is much more light than this.
        if is_print and (part[inside] > (dark + light) / 2).mean() < 0.3:
            inverted = (paper * (light - part) / (light - dark)).clip(0, paper)
            # The paper around the panel has turned black, and is joined to the edge.
            blots, _ = ndimage.label(
                np.pad((inverted < 0.8 * paper) | ~whole, 1, constant_values=1)
            )
            inverted[blots[1:-1, 1:-1] == 1] = paper
            # A bar or a scribble over a word has only chinks of light, and must stay black.
            enclosed = inverted[inside] < paper / 2
            if enclosed.sum() > 30 and (enclosed.mean() > 0.08 or inner.sum() > 300):
                part[whole] = inverted[whole]
    return Image.fromarray(grey)


def surroundings(image: Image.Image) -> Image.Image | None:
    """A small mask of what is dark and reaches the picture's edge: a desk, or a scanner's lid."""
    ground = np.asarray(image.reduce(max(max(image.size) // 250, 4)))
    ground = ndimage.median_filter(ground, 5)
    dark = np.pad(ground < 0.6 * np.percentile(ground, 90), 1, constant_values=True)
    outside = ndimage.label(dark)[0][1:-1, 1:-1] == 1
    if outside.mean() < 0.01:
        return None
    # The paper is what remains in one piece. Light patches of the desk are not part of it.
    pieces, _ = ndimage.label(~outside)
    sizes = np.bincount(pieces.ravel())
    outside |= (sizes < 0.05 * outside.size)[pieces]
    return Image.fromarray(ndimage.binary_dilation(outside, iterations=2))
