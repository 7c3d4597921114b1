"""stockade-server.exe, as its admin uses it."""

import os
import pty
import socket
import subprocess
import threading
import time
import urllib.request

from builds import CROSS_BUILD, LOCAL, PATIENCE, Check, Server, linux, output_of, report, wait_until, windows


class DedicatedServer(Check):
    def busy_server(self, *flags: str) -> Server:
        """A server in a console, with a player on it. What is written to self.keyboard is typed there."""
        self.keyboard, console = pty.openpty()
        self.addCleanup(os.close, self.keyboard)
        self.shown = b""
        server = Server(self, windows(), *flags, stdin=console, stdout=console,
                        preexec_fn=lambda: self.take_as_terminal(console))
        os.close(console)
        threading.Thread(target=self.watch_console, daemon=True).start()
        self.start(linux().command("stockade-bot", server.address, "--seconds=600", "--name=Zoë"))
        wait_until(lambda: int(server.status()["tick"]) > 60, "a second of play")
        return server

    @staticmethod
    def take_as_terminal(console: int) -> None:
        os.setsid()
        os.close(os.open(os.ttyname(console), os.O_RDWR))

    def watch_console(self) -> None:
        try:
            while text := os.read(self.keyboard, 4096):
                self.shown += text
        except OSError:
            pass  # The console has closed.

    def assert_saved_on_exit(self, server: Server, tick: int) -> None:
        self.assertEqual(server.process.wait(PATIENCE), 0, server.log.read_text())
        self.assertTrue(server.events("stopped"))
        saved = windows().ask("stockade-server", "saved", "--data-dir", server.data)
        self.assertGreaterEqual(saved["tick"], tick)

    def test_takes_commands_from_the_admin_subcommand(self) -> None:
        server = self.busy_server()
        self.assertEqual([player["name"] for player in server.admin("players")["players"]], ["Zoë1"])
        server.admin("ban", "192.0.2.7", "très méchant")
        self.assertIn("très méchant", str(server.admin("bans")))
        server.admin("pause")
        self.assertTrue(server.status()["paused"])
        server.admin("restart")
        wait_until(lambda: len(server.events("listening")) == 2, "the restart")
        server.stop()
        self.assertFalse((server.data / "admin.sock").exists())

    def test_takes_commands_typed_in_its_console(self) -> None:
        server = self.busy_server()
        os.write(self.keyboard, b"players\r")
        wait_until(lambda: "Zoë1".encode() in self.shown, "the list of players")
        os.write(self.keyboard, "kick zoë1\r".encode())
        wait_until(lambda: server.events("left"), "the player to be kicked")
        os.write(self.keyboard, b"stop\r")
        self.assertEqual(server.process.wait(PATIENCE), 0)

    def test_saves_on_ctrl_c(self) -> None:
        server = self.busy_server()
        tick = server.status()["tick"]
        os.write(self.keyboard, b"\x03")
        self.assert_saved_on_exit(server, tick)

    def test_saves_when_its_console_window_is_closed(self) -> None:
        server = self.busy_server()
        tick = server.status()["tick"]
        output_of("wine", CROSS_BUILD / "tests/close-console.exe", "stockade-server.exe")
        self.assert_saved_on_exit(server, tick)

    def test_ticks_at_60_hz(self) -> None:
        server = self.busy_server()
        first, began = server.status(), time.monotonic()
        time.sleep(20)
        last, seconds = server.status(), time.monotonic() - began
        ticks, late = (last[key] - first[key] for key in ("tick", "late_ticks"))
        report(f"{ticks / seconds:.2f} ticks a second; {late} of {ticks} were late")
        self.assertAlmostEqual(ticks / seconds, 60, delta=0.6)

    def test_serves_its_health_and_metrics(self) -> None:
        server = Server(self, windows(), "--http=127.0.0.1:0")
        address = server.events("serving http")[0]["address"]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.assertEqual(direct.open(f"http://{address}/healthz").status, 200)
        self.assertIn(b"process_resident_memory_bytes", direct.open(f"http://{address}/metrics").read())
        server.stop()

    def test_keeps_its_data_in_local_app_data_and_serves_both_families(self) -> None:
        self.start(windows().command("stockade-server"), stderr=subprocess.DEVNULL)
        wait_until((LOCAL / "server/admin.sock").exists, "the data folder")
        for address in ("127.0.0.1", "[::1]", "localhost"):
            self.assertEqual(windows().ask("stockade-server", "status", address)["name"], "Stockade")
        windows().ask("stockade-server", "admin", "stop")
        wait_until(lambda: not (LOCAL / "server/admin.sock").exists(), "the server to stop")

    def test_names_a_data_folder_or_a_port_that_is_in_use(self) -> None:
        server = Server(self, windows())
        taken = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        taken.bind(("127.0.0.1", 0))
        for data, cause in ((server.data, "is in use by another server"), (self.scratch, "already in use")):
            command = windows().command("stockade-server", "--bind=127.0.0.1", f"--port={taken.getsockname()[1]}",
                                        "--data-dir", data)
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE)
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)
