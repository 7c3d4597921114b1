"""Rasterises sprites/*/*.svg into atlas.png, its index atlas.txt, and icon.png. It needs rsvg-convert.

A drawing's viewBox is in world pixels, with the origin where the thing stands. docs/art.md explains the classes
that give one drawing several sprites.
"""

import base64
import math
import operator
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Iterator

HERE = Path(__file__).resolve().parent
SPRITES = HERE / "sprites"
ATLAS_SIDE = 4096  # The largest texture that every graphics card holds.
DENSITY = 3.0  # Texels to a world pixel: one to one on a 3840x2160 screen.
GLOW_DENSITY = 1.5  # Light has soft edges.
PORTRAIT_TEXELS = 300  # The longer side of what the interface may show large.
ICON_TEXELS = 176
GUTTER = 8  # Keeps neighbours apart down to the smallest mipmap in use.

BLACK = "{ color: #000 !important; }"
NO_INK = "* { stroke: #000 !important; } .flat { stroke: none !important; } .line { stroke: currentColor !important; }"
GLOW_ONLY = f"*:not(.glow) {BLACK} {NO_INK}"
TEAM_BLACK = f".team0, .team1, .team2 {BLACK}"
TEAM_ONLY = (f"*:not(.team0):not(.team1):not(.team2) {BLACK} {NO_INK}"
             ".team0 { color: #999; } .team1 { color: #ddd; } .team2 { color: #fff; }")
RIM = ("<filter id='rim' x='-50%' y='-50%' width='200%' height='200%'><feGaussianBlur stdDeviation='1.1'/>"
       "<feColorMatrix values='0 0 0 0 1  0 0 0 0 1  0 0 0 0 1  0 0 0 8 -0.5'/>"
       "<feComposite in2='SourceAlpha' operator='out'/></filter>")
NO_ARMOUR = ".armour { display: none; }"
LOOSED = ".cocked { display: none; } .loosed { display: inline; }"


@dataclass(frozen=True)
class Sprite:
    name: str
    attributes: str
    body: str
    box: tuple[float, ...]  # Left, top, width and height.
    density: float = DENSITY
    style: str = ""

    @property
    def texels(self) -> tuple[int, int]:
        return round(self.box[2] * self.density), round(self.box[3] * self.density)

    def uses(self, css_class: str) -> bool:
        return re.search(rf'class="[^"]*\b{css_class}', self.body) is not None

    def styled(self, suffix: str, style: str) -> "Sprite":
        return replace(self, name=self.name + suffix, style=self.style + style)

    def enlarged(self, name: str, texels: int) -> "Sprite":
        return replace(self, name=name, density=texels / max(self.box[2:]))

    def outlined(self) -> "Sprite":
        left, top, width, height = self.box
        return replace(self, name=f"{self.name}.outline", body=f'{RIM}<g filter="url(#rim)">{self.body}</g>',
                       box=(left - 2, top - 2, width + 4, height + 4))

    def stepping(self, suffix: str, lifted: str, planted: str) -> "Sprite":
        stride = self.box[3] ** 0.5 / 3
        body = self.body.replace(f'class="{lifted} ', f'transform="translate({stride} {-stride})" class="')
        body = body.replace(f'class="{planted} ', f'transform="translate({-stride * 0.7} 0)" class="')
        return replace(self, name=self.name + suffix, body=body)

    def tilted(self) -> "Sprite":
        left, top, width, height = self.box
        side = max(max(width, height) * 0.86, (width + height) / math.sqrt(2) * 0.8)
        body = f'<g transform="rotate(-45) translate({-left - width / 2} {-top - height / 2})">{self.body}</g>'
        return replace(self, body=body, box=(-side / 2, -side / 2, side, side))


def read(path: Path) -> Sprite:
    match = re.search(r'<svg[^>]*viewBox="([^"]+)"([^>]*)>(.*)</svg>', path.read_text(), re.DOTALL)
    if match is None:
        raise SystemExit(f"{path}: expected an <svg> with a viewBox")
    return Sprite(path.stem, match[2], match[3], tuple(map(float, match[1].split())))


def layers(sprite: Sprite) -> Iterator[Sprite]:
    if sprite.uses("glow"):
        yield replace(sprite.styled(".glow", GLOW_ONLY), density=GLOW_DENSITY)
    if sprite.uses("team"):
        yield sprite.styled(".team", TEAM_ONLY)
        yield sprite.outlined()
        sprite = sprite.styled("", TEAM_BLACK)
    if sprite.uses("left"):
        yield sprite.stepping(".left", "left", "right")
        yield sprite.stepping(".right", "right", "left")
    yield sprite


