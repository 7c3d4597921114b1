"""The real server and bots, on loopback, as the endurance runs use them."""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"
PATIENCE = 60  # Seconds to wait for what should happen at once.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("STOCKADE_")}
Json = dict[str, Any]


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--programs", type=Path, default=Path(__file__).resolve().parents[2] / "build/bin",
                        help="the folder of stockade-server and stockade-bot")
    return parser


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {complaint}")


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        require(time.monotonic() < deadline, f"gave up waiting for {what}")
        time.sleep(0.02)


class Process(subprocess.Popen[bytes]):
    """Killed, if it still runs, on leaving its `with`."""

    def __exit__(self, *exception: Any) -> None:
        self.kill()
        super().__exit__(*exception)


class Bots(Process):
    def __init__(self, programs: Path, port: int, count: int, seconds: float) -> None:
        command = [str(programs / "stockade-bot"), f"{LOOPBACK}:{port}", f"--count={count}", f"--seconds={seconds}"]
        super().__init__([*command, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=ENVIRONMENT)


class Server(Process):
    """Listening by the time it is made, with its standard input closed. Its log and data are in `folder`."""

    def __init__(self, programs: Path, folder: Path, *flags: str) -> None:
        self.program = str(programs / "stockade-server")
        self.data = folder / "data"
        self.log = folder / "log"
        command = [self.program, f"--bind={LOOPBACK}", "--port=0", f"--data-dir={self.data}", "--log-format=json"]
        with self.log.open("wb") as log:
            super().__init__([*command, *flags], stdin=subprocess.DEVNULL, stderr=log, env=ENVIRONMENT)
        wait_until(lambda: self.poll() is not None or self.events("listening"), "the server to listen")
        require(self.poll() is None, f"the server did not start:\n{self.log.read_text()}")
        self.port = int(self.events("listening")[0]["port"])

    def events(self, name: str) -> list[Json]:
        whole_lines = self.log.read_text().split("\n")[:-1]
        return [json.loads(line) for line in whole_lines if f'"event":"{name}"' in line]

    def ask(self, *words: str) -> Json | None:
        """What a subcommand printed, unless it failed."""
        done = subprocess.run([self.program, *words, "--json"], capture_output=True, env=ENVIRONMENT)
        return json.loads(done.stdout) if done.returncode == 0 else None

    def admin(self, *words: str) -> Json | None:
        return self.ask("admin", f"--data-dir={self.data}", *words)

    def status(self) -> Json:
        return self.ask("status", f"{LOOPBACK}:{self.port}") or {}

    def processor_seconds(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").iterdir()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9

    def resident_megabytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20

    def open_files(self) -> int:
        return len(os.listdir(f"/proc/{self.pid}/fd"))

    def stop(self) -> None:
        self.terminate()
        require(self.wait(PATIENCE) == 0, f"the server exited {self.returncode}:\n{self.log.read_text()[-8000:]}")
