"""stockade.exe, played by real key presses and watched through its trace."""

import subprocess
from collections.abc import Callable
from pathlib import Path

from builds import (CROSS_BUILD, LOCAL, PATIENCE, ROAMING, Build, Check, Json, Server, json_lines, linux, output_of,
                    wait_until, windows)


def visible_windows() -> list[str]:
    search = ["xdotool", "search", "--onlyvisible", "--name", ".", "getwindowname", "%@"]
    return subprocess.run(search, capture_output=True, text=True).stdout.splitlines()


def running_programs() -> str:
    return output_of("wine", "tasklist")


def close_window() -> None:
    """Without /f this sends the message that the window's close button does."""
    output_of("wine", "taskkill", "/im", "stockade.exe")


def keep_screenshot(name: str) -> Path:
    picture = CROSS_BUILD / f"{name}.png"
    output_of("import", "-window", "root", picture)
    return picture


class Game:
    def __init__(self, check: Check, build: Build, *flags: str | Path) -> None:
        self.build = build
        self.trace = check.scratch / f"trace {len(list(check.scratch.iterdir()))}"
        command = build.command("stockade", "--window=800x600", "--fps=20", "--trace", self.trace, *flags)
        self.process = check.start(["env", f"HOME={check.scratch}", *command] if build == linux() else command)
        self.wait_for(lambda frame: True, "a frame")
        # There is no window manager to give it the keys.
        output_of("xdotool", "search", "--onlyvisible", "--name", "^Stockade", "windowfocus")

    def wait_for(self, wanted: Callable[[Json], object], what: str) -> Json:
        """The first frame from now on of which `wanted` is true."""
        past = len(json_lines(self.trace))

        def find() -> Json | None:
            if self.process.poll() is not None:
                raise AssertionError(f"the game exited {self.process.returncode} before {what}")
            return next((frame for frame in json_lines(self.trace)[past:] if wanted(frame)), None)
        return wait_until(find, what)

    def wait_for_screen(self, screen: str) -> Json:
        return self.wait_for(lambda frame: frame["screen"] == screen, f"the screen {screen}")

    def tap(self, *keys: str) -> None:
        for key in keys:
            output_of("xdotool", "key", key)
            self.wait_for(lambda frame: True, "a frame")

    def walk(self) -> Json:
        start = self.wait_for(lambda frame: frame["screen"] == "Playing" and "x" in frame, "the match")
        output_of("xdotool", "keydown", "d")
        try:
            return self.wait_for(lambda frame: frame["x"] > start["x"] + 20, "the character to walk")
        finally:
            output_of("xdotool", "keyup", "d")

    def quit(self) -> None:
        if self.build == linux():
            self.process.terminate()
        else:
            close_window()
        if self.process.wait(PATIENCE) != 0:
            raise AssertionError(f"the game exited {self.process.returncode}")


class Window(Check):
    def tearDown(self) -> None:
        """A window that a failed check left open would take the next one's keys."""
        subprocess.run(["wine", "taskkill", "/f", "/im", "stockade.exe"], capture_output=True)

    def test_a_double_click_opens_one_window_and_no_console(self) -> None:
        # `start` opens a file as Explorer does: through the shell, and with no standard streams.
        self.start(["wine", "start", "/unix", str(windows().folder / "stockade.exe")], cwd="/")
        wait_until(visible_windows, "the window")
        wait_until(lambda: int(output_of("identify", "-format", "%k", keep_screenshot("menu"))) > 100, "the menu")
        self.assertEqual([name.split()[0] for name in visible_windows()], ["Stockade"])
        self.assertRegex(output_of("xprop", "-name", "Stockade - Menu", "32c", "_NET_WM_ICON"), r"= \d+, \d+")
        close_window()
        wait_until(lambda: "stockade.exe" not in running_programs(), "the game to exit")

    def test_plays_solo_and_keeps_its_files_in_app_data(self) -> None:
        installed = set(windows().folder.rglob("*"))
        game = Game(self, windows(), "--solo")
        tick = game.walk()["tick"]
        keep_screenshot("solo")
        self.assertEqual([name.split()[0] for name in visible_windows()], ["Stockade"])
        game.tap("F11")  # A setting to be stored. The window is made anew, and a close would be lost meanwhile.
        pressed = game.wait_for(lambda frame: True, "a frame")["frame"]
        game.wait_for(lambda frame: frame["frame"] > pressed + 10, "the full screen")
        game.quit()
        self.assertNotIn("stockade", running_programs())
        self.assertEqual(set(windows().folder.rglob("*")), installed)
        self.assertTrue((ROAMING / "profiles/default/settings.toml").exists())
        self.assertTrue((LOCAL / "profiles/default/solo-0/stockade.db").exists())

        again = Game(self, windows(), "--solo")
        self.assertGreaterEqual(again.wait_for_screen("Playing")["tick"], tick - 10)
        again.quit()

    def test_hosts_a_player_on_linux(self) -> None:
        game = Game(self, windows())
        game.tap("Down", "Return")
        game.wait_for_screen("Host a match")
        game.tap("Return")
        game.wait_for_screen("Lobby")
        game.tap("Return")
        guest = self.start(linux().command("stockade-bot", "127.0.0.1", "--seconds=600"))
        game.wait_for(lambda frame: frame.get("players"), "the guest")
        keep_screenshot("host")
        guest.terminate()  # The game would ask before it ended a guest's match.
        self.assertEqual(guest.wait(PATIENCE), 0)
        left = game.wait_for(lambda frame: True, "a frame")["tick"]
        game.wait_for(lambda frame: frame["tick"] > left + 120, "the news of it")
        game.quit()
        self.assertNotIn("stockade", running_programs())

    def record_and_replay(self, recorder: Build, viewer: Build) -> None:
        server = Server(self, viewer, "--map=village", "--mode=hunt")
        replay = self.scratch / "ma partie é.replay"
        game = Game(self, recorder, server.address, "--name=Zoë 日本 שלום", "--record", replay)
        walked = game.walk()
        game.wait_for(lambda frame: frame["tick"] > walked["tick"] + 240, "four seconds more")
        keep_screenshot(f"joined-from-{recorder.name.lower()}")
        game.quit()
        self.assertEqual(server.events("joined")[0]["name"], "Zoë 日本 שלום")
        server.stop()

        playback = Game(self, viewer, "--replay", replay)
        playback.wait_for(lambda frame: frame.get("tick", 0) > walked["tick"] + 60, "the replay to pass the walk")
        playback.quit()
        places = [unit["x"] for frame in json_lines(playback.trace) for unit in (frame, *frame.get("players", ()))
                  if "x" in unit]
        self.assertGreater(max(places) - min(places), 15)

    def test_joins_a_linux_server_and_its_replay_plays_on_linux(self) -> None:
        self.record_and_replay(recorder=windows(), viewer=linux())

    def test_plays_the_replay_of_a_linux_player_on_a_windows_server(self) -> None:
        self.record_and_replay(recorder=linux(), viewer=windows())
