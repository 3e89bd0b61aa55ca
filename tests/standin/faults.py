"""Failures to inject into the REST API."""

import asyncio
import json
import socket
import struct
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from aiohttp import web


def json_response(data, status=200, headers=None):
    # discord.py reads the body as text if the content type names a charset.
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers, content_type="application/json")


class ApiError(Exception):
    def __init__(self, status, code, message):
        self.response = json_response({"code": code, "message": message}, status)


@dataclass(eq=False)
class Fault:
    """What happens to the next `times` requests (every one, for None) whose method and path match.

    The request gets `status` with Discord's `code` and `errors`, or a connection `reset`. With `hold` it waits for
    `release()` instead, and then succeeds. With `applied` it takes effect first, so only the response is lost or late.
    """

    method: str
    path: str
    status: int = 500
    code: int = 0
    errors: dict | None = None
    times: int | None = 1
    reset: bool = False
    hold: bool = False
    applied: bool = False
    retry_after: float = 0.05
    is_global: bool = False
    hits: int = 0
    reached: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
    _released: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    def release(self):
        """End the fault, and let any held request go on."""
        self.times = 0
        self._released.set()

    def matches(self, method, path):
        spent = self.times is not None and self.hits >= self.times
        return not spent and self.method in ("*", method) and fnmatchcase(path, self.path)

    async def strike(self, request, respond):
        self.hits += 1
        response = respond() if self.applied else None
        self.reached.set()
        if self.hold:
            await self._released.wait()
            return respond() if response is None else response
        if self.reset:
            # With no linger, closing sends RST instead of FIN.
            linger = struct.pack("ii", 1, 0)
            request.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
            request.transport.abort()
        if self.status == 429:
            body = {"message": "You are being rate limited.", "retry_after": self.retry_after, "global": self.is_global}
            return json_response(body, 429, {"Via": "1.1 stand-in"})
        return json_response({"code": self.code, "message": "Injected failure", "errors": self.errors}, self.status)
