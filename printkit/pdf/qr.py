"""QR codes, as rows for `Pen.squares`."""

from typing import Any

import zxingcpp


def qr_rows(text: str, **options: Any) -> list[bytes]:
    """Return the code's rows, with no margin. Raise ValueError if the text is too long."""
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M", **options)
    image: Any = code.to_image(add_quiet_zones=False)
    cells, side = bytes(image), image.shape[0]
    return [cells[start : start + side] for start in range(0, len(cells), side)]
