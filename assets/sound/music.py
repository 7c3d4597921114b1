"""The three tunes. A part is written as notes with spaces between: "-" holds the last one, and "." is a rest."""

import random
import re

from instruments import Instrument, bell, bowed, drum, flute, horn, lute, viols
from waves import RATE, Wave, add, echoing, held, mixed, tone, trembling

CHORDS = {
    "G": "G2 D3 G3 B3 D4", "C": "C3 G3 C4 E4 G4", "D": "D3 A3 D4 F#4 A4", "Em": "E2 B2 E3 G3 B3",
    "Am": "A2 E3 A3 C4 E4", "Bm": "B2 F#3 B3 D4 F#4", "Dm": "D2 A2 D3 F3 A3", "Bb": "Bb1 F2 Bb2 D3 F3",
    "F": "F2 C3 F3 A3 C4", "Gm": "G2 D3 G3 Bb3 D4", "A": "A1 E2 A2 C#3 E3", "C,": "C2 G2 C3 E3 G3",
}


class Score:
    def __init__(self, step: float, steps: int) -> None:
        self.step = step
        self.seconds = step * steps
        self.left: Wave = []
        self.right: Wave = []

    def place(self, wave: Wave, when: float, gain: float, pan: float) -> None:
        add(self.left, wave, when, gain * (1 - pan))
        add(self.right, wave, when, gain * (1 + pan))

    def play(self, instrument: Instrument, part: str, gain: float, pan: float = 0, first: int = 0) -> None:
        at = first
        for note, holds in re.findall(r"([^\s|-]+)([\s|-]*)", part):
            steps = 1 + holds.count("-")
            if note != ".":
                stress = random.uniform(0.8, 1)
                self.place(instrument(note, steps * self.step), at * self.step, gain * stress, pan)
            at += steps

    def looped(self) -> list[Wave]:
        """Both channels, with what rings on past the end laid over the start, so that the seam is not heard."""
        count = round(self.seconds * RATE)
        channels = []
        for dry, room in ((self.left, 1), (self.right, 1.13)):
            wet = echoing(dry, 1.8, 0.55, room)
            channels.append(wet[:count])
            add(channels[-1], wet[count:])
        return channels


def broken(chords: str, pattern: str) -> str:
    """A bar for each chord, whose notes the digits of the pattern count from the bass."""
    return " ".join(CHORDS[name].split()[int(mark)] if mark.isdigit() else mark
                    for name in chords.split() for mark in pattern)


def birdsong() -> Wave:
    pitch = random.uniform(2600, 3800)
    turn = random.choice((0.75, 1.3))
    return mixed(*((0.11 * at, 1, held(tone(0.07, pitch, pitch * turn, pitch * 1.05), 0.015, 0.04))
                   for at in range(random.randint(2, 5))))


def menu() -> list[Wave]:
    chords = "Em C G D Em C Am Bm C G Am Em C D Em Em"
    score = Score(0.36, 16 * 8)
    score.play(lute, broken(chords, "0-1-2342"), 0.3, -0.25)
    score.play(viols, broken(chords, "1-------"), 0.1, 0.3)
    score.play(viols, broken(chords, "3-------"), 0.08, -0.1)
    score.play(bell, "B4 - - - E5 - F#5 - | G5 - - - E5 - - - | D5 - - - B4 - D5 - | A4 - - - . . . . |"
               "B4 - - - E5 - F#5 - | G5 - - - A5 - G5 - | E5 - - - C5 - E5 - | F#5 - - - . . . .", 0.2, 0.3)
    score.play(flute, "G5 - - - - - E5 - | D5 - - - B4 - - - | C5 - - - E5 - A5 - | G5 - - F#5 E5 - - - |"
               "E5 - - - G5 - E5 - | F#5 - - - D5 - F#5 - | E5 - - - - - - -", 0.17, 0.2, 64)
    return score.looped()


def day() -> list[Wave]:
    verse, chorus = "G G C G Em C D D G G C G Em C D G", "C D G Em C G Am D"
    chords = f"{verse} {chorus} {verse} {chorus}"
    melody = ("D5 - B4 G4 - B4 | D5 - - G5 - - | E5 - G5 E5 - C5 | D5 - - B4 - - | B4 - E5 G5 - F#5 |"
              "E5 - D5 C5 - B4 | A4 - B4 C5 - B4 | A4 - - . . . | D5 - B4 G4 - B4 | D5 - - G5 - A5 |"
              "G5 - E5 C5 - E5 | D5 - - B4 - - | G5 - F#5 E5 - B4 | C5 - E5 G5 - E5 | D5 - C5 B4 - A4 | G4 - - - . .")
    answer = ("E5 - - G5 - - | F#5 - - A5 - - | B5 - A5 G5 - D5 | E5 - - - . . | E5 - - G5 - E5 | D5 - - B4 - G4 |"
              "A4 - C5 E5 - G5 | F#5 - - - . .")
    score = Score(0.26, 48 * 6)
    score.play(lute, broken(chords, "012321"), 0.24, -0.3)
    score.play(viols, broken(chords, "0-----"), 0.07, 0.1)
    score.play(flute, f"{melody} {answer}", 0.17, 0.25)
    score.play(lute, melody, 0.26, 0.3, 24 * 6)
    score.play(bell, answer, 0.17, 0.3, 40 * 6)
    score.play(drum, "G2 . . D3 . D3 " * 24, 0.12, 0, 16 * 6)
    for _ in range(16):
        score.place(birdsong(), random.uniform(0, score.seconds), random.uniform(0.01, 0.03), random.uniform(-1, 1))
    return score.looped()


def night() -> list[Wave]:
    verse, chorus = "Dm Dm Bb C, Dm Dm Gm A", "Bb C, Dm F Gm Bb A A"
    chords = f"{verse} {verse} {chorus} {verse}"
    call = ("D4 - - - - - A3 - | D4 - E4 - F4 - - - | F4 - - - D4 - F4 - | E4 - - - C4 - - - | D4 - - - - - A3 - |"
            "D4 - F4 - A4 - - - | G4 - - - Bb4 - G4 - | A4 - - - - - . .")
    rally = ("Bb4 - - - A4 - F4 - | G4 - - - E4 - G4 - | A4 - - - F4 - D4 - | C5 - - - A4 - - - |"
             "Bb4 - - - G4 - Bb4 - | D5 - - - C5 - Bb4 - | A4 - - - E4 - A4 - | C#5 - - - - - . .")
    score = Score(0.23, 32 * 8)
    score.play(bowed, broken(chords, "22122132"), 0.3, -0.3)
    score.play(viols, broken(chords, "0-------"), 0.16)
    score.play(viols, broken(chords, "4-------"), 0.07, 0.4)
    score.play(drum, ("D2 . . D2 . . D2 . " * 3 + "D2 . . D2 . A2 A2 A2 ") * 8, 0.42)
    score.play(drum, ". . D3 . . . D3 A3 " * 16, 0.17, 0.35, 8 * 8)
    score.play(horn, f"{call} {rally}", 0.27, 0.2, 8 * 8)
    score.play(lute, broken(verse, "4.34.343"), 0.2, 0.4, 24 * 8)
    cricket = held(trembling(tone(0.22, 4300), 28, 1), 0.03, 0.08)
    for _ in range(40):
        score.place(cricket, random.uniform(0, score.seconds), 0.01, random.uniform(-1, 1))
    return score.looped()
