"""The gateway: one shard, plain JSON frames, and sessions that can be resumed."""

import asyncio
import contextlib
import json
from collections import deque

from aiohttp import WSMsgType, web

from tests.standin.model import APPLICATION_ID, BOT_USER, GUILD_ID, ORDINARY_PERMISSIONS

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 10, 11
REPLAY_WINDOW = 1000
GUILD = {
    "id": str(GUILD_ID),
    "name": "Stand-in",
    "unavailable": False,
    "member_count": 1,
    "members": [BOT_USER.member_payload()],
    "roles": [{"id": str(GUILD_ID), "name": "@everyone", "permissions": str(ORDINARY_PERMISSIONS)}],
}


class Gateway:
    def __init__(self):
        self.url = ""
        self.identifies = 0
        self.resumes = 0
        self.connected = asyncio.Event()
        self._sequence = 0
        self._recent = deque(maxlen=REPLAY_WINDOW)
        self._outgoing = asyncio.Queue()
        self._transport = None
        self._socket = None
        self._overlap = 0

    def dispatch(self, event, data, on_write=None):
        """Send an event. With no bot connected, a resume replays it and a new session loses it, as on Discord."""
        self._sequence += 1
        frame = (json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data}), on_write)
        self._recent.append((self._sequence, frame))
        self._outgoing.put_nowait(frame)

    async def force_resume(self, replay=0):
        """Ask the bot to reconnect, and wait until it has; the last `replay` events it saw arrive again."""
        self._overlap = replay
        self.connected.clear()
        self._outgoing.put_nowait(None)
        await self.connected.wait()

    def cut(self):
        """Drop the connection with no closing handshake. The bot resumes after its back-off."""
        self.connected.clear()
        if self._transport:
            self._transport.abort()

    async def close(self, code):
        await self._socket.close(code=code)

    async def serve(self, request):
        socket = self._socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        transport = self._transport = request.transport
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        writer = None
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                message = frame.json()
                if message["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif message["op"] in (IDENTIFY, RESUME):
                    self._outgoing = asyncio.Queue()
                    self._identify() if message["op"] == IDENTIFY else self._resume(message["d"]["seq"])
                    writer = asyncio.create_task(self._write(socket, self._outgoing))
                    self.connected.set()
        except ConnectionError:
            pass
        finally:
            if writer:
                writer.cancel()
            if self._transport is transport:
                self.connected.clear()
        return socket

    def _identify(self):
        self.identifies += 1
        self._sequence = 0
        ready = {
            "user": BOT_USER.payload(),
            "guilds": [{"id": str(GUILD_ID), "unavailable": True}],
            "session_id": f"session-{self.identifies}",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        self.dispatch("READY", ready)
        self.dispatch("GUILD_CREATE", GUILD)
        self._recent.clear()

    def _resume(self, last_seen):
        self.resumes += 1
        for sequence, frame in self._recent:
            if sequence > last_seen - self._overlap:
                self._outgoing.put_nowait(frame)
        self._overlap = 0
        self._outgoing.put_nowait((json.dumps({"op": DISPATCH, "t": "RESUMED", "d": {}}), None))

    @staticmethod
    async def _write(socket, outgoing):
        with contextlib.suppress(ConnectionError):
            while frame := await outgoing.get():
                text, on_write = frame
                if on_write:
                    on_write()
                await socket.send_str(text)
            await socket.send_json({"op": RECONNECT, "d": None})
