export default `
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE chats (id TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;

CREATE TABLE entries (
  id INTEGER PRIMARY KEY,
  chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  at INTEGER NOT NULL,
  body TEXT NOT NULL
) STRICT;
CREATE INDEX entries_by_chat ON entries (chat_id, id);

CREATE VIRTUAL TABLE entry_search USING fts5 (text, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO entry_search (entry_search, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER entries_unindex AFTER DELETE ON entries BEGIN
  DELETE FROM entry_search WHERE rowid = old.id;
END;
`
