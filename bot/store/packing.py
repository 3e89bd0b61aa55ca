"""Long log entries are stored compressed, since every table waits while one is written."""

import zlib

_PACKED_FROM = 16 * 1024


def pack(entry: bytes) -> bytes:
    return entry if len(entry) < _PACKED_FROM else zlib.compress(entry, 1)


def is_packed(stored: bytes) -> bool:
    return not stored.startswith(b"{")


def unpack(stored: bytes) -> bytes:
    return zlib.decompress(stored) if is_packed(stored) else stored
