"""Draws the chart of docs/performance.md: reads `stockade-bench all --json`, and prints an SVG."""

import json
import re
import statistics
import sys
from collections.abc import Iterator
from typing import NamedTuple

OURS, OTHER = "#c8552b", "#8b96a3"
COLUMN_WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT = 480, 170, 230, 22
Figures = dict[str, float]


class Bar(NamedTuple):
    label: str
    value: float
    colour: str = OURS


def matching(figures: Figures, pattern: str) -> Figures:
    """By what the pattern's group matches."""
    return {match[1]: value for name, value in figures.items() if (match := re.fullmatch(pattern, name))}


def panels(figures: Figures) -> dict[str, list[Bar]]:
    def search(side: str) -> float:
        return statistics.geometric_mean(matching(figures, rf"search\.(.+)\.{side}_us").values())

    large = figures["scale.tick_us"] / 1000
    return {
        "A creature's tick, µs": [
            Bar("DetourCrowd, moving only", figures["detour_crowd.per_agent_us"], OTHER),
            Bar("Mixed horde", figures["horde.per_creature_us"]),
            Bar("Siege", figures["siege.per_creature_us"])],
        "A tick of the mixed horde, ms": [
            Bar("10,000", large / figures["scale.cost_of_ten_times"]),
            Bar("100,000", large),
            Bar("100,000 on two threads", figures["scale.two_threads.tick_us"] / 1000)],
        "A path, µs": [Bar("Boost.Graph's A*", search("boost"), OTHER), Bar("Stockade", search("stockade"))],
        "The server's transport, µs a client a second": [
            Bar("Bare ENet", figures["transport.server.enet_us_per_client_s"], OTHER),
            Bar("Stockade, sealed", figures["transport.server.ours_us_per_client_s"])],
        "A unit in view in a snapshot, ns": [
            Bar("Target", 35, OTHER),
            *(Bar(f"{players} players", cost)
              for players, cost in matching(figures, r"replication\.(\d+)_players\.per_unit_in_view_ns").items())],
        "A frame with 2,000 units, ms": [
            Bar("Target", 2, OTHER),
            Bar("Mean", figures["frame.mean_ms"]),
            Bar("99th percentile", figures["frame.p99_ms"])],
        "1,000 players and 10,000 creatures, cores": [
            Bar("The machine", 2, OTHER),
            Bar("The server", figures["crowd.server_cores"]),
            Bar("The bots", figures["crowd.light.cores"] + figures["crowd.full.cores"])],
        "Ten times the work, times the cost": [
            Bar("Target", 13, OTHER),
            Bar("Creatures", figures["scale.cost_of_ten_times"]),
            Bar("Players", figures["growth.players.cost_of_ten_times"]),
            Bar("Giants", figures["growth.giants.cost_of_ten_times"])],
    }


def draw(title: str, bars: list[Bar], left: int, top: int) -> Iterator[str]:
    yield f'<text x="{left}" y="{top}" font-weight="bold">{title}</text>'
    longest = max(bar.value for bar in bars) or 1
    for row, (label, value, colour) in enumerate(bars, 1):
        x, y, width = left + LABEL_WIDTH, top + row * ROW_HEIGHT, max(1, round(BAR_WIDTH * value / longest))
        yield f'<text x="{x - 8}" y="{y}" text-anchor="end">{label}</text>'
        yield f'<rect x="{x}" y="{y - 12}" width="{width}" height="15" fill="{colour}"/>'
        yield f'<text x="{x + width + 6}" y="{y}">{float(f"{value:.3g}"):,g}</text>'


def main() -> None:
    remaining = list(panels(json.load(sys.stdin)).items())
    shapes: list[str] = []
    top = 32
    for pair in zip(remaining[::2], remaining[1::2]):
        for column, (title, bars) in enumerate(pair):
            shapes += draw(title, bars, 20 + column * COLUMN_WIDTH, top)
        top += ROW_HEIGHT * (2 + max(len(bars) for _, bars in pair))
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * COLUMN_WIDTH}" height="{top - ROW_HEIGHT}"',
          'font-family="sans-serif" font-size="12" fill="#222">')
    print('<rect width="100%" height="100%" fill="#fff"/>', *shapes, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
