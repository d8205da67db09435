import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { gunzipSync } from 'node:zlib'

/** A data file of an installed package, beside its entry point. Language data is never kept in the project. */
export function readPackageData(name: string, file: string): string {
  const entry = createRequire(import.meta.url).resolve(name)
  const bytes = readFileSync(join(dirname(entry), file))
  return (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString()
}
