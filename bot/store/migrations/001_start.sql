-- Marks the file as Ordeal's: the letters ORDL.
PRAGMA application_id = 0x4F52444C;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    gm_id INTEGER NOT NULL,
    closed_at INTEGER,
    next_tick INTEGER,
    seat BLOB NOT NULL,
    world BLOB NOT NULL
);
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE closed_at IS NULL;
CREATE INDEX closed_tables ON tables (closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX tables_by_gm ON tables (gm_id);
CREATE INDEX tables_by_tick ON tables (next_tick) WHERE next_tick IS NOT NULL;

CREATE TABLE sheets (
    table_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    sheet BLOB NOT NULL,
    PRIMARY KEY (table_id, id)
);

CREATE TABLE characters (
    table_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;

-- The id is the interaction's, so that one delivered twice applies once. A tick has a negative id.
CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    user_id INTEGER,
    undone INTEGER NOT NULL DEFAULT 0,
    entry BLOB NOT NULL
);
CREATE UNIQUE INDEX log_by_table ON log (table_id, number);

CREATE TABLE undo_steps (
    table_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    step BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- Table 0 stands for play without a table.
CREATE TABLE buttons (
    table_id INTEGER NOT NULL,
    id TEXT NOT NULL PRIMARY KEY,
    used INTEGER NOT NULL DEFAULT 0,
    button BLOB NOT NULL
) WITHOUT ROWID;
CREATE INDEX buttons_by_table ON buttons (table_id);

-- retry_at is 0 for a letter that may go now, a real time for one that must wait, and NULL for one that is parked.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    destination INTEGER NOT NULL,
    is_dm INTEGER NOT NULL,
    urgent INTEGER NOT NULL,
    retry_at INTEGER DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    gm_told INTEGER NOT NULL DEFAULT 0,
    message BLOB NOT NULL
);
CREATE INDEX outbox_by_destination ON outbox (destination);
CREATE INDEX outbox_by_turn ON outbox (retry_at, urgent DESC);
CREATE INDEX outbox_untold ON outbox (table_id) WHERE retry_at IS NULL AND NOT gm_told;

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    dm_channel_id INTEGER,
    chosen_table_id INTEGER
);

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- Every table whose rows have ever named a user, so that their data is found without a search of the whole file.
-- Triggers fill it, so no action can forget to; once a user is known, they write nothing.
CREATE TABLE members (
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, table_id) ON CONFLICT IGNORE
) WITHOUT ROWID;
CREATE INDEX members_by_table ON members (table_id);

CREATE TRIGGER first_gm AFTER INSERT ON tables WHEN new.gm_id BEGIN
    INSERT INTO members VALUES (new.gm_id, new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER later_gm AFTER UPDATE OF gm_id ON tables WHEN new.gm_id AND new.gm_id != old.gm_id BEGIN
    INSERT INTO members VALUES (new.gm_id, new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER caller AFTER INSERT ON log WHEN new.user_id BEGIN
    INSERT INTO members VALUES (new.user_id, new.table_id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER owner_and_borrower AFTER INSERT ON characters BEGIN
    INSERT INTO members SELECT value, new.table_id
    FROM json_each(json_extract(CAST(new.state AS TEXT), '$[0].owner', '$[0].borrower'))
    WHERE value ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER presser AFTER INSERT ON buttons BEGIN
    INSERT INTO members SELECT id, new.table_id
    FROM (SELECT json_extract(CAST(new.button AS TEXT), '$.only_for') AS id)
    WHERE id ON CONFLICT DO NOTHING;
END;
