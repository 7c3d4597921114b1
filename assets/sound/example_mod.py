"""Makes the picture and the sounds of the example mod lantern_moth. It needs rsvg-convert and oggenc."""

import random
import subprocess

from effects import whoosh
from synthesise import HERE, write
from waves import mixed, struck, tone, trembling

MOD = HERE.parent / "mods/lantern_moth"


def main() -> None:
    random.seed("lantern_moth")
    flutter = mixed((0, 1, trembling(whoosh(0.3, 700, 1900, 900), 26, 1)), (0.02, 0.4, struck(tone(0.15, 1500, 2100))))
    snuff = mixed((0, 1, whoosh(0.22, 3000, 600)), (0, 0.6, struck(tone(0.35, 1800, 500))))
    write(MOD / "sounds/flutter.ogg", [flutter])
    write(MOD / "sounds/snuff.ogg", [snuff])
    drawing = MOD / "sprites/lantern_moth.svg"
    subprocess.run(["rsvg-convert", "--zoom=4", f"--output={drawing.with_suffix('.png')}", drawing], check=True)


if __name__ == "__main__":
    main()
