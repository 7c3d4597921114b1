"""Measures what a server costs: with bots fighting through a night of survival, or idle once its players have left."""

import json
import tempfile
import time
from pathlib import Path

from programs import LOOPBACK, Bots, Server, parser_for, require, wait_until

NIGHT_AT_ONCE = """
survival = { first_day_seconds = 1, skipped_night_seconds = 0 }
kinds.town_centre.health = 1000000
"""


def share_of_a_core(server: Server, seconds: float) -> float:
    before = server.processor_seconds()
    time.sleep(seconds)
    return (server.processor_seconds() - before) / seconds


def measure_idle(programs: Path, server: Server, seconds: float) -> None:
    with Bots(programs, server.port, count=2, seconds=1) as bots:
        require(bots.wait() == 0, "the bots could not play")
    wait_until(lambda: server.status().get("players") == 0, "the bots to leave")
    share = share_of_a_core(server, seconds)
    print(f"{share:.2%} of a core, {server.resident_megabytes():.0f} MB")
    require(share < 0.01, "an idle server should use under 1% of a core")


def measure_play(programs: Path, server: Server, count: int, seconds: float) -> None:
    with Bots(programs, server.port, count, seconds) as bots:
        wait_until(lambda: server.status().get("players") == count, "the bots to join")
        share = share_of_a_core(server, seconds)
        upload = json.loads(bots.communicate()[0])["bytes_in_per_s"] * count / 1000
        require(bots.returncode == 0, "a bot was lost")
    print(f"{share:.1%} of a core, {server.resident_megabytes():.0f} MB, {upload:.0f} kB/s of upload,",
          f"{server.status()['creatures']} creatures at the end")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--bots", type=int, default=0, help="how many play; with none, the server is idle")
    parser.add_argument("--night", type=int, default=10, help="which they fight")
    parser.add_argument("--seconds", type=float, default=60, help="how long to measure")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        rules = Path(name) / "rules.toml"
        rules.write_text(NIGHT_AT_ONCE)
        match = (f"--rules={rules}", f"--start-night={flags.night}", "--max-players=1000", "--seed=1")
        with Server(flags.programs, Path(name), *match, f"--http={LOOPBACK}:0") as server:
            if flags.bots:
                measure_play(flags.programs, server, flags.bots, flags.seconds)
            else:
                measure_idle(flags.programs, server, flags.seconds)
            server.stop()


if __name__ == "__main__":
    main()
