"""The Windows and Linux builds together."""

import shutil
from pathlib import Path

from builds import Build, Check, Server, linux, output_of, report, wait_until, windows

SEEDED_MATCHES = (
    ("--map=greenvale", "--players=4", "--seed=1", "--ticks=20000"),
    ("--map=highpass", "--players=3", "--seed=2", "--start-night=6", "--difficulty=hard", "--ticks=12000"),
    ("--map=riverford", "--players=2", "--seed=3", "--start-night=3", "--ticks=12000"),
    *((f"--map=generated:{land}", "--players=2", "--seed=7", "--ticks=900")
      for land in ("forest", "river", "pass", "marsh")),
    ("--map=arena", "--players=6", "--seed=4", "--ticks=6000"),
    ("--map=village", "--players=4", "--seed=5", "--spawn=swarmling=2000", "--threads=2", "--ticks=1200"),
)


class CrossPlay(Check):
    def play(self, host: Build, guest: Build) -> None:
        server = Server(self, host, "--seed=1", "--password=mot de passé")
        figures = guest.ask("stockade-bot", server.address, "--count=4", "--seconds=20", "--password=mot de passé")
        report(f"{figures['snapshots_per_s']:.1f} snapshots a second; correction p99 {figures['correction_px_p99']} px")
        self.assertEqual((figures["joined"], figures["lost"]), (4, 0))
        self.assertGreaterEqual(figures["snapshots_per_s"], 28)
        self.assertLessEqual(figures["correction_px_p99"], 0.1)
        server.stop()

    def test_windows_players_on_a_linux_server(self) -> None:
        self.play(host=linux(), guest=windows())

    def test_linux_players_on_a_windows_server(self) -> None:
        self.play(host=windows(), guest=linux())

    def test_one_seed_gives_one_hash(self) -> None:
        hashes = set()
        for flags in SEEDED_MATCHES:
            with self.subTest(flags):
                first, second = (build.ask("stockade-server", "simulate", *flags) for build in (linux(), windows()))
                report(f"{first['hash']} and {second['hash']} after {first['ticks']} ticks of {flags[0]}")
                self.assertEqual((first["hash"], first["ticks"]), (second["hash"], second["ticks"]))
                hashes.add(first["hash"])
        self.assertEqual(len(hashes), len(SEEDED_MATCHES))

    def test_a_data_folder_moves_to_windows_and_back(self) -> None:
        own_map = self.scratch / "maps/ma carte é.tmx"
        shutil.copytree(windows().folder / "assets/maps", own_map.parent)
        (own_map.parent / "greenvale.tmx").rename(own_map)
        tick = 0
        keys: set[str] = set()
        for build in (windows(), linux(), windows()):
            # The save has its own copy of the map. A path in the other system's form would count as another map.
            flags: list[str | Path] = ["--map", own_map] if tick == 0 else []
            server = Server(self, build, *flags, data=self.scratch / "moved")
            self.assertEqual(server.status()["tick"], tick, server.log.read_text())
            self.assertEqual(len(server.admin("bans")["bans"]), len(keys))
            keys.add(server.status()["fingerprint"])
            server.admin("ban", "192.0.2.7")
            output_of(*linux().command("stockade-bot", server.address, "--seconds=3"))
            wait_until(lambda: server.events("left"), "the player to leave")
            server.stop()
            self.assertGreater(server.events("saved")[-1]["tick"], tick)
            tick = server.events("saved")[-1]["tick"]
        self.assertEqual(len(keys), 1)
