"""Kills a busy server at random moments, and checks after each that nothing it had acknowledged is lost."""

import contextlib
import ipaddress
import itertools
import random
import shutil
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from programs import Bots, Server, parser_for, require, wait_until

MATCH = ("--map=village", "--mode=hunt", "--spawn=swarmling=500")
UNUSED_ADDRESSES = ipaddress.ip_network("198.18.0.0/15").hosts()


@dataclass
class Acknowledged:
    tick: int = 0
    bans: set[str] = field(default_factory=set)


def keep_writing(server: Server, acknowledged: Acknowledged) -> None:
    for address in itertools.takewhile(lambda _: server.poll() is None, map(str, UNUSED_ADDRESSES)):
        if server.admin("ban", address):
            acknowledged.bans.add(address)
        if saved := server.admin("save"):
            acknowledged.tick = saved["tick"]


def await_a_write(journal: Path) -> None:
    deadline = time.monotonic() + 2
    while not journal.exists() and time.monotonic() < deadline:
        time.sleep(0.0001)


def stored_tick(data: Path) -> int:
    """Checks a copy, so that a half-written transaction is left for the server itself to undo."""
    with tempfile.TemporaryDirectory() as copy:
        for file in data.glob("stockade.db*"):
            shutil.copy(file, copy)
        with contextlib.closing(sqlite3.connect(Path(copy) / "stockade.db")) as database:
            verdict = database.execute("PRAGMA integrity_check").fetchall()
            require(verdict == [("ok",)], f"the database is damaged: {verdict}")
            return int(database.execute("SELECT coalesce(max(tick), 0) FROM saves WHERE running").fetchone()[0])


def check_resumed(server: Server, tick: int, acknowledged: Acknowledged) -> None:
    require(tick >= acknowledged.tick, f"the save of tick {acknowledged.tick} is lost; the database has {tick}")
    require(server.status().get("tick") == tick, f"the match did not resume at tick {tick}")
    lost = acknowledged.bans - {ban["target"] for ban in (server.admin("bans") or {"bans": []})["bans"]}
    require(not lost, f"acknowledged bans are lost: {lost}")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--kills", type=int, default=100, help="how many")
    flags = parser.parse_args()
    chance = random.Random(1)
    acknowledged = Acknowledged()
    tick = torn = 0
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        for kill in range(flags.kills):
            with Server(flags.programs, Path(folder), *MATCH) as server:
                check_resumed(server, tick, acknowledged)
                with Bots(flags.programs, server.port, count=2, seconds=60):
                    wait_until(lambda: server.events("joined"), "a bot to join")
                    writing = pool.submit(keep_writing, server, acknowledged)
                    time.sleep(chance.uniform(0, 1))
                    # Writes are so short that chance alone would seldom hit one.
                    journal = server.data / "stockade.db-journal"
                    if kill % 2 == 1:
                        await_a_write(journal)
                        time.sleep(chance.uniform(0, 0.002))
                    require(server.poll() is None, f"the server died by itself:\n{server.log.read_text()}")
                    server.kill()
                    server.wait()
            writing.result()
            torn += journal.exists()
            tick = stored_tick(server.data)
        with Server(flags.programs, Path(folder), *MATCH) as server:
            check_resumed(server, tick, acknowledged)
            server.stop()
    require(acknowledged.bans and acknowledged.tick, "nothing was acknowledged, so nothing was checked")
    print(f"{flags.kills} kills, {torn} in mid-write: {len(acknowledged.bans)} bans kept, resumed up to tick {tick}")


if __name__ == "__main__":
    main()
