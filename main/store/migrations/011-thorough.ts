export default `
-- Keyed by a hash of the sentence and the reader's version. Any session may read them; one owns them.
CREATE TABLE thorough_answers (
  key TEXT PRIMARY KEY,
  session_id TEXT NOT NULL REFERENCES sessions(id) ON DELETE CASCADE,
  answer TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX thorough_answers_by_session ON thorough_answers (session_id);

CREATE TABLE thorough_plans (
  session_id TEXT PRIMARY KEY REFERENCES sessions(id) ON DELETE CASCADE,
  digest TEXT NOT NULL,
  tally TEXT NOT NULL
) STRICT;
`
