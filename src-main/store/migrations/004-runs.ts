export default `
-- Schedules and hooks. The fingerprint is of what the person approved.
CREATE TABLE triggers (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  body TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  paused INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  started_by TEXT NOT NULL,
  status TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  ended_at INTEGER,
  output_id TEXT,
  -- The tool, its arguments and its result or error, all masked.
  body TEXT NOT NULL
) STRICT;
`
