"""Synthesises effects/*.ogg and music/*.ogg. It needs oggenc, and gives the same files each time."""

import random
import struct
import subprocess
from pathlib import Path

import effects
import music
from waves import RATE, Wave

HERE = Path(__file__).resolve().parent
PEAK = 0.8  # Of full scale: Vorbis overshoots a little.


def write(path: Path, channels: list[Wave]) -> None:
    gain = 32767 * PEAK / max(abs(sample) for channel in channels for sample in channel)
    samples = [round(sample * gain) for frame in zip(*channels) for sample in frame]
    path.parent.mkdir(exist_ok=True)
    command = ["oggenc", "--quiet", "--quality=3", "--serial=1", "--raw", f"--raw-rate={RATE}",
               f"--raw-chan={len(channels)}", f"--output={path}", "-"]
    subprocess.run(command, input=struct.pack(f"<{len(samples)}h", *samples), check=True)


def main() -> None:
    for group in (effects.fighting, effects.village, effects.fort, effects.horde, effects.bosses, effects.abilities,
                  effects.interface):
        random.seed(group.__name__)
        for name, wave in group().items():
            write(HERE / f"effects/{name}.ogg", [wave])  # OpenAL places only sounds of one channel.
    for tune in (music.menu, music.day, music.night):
        random.seed(tune.__name__)
        write(HERE / f"music/{tune.__name__}.ogg", tune())


if __name__ == "__main__":
    main()
