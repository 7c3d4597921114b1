"""Shows that each rule of tools/layers.py can fail."""

import unittest

from layers import faults_in

KINDS = {"shared/math": "pure", "shared/os": "", "shared/net": "", "server/host": "", "client/app": "SFML"}


class LayersTest(unittest.TestCase):
    def assert_fault(self, name: str, text: str, words: str) -> None:
        self.assertIn(words, "".join(faults_in(KINDS, name, text)))

    def test_standard_and_named_libraries_pass(self) -> None:
        text = '#include <vector>\n#include <fmt/core.h>\n#include <sodium.h>\n#include "shared/os/files.hpp"\n'
        self.assertEqual(faults_in(KINDS, "server/host/a.cpp", text), [])

    def test_any_other_header_is_for_the_platform_layers_sources(self) -> None:
        for line in ("#include <unistd.h>", "#include <windows.h>", "#include <uv.h>", "#include <csignal>",
                     '#include "fcntl.h"', "  #  include <sys/new.h> // why", "#include <X11/Xlib.h>",
                     '#include "shared/os/file_request.hpp"'):
            self.assertEqual(faults_in(KINDS, "shared/os/sockets/a.cpp", line), [])
            for name in ("shared/net/a.cpp", "server/host/a.cpp", "client/app/a.cpp", "shared/os/a.hpp"):
                self.assert_fault(name, line, "system headers")

    def test_the_window_has_sources_of_its_own_for_each_system(self) -> None:
        self.assertEqual(faults_in(KINDS, "client/app/window/a_x11.cpp", "#include <X11/Xlib.h>"), [])
        self.assert_fault("server/host/a_windows.cpp", "#include <windows.h>", "system headers")

    def test_a_path_becomes_text_in_one_place(self) -> None:
        self.assert_fault("server/host/a.cpp", "log(file.string());", "pathText")
        self.assertEqual(faults_in(KINDS, "shared/os/paths.hpp", "path.u8string()"), [])

    def test_layers_keep_their_order_and_kind(self) -> None:
        self.assert_fault("shared/os/a.cpp", '#include "shared/net/a.hpp"', "only the layers above")
        self.assert_fault("client/app/a.cpp", '#include "server/host/a.hpp"', "another program")
        self.assert_fault("shared/math/a.cpp", "#include <chrono>", "pure")
        self.assert_fault("server/host/a.cpp", "#include <SFML/Window.hpp>", "SFML")
        self.assert_fault("server/new/a.cpp", "", "not in docs/architecture.md")


if __name__ == "__main__":
    unittest.main()
