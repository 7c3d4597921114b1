"""Instruments. Each takes a note, such as "F#4", and a length in seconds."""

from functools import cache
from typing import Callable

from waves import RATE, Wave, band, held, low, mixed, noise, saw, scaled, sine, struck, tone

Instrument = Callable[[str, float], Wave]


def hertz(note: str) -> float:
    semitones = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b") + 12 * int(note[-1])
    return float(440 * 2 ** ((semitones - 57) / 12))


def ringing(pitch: float, seconds: float, *partials: tuple[float, float]) -> Wave:
    """A struck thing. Each partial is a ratio to the pitch and a peak, and the higher die sooner."""
    return mixed(*((0, peak, struck(tone(seconds / ratio ** 0.6, pitch * ratio)))
                   for ratio, peak in partials if pitch * ratio < 0.45 * RATE))


def block(pitch: float, seconds: float = 0.12) -> Wave:
    body = ringing(pitch, seconds, (1, 1), (1.58, 0.6), (2.76, 0.4), (4.1, 0.2))
    return mixed((0, 1, body), (0, 0.6, struck(band(noise(0.025), pitch * 5), 0.0005)))


@cache
def lute(note: str, seconds: float) -> Wave:
    return scaled(ringing(hertz(note), seconds + 0.9, (1, 1), (2, 0.55), (3.003, 0.35), (4.007, 0.14), (5.012, 0.1),
                          (7.03, 0.04)))


@cache
def bell(note: str, seconds: float) -> Wave:
    return scaled(ringing(hertz(note), seconds + 0.5, (1, 1), (2.003, 0.35), (2.76, 0.16), (5.4, 0.06)))


@cache
def flute(note: str, seconds: float) -> Wave:
    def pipe(phase: float) -> float:
        return sine(phase) + 0.22 * sine(2 * phase) + 0.1 * sine(3 * phase)
    length = seconds + 0.06
    breath = band(noise(length), 2 * hertz(note), damping=0.25)
    return held(mixed((0, 0.9, tone(length, hertz(note), shape=pipe, vibrato=0.005)), (0, 0.08, breath)), 0.04, 0.13)


def section(note: str, seconds: float) -> Wave:
    """Three players, a little out of tune with each other."""
    return mixed(*((0, peak, tone(seconds, hertz(note) * tuning, shape=saw, vibrato=0.003))
                   for tuning, peak in ((0.996, 0.5), (1, 1), (1.005, 0.5))))


@cache
def horn(note: str, seconds: float) -> Wave:
    pitch = hertz(note)
    return scaled(held(low(section(note, seconds + 0.1), 2 * pitch, 4.5 * pitch, 4 * pitch, 3 * pitch, 2 * pitch),
                       0.05, 0.16))


@cache
def viols(note: str, seconds: float) -> Wave:
    return scaled(held(low(section(note, seconds + 0.5), 900), 0.5, 0.7))


@cache
def bowed(note: str, seconds: float) -> Wave:
    return scaled(struck(low(section(note, seconds + 0.25), 1600, 350), 0.012))


@cache
def drum(note: str, seconds: float) -> Wave:
    pitch = hertz(note)
    skin = struck(tone(seconds + 0.25, 1.7 * pitch, pitch, pitch, 0.95 * pitch, 0.9 * pitch))
    return scaled(mixed((0, 1, skin), (0, 0.5, struck(low(noise(0.09), 14 * pitch, 4 * pitch)))))
