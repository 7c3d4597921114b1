"""The parts that every sound is made of. A wave is a list of samples from -1 to 1, and times are seconds."""

import math
import random
from itertools import accumulate
from typing import Callable

RATE = 32000
Wave = list[float]
Shape = Callable[[float], float]


def sine(phase: float) -> float:
    return math.sin(math.tau * phase)


def saw(phase: float) -> float:
    return 2 * (phase % 1) - 1


def glide(points: tuple[float, ...], count: int) -> Wave:
    """Passes through frequencies at even times, in steps that are even to the ear."""
    if len(points) == 1:
        return [points[0]] * count
    places = (divmod(at * (len(points) - 1) / count, 1) for at in range(count))
    return [points[int(leg)] * (points[int(leg) + 1] / points[int(leg)]) ** share for leg, share in places]


def tone(seconds: float, *hertz: float, shape: Shape = sine, vibrato: float = 0) -> Wave:
    steps = glide(hertz, round(seconds * RATE))
    if vibrato:
        steps = [step * (1 + vibrato * min(3 * at / RATE, 1) * sine(5.2 * at / RATE)) for at, step in enumerate(steps)]
    return [shape(phase / RATE) for phase in accumulate(steps)]


def noise(seconds: float) -> Wave:
    return [random.uniform(-1, 1) for _ in range(round(seconds * RATE))]


def filtered(wave: Wave, hertz: tuple[float, ...], damping: float) -> tuple[Wave, Wave]:
    """A state-variable filter whose frequency may glide. Gives what is below it, and what is near it."""
    below, near = [], []
    first = second = 0.0
    for sample, frequency in zip(wave, glide(hertz, len(wave))):
        step = math.tan(math.pi * min(frequency / RATE, 0.45))
        middle = (first + step * (sample - second)) / (1 + step * (step + damping))
        bottom = second + step * middle
        first, second = 2 * middle - first, 2 * bottom - second
        below.append(bottom)
        near.append(middle)
    return below, near


def low(wave: Wave, *hertz: float) -> Wave:
    return filtered(wave, hertz, 1.4)[0]


def band(wave: Wave, *hertz: float, damping: float = 0.6) -> Wave:
    return scaled(filtered(wave, hertz, damping)[1])


def struck(wave: Wave, attack: float = 0.002) -> Wave:
    """Starts at once, and dies away by its end."""
    count = len(wave)
    return [sample * min(at / (attack * RATE), 1) * math.exp(-4 * at / count) * (1 - at / count)
            for at, sample in enumerate(wave)]


def held(wave: Wave, attack: float, release: float) -> Wave:
    return [sample * min(at / (attack * RATE), 1) * min((len(wave) - at) / (release * RATE), 1) ** 2
            for at, sample in enumerate(wave)]


def trembling(wave: Wave, hertz: float, depth: float) -> Wave:
    return [sample * (1 - depth * (1 + sine(hertz * at / RATE)) / 2) for at, sample in enumerate(wave)]


def scaled(wave: Wave, peak: float = 1) -> Wave:
    gain = peak / max(abs(sample) for sample in wave)
    return [sample * gain for sample in wave]


def add(into: Wave, wave: Wave, when: float = 0, gain: float = 1) -> None:
    start = round(when * RATE)
    end = start + len(wave)
    into.extend([0.0] * (end - len(into)))
    into[start:end] = [old + new * gain for old, new in zip(into[start:end], wave)]


def mixed(*parts: tuple[float, float, Wave]) -> Wave:
    """Each part is when it starts, its peak, and its wave."""
    whole: Wave = []
    for when, peak, wave in parts:
        add(whole, scaled(wave, peak), when)
    return whole


def echoing(wave: Wave, seconds: float, wetness: float, room: float = 1) -> Wave:
    """Reverberation that takes `seconds` to die: combs side by side, then smeared by all-pass filters."""
    dry = wave + [0.0] * round(seconds * RATE)
    dull = low(dry, 3000)
    wet = [0.0] * len(dry)
    for milliseconds in (31.3, 37.9, 43.1, 49.7, 58.3, 67.1):
        delay = round(milliseconds * room * RATE / 1000)
        kept = 0.001 ** (delay / RATE / seconds)
        comb = [0.0] * delay
        for start in range(0, len(dry) - delay, delay):
            comb += [new + kept * old for new, old in zip(dull[start:start + delay], comb[start:])]
        wet = [total + sample for total, sample in zip(wet, comb)]
    for delay in (163, 59):
        loop = [0.0] * delay
        for sample in wet:
            loop.append(sample + 0.6 * loop[-delay])
        wet = [late - 0.6 * now for late, now in zip(loop, loop[delay:])]
    return [direct + wetness / 6 * echo for direct, echo in zip(dry, wet)]
