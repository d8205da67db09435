export default `
ALTER TABLE exam_progress ADD COLUMN schedules TEXT NOT NULL DEFAULT '{}';

-- SQLite cannot widen a CHECK, so the table is made again without one. The order of its rows is kept.
CREATE TABLE exam_records_next (
  session_id TEXT NOT NULL REFERENCES sessions(id) ON DELETE CASCADE,
  kind TEXT NOT NULL,
  id TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (session_id, kind, id)
) STRICT;
INSERT INTO exam_records_next SELECT * FROM exam_records ORDER BY rowid;
DROP TABLE exam_records;
ALTER TABLE exam_records_next RENAME TO exam_records;
`
