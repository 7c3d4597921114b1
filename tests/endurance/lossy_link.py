"""A poor network between one client program and a server, both on loopback."""

import asyncio
import random
from collections.abc import Callable
from typing import cast

from programs import LOOPBACK

Address = tuple[str, int]
LOSS = 0.1
DUPLICATES = 0.02
DELAY = (0.03, 0.07)  # Seconds each way. Its spread reorders datagrams.


class Listener(asyncio.DatagramProtocol):
    def __init__(self, hear: Callable[[bytes, Address], None]) -> None:
        self.hear = hear

    def datagram_received(self, data: bytes, addr: Address) -> None:
        self.hear(data, addr)


class LossyLink:
    """Clients send to the port that `open` gives, and each reaches the server from a port of its own."""

    def __init__(self, server_port: int, chance: random.Random) -> None:
        self.server = (LOOPBACK, server_port)
        self.chance = chance
        self.loop = asyncio.get_running_loop()
        self.sockets: list[asyncio.DatagramTransport] = []
        self.upstream: dict[Address, asyncio.Task[asyncio.DatagramTransport]] = {}

    async def open(self) -> int:
        self.front = await self.socket(self.from_client)
        return cast(int, self.front.get_extra_info("sockname")[1])

    def close(self) -> None:
        for socket in self.sockets:
            socket.close()

    async def socket(self, hear: Callable[[bytes, Address], None]) -> asyncio.DatagramTransport:
        socket, _ = await self.loop.create_datagram_endpoint(lambda: Listener(hear), local_addr=(LOOPBACK, 0))
        self.sockets.append(socket)
        return socket

    def from_client(self, data: bytes, client: Address) -> None:
        if client not in self.upstream:
            opening = self.socket(lambda reply, _: self.carry(self.front, reply, client))
            self.upstream[client] = self.loop.create_task(opening)
        self.upstream[client].add_done_callback(lambda opened: self.carry(opened.result(), data, self.server))

    def carry(self, socket: asyncio.DatagramTransport, data: bytes, to: Address) -> None:
        def deliver() -> None:
            if not socket.is_closing():
                socket.sendto(data, to)

        roll = self.chance.random()
        for _ in range(0 if roll < LOSS else 2 if roll < LOSS + DUPLICATES else 1):
            self.loop.call_later(self.chance.uniform(*DELAY), deliver)
