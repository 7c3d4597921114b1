"""The sound effects, by the names that client/audio/sounds.cpp plays them by."""

import random

from instruments import Instrument, bell, block, drum, flute, horn, lute, ringing, viols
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


def fort() -> dict[str, Wave]:
    rope = struck(low(tone(0.4, 110, 72, 66, shape=saw), 1800, 250))
    creak = held(band(tone(0.16, 45, 110, shape=saw), 500, 800, damping=0.15), 0.03, 0.04)
    chisel = ringing(1750, 0.2, (1, 1), (1.41, 0.6), (2.23, 0.5))
    bubbles = mixed(*((0.07 * at, 1 - 0.2 * at, struck(tone(0.1, pitch, 2.4 * pitch), 0.01))
                      for at, pitch in enumerate((95, 150, 115))))
    hiss = struck(trembling(band(noise(0.7), 6500, 4200), 53, 0.45), 0.03)
    return {
        "ballista": mixed((0, 0.8, block(330, 0.07)), (0.02, 1, rope), (0.02, 0.8, boom(0.2, 80)),
                          (0.05, 0.4, whoosh(0.3, 2400, 800))),
        "catapult": mixed((0, 0.4, creak), (0.1, 1, block(140, 0.2)), (0.1, 0.9, boom(0.25, 65)),
                          (0.13, 0.45, whoosh(0.45, 500, 1000, 300))),
        "crash": mixed((0, 1, boom(0.4, 75)), (0.02, 0.5, clatter(0.35, 8, 500, 1300, 0.04))),
        "spikes": mixed((0, 0.6, whoosh(0.06, 2500, 6000)), (0.04, 1, block(520, 0.06)),
                        (0.04, 0.4, ringing(2600, 0.15, (1, 1), (1.5, 0.5)))),
        "tar": mixed((0, 1, bubbles), (0, 0.3, struck(low(noise(0.3), 700, 200), 0.03))),
        "acid": mixed((0, 1, struck(tone(0.1, 480, 110))), (0.02, 0.7, hiss),
                      (0.1, 0.2, clatter(0.5, 9, 1400, 2800, 0.015))),
        "hew": mixed((0, 1, chisel), (0, 0.7, block(720, 0.04)), (0.06, 0.25, clatter(0.2, 4, 900, 1900, 0.02))),
        "masonry": mixed((0, 0.5, trembling(whoosh(0.16, 1700, 2600), 60, 0.6)), (0.18, 1, block(1050, 0.05)),
                         (0.3, 0.7, block(1120, 0.05))),
        "stones": mixed((0, 0.8, boom(0.14, 100)), (0, 1, clatter(0.22, 4, 620, 1100, 0.04))),
        "clink": mixed((0, 1, block(760, 0.05)), (0, 0.7, boom(0.09, 120))),
        "improve": mixed((0, 1, boom(0.2, 85)), (0.08, 0.5, chisel), (0.18, 0.5, chisel),
                         (0.28, 0.8, echoing(run(bell, 0.07, "D5 G5 B5 D6", 0.35), 0.7, 0.4))),
        "douse": mixed((0, 1, whoosh(0.22, 1100, 260)), (0.08, 0.5, hiss),
                       (0.05, 0.3, held(tone(0.6, 1250, 620, vibrato=0.02), 0.1, 0.4))),
        "kindle": mixed((0, 1, whoosh(0.45, 180, 700, 420)), (0.12, 0.35, clatter(0.55, 12, 1600, 3400, 0.01))),
    }


def horde() -> dict[str, Wave]:
    throat = mixed((0, 1, tone(1.3, 260, 470, 500, 480, 330, vibrato=0.012)),
                   (0, 0.5, voice(1.3, (620, 1000), 0.2, 260, 470, 500, 480, 330)))
    toll = ringing(392, 2.2, (0.5, 0.6), (1, 1), (1.19, 0.6), (1.5, 0.35), (2, 0.8), (2.66, 0.3), (4.1, 0.15))
    chitter = mixed(*((0.075 * at, 1, struck(tone(0.06, pitch, 1.35 * pitch), 0.008))
                      for at, pitch in enumerate((1500, 1700, 1500, 1900))))
    return {
        "pin": mixed((0, 0.9, voice(0.5, (520, 1500), 0.8, 120, 170, 95)), (0.1, 1, boom(0.3, 70))),
        "scream": voice(0.6, (900, 1500), 0.08, 520, 760, 720, 480),
        "howl": echoing(held(throat, 0.15, 0.5), 1.2, 0.6),
        "bell": echoing(mixed(*((0.62 * at, 1 - 0.12 * (at % 2), toll) for at in range(3))), 1.2, 0.4),
        "scout": echoing(mixed((0, 0.6, chitter), (0.32, 1, run(lute, 0.14, "E4 Bb4", 0.2))), 0.6, 0.4),
        "learned": echoing(mixed((0, 1, chord(viols, "D3 Ab3 D4", 0.9)), (0, 0.3, whoosh(1.1, 900, 3200, 1400)),
                                 (0.5, 0.6, run(bell, 0.22, "Ab5 D5", 0.6))), 1.2, 0.6),
        "errand": echoing(mixed((0, 1, run(flute, 0.13, "G4 C5 D5", 0.4)), (0.26, 0.6, chord(lute, "G3 D4", 0.3))),
                          0.8, 0.4),
        "errand_won": echoing(mixed((0, 0.8, run(horn, 0.13, "G3 B3 D4", 0.13)), (0.4, 1, chord(horn, "B3 D4 G4", 0.7)),
                                    (0.4, 0.4, run(bell, 0.07, "G5 B5 D6", 0.5))), 1, 0.45),
        "errand_lost": echoing(mixed((0, 1, run(lute, 0.24, "D4 Bb3 A3", 0.3)),
                                     (0.72, 1, chord(lute, "G2 D3 G3", 0.7))), 1, 0.45),
        "seized": mixed((0, 1, chord(horn, "D4 Eb4", 0.09)), (0.17, 1, chord(horn, "D4 Eb4", 0.3)),
                        (0.17, 0.7, drum("D2", 0.1))),
    }


