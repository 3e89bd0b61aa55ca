"""The REST routes that the bot uses."""

import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.standin.faults import ApiError, json_response
from tests.standin.model import APPLICATION_ID, BOT_USER, EPHEMERAL, TOKEN, Message, Upload, embed_text

REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
# An edit that begins like this is not yet the answer.
PROGRESS_REPORT = "Forecasting:"
ROUTES = []


@dataclass
class Request:
    method: str
    path: str
    body: dict | list = field(repr=False)
    files: list[Upload]
    at: float


def route(method, pattern):
    def register(handler):
        ROUTES.append((method, re.compile(pattern), handler))
        return handler

    return register


async def read_request(request):
    body, files = {}, []
    if request.content_type == "application/json":
        body = json.loads(await request.read())
    elif request.can_read_body:
        form = await request.post()
        body = json.loads(form["payload_json"])
        for part in form.values():
            if isinstance(part, web.FileField):
                with part.file as file:
                    files.append(Upload(part.filename, file.read()))
    return Request(request.method, "/" + request.match_info["path"], body, files, time.perf_counter())


def respond(discord, request, authorization):
    try:
        if not request.path.startswith(("/interactions/", "/webhooks/")) and authorization != f"Bot {TOKEN}":
            raise ApiError(401, 0, "401: Unauthorized")
        for method, pattern, handler in ROUTES:
            if method == request.method and (match := pattern.fullmatch(request.path)):
                result = handler(discord, request, *map(int, match.groups()))
                return web.Response(status=204) if result is None else json_response(result)
        raise ApiError(404, 0, f"The stand-in has no route for {request.method} {request.path}")
    except ApiError as error:
        return error.response


def check_size(body):
    descriptions = [embed.get("description") or "" for embed in body.get("embeds") or []]
    if (
        len(body.get("content") or "") > 2000
        or sum(map(len, embed_text(body))) > 6000
        or any(len(description) > 4096 for description in descriptions)
    ):
        raise ApiError(400, 50035, "Invalid Form Body")


def post(discord, channel, body, files, author=None):
    check_size(body)
    message = Message(
        discord.snowflake(), channel, body, files, author if (body.get("flags") or 0) & EPHEMERAL else None
    )
    channel.messages.append(message)
    return message


def edit(message, body, files):
    check_size(body)
    message.body = message.body | body | {"flags": message.body.get("flags")}
    message.files = files or message.files
    return message


def find_channel(discord, channel_id):
    channel = discord.channels.get(channel_id)
    if channel is None or channel.deleted:
        raise ApiError(404, 10003, "Unknown Channel")
    return channel


def find_message(channel, message_id):
    for message in reversed(channel.messages):
        if message.id == message_id:
            return message
    raise ApiError(404, 10008, "Unknown Message")


def find_acknowledged(discord, interaction_id):
    interaction = discord.interactions.get(interaction_id)
    if interaction is None or not interaction.acknowledged:
        raise ApiError(404, 10015, "Unknown Webhook")
    return interaction


@route("GET", "/users/@me")
def current_user(discord, request):
    return BOT_USER.payload()


@route("GET", "/oauth2/applications/@me")
def application(discord, request):
    return {
        "id": str(APPLICATION_ID),
        "name": BOT_USER.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": BOT_USER.payload(),
        "verify_key": "",
    }


@route("GET", "/gateway/bot")
def gateway(discord, request):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": discord.gateway.url, "shards": 1, "session_start_limit": limit}


@route("GET", r"/applications/\d+/commands")
def list_commands(discord, request):
    return discord.commands


@route("PUT", r"/applications/\d+/commands")
def sync_commands(discord, request):
    discord.commands = [
        command | {"id": str(discord.snowflake()), "application_id": str(APPLICATION_ID)} for command in request.body
    ]
    return discord.commands


@route("POST", "/users/@me/channels")
def open_dm(discord, request):
    user = discord.users.get(int(request.body["recipient_id"]))
    if user is None:
        raise ApiError(400, 50033, "Invalid Recipient(s)")
    return user.dm.payload()


@route("GET", r"/guilds/\d+/members/(\d+)")
def get_member(discord, request, user_id):
    return {"user": discord.users[user_id].payload(), "roles": [], "flags": 0}