def sprites_of(path: Path) -> Iterator[Sprite]:
    drawing = read(path)
    folder = path.parent.name
    if folder == "icons":
        yield drawing.enlarged(f"icon.{drawing.name}", ICON_TEXELS)
    elif folder == "weapons":
        yield drawing.tilted().enlarged(f"icon.{drawing.name}", ICON_TEXELS)
        yield replace(drawing, name=f"held.{drawing.name}")
    elif drawing.name == "paper":  # It is only ever shown as an icon.
        yield drawing.enlarged(drawing.name, ICON_TEXELS)
    elif folder == "interface":
        yield replace(drawing, density=4)
    else:
        yield from layers(drawing)
        if drawing.uses("armour"):
            yield from layers(drawing.styled(".bare", NO_ARMOUR))
        if drawing.uses("loosed"):
            yield from layers(drawing.styled(".loosed", LOOSED))
        small = max(drawing.texels) < 0.75 * PORTRAIT_TEXELS  # A larger sprite serves as its own portrait.
        if folder in ("creatures", "structures") and "." not in drawing.name and small:
            yield drawing.enlarged(f"{drawing.name}.portrait", PORTRAIT_TEXELS)


def convert(attributes: str, body: str, width: int, height: int) -> bytes:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {attributes}>{body}</svg>'
    return subprocess.check_output(["rsvg-convert", "--unlimited"], input=svg.encode())


def render(sprite: Sprite) -> bytes:
    view = " ".join(map(str, sprite.box))
    style = (SPRITES / "palette.css").read_text() + sprite.style
    return convert(f'viewBox="{view}" preserveAspectRatio="none" {sprite.attributes}',
                   f"<style>{style}</style>{sprite.body}", *sprite.texels)


def first_fit(free: list[int], columns: int, rows: int) -> tuple[int, int]:
    """The highest place for so many cells, as a column and a row. `free` has a bit for each free cell of each row."""
    for row in range(len(free) - rows + 1):
        starts = reduce(operator.and_, free[row:row + rows])
        for _ in range(columns - 1):
            starts &= starts >> 1
        if starts:
            return (starts & -starts).bit_length() - 1, row
    raise SystemExit(f"the sprites do not fit in {ATLAS_SIDE}x{ATLAS_SIDE}")


def pack(sprites: list[Sprite]) -> tuple[dict[str, tuple[int, int]], int]:
    """Puts each sprite, tallest first, in the highest hole that it fits. Gives the corners and the height used."""
    cells = ATLAS_SIDE // GUTTER - 1
    free = [2 ** cells - 1] * cells
    corners, bottom = {}, 0
    for sprite in sorted(sprites, key=lambda each: (-each.texels[1], each.name)):
        columns, rows = (math.ceil(side / GUTTER) + 1 for side in sprite.texels)
        column, row = first_fit(free, columns, rows)
        for taken in range(row, row + rows):
            free[taken] &= ~((2 ** columns - 1) << column)
        corners[sprite.name] = ((column + 1) * GUTTER, (row + 1) * GUTTER)
        bottom = max(bottom, row + 1 + rows)
    return corners, bottom * GUTTER


def main() -> None:
    sprites = [sprite for path in sorted(SPRITES.glob("*/*.svg")) for sprite in sprites_of(path)]
    corners, height = pack(sprites)
    with ThreadPoolExecutor(2) as pool:
        pictures = list(pool.map(render, sprites))
    images, index = [], []
    for sprite, picture in zip(sprites, pictures):
        (x, y), (across, down) = corners[sprite.name], sprite.texels
        images.append(f'<image x="{x}" y="{y}" width="{across}" height="{down}" '
                      f'href="data:image/png;base64,{base64.b64encode(picture).decode()}"/>')
        index.append(" ".join([sprite.name, *(f"{number:g}" for number in (x, y, across, down, *sprite.box))]) + "\n")
    (HERE / "atlas.png").write_bytes(convert("", "".join(images), ATLAS_SIDE, height))
    (HERE / "atlas.txt").write_text("".join(sorted(index)))
    (HERE / "icon.png").write_bytes(render(read(SPRITES / "interface/application.svg").enlarged("icon", 256)))
    print(f"{len(sprites)} sprites in {ATLAS_SIDE}x{height}")


if __name__ == "__main__":
    main()
