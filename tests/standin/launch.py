"""Run the real bot against the stand-in at STANDIN_URL: `python -m tests.standin.launch`."""

import ipaddress
import os
import socket
import sys
from datetime import UTC, datetime, timedelta

import discord
import yarl
from discord.gateway import DiscordWebSocket


def require_loopback(host):
    try:
        allowed = ipaddress.ip_address(host).is_loopback
    except ValueError:
        allowed = False
    if not allowed:
        raise PermissionError(f"Only loopback addresses may be reached from here, not {host!r}")


def refuse_other_hosts():
    connect, getaddrinfo = socket.socket.connect, socket.getaddrinfo

    def checked_connect(self, address):
        if isinstance(address, tuple):
            require_loopback(address[0])
        return connect(self, address)

    def checked_getaddrinfo(host, *args, **kwargs):
        require_loopback(host)
        return getaddrinfo(host, *args, **kwargs)

    socket.socket.connect, socket.getaddrinfo = checked_connect, checked_getaddrinfo


def point_at_stand_in():
    refuse_other_hosts()
    url = yarl.URL(os.environ["STANDIN_URL"])
    discord.http.Route.BASE = str(url / "api/v10")
    discord.Asset.BASE = str(url)
    DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "gateway"
    if ahead := timedelta(seconds=float(os.environ.get("STANDIN_AHEAD", 0))):
        discord.utils.utcnow = lambda: datetime.now(UTC) + ahead


def main():
    point_at_stand_in()
    from bot import cli

    sys.exit(cli.main(["run"]))


if __name__ == "__main__":
    main()
