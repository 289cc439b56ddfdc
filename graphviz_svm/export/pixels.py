"""This module encodes pixels as PNG and GIF files. Pillow lets other threads run while it compresses."""

import io
import zlib
from collections.abc import Iterator, Sequence
from threading import Event

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.export.figures import PIXELS_PER_INCH
from graphviz_svm.model.cancel import check

Pixels = NDArray[np.uint32]
"""The array has shape (rows, columns), and holds opaque 0xAARRGGBB values."""

_RGB = 0xFFFFFF
_COLOURS = 255  # the last entry stands for "as in the picture before", which keeps the file small
# A palette is good enough once no colour's squared error, times the root of its share of the pixels, is above this.
# Fewer colours make longer runs. It is tuned on the shading of an RBF kernel's f, whose steps then barely show.
_UNSEEN = 1.1
_UNSEEN_ON_A_PAGE = 0.2  # where a picture stands still to be looked at


def png(pixels: Pixels) -> bytes:
    from PIL import Image

    rows, columns = pixels.shape
    file = io.BytesIO()
    image = Image.frombytes("RGB", (columns, rows), pixels.astype("<u4", copy=False).data, "raw", "BGRX")
    image.save(file, "PNG", dpi=(PIXELS_PER_INCH, PIXELS_PER_INCH))
    return file.getvalue()


class GifFrames:
    """An animation's frames stay compressed until all their colours are known. One palette then serves them all, so
    nothing flickers.
    """

    def __init__(self) -> None:
        self._pictures: list[bytes] = []
        self._counts: list[tuple[Pixels, NDArray[np.intp]]] = []
        self._shape: tuple[int, ...] = ()

    def add(self, pixels: Pixels) -> None:
        colours = pixels & _RGB
        self._shape = colours.shape
        self._counts.append(np.unique(colours, return_counts=True))
        self._pictures.append(zlib.compress(colours.tobytes(), 1))

    def gif(self, playlist: Sequence[tuple[int, int]], cancel: Event | None) -> bytes:
        """Return a GIF that loops endlessly through the playlist's (picture, milliseconds) pairs."""
        from PIL import Image

        palette, entry_of = self._palette(_UNSEEN, cancel)

        def images() -> Iterator[Image.Image]:
            for index, _ in playlist:
                check(cancel)
                image = Image.fromarray(entry_of[self._colours(index)])
                image.putpalette(palette)
                yield image

        file, rest = io.BytesIO(), images()
        durations = [milliseconds for _, milliseconds in playlist]
        next(rest).save(
            file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, palette=palette, optimize=True
        )
        return file.getvalue()

    def patches(self, start: int, cancel: Event | None) -> tuple[bytes, list[bytes]]:
        """Return one picture as a PNG, and each picture as a PNG that is transparent where it is like that one."""
        from PIL import Image

        palette, entry_of = self._palette(_UNSEEN_ON_A_PAGE, cancel)
        clear = len(palette) // 3

        def encoded(entries: NDArray[np.uint8]) -> bytes:
            check(cancel)
            image, file = Image.fromarray(entries), io.BytesIO()
            image.putpalette(palette + bytes(3))
            image.save(file, "PNG", transparency=clear)
            return file.getvalue()

        whole = entry_of[self._colours(start)]
        pictures = (entry_of[self._colours(index)] for index in range(len(self._pictures)))
        return encoded(whole), [encoded(np.where(each == whole, np.uint8(clear), each)) for each in pictures]

    def _colours(self, index: int) -> Pixels:
        return np.frombuffer(zlib.decompress(self._pictures[index]), np.uint32).reshape(self._shape)

    def _palette(self, unseen: float, cancel: Event | None) -> tuple[bytes, NDArray[np.uint8]]:
        """Return the palette, and the entry for each 0xRRGGBB. The colour that is worst served so far is added next, so
        the flat areas keep exactly theirs.
        """
        seen, counts = (np.concatenate(arrays) for arrays in zip(*self._counts, strict=True))
        colours, which = np.unique(seen, return_inverse=True)
        weights = np.sqrt(np.bincount(which, counts) / counts.sum())
        channels = np.array([colours >> 16, colours >> 8 & 255, colours & 255], dtype=np.int32)
        errors, entries = np.full(len(colours), 1 << 20), np.zeros(len(colours), np.uint8)
        chosen: list[int] = []
        while len(chosen) < _COLOURS and (weights * errors).max() > unseen:
            check(cancel)
            worst = int((weights * errors).argmax())
            distances = ((channels - channels[:, worst, None]) ** 2).sum(axis=0)
            entries[distances < errors] = len(chosen)
            errors = np.minimum(errors, distances)
            chosen.append(worst)
        entry_of = np.zeros(_RGB + 1, np.uint8)
        entry_of[colours] = entries
        return channels[:, chosen].T.astype(np.uint8).tobytes(), entry_of
