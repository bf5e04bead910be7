"""The painter in use: the compiled one in `kernel/` if it is installed, and otherwise NumPy's.

Both give the same pixels.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial

from pixelgym_env.backends.native import kit_paint
from pixelgym_env.backends.native.kit_sprites import Pixels, coverage
from pixelgym_env.ui.kit import pictures
from pixelgym_env.ui.kit.fonts import Font, icon_coverage
from pixelgym_env.ui.kit.look import Color
from pixelgym_env.ui.kit.scene import Box, Glyph, Image, Mark, Polygon, Tint, Words


@cache
def _letters_of(font: Font) -> tuple[Mapping[str, bytes], int] | None:
    """A slanted letter reaches into its neighbour, so such a line is given whole."""
    return None if font.italic else (font.columns, font.height)


_icon = cache(icon_coverage)


def _array_of(shape: Words | Glyph | Polygon | Image) -> tuple[Pixels, Color | None]:
    if type(shape) is Glyph:
        return _icon(shape.icon, shape.size), shape.color
    return (
        (pictures.draw(shape), None) if isinstance(shape, Image) else (coverage(shape), shape.color)
    )


paint: Callable[[Pixels, Iterable[Mark], kit_paint.Edges], None]
try:
    import pixelgym_kernel_1
except ModuleNotFoundError:
    paint = kit_paint.paint
else:
    paint = partial(pixelgym_kernel_1.paint, (Box, Tint, Words, _letters_of, _array_of))
