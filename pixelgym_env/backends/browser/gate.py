"""A browser context's only way to the network: a SOCKS5 proxy that knows the allowed servers.

The browser cannot resolve a name, and sends every connection here. So what the gate refuses is out
of reach of redirects, workers and sockets too, whatever a page's scripts do.
"""

import asyncio
import ipaddress
from collections import Counter
from collections.abc import Collection
from contextlib import closing, suppress

from pixelgym_env.origins import Server

CONNECT_SECONDS = 10.0
_MOST_PLACES = 20
_BROWSERS_OWN = ("content-autofill.googleapis.com",)
"""Chromium asks this host about every form. That is refused, but is not the page's doing."""
_CONNECT, _NAME = 1, 3
_ADDRESS_BYTES = {1: 4, 4: 16}
_GRANTED, _FORBIDDEN, _UNREACHABLE = 0, 2, 5


class Gate:
    def __init__(self, allowed: Collection[Server]) -> None:
        self.allowed = frozenset(allowed)
        self.blocked = Counter[str]()
        """How often each place was refused."""
        self.failure: str | None = None
        """Set once an allowed server could not be reached."""
        self._relays: set[asyncio.Task[None]] = set()

    async def open(self) -> str:
        """Start listening, and return the proxy's address."""
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return f"socks5://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    def close(self) -> None:
        self._listener.close()
        for relay in self._relays:
            relay.cancel()

    def count(self, place: object) -> None:
        is_listed = str(place) in self.blocked or len(self.blocked) < _MOST_PLACES
        self.blocked[str(place) if is_listed else "others"] += 1

    async def connect(
        self, server: Server
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter] | None:
        """Connect to an allowed server, or else set `failure`."""
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                return await asyncio.open_connection(*server)
        except OSError as error:
            cause = str(error) or f"no answer in {CONNECT_SECONDS:g} s"
            self.failure = f"the server at {server} cannot be reached ({cause}); start it"
            return None

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._relays.add(relay := asyncio.create_task(self._relay(reader, writer)))
        relay.add_done_callback(self._relays.discard)

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
            if not (server := await _asked_for(reader, writer)):
                return
            if server not in self.allowed:
                if server.host not in _BROWSERS_OWN:
                    self.count(server)
                _answer(writer, _FORBIDDEN)
            elif far := await self.connect(server):
                with closing(far[1]):
                    _answer(writer, _GRANTED)
                    await asyncio.gather(_copy(reader, far[1]), _copy(far[0], writer))
            else:
                _answer(writer, _UNREACHABLE)


async def _asked_for(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> Server | None:
    """Read the greeting and the request of RFC 1928. Returns None for anything but CONNECT."""
    _, methods = await reader.readexactly(2)
    await reader.readexactly(methods)
    writer.write(b"\5\0")
    _, command, _, form = await reader.readexactly(4)
    if command != _CONNECT or form not in (_NAME, *_ADDRESS_BYTES):
        return None
    address = await reader.readexactly(_ADDRESS_BYTES.get(form) or ord(await reader.readexactly(1)))
    host = address.decode("latin-1") if form == _NAME else str(ipaddress.ip_address(address))
    return Server(host.lower().strip("[]"), int.from_bytes(await reader.readexactly(2)))


def _answer(writer: asyncio.StreamWriter, status: int) -> None:
    writer.write(bytes([5, status, 0, 1, 0, 0, 0, 0, 0, 0]))


async def _copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    with closing(target), suppress(OSError):
        while data := await source.read(1 << 16):
            target.write(data)
            await target.drain()
