"""The zip and the installer."""

import re
import subprocess
from pathlib import Path

from builds import LOCAL, USER, Build, Check, Server, output_of, package, wait_until, windows, windows_path

UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Stockade"
SHORTCUT = USER / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Stockade.lnk"
WINDOWS_OWN_DLLS = frozenset("""
    advapi32 avrt dwrite gdi32 imm32 iphlpapi kernel32 msvcrt ole32 oleaut32 opengl32 psapi setupapi shell32 user32
    userenv version winmm ws2_32""".split())


def headers_of(program: Path) -> str:
    return output_of("x86_64-w64-mingw32-objdump", "--private-headers", program)


def files_in(folder: Path) -> set[Path]:
    return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file()}


def is_registered() -> bool:
    return subprocess.run(["wine", "reg", "query", UNINSTALL_KEY], capture_output=True).returncode == 0


class Packages(Check):
    def test_only_the_game_is_without_a_console_and_each_program_has_an_icon(self) -> None:
        for name, subsystem in (("stockade", "GUI"), ("stockade-server", "CUI"), ("stockade-bot", "CUI")):
            program = windows().folder / f"{name}.exe"
            self.assertIn(f"(Windows {subsystem})", headers_of(program))
            resources = output_of("wrestool", "--list", program)
            for kind in ("type=group_icon", "type=version", "--type=24"):  # The last is the manifest.
                self.assertIn(kind, resources, name)

    def test_the_programs_need_no_dll_but_those_of_windows_and_the_zip(self) -> None:
        shipped = list(windows().folder.glob("*.dll"))
        for program in (*shipped, *windows().folder.glob("*.exe")):
            needed = set(re.findall(r"dll name: (\S+)\.dll", headers_of(program).lower()))
            self.assertIn("kernel32", needed)
            self.assertEqual(needed - WINDOWS_OWN_DLLS - {dll.stem.lower() for dll in shipped}, set(), program.name)

    def test_the_installer_installs_for_one_user_and_removes_only_its_own_files(self) -> None:
        folder = USER / "AppData/Local/Programs/Stockade"
        output_of("wine", package("-setup.exe"), "/S")
        self.assertEqual(files_in(folder), files_in(windows().folder) | {Path("uninstall.exe")})
        self.assertIn(b"stockade.exe", SHORTCUT.read_bytes())
        self.assertTrue(is_registered())

        server = Server(self, Build("Windows", folder), data=LOCAL / "server")
        while_running = subprocess.run(["wine", package("-setup.exe"), "/S"], stdin=subprocess.DEVNULL)
        self.assertNotEqual(while_running.returncode, 0)
        server.stop()
        output_of("wine", package("-setup.exe"), "/S")

        own_map = folder / "assets/maps/my own.tmx"
        own_map.touch()
        self.addCleanup(own_map.unlink)
        output_of("wine", windows_path(folder / "uninstall.exe"), "/S")
        wait_until(lambda: not is_registered(), "the uninstaller")
        self.assertEqual(files_in(folder), {own_map.relative_to(folder)})
        self.assertFalse(SHORTCUT.exists())
        self.assertTrue((LOCAL / "server/stockade.db").exists())
