export default `
CREATE TABLE vault (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  -- Encrypted by the system's keyring.
  sealed BLOB NOT NULL,
  updated_at INTEGER NOT NULL,
  used_at INTEGER
) STRICT;

CREATE TABLE secret_history (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  pending_id TEXT,
  name TEXT NOT NULL,
  action TEXT NOT NULL,
  destination TEXT
) STRICT;
CREATE INDEX secret_history_by_pending ON secret_history (pending_id);

-- A row lasts from the person's confirmation until the last old byte is gone, so that a crash can't cut a scrub short.
CREATE TABLE scrubs (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  sealed BLOB NOT NULL,
  sealed_by TEXT NOT NULL
) STRICT;
`