@route("GET", r"/channels/(\d+)")
def get_channel(discord, request, channel_id):
    return find_channel(discord, channel_id).payload()


@route("POST", r"/channels/(\d+)/messages")
def send(discord, request, channel_id):
    channel = find_channel(discord, channel_id)
    if channel.recipient and not channel.recipient.dms_open:
        raise ApiError(403, 50007, "Cannot send messages to this user")
    nonce = str(request.body.get("nonce", ""))
    if len(nonce) > 25:
        raise ApiError(400, 50035, "Invalid Form Body")
    if request.body.get("enforce_nonce") and nonce in discord.nonces:
        return discord.nonces[nonce].payload()
    message = post(discord, channel, request.body, request.files)
    if nonce:
        discord.nonces[nonce] = message
    return message.payload()


@route("PATCH", r"/channels/(\d+)/messages/(\d+)")
def edit_message(discord, request, channel_id, message_id):
    return edit(find_message(find_channel(discord, channel_id), message_id), request.body, request.files).payload()


@route("DELETE", r"/channels/(\d+)/messages/(\d+)")
def delete_message(discord, request, channel_id, message_id):
    channel = find_channel(discord, channel_id)
    channel.messages.remove(find_message(channel, message_id))


@route("POST", r"/interactions/(\d+)/\w+/callback")
def first_response(discord, request, interaction_id):
    interaction = discord.interactions.get(interaction_id)
    if interaction is None:
        raise ApiError(404, 10062, "Unknown interaction")
    if interaction.acknowledged:
        raise ApiError(400, 40060, "Interaction has already been acknowledged.")
    kind, data = request.body["type"], request.body.get("data") or {}
    if kind in (REPLY, DEFER_REPLY):
        interaction.message = post(discord, interaction.channel, data, request.files, interaction.user)
    elif kind in (UPDATE, DEFER_UPDATE):
        interaction.message = edit(interaction.pressed, data, request.files)
    elif kind == CHOICES:
        interaction.choices = data["choices"]
    elif kind == MODAL:
        interaction.modal = data
    interaction.acknowledged = True
    interaction.deferred = kind in (DEFER_REPLY, DEFER_UPDATE)
    if not interaction.deferred:
        interaction.mark_answered(request.at)
    result = {"interaction": {"id": str(interaction_id), "type": interaction.payload["type"]}}
    if kind in (REPLY, UPDATE):
        result["interaction"]["response_message_id"] = str(interaction.message.id)
        result["resource"] = {"type": kind, "message": interaction.message.payload()}
    return result


@route("PATCH", r"/webhooks/\d+/token(\d+)/messages/@original")
def edit_response(discord, request, interaction_id):
    interaction = find_acknowledged(discord, interaction_id)
    if not edit(interaction.message, request.body, request.files).text.startswith(PROGRESS_REPORT):
        interaction.mark_answered(request.at)
    return interaction.message.payload()


@route("PATCH", r"/webhooks/\d+/token(\d+)/messages/(\d+)")
def edit_sent(discord, request, interaction_id, message_id):
    for message in find_acknowledged(discord, interaction_id).messages:
        if message.id == message_id:
            return edit(message, request.body, request.files).payload()
    raise ApiError(404, 10008, "Unknown Message")


@route("DELETE", r"/webhooks/\d+/token(\d+)/messages/@original")
def delete_response(discord, request, interaction_id):
    interaction = find_acknowledged(discord, interaction_id)
    if interaction.message not in interaction.channel.messages:
        raise ApiError(404, 10008, "Unknown Message")
    interaction.channel.messages.remove(interaction.message)
    interaction.message = None


@route("POST", r"/webhooks/\d+/token(\d+)")
def follow_up(discord, request, interaction_id):
    interaction = find_acknowledged(discord, interaction_id)
    placeholder = interaction.message if interaction.message is not interaction.pressed else None
    if placeholder and not interaction.answered.is_set():
        # The first followup after a defer fills in the placeholder, and keeps its visibility.
        return edit_response(discord, request, interaction_id)
    message = post(discord, interaction.channel, request.body, request.files, interaction.user)
    interaction.followups.append(message)
    interaction.mark_answered(request.at)
    return message.payload()
