"""Draw forms and marked-up contracts, and spoil them as a scanner does."""

import io
import math
import random
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

DPI = 400
"""Pages are drawn finely and then reduced, so that thin lines come out grey as in a real scan."""


class Paper:
    """A sheet that is written from the top. Places are (left, top, right, bottom) in pixels."""

    def __init__(self, seed=0, font=None, points=11, inches=(7.5, 3), spacing=1.5):
        self.random = random.Random(seed)
        self.em = points * DPI / 72
        self.font = ImageFont.truetype(font, self.em) if font else ImageFont.load_default(self.em)
        self.cap = -self.font.getbbox("H", anchor="ls")[1]
        self.image = Image.new("L", [round(side * DPI) for side in inches], 255)
        self.draw = ImageDraw.Draw(self.image)
        self.margin, self.leading = 0.7 * DPI, spacing * self.em
        self.x, self.y = self.margin, 0.6 * DPI

    def write(self, text):
        """Write on the current line, and return the text's place, down to its baseline."""
        left, width = self.x, self.font.getlength(text)
        self.draw.text((left, self.y), text, 15, self.font, anchor="ls")
        self.x += width + self.font.getlength(" ")
        return left, self.y - self.cap, left + width, self.y

    def line(self, text=""):
        place = self.write(text)
        self.x, self.y = self.margin, self.y + self.leading
        return place

    def pen(self, points, shake=0.02):
        """Draw through points with a wandering hand. `shake` is in ems."""
        path, phase = [], self.random.uniform(0, 6)
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = max(round(math.hypot(x1 - x0, y1 - y0) / 6), 1)
            for step in range(steps + 1):
                phase += 0.045
                x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
                path.append((x, y + shake * self.em * math.sin(phase)))
        ink, width = self.random.randint(10, 90), self.random.randint(4, 8)
        self.draw.line(path, ink, width, joint="curve")

    def _rough(self, place, points, by=0.07):
        left, top, right, bottom = place
        moved = [[each + self.random.uniform(-by, by) for each in point] for point in points]
        return [(left + x * (right - left), top + y * (bottom - top)) for x, y in moved]

    def mark(self, place, kind):
        left, top, right, bottom = place
        inset = 0.27 * (right - left)
        if kind == "tick":
            self.pen(self._rough(place, [(0.2, 0.52), (0.42, 0.8), (0.85, 0.18)]))
        elif kind == "long tick":
            self.pen(self._rough(place, [(0.1, 0.4), (0.42, 0.78), (1.25, -0.35)]))
        elif kind in ("cross", "big cross"):
            a, b = (0.15, 0.85) if kind == "cross" else (-0.1, 1.1)
            self.pen(self._rough(place, [(a, a), (b, b)]))
            self.pen(self._rough(place, [(a, b), (b, a)]))
        elif kind == "dot":
            self.draw.ellipse((left + inset, top + inset, right - inset, bottom - inset), 20)

    def box(self, kind="", side=0.9, circle=False, width=4):
        """Draw a box on the current line. `kind` is a kind of mark, or "filled"."""
        side *= self.em
        middle = self.y - self.cap / 2
        place = self.x, middle - side / 2, self.x + side, middle + side / 2
        shape = self.draw.ellipse if circle else self.draw.rectangle
        shape(place, 20 if kind == "filled" else None, 20, width)
        self.mark(place, kind)
        self.x += side + 0.5 * self.em
        return place

    def strike(self, place, kind="printed"):
        left, _, right, bottom = place
        y = bottom - 0.38 * self.cap
        if kind == "printed":
            self.draw.line((left, y, right, y), 15, 3)
        elif kind == "double":
            for offset in (-0.07 * self.em, 0.07 * self.em):
                self.draw.line((left, y + offset, right, y + offset), 15, 3)
        else:
            rise = self.random.uniform(-0.09, 0.09) * self.em
            ends = [(left - 0.08 * self.em, y - rise), (right + 0.08 * self.em, y + rise)]
            self.pen(ends, shake=0.05 if kind == "wavy" else 0.01)

    def underline(self, place):
        left, _, right, bottom = place
        y = bottom + 0.1 * self.em
        self.draw.line((left, y, right, y), 15, 3)

    def ring(self, place):
        left, top, right, bottom = place
        x, y = (left + right) / 2, (top + bottom) / 2
        wide, high = (right - left) / 2 + 0.3 * self.em, 0.68 * self.em
        start = self.random.uniform(0, 6)
        turns = [(start + step * 0.2, 1 + step * 0.003) for step in range(33)]
        self.pen([(x + wide * r * math.cos(t), y + high * r * math.sin(t)) for t, r in turns])

    def handwrite(self, x, y, ems, height=0.7):
        """Draw joined loops that look like handwriting, from a point on their baseline."""
        end = x + ems * self.em
        while x < end:
            points = []
            for _ in range(self.random.randint(3, 6)):
                tall = height * self.em * self.random.choice((0.5, 0.6, 1))
                wide = self.random.uniform(0.35, 0.55) * self.em
                for step in range(10):
                    turn = step / 10 * 2 * math.pi
                    up = tall * (1 - math.cos(turn)) / 2
                    points.append(
                        (x + wide * (step / 10 + 0.4 * math.sin(turn)) + 0.3 * up, y - up)
                    )
                x += wide
            self.pen(points, shake=0.05)
            x += 0.5 * self.em

    def table(self, rows, widths, ruled=True):
        """Cells that name a kind of mark are drawn, and the others are typed. Widths are in ems."""
        edges = [self.margin + self.em * sum(widths[:at]) for at in range(len(widths) + 1)]
        high = 1.7 * self.em
        for row in rows:
            top = self.y - 1.2 * self.em
            for cell, left, right in zip(row, edges, edges[1:], strict=False):
                if ruled:
                    self.draw.rectangle((left, top, right + 2, top + high + 2), None, 15, 3)
                self.x = left + 0.45 * self.em
                if cell in ("tick", "cross"):
                    self.mark(
                        (self.x, top + 0.2 * high, self.x + 1.1 * self.em, top + 0.85 * high), cell
                    )
                else:
                    self.write(cell)
            self.y += high
        self.x, self.y = self.margin, self.y + self.em

    def scan(self, dpi=200, skew=0.0, blur=0.5, noise=4, quality=75, specks=0):
        """Return the sheet as a JPEG file."""
        for _ in range(specks):
            x, y = (self.random.uniform(0, side) for side in self.image.size)
            self.draw.ellipse(
                (x, y, x + self.random.uniform(2, 7), y + self.random.uniform(2, 7)), 60
            )
        image = self.image.rotate(skew, Image.Resampling.BILINEAR, fillcolor=255)
        image = image.resize([side * dpi // DPI for side in image.size], Image.Resampling.BOX)
        grey = np.asarray(image.filter(ImageFilter.GaussianBlur(blur))) * 0.95
        grey += np.random.default_rng(self.random.getrandbits(32)).normal(0, noise, grey.shape)
        file = io.BytesIO()
        Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=quality)
        return file.getvalue()
