export default `
-- Schedules and hooks, each with the fingerprint of what the person approved.
CREATE TABLE triggers (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL) STRICT;

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  body TEXT NOT NULL,
  status TEXT GENERATED ALWAYS AS (body ->> 'status')
) STRICT;
CREATE INDEX runs_by_status ON runs (status, id);
`
