"""The stand-in as a test sees it: make users and channels, act as a user, inject faults, read what the bot sent."""

import asyncio
import socket
import time

from aiohttp import web

from tests.standin import rest
from tests.standin.faults import Fault
from tests.standin.gateway import Gateway
from tests.standin.model import (
    ANSWER_TIMEOUT,
    APPLICATION_ID,
    GUILD_ID,
    ORDINARY_PERMISSIONS,
    Channel,
    Interaction,
    Upload,
    User,
)

DISCORD_EPOCH_MS = 1_420_070_400_000
COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, float: 10, Upload: 11}


class StandIn:
    """One guild on one shard. It outlives the bot, so messages and nonces are still there after a restart.

    It has its address from the first, and refuses connections until it is entered. `tls` is a server's SSL context.
    """

    def __init__(self, tls=None):
        self._tls = tls
        self._socket = socket.socket()
        self._socket.bind(("127.0.0.1", 0))
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._socket.getsockname()[1]}"
        self.gateway = Gateway()
        self.gateway.url = f"{self.url.replace('http', 'ws')}/gateway"
        self.commands = []
        self.requests = []
        self.users = {}
        self.channels = {}
        self.interactions = {}
        # Clear this to stand for an outage longer than Discord remembers a nonce.
        self.nonces = {}
        self._faults = []
        self._uploads = {}
        self._last_id = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=26 * 2**20)
        app.router.add_route("*", "/api/v10/{path:.*}", self._serve_api)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/attachments/{id}", self._serve_upload)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket, ssl_context=self._tls, backlog=1024).start()
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def snowflake(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last_id

    def user(self, name, *, admin=False):
        user = User(self.snowflake(), name, admin)
        user.dm = self.channel(name, recipient=user)
        self.users[user.id] = user
        return user

    def channel(self, name="table", *, id=None, parent=None, recipient=None):
        """A text channel, or a thread of `parent`. A user's DM with the bot is `user.dm`."""
        channel = Channel(id or self.snowflake(), name, parent, recipient)
        self.channels[channel.id] = channel
        return channel

    def slash(self, user, channel, command, /, **options):
        """Send a command now. Await the result for its answer, or keep it and do something else first."""
        return self._interact(COMMAND, user, channel, self._command_data(command, options))

    def autocomplete(self, user, channel, command, focused, /, **options):
        return self._interact(AUTOCOMPLETE, user, channel, self._command_data(command, options, focused))

    def press(self, user, message, label):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return self._interact(COMPONENT, user, message.channel, data, message)

    def pick(self, user, message, label):
        menu, value = message.options[label]
        data = {"component_type": 3, "custom_id": menu, "values": [value]}
        return self._interact(COMPONENT, user, message.channel, data, message)

    def submit(self, opened, values):
        """Fill in the modal that answered the interaction `opened`, with text by custom id."""
        rows = [{"type": 1, "components": [{"type": 4, "custom_id": k, "value": v}]} for k, v in values.items()]
        data = {"custom_id": opened.modal["custom_id"], "components": rows}
        return self._interact(MODAL_SUBMIT, opened.user, opened.channel, data, opened.pressed)

    def repeat(self, interaction):
        """Deliver an interaction again, with the same id."""
        self.gateway.dispatch("INTERACTION_CREATE", interaction.payload)

    def fail(self, method, path, **how):
        """Inject a `Fault`, as in `fail("POST", "/channels/*/messages", status=503, times=2)`."""
        self._faults.append(fault := Fault(method, path, **how))
        return fault

    def forget(self):
        """Drop the record of what has been said, which a long run has no room for."""
        for record in (self.requests, self.nonces, self._uploads, *(each.messages for each in self.channels.values())):
            record.clear()
        self.interactions = dict(list(self.interactions.items())[-200:])

    async def until(self, condition, within=ANSWER_TIMEOUT):
        """Wait until `condition()` gives something true, and return that."""
        async with asyncio.timeout(within):
            while not (result := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        return result

    def _command_data(self, command, options, focused=None):
        resolved = {}
        nested = [self._option(name, value, resolved) for name, value in options.items()]
        for option in nested:
            if option["name"] == focused:
                option["focused"] = True
        root, *subcommands = command.split()
        for kind, name in enumerate(reversed(subcommands), start=1):
            nested = [{"type": kind, "name": name, "options": nested}]
        return {"id": str(APPLICATION_ID), "type": 1, "name": root, "options": nested, "resolved": resolved}

    def _option(self, name, value, resolved):
        kind = OPTION_TYPES[type(value)]
        if isinstance(value, User):
            resolved.setdefault("users", {})[str(value.id)] = value.payload()
            value = str(value.id)
        elif isinstance(value, Upload):
            key = str(self.snowflake())
            self._uploads[key] = value
            url = f"{self.url}/attachments/{key}"
            attachment = {"id": key, "filename": value.filename, "size": len(value.data), "url": url, "proxy_url": url}
            resolved.setdefault("attachments", {})[key] = attachment
            value = key
        return {"type": kind, "name": name, "value": value}

    def _interact(self, kind, user, channel, data, pressed=None):
        id = self.snowflake()
        payload = {
            "id": str(id),
            "application_id": str(APPLICATION_ID),
            "type": kind,
            "token": f"token{id}",
            "version": 1,
            "data": data,
            "channel": channel.payload(),
            "channel_id": str(channel.id),
            "locale": "en-US",
            "app_permissions": str(ORDINARY_PERMISSIONS),
            "attachment_size_limit": 10 * 2**20,
        }
        if channel.recipient:
            # Another user's DM stands for one between the two of them.
            context = 1 if channel is user.dm else 2
            payload |= {"context": context, "user": user.payload(), "authorizing_integration_owners": {"0": "0"}}
        else:
            guild = str(GUILD_ID)
            payload |= {"context": 0, "member": user.member_payload(), "authorizing_integration_owners": {"0": guild}}
            payload["guild_id"] = guild
        if pressed:
            payload["message"] = pressed.payload()
        interaction = self.interactions[id] = Interaction(id, user, channel, payload, pressed)
        self.gateway.dispatch("INTERACTION_CREATE", payload, interaction.mark_sent)
        return interaction

    async def _serve_api(self, http_request):
        request = await rest.read_request(http_request)
        self.requests.append(request)

        def respond():
            return rest.respond(self, request, http_request.headers.get("Authorization"))

        for fault in self._faults:
            if fault.matches(request.method, request.path):
                return await fault.strike(http_request, respond)
        return respond()

    async def _serve_upload(self, request):
        return web.Response(body=self._uploads[request.match_info["id"]].data)