def bosses() -> dict[str, Wave]:
    def gurgle(seconds: float, count: int, lowest: float, highest: float) -> Wave:
        pitches = [random.uniform(lowest, highest) for _ in range(count)]
        return mixed(*((seconds * at / count, 1 - 0.6 * at / count, struck(tone(0.07, pitch, 2.2 * pitch), 0.008))
                       for at, pitch in enumerate(pitches)))

    timbers = held(band(tone(1.2, 24, 52, 38, 70, 30, shape=saw), 320, 620, 380, damping=0.12), 0.15, 0.4)
    laugh = mixed(*((0.15 * at, 1 - 0.08 * at, voice(0.14 if at < 5 else 0.5, (850, 1700), 0.35, pitch, 1.15 * pitch,
                                                     0.8 * pitch))
                    for at, pitch in enumerate((560, 600, 540, 500, 460, 430))))
    slide = held(tone(0.45, 1300, 900, 330, vibrato=0.03), 0.02, 0.1)
    return {
        "creak": echoing(mixed((0, 1, timbers), (0.1, 0.7, voice(1.1, (330, 700), 0.6, 48, 66, 44)),
                               (0.2, 0.2, whoosh(0.9, 4200, 2600))), 0.8, 0.4),
        "hiss": echoing(mixed((0, 1, trembling(whoosh(1, 3200, 6200, 4400), 23, 0.3)),
                              (0, 0.7, voice(0.8, (700, 1900), 0.9, 90, 150, 75))), 0.6, 0.3),
        "cackle": echoing(laugh, 1, 0.5),
        "splinter": mixed((0, 1, boom(0.45, 62)), (0, 0.8, clatter(0.12, 7, 700, 1900, 0.02)),
                          (0.08, 0.5, clatter(0.35, 6, 170, 430))),
        "spout": mixed((0, 0.8, boom(0.3, 60)), (0, 1, struck(band(noise(0.7), 900, 2600, 1500), 0.03)),
                       (0.12, 0.35, gurgle(0.5, 9, 260, 700))),
        "bogfire": mixed((0, 1, boom(0.45, 66)), (0, 0.6, whoosh(0.5, 350, 1300, 500)),
                         (0.03, 0.3, held(tone(0.5, 880, 415, vibrato=0.04), 0.05, 0.35))),
        "slurp": mixed((0, 1, trembling(held(band(noise(1.3), 500, 1100, 2600, damping=0.2), 0.6, 0.2), 19, 0.6)),
                       (0.5, 0.4, gurgle(0.8, 8, 140, 300))),
        "outwitted": echoing(mixed((0, 1, block(240, 0.25)), (0, 0.7, boom(0.3, 70)), (0.06, 0.4, slide),
                                   (0.5, 0.8, run(lute, 0.09, "G4 B4 D5", 0.1)),
                                   (0.77, 0.7, chord(bell, "G5 D6", 0.4))), 0.8, 0.4),
    }


def abilities() -> dict[str, Wave]:
    shield = ringing(310, 0.9, (1, 1), (1.5, 0.7), (2.02, 0.6), (3.1, 0.4), (4.3, 0.2))
    whistle = held(tone(0.42, 1500, 2500, 2400, 1900, vibrato=0.01), 0.03, 0.15)
    return {
        "stand_fast": echoing(mixed((0, 1, shield), (0, 0.8, drum("D2", 0.2)),
                                    (0.1, 0.7, chord(horn, "D3 A3 D4", 0.45))), 0.8, 0.4),
        "hunters_mark": echoing(mixed((0, 0.5, whistle), (0.12, 1, run(horn, 0.11, "G4 D5", 0.35))), 0.9, 0.5),
        "all_hands": echoing(mixed(*((0.1 * at, 1, block(pitch)) for at, pitch in enumerate((392, 494, 392, 587))),
                                   (0.4, 0.8, chord(lute, "G3 D4 G4", 0.2))), 0.5, 0.3),
        "balm": echoing(mixed((0, 1, run(lute, 0.05, "C4 E4 G4 C5 E5 G5", 0.3)), (0.25, 0.4, flute("C6", 0.5)),
                              (0, 0.15, whoosh(0.8, 3000, 6000))), 1.1, 0.55),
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
