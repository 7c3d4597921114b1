"""The sound effects, by the names that client/audio/sounds.cpp plays them by."""

import random

from instruments import Instrument, bell, block, drum, flute, horn, lute, ringing
from waves import Wave, band, echoing, held, low, mixed, noise, saw, struck, tone, trembling


def whoosh(seconds: float, *hertz: float) -> Wave:
    return held(band(noise(seconds), *hertz), 0.3 * seconds, 0.7 * seconds)


def boom(seconds: float, pitch: float) -> Wave:
    return mixed((0, 1, struck(tone(seconds, 2.2 * pitch, pitch, 0.8 * pitch, 0.6 * pitch))),
                 (0, 0.8, struck(low(noise(seconds), 30 * pitch, 6 * pitch, 2 * pitch))))


def voice(seconds: float, vowel: tuple[float, float], rasp: float, *hertz: float) -> Wave:
    throat = mixed((0, 1, tone(seconds, *hertz, shape=saw)), (0, rasp, noise(seconds)))
    mouth = mixed(*((0, peak, band(throat, formant, 0.7 * formant, damping=0.3))
                    for formant, peak in zip(vowel, (1, 0.5))))
    return held(trembling(mouth, 31, rasp), 0.1 * seconds, 0.6 * seconds)


def clatter(seconds: float, count: int, lowest: float, highest: float, ring: float = 0.1) -> Wave:
    """Pieces that land one after another, the later more softly."""
    return mixed(*((seconds * (at + random.random()) / count, 1 - 0.8 * at / count,
                    block(random.uniform(lowest, highest), ring)) for at in range(count)))


def run(instrument: Instrument, step: float, notes: str, last: float) -> Wave:
    names = notes.split()
    return mixed(*((at * step, 1, instrument(name, last if at == len(names) - 1 else step))
                   for at, name in enumerate(names)))


def chord(instrument: Instrument, notes: str, seconds: float) -> Wave:
    return mixed(*((0, 1, instrument(name, seconds)) for name in notes.split()))


def fighting() -> dict[str, Wave]:
    string = struck(low(tone(0.18, 230, 170, 165, shape=saw), 2600, 400))
    return {
        "swing": whoosh(0.16, 900, 2600, 1100),
        "heave": whoosh(0.3, 300, 1100, 350),
        "flare": mixed((0, 1, whoosh(0.34, 250, 900, 500)), (0.05, 0.25, clatter(0.3, 9, 1800, 3200, 0.01))),
        "dash": whoosh(0.26, 500, 1500, 3200),
        "bow": mixed((0, 1, string), (0.02, 0.45, whoosh(0.17, 3800, 1700))),
        "crossbow": mixed((0, 1, block(700, 0.05)), (0.015, 0.9, string), (0.015, 0.7, boom(0.12, 110))),
        "frost": mixed((0, 1, trembling(struck(tone(0.3, 1300, 2400), 0.02), 38, 0.7)),
                       (0, 0.5, whoosh(0.3, 4000, 7000))),
        "bolt": mixed((0, 1, struck(low(tone(0.2, 900, 260, shape=saw), 2400))), (0, 0.4, block(900, 0.03))),
        "spit": mixed((0, 1, struck(tone(0.12, 170, 520), 0.01)), (0.03, 0.6, whoosh(0.15, 1500, 3400))),
        "bite": mixed((0, 0.6, whoosh(0.07, 1400, 2600)), (0.05, 1, block(820, 0.04))),
        "thump": boom(0.3, 75),
        "hit": mixed((0, 1, boom(0.13, 130)), (0, 0.7, struck(band(noise(0.06), 2400, 1200)))),
        "thud": mixed((0, 1, block(260, 0.08)), (0.01, 0.3, trembling(struck(tone(0.16, 330)), 45, 1))),
        "ouch": mixed((0, 1, boom(0.16, 90)), (0.01, 0.9, voice(0.2, (700, 1250), 0.15, 220, 230, 140))),
        "armour": mixed((0, 1, ringing(1150, 0.4, (1, 1), (1.47, 0.8), (2.09, 0.7), (3.3, 0.5))),
                        (0.2, 0.5, clatter(0.3, 4, 1300, 2100, 0.16))),
        "squish": mixed((0, 1, struck(tone(0.11, 620, 130))),
                        (0, 0.9, trembling(struck(band(noise(0.16), 2200, 500)), 70, 0.8))),
        "groan": voice(0.42, (600, 1100), 0.5, 190, 170, 70),
        "roar": echoing(voice(1.1, (480, 950), 0.7, 62, 105, 98, 55), 0.8, 0.4),
        "shatter": clatter(0.2, 8, 1900, 3900, 0.2),
        "blast": mixed((0, 0.5, clatter(0.05, 3, 1200, 2000)), (0.02, 1, boom(0.7, 70)),
                       (0.05, 0.5, whoosh(0.6, 900, 350))),
        "slam": echoing(mixed((0, 1, boom(0.9, 52)), (0.12, 0.3, clatter(0.5, 9, 150, 500))), 0.7, 0.3),
        "downed": mixed((0, 1, boom(0.35, 70)), (0.05, 0.6, run(lute, 0.13, "A3 F3 D3", 0.3))),
        "revived": echoing(run(bell, 0.07, "D5 F#5 A5 D6", 0.3), 0.7, 0.4),
    }


