export default `
CREATE TABLE outputs (
  -- Names one written copy. A rewrite makes a new copy and then hands it the id.
  copy TEXT PRIMARY KEY,
  -- NULL while a rewrite is unfinished, and while a deleted copy waits to be swept.
  id TEXT UNIQUE,
  chat_id TEXT NOT NULL,
  command TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  ended_at INTEGER,
  status TEXT NOT NULL,
  exit_code INTEGER,
  signal TEXT,
  total_bytes INTEGER NOT NULL,
  total_lines INTEGER NOT NULL,
  dropped_bytes INTEGER NOT NULL,
  loss TEXT,
  disk_bytes INTEGER NOT NULL,
  pinned INTEGER NOT NULL DEFAULT 0,
  -- The id of the process that is writing this copy.
  writer INTEGER
) STRICT;
CREATE INDEX outputs_by_time ON outputs (started_at);
CREATE INDEX outputs_by_chat ON outputs (chat_id);
CREATE INDEX outputs_being_written ON outputs (writer) WHERE writer IS NOT NULL;

CREATE TABLE output_blobs (
  copy TEXT NOT NULL REFERENCES outputs,
  -- The offset and the line number of its first byte.
  start INTEGER NOT NULL,
  line INTEGER NOT NULL,
  size INTEGER NOT NULL,
  markers INTEGER NOT NULL,
  -- zstd of JSON: the labels of its markers and the ranges that came from stderr.
  notes BLOB,
  -- zstd of the masked bytes.
  data BLOB NOT NULL,
  PRIMARY KEY (copy, start)
) STRICT;
CREATE INDEX output_blobs_by_line ON output_blobs (copy, line, start);
CREATE INDEX output_blobs_with_markers ON output_blobs (copy, start) WHERE markers > 0;
`
