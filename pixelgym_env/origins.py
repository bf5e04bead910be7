"""The places that a web task may reach."""

import ipaddress
import re
import reprlib
from typing import NamedTuple
from urllib.parse import urlsplit

_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443}


class Server(NamedTuple):
    """An origin without its scheme, so that a page's WebSockets belong to the page's server."""

    host: str
    port: int

    @classmethod
    def of(cls, url: str) -> "Server | None":
        """None for a URL that names no server, such as a `file:` or `data:` URL."""
        try:
            parts = urlsplit(url)
            port, host = parts.port or _PORTS.get(parts.scheme), parts.hostname or ""
            host = str(ipaddress.ip_address(host)) if ":" in host else host.encode("idna").decode()
        except ValueError:
            return None
        is_named = parts.scheme in _PORTS and re.fullmatch(r"[\w.:-]+", host)
        return cls(host, port) if is_named and port else None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def allowed_server(origin: object) -> Server:
    """The server of an entry in an `allow` list. Raises `ValueError` for anything but an origin."""
    if not isinstance(origin, str) or not (server := Server.of(origin)):
        raise ValueError(
            f"allow has {reprlib.repr(origin)}, which is not an origin; write it like "
            "https://cdn.example.com or http://127.0.0.1:8001, with no wildcard"
        )
    if any(part.strip("/") for part in urlsplit(origin)[2:]):
        raise ValueError(f"allow has {origin!r}, but only whole origins are allowed; drop the path")
    return server
