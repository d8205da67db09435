import { execFile, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** The system's own Python is the one that has LibreOffice's bindings. */
const PYTHON = '/usr/bin/python3'

export const hasLibreOffice =
  spawnSync(PYTHON, ['-c', 'import shutil, uno; assert shutil.which("soffice")']).status === 0
export const NO_LIBREOFFICE = 'LibreOffice or python3-uno is not installed'

/** The body paragraphs of each file, after doing that to all of its tracked changes. `list` gives its changes and comments instead.
 * `notes-then-reject` says which notes are blank, and then rejects and gives the text of the notes, the body and the frames. */
export async function readInLibreOffice(
  jobs: [path: string, changes: 'keep' | 'accept' | 'reject' | 'list' | 'notes-then-reject'][],
) {
  const { stdout } = await promisify(execFile)(
    PYTHON,
    [join(import.meta.dirname, 'libreoffice.py'), JSON.stringify(jobs)],
    { maxBuffer: 2 ** 28 },
  )
  return JSON.parse(stdout) as string[][]
}
