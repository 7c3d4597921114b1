"""Measures what a server costs with its standard input closed, after its last player has left."""

import tempfile
import time
from pathlib import Path

from programs import LOOPBACK, Bots, Server, parser_for, require, wait_until


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="how long to measure")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, Server(flags.programs, Path(name), f"--http={LOOPBACK}:0") as server:
        with Bots(flags.programs, server.port, count=2, seconds=1) as bots:
            require(bots.wait() == 0, "the bots could not play")
        wait_until(lambda: server.status().get("players") == 0, "the bots to leave")
        before = server.processor_seconds()
        time.sleep(flags.seconds)
        share = (server.processor_seconds() - before) / flags.seconds
        print(f"{share:.3%} of a core, {server.resident_megabytes():.1f} MB")
        server.stop()
    require(share < 0.01, "an idle server should use under 1% of a core")


if __name__ == "__main__":
    main()
