export default `
-- Identical files share a session, which lasts while any of them is remembered.
CREATE TABLE session_files (
  session_id TEXT NOT NULL REFERENCES sessions(id) ON DELETE CASCADE,
  path TEXT NOT NULL,
  opened_at INTEGER NOT NULL,
  PRIMARY KEY (session_id, path)
) STRICT, WITHOUT ROWID;
INSERT INTO session_files SELECT id, path, opened_at FROM sessions WHERE kind = 'window';

-- A long paragraph, once for all the suggestions that saw it.
CREATE TABLE seen_texts (
  session_id TEXT NOT NULL REFERENCES sessions(id) ON DELETE CASCADE,
  digest TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (session_id, digest)
) STRICT;
`
