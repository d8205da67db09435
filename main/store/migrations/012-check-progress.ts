export default `
-- How far the built-in checks have read. It counts only under the rules that it was made with.
CREATE TABLE check_progress (
  session_id TEXT PRIMARY KEY REFERENCES sessions(id) ON DELETE CASCADE,
  rules_hash TEXT NOT NULL,
  progress TEXT NOT NULL
) STRICT;
`
