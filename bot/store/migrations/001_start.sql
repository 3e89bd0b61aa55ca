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
CREATE INDEX closed_tables ON tables (channel_id, closed_at) WHERE closed_at IS NOT NULL;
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

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    destination INTEGER NOT NULL,
    is_dm INTEGER NOT NULL,
    urgent INTEGER NOT NULL,
    parked INTEGER NOT NULL DEFAULT 0,
    message BLOB NOT NULL
);

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    dm_channel_id INTEGER,
    chosen_table_id INTEGER
);

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
