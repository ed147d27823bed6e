"""Make scans: print a PDF to pictures, spoil them as a scanner does, and put them in a PDF."""

import io

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter


def printed(data, dpi=200):
    """Yield a PDF's pages as grey pictures."""
    with pypdfium2.PdfDocument(data) as pdf:
        pdf.init_forms()
        for page in pdf:
            yield page.render(dpi / 72, grayscale=True).to_pil().convert("L")


def scanned(image, degrees=0.0, seed=0):
    """The picture turned anticlockwise, a little blurred, and on grainy grey paper."""
    image = image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.6)), np.float32) * 0.85 + 22
    pixels += np.random.default_rng(seed).normal(0, 5, pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def scan_pdf(images, dpi=200):
    """A PDF with a picture for each page."""
    pdf = pypdfium2.PdfDocument.new()
    for image in images:
        width, height = (side * 72 / dpi for side in image.size)
        _paste(pdf, pdf.new_page(width, height), image, 0, 0, dpi)
    return _bytes(pdf)


def pasted(data, image, x=0, y=0, page=0, dpi=200):
    """The PDF with a picture drawn over a page. Its bottom left corner is at (x, y)."""
    pdf = pypdfium2.PdfDocument(data)
    _paste(pdf, pdf[page], image, x, y, dpi)
    return _bytes(pdf)


def _paste(pdf, page, image, x, y, dpi):
    picture = pypdfium2.PdfImage.new(pdf)
    picture.load_jpeg(io.BytesIO(saved(image, "JPEG", quality=60)), inline=True)
    width, height = (side * 72 / dpi for side in image.size)
    picture.set_matrix(pypdfium2.PdfMatrix(width, 0, 0, height, x, y))
    page.insert_obj(picture)
    page.gen_content()


def _bytes(pdf):
    file = io.BytesIO()
    with pdf:
        pdf.save(file)
    return file.getvalue()
