-- The name is kept beside the sheet, so that a user's characters can be listed without reading their sheets.
ALTER TABLE sheets ADD COLUMN name TEXT NOT NULL DEFAULT '';
UPDATE sheets SET name = json_extract(CAST(sheet AS TEXT), '$.name');
CREATE INDEX sheet_names ON sheets (table_id, id, name);

CREATE TABLE deleted_characters (
    table_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    owner INTEGER,
    deleted_at INTEGER NOT NULL,
    game_time INTEGER NOT NULL,
    sheet BLOB NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (table_id, id)
);
CREATE INDEX deleted_by_age ON deleted_characters (deleted_at);

-- A step that has been undone holds the later values, for Redo. Quiet ticks in a row share one step.
ALTER TABLE undo_steps ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE undo_steps ADD COLUMN quiet INTEGER NOT NULL DEFAULT 0;

-- Undo withdraws the buttons of a change, and Redo gives them back.
ALTER TABLE buttons ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;

-- The ids of the characters and users that a letter names, as JSON. NULL where they are not known.
ALTER TABLE outbox ADD COLUMN mentions TEXT;

CREATE INDEX closed_by_channel ON tables (channel_id, closed_at) WHERE closed_at IS NOT NULL;

-- Messages that the bot may edit later. The record is NULL once only a last edit is left to deliver.
-- A private reply can be edited only through its interaction's token, which lasts 15 minutes.
CREATE TABLE kept (
    table_id INTEGER NOT NULL,
    key INTEGER NOT NULL,
    message_id INTEGER,
    token TEXT,
    record BLOB,
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;
ALTER TABLE outbox ADD COLUMN revises INTEGER;

-- A user's tables are found through members, since a table may have several GMs.
DROP INDEX tables_by_gm;
