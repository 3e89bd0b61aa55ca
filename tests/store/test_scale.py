"""What keeps start-up and ordinary calls as cheap with 100,000 tables as with ten."""

import re

from bot.store import database
from tests.faults.scenes import HOUR, query


async def test_no_statement_scans_a_stored_table(game, monkeypatch):
    statements, prepare = set(), database._prepare

    def traced(connection, path):
        prepare(connection, path)
        connection.set_trace_callback(statements.add)

    monkeypatch.setattr(database, "_prepare", traced)
    await game.restart()
    await game.open("gurps", "Mara: HT 12")
    game.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    game.env.inject_error("POST", "/channels/*/messages", status=403, times=2)
    for line in ("/gm roll what: 3d", "/clock run every: 1h", "/clock advance by: 1h", "/undo", "/table export"):
        await game.do(line)
    await game.wait(HOUR)
    for line in ("/gm log", "/table close", "/table reopen", "/privacy"):
        await game.do(line, where="dm")
    await game.press("Erase")
    await game.do("/privacy", by=game.ann)
    await game.press("Erase", by=game.ann)

    queries = [sql for sql in statements if sql.startswith(("SELECT", "UPDATE", "DELETE"))]
    # The outbox is nearly always empty, and an index by table would cost every letter a write.
    queries = [sql for sql in queries if not sql.startswith("DELETE FROM outbox WHERE table_id")]
    assert len(queries) > 30
    stored = {name for (name,) in query(game.database, "SELECT name FROM sqlite_master WHERE type = 'table'")}
    for sql in queries:
        for *_, step in query(game.database, f"EXPLAIN QUERY PLAN {sql}"):
            scanned = re.match(r"SCAN (?:TABLE )?(\w+)", step)
            assert not (scanned and scanned[1] in stored), sql
