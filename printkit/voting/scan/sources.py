"""Files and folders in, grey pictures of pages out."""

import io
import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import pillow_heif
import pypdfium2
from numpy.typing import NDArray
from PIL import Image

from printkit.problems import Place, Problem, Problems, Refusal
from printkit.sheets.files import is_litter
from printkit.voting.scan.findings import Source

Grey = NDArray[Any]

_FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP", "HEIF")
_PDF_PIXELS = 2100
"""Along a page's longer side: 180 dpi on A4, which leaves five for each square of a QR code."""
_PHOTO_PIXELS = 2000
_SCAN_PIXELS = 1640
"""A JPEG is decoded at half size or less if that leaves this many. A scan is all page."""
_MOST_PIXELS = 4200
_TWO_TONE_FILTERS = {"CCITTFaxDecode", "JBIG2Decode"}
_KINDS = "Give PDF, TIFF, JPEG, HEIC or PNG files"

pillow_heif.register_heif_opener()


class Scan(NamedTuple):
    grey: Grey
    two_tone: bool


def list_pages(paths: Sequence[Path], problems: Problems) -> tuple[list[Source], list[Problem]]:
    """Every page of every file, once each, and why any file could not be opened."""
    pages: list[Source] = []
    unopened: list[Problem] = []
    for path in {file.resolve(): file for p in paths for file in _files(p, problems)}.values():
        label = path.as_posix().encode(errors="replace").decode()
        try:
            pages += [Source(path, label, number) for number in _page_numbers(path, label)]
        except Refusal as refusal:
            # One spoilt photograph must not hold up the rest. Its delegate stays missing.
            for problem in refusal.problems:
                problems.warning(problem.place, problem.message, "unread page")
            unopened += refusal.problems
    return pages, unopened


def scans_of(sources: Sequence[Source]) -> Iterator[Scan | None]:
    """Some pages of one file. None stands for one that cannot be decoded."""
    done = 0
    try:
        with _opened(sources[0].path) as document:
            for source in sources:
                yield _scan(document, max(0, source.page - 1))
                done += 1
    except Exception:  # The file has changed since it was listed.
        yield from [None] * (len(sources) - done)


def _files(path: Path, problems: Problems) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        problems.error(Place(path.as_posix()), "there is no such file or folder. Check its name.")
        return []

    def refuse(error: OSError) -> None:
        raise error

    found = []
    for top, folders, names in os.walk(path, onerror=refuse):
        folders[:] = [name for name in folders if not is_litter(Path(name))]
        found += [Path(top, name) for name in names if not is_litter(Path(name))]
    if not found:
        problems.warning(
            Place(path.as_posix()), "this folder is empty. Copy the scans into it.", "no scans"
        )
    return sorted(file for file in found if file.is_file())


def _page_numbers(path: Path, label: str) -> Sequence[int]:
    try:
        with _opened(path) as document:
            if not isinstance(document, Image.Image):
                return range(1, len(document) + 1)
            # A phone's JPEG may hold a depth map as a second frame, which is no page.
            count = getattr(document, "n_frames", 1) if document.format == "TIFF" else 1
            return range(1, count + 1) if count > 1 else [0]
    except PermissionError:
        message = "this file may not be read. Close it in any other program"
    except Exception as error:  # Decoders raise many kinds of error on damaged files.
        if "password" in str(error).lower() and isinstance(error, pypdfium2.PdfiumError):
            message = "this PDF has a password. Save it without one"
        else:
            message = f"this file is damaged, or is not a scan. {_KINDS}"
    raise Refusal(Place(label), f"{message}, and scan it again.")


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    """Its first bytes tell the format, since names often lie."""
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        is_pdf = b"%PDF-" in file.read(1024)
        file.seek(0)
        document = pypdfium2.PdfDocument(file) if is_pdf else Image.open(file, formats=_FORMATS)
        with closing(document):
            if not isinstance(document, Image.Image):
                document.init_forms()
            yield document


def _scan(document: Any, index: int) -> Scan | None:
    try:
        if isinstance(document, Image.Image):
            if document.format == "TIFF":  # Any other opens at its main picture.
                document.seek(index)
            return _from_picture(document, _PHOTO_PIXELS)
        with closing(document[index]) as page:
            return _from_pdf(page)
    except Exception:
        return None


def _from_pdf(page: Any) -> Scan:
    if photograph := _sole_jpeg(page):
        return _from_picture(photograph, _SCAN_PIXELS)
    # Drawn rather than extracted: scanners may store a page as layers of several pictures.
    bitmap = page.render(scale=_PDF_PIXELS / max(page.get_size()), grayscale=True)
    grey = bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()
    bitmap.close()
    pictures = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    return Scan(grey, bool(pictures) and all(map(_is_two_tone, pictures)))


def _sole_jpeg(page: Any) -> Image.Image | None:
    """Most scanners' pages are just this, and decoding it is several times quicker than drawing."""
    raw = pypdfium2.raw
    if raw.FPDFPage_CountObjects(page) != 1 or raw.FPDFPage_GetAnnotCount(page):
        return None
    picture = next(page.get_objects())
    if picture.type != raw.FPDF_PAGEOBJ_IMAGE or picture.get_filters() != ["DCTDecode"]:
        return None
    a, b, c, d, _, _ = picture.get_matrix().get()
    image = Image.open(io.BytesIO(picture.get_data()), formats=["JPEG"])
    is_mirrored = a * d < b * c
    return None if is_mirrored or image.mode == "CMYK" else image


def _is_two_tone(picture: Any) -> bool:
    filters = set(picture.get_filters())
    if "DCTDecode" in filters:
        return False
    return bool(filters & _TWO_TONE_FILTERS) or picture.get_metadata().bits_per_pixel == 1


def _from_picture(image: Image.Image, pixels: int) -> Scan:
    share = min(1, pixels / max(image.size))
    image.draft("L", (int(image.width * share), int(image.height * share)))
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion turns white.
        grey = (np.asarray(image) >> 8).astype(np.uint8)
    elif image.has_transparency_data:
        ground = Image.new("RGBA", image.size, "white")
        grey = np.asarray(Image.alpha_composite(ground, image.convert("RGBA")).convert("L"))
    else:
        grey = np.asarray(image if image.mode == "L" else image.convert("L"))
    two_tone = np.count_nonzero(np.bincount(grey[::7, ::7].ravel())) <= 2
    while max(grey.shape) > _MOST_PIXELS:
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return Scan(grey, bool(two_tone))
