"""The two builds, as the checks run them: Linux's from build/bin, and Windows' from its zip under Wine."""

import atexit
import functools
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
CROSS_BUILD = ROOT / "build-windows"
DRIVE_C = Path(os.environ["WINEPREFIX"]) / "drive_c"
USER = DRIVE_C / "users/root"  # In the namespace of run.sh, everyone is root.
ROAMING = USER / "AppData/Roaming/Stockade"
LOCAL = USER / "AppData/Local/Stockade"
PATIENCE = 120  # Seconds to wait for what should happen at once.
Json = dict[str, Any]
Found = TypeVar("Found")


def wait_until(condition: Callable[[], Found | None], what: str) -> Found:
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.1)
    return found


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=10 * PATIENCE)
    if done.returncode != 0:
        raise AssertionError(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def json_lines(file: Path) -> list[Json]:
    """The lines that have been written whole so far."""
    lines = file.read_bytes().split(b"\n")[:-1] if file.exists() else []
    return [json.loads(line) for line in lines if line.startswith(b"{")]


def report(figures: str) -> None:
    print(f"\n    {figures}", end=" ", flush=True)


def package(ending: str) -> Path:
    version = output_of(ROOT / "build/bin/stockade-server", "--version").split()[-1]
    return ROOT / f"build/packages/stockade-{version}-windows-x86_64{ending}"


@dataclass(frozen=True)
class Build:
    name: str
    folder: Path

    def command(self, program: str, *arguments: str | Path) -> list[str]:
        if self.name == "Linux":
            return [str(self.folder / program), *map(str, arguments)]
        words = [windows_path(word) if isinstance(word, Path) else word for word in arguments]
        return ["wine", windows_path(self.folder / f"{program}.exe"), *words]

    def ask(self, program: str, *arguments: str | Path) -> Json:
        answer: Json = json.loads(output_of(*self.command(program, *arguments, "--json")))
        return answer


def windows_path(path: Path) -> str:
    name = f"C:/{path.relative_to(DRIVE_C)}" if path.is_relative_to(DRIVE_C) else f"Z:{path}"
    return name.replace("/", "\\")


def linux() -> Build:
    return Build("Linux", ROOT / "build/bin")


@functools.cache
def windows() -> Build:
    # No one code page has all of these letters.
    folder = DRIVE_C / "Mes jeux préférés/Игры"
    shutil.rmtree(folder.parent, ignore_errors=True)
    atexit.register(shutil.rmtree, folder.parent)
    with zipfile.ZipFile(package(".zip")) as archive:
        archive.extractall(folder)
    return Build("Windows", folder)


class Check(unittest.TestCase):
    """Starts with no files of the player's, and with an empty folder whose name has a space and an accent."""

    def setUp(self) -> None:
        for folder in (ROAMING, LOCAL):
            shutil.rmtree(folder, ignore_errors=True)
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="été 日本 ", dir=DRIVE_C)))

    def start(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
        """The program is killed when the check ends."""
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, **options}
        process = self.enterContext(subprocess.Popen(command, **options))
        self.addCleanup(process.kill)
        return process


class Server:
    """Listening on loopback by the time it is made."""

    def __init__(self, check: Check, build: Build, *flags: str | Path, data: Path | None = None, **options: Any):
        self.build = build
        self.data = data or check.scratch / f"data of {build.name}"
        self.log = check.scratch / f"log of {build.name}"
        command = build.command("stockade-server", "--bind=127.0.0.1", "--port=0", "--log-format=json",
                                "--data-dir", self.data, *flags)
        with self.log.open("wb") as log:
            self.process = check.start(command, stderr=log, **options)
        wait_until(lambda: self.process.poll() is not None or self.events("listening"), "the server to listen")
        check.assertIsNone(self.process.poll(), self.log.read_text())
        self.address = f"127.0.0.1:{self.events('listening')[0]['port']}"

    def events(self, name: str) -> list[Json]:
        return [line for line in json_lines(self.log) if line["event"] == name]

    def admin(self, *words: str) -> Json:
        return self.build.ask("stockade-server", "admin", "--data-dir", self.data, *words)

    def status(self) -> Json:
        return linux().ask("stockade-server", "status", self.address)

    def stop(self) -> None:
        self.admin("stop")
        if self.process.wait(PATIENCE) != 0:
            raise AssertionError(f"the server exited {self.process.returncode}:\n{self.log.read_text()}")
