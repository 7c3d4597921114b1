"""Bots come and go through a lossy link, over many short matches, while the server's memory and files are watched."""

import asyncio
import random
import statistics
import tempfile
import time
import urllib.request
from collections import Counter
from pathlib import Path

from lossy_link import LossyLink
from programs import LOOPBACK, Bots, Server, parser_for, require

PARTIES = 3
MOST_GROWTH = 0.05
# Each map's own mode is played, so survival and versus take turns.
MATCHES = ("--rotation=arena,starter", "--allies=1", "--start-night=9", "--threads=2", "--seed=1")
RULES = """
summary_seconds = 2
versus.time_limit = 25
survival = { first_day_seconds = 3, day_seconds = 3, skipped_night_seconds = 1 }
waves = { surge_seconds = 2, lull_seconds = 2, linger_seconds = 10, boss_linger_seconds = 15, most_monsters = 300 }
"""
Sample = tuple[float, int]  # Megabytes and open files.


async def visit_until(end: float, programs: Path, server: Server, chance: random.Random, tally: Counter[str]) -> None:
    while time.monotonic() < end:
        link = LossyLink(server.port, chance)
        stay = min(chance.uniform(5, 40), max(end - time.monotonic(), 1))
        with Bots(programs, await link.open(), chance.randint(1, 3), stay) as bots:
            if chance.random() < 0.25:
                await asyncio.sleep(stay / 2)
                bots.kill()
            _, complaint = await asyncio.to_thread(bots.communicate)
            require(b"Sanitizer" not in complaint and bots.returncode in (0, 1, -9), f"a bot crashed:\n{complaint!r}")
            tally[{0: "left", 1: f"failed ({complaint.decode().strip()})", -9: "vanished"}[bots.returncode]] += 1
        link.close()


def use_and_sample(server: Server, turn: int) -> Sample:
    require(server.poll() is None, f"the server died:\n{server.log.read_text()[-8000:]}")
    sample = server.resident_megabytes(), server.open_files()
    no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    no_proxy.open(f"http://{server.events('serving http')[0]['address']}/metrics").read()
    commands = [["players"], ["top"], ["save"], ["ban", "192.0.2.1", "1s"], ["say", "hello"]]
    require(server.admin(*commands[turn % len(commands)]), "an admin's command failed")
    return sample


async def soak(programs: Path, server: Server, seconds: float) -> list[Sample]:
    end = time.monotonic() + seconds
    tally: Counter[str] = Counter()
    samples: list[Sample] = []

    async def watch() -> None:
        while time.monotonic() < end:
            samples.append(await asyncio.to_thread(use_and_sample, server, len(samples)))
            await asyncio.sleep(min(5, seconds / 40))

    parties = [visit_until(end, programs, server, random.Random(party), tally) for party in range(PARTIES)]
    await asyncio.gather(watch(), *parties)
    print("parties:", ", ".join(f"{count} {fate}" for fate, count in tally.items()))
    require(tally["left"], "no party played to the end of its stay")
    return samples


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--minutes", type=float, default=20, help="how long")
    parser.add_argument("--sanitized", action="store_true", help="do not judge memory, which sanitizers hold on to")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        rules = Path(name) / "rules.toml"
        rules.write_text(RULES)
        with Server(flags.programs, Path(name), *MATCHES, f"--rules={rules}", f"--http={LOOPBACK}:0") as server:
            samples = asyncio.run(soak(flags.programs, server, flags.minutes * 60))
            server.stop()
            matches = len(server.events("match ended"))
            print(f"{matches} matches, {len(server.events('joined'))} joins, {len(server.events('saved'))} saves")

    quarters = [samples[len(samples) * at // 4:len(samples) * (at + 1) // 4] for at in range(4)]
    memory = [statistics.median(megabytes for megabytes, _ in quarter) for quarter in quarters]
    files = [statistics.median_low(count for _, count in quarter) for quarter in quarters]
    print("medians by quarter:", ", ".join(f"{size:.1f} MB and {count} files" for size, count in zip(memory, files)))
    require(matches >= 2, "too few matches ended to tell anything")
    # The first quarter fills the caches and the allocator's pools.
    require(files[3] <= files[1], "open files grew")
    require(flags.sanitized or memory[3] <= memory[1] * (1 + MOST_GROWTH), "memory grew")


if __name__ == "__main__":
    main()
