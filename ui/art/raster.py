"""Vectors to pixels."""

import threading
from collections.abc import Callable

import pypdfium2
from PIL import Image

from ui.art.pen import Pen, Size

# PDFium is not thread-safe, and neither are the font subsets that reportlab's canvases share.
_LOCK = threading.Lock()


def rasterise(draw: Callable[[Pen], None], size_mm: Size, px_per_mm: float) -> Image.Image:
    """Draw on a clear ground. The drawing fills the picture, whose size is rounded to pixels."""
    width, height = (max(1, round(side * px_per_mm)) for side in size_mm)
    with _LOCK:
        pen = Pen()
        with pen.page(size_mm):
            draw(pen)
        document = pypdfium2.PdfDocument(pen.pdf())
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGRA)
        try:
            # `page.render` would round the size up, and so stretch the scale.
            pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, document[0], 0, 0, width, height, 0, 0)
            picture: Image.Image = bitmap.to_pil().copy()
        finally:
            bitmap.close()
            document.close()
    return picture
