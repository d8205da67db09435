import { readFileSync } from 'node:fs'
import { compareFiles } from '../../main/docx/compare/index.ts'
import { openDocument } from '../../main/docx/document.ts'

const [job, ...paths] = process.argv.slice(2)
const [old, now] = paths.map((name) => ({ name, bytes: readFileSync(name) }))
const before = process.cpuUsage()
if (job === 'compare') await compareFiles(old!, now!, 'Them')
else await Promise.all([old!, now!].map(({ bytes, name }) => openDocument(bytes, name)))
const { user, system } = process.cpuUsage(before)
console.log((user + system) / 1e6)