def village() -> dict[str, Wave]:
    creak = held(band(tone(0.4, 38, 60, 95, shape=saw), 600, 900, damping=0.15), 0.1, 0.1)
    call = mixed((0, 1, chord(horn, "D3 D2", 0.7)), (0.75, 1, chord(horn, "A3 A2", 1.6)), (0, 0.7, drum("A1", 0.6)))
    return {
        "chop": mixed((0, 1, block(430)), (0, 0.5, struck(band(noise(0.07), 2600)))),
        "knock": mixed((0, 1, block(190, 0.15)), (0, 0.5, boom(0.1, 90))),
        "mend": mixed((0, 1, block(640, 0.07)), (0.13, 0.7, block(690, 0.07))),
        "logs": clatter(0.24, 4, 240, 480),
        "build": mixed((0, 1, boom(0.2, 85)), (0.1, 0.7, block(480)), (0.21, 0.8, block(600))),
        "timber": mixed((0, 0.5, creak), (0.25, 0.4, whoosh(0.6, 4500, 2200)), (0.55, 1, boom(0.4, 70))),
        "collapse": mixed((0, 1, boom(0.7, 60)), (0.03, 0.8, clatter(0.8, 16, 140, 620))),
        "horn": echoing(call, 2, 0.7),
        "dawn": echoing(mixed((0, 1, run(flute, 0.16, "D5 G5 B5 A5 B5 D6", 0.8)),
                              (0.8, 0.7, chord(lute, "G3 D4 G4 B4", 1))), 1.4, 0.5),
    }


def interface() -> dict[str, Wave]:
    win = mixed((0, 0.7, run(horn, 0.17, "D4 D4 D4 G4 D4 G4", 0.3)), (1.2, 1, chord(horn, "G3 D4 G4 B4", 1.6)),
                (1.2, 0.7, drum("G2", 0.6)), (1.2, 0.3, run(bell, 0.09, "G5 B5 D6 G6", 1)))
    lose = mixed((0, 0.8, run(horn, 0.55, "A3 G3 F3 E3", 0.55)), (2.2, 1, chord(horn, "D2 A2 D3 F3", 1.8)),
                 (2.2, 0.8, drum("D2", 0.9)))
    return {
        "move": block(880, 0.05),
        "confirm": mixed((0, 0.8, block(587)), (0.06, 1, block(880, 0.2))),
        "back": mixed((0, 1, block(587)), (0.06, 0.8, block(440, 0.16))),
        "refuse": mixed(*((when, 1, struck(low(tone(0.14, pitch, shape=saw), 700)))
                          for when, pitch in ((0, 147), (0.11, 131)))),
        "page": mixed((0, 0.6, trembling(whoosh(0.16, 2000, 4500), 47, 0.5)), (0.12, 1, whoosh(0.1, 3200, 1300))),
        "chat": struck(tone(0.12, 620, 990, 1000), 0.005),
        "ping": echoing(run(bell, 0.08, "A5 E6", 0.1), 0.6, 0.4),
        "alarm": mixed(*((0.24 * at, 1, ringing(620, 0.8, (1, 1), (1.19, 0.6), (1.5, 0.4), (2, 0.7), (2.66, 0.3)))
                         for at in range(3))),
        "reward": echoing(run(bell, 0.08, "G5 B5 D6 G6", 0.5), 0.8, 0.4),
        "win": echoing(win, 1.5, 0.5),
        "lose": echoing(lose, 2, 0.6),
    }
