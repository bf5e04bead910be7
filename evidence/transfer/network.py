"""A plain network that points: one encoder for the pixels, one for the name, and a dot product."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import nn
from torch.nn import functional

STRIDE = 8
"""The network chooses among cells of this many pixels each way."""
_WIDE = 160


def _layer(inputs: int, outputs: int, kernel: Any = 3, stride: Any = 1, spread: int = 1) -> Any:
    high, wide = (kernel, kernel) if isinstance(kernel, int) else kernel
    padding = (high - 1) // 2, (wide - 1) // 2 * spread
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, spread), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Pointer(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.glyphs = nn.Sequential(
            nn.PixelUnshuffle(2),
            _layer(4, 16),
            _layer(16, 48, 4, 2),
            _layer(48, 96, (4, 3), (2, 1)),
            _layer(96, _WIDE, (1, 4), (1, 2)),
        )
        self.words = nn.ModuleList(
            _layer(_WIDE, _WIDE, kernel, spread=spread)
            for kernel, spread in (((1, 3), 1), ((1, 3), 2), ((3, 1), 1), ((1, 3), 4), ((3, 1), 1))
        )
        self.cell = nn.Conv2d(2 * _WIDE, _WIDE, 1)
        self.characters = nn.Embedding(258, _WIDE)
        self.place = nn.Linear(3, _WIDE)
        self.spelling = nn.ModuleList(nn.Linear(3 * _WIDE, _WIDE) for _ in range(2))
        self.name = nn.Linear(_WIDE, _WIDE)
        self.sharpness = nn.Parameter(torch.tensor(2.7))

    def forward(self, pixels: Any, names: Sequence[str]) -> tuple[Any, Any]:
        """A vector for each name, and one for each row and column of cells.

        Their dot product is the name's score for the cell. Pixels are grey, from 0 to 1.
        """
        with torch.autocast("cpu", torch.bfloat16):
            queries, cells = self._queries(names), self._cells(pixels)
        queries, cells = (functional.normalize(each.float(), dim=-1) for each in (queries, cells))
        return queries * self.sharpness.exp(), cells

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def point(self, pixels: Any, names: Sequence[str]) -> list[list[int]]:
        """The x and y of the middle of each name's best cell."""
        queries, cells = self.eval()(pixels, names)
        best = (queries @ cells.flatten(0, 1).T).argmax(1).tolist()
        places = (divmod(each, cells.shape[1]) for each in best)
        return [[STRIDE * at + STRIDE // 2 for at in (column, row)] for row, column in places]

    def _cells(self, pixels: Any) -> Any:
        features = self.glyphs[0](pixels[None, None] - 0.5)
        features = self.glyphs[1:](features.contiguous(memory_format=torch.channels_last))
        for layer in self.words:
            features = features + layer(features)
        around = functional.avg_pool2d(features, (1, 7), 1, (0, 3))
        return self.cell(torch.cat([features, 2 * around], 1))[0].permute(1, 2, 0)

    def _queries(self, names: Sequence[str]) -> Any:
        """All names are read as one row of bytes, with a mark at each end of each name."""
        spelled = [[256, *name.lower().encode(), 257] for name in names]
        features = self.characters(torch.tensor([code for each in spelled for code in each]))
        places = [(at, len(each) - 1) for each in spelled for at in range(len(each))]
        at, last = torch.tensor(places).T
        features = features + self.place(
            torch.stack([4 * at / last - 2, (at - last / 2).abs() / 4, last.log() - 2], 1)
        )
        owners = torch.arange(len(names)).repeat_interleave(torch.tensor([*map(len, spelled)]))
        follows = (owners == owners.roll(1))[:, None]
        for layer in self.spelling:
            before, after = features.roll(1, 0) * follows, (features * follows).roll(-1, 0)
            features = features + layer(torch.cat([before, features, after], 1)).relu()
        members = (owners == torch.arange(len(names))[:, None]).float()
        return self.name(members / members.sum(1, keepdim=True) @ features)
