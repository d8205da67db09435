// `npm run bench` runs every section; `npm run bench -- NAME…` runs some.
// A section is a module whose default export measures, prints its figures, and may return false for a missed target.

const SECTIONS: Record<string, () => Promise<{ default: () => Promise<boolean | void> }>> = {
  checks: () => import('./checks.ts'),
  'checks-english': () => import('./checks-english.ts'),
  thorough: () => import('./thorough.ts'),
  agent: () => import('./agent.ts'),
  save: () => import('./save.ts'),
  revisions: () => import('./revisions.ts'),
  compare: () => import('./compare.ts'),
  'long-paragraph': () => import('./long-paragraph.ts'),
  'document-checks': () => import('./document-checks.ts'),
  'house-style': () => import('./house-style.ts'),
  window: () => import('./window.ts'),
  'window-shapes': () => import('./window-shapes.ts'),
  typing: () => import('./typing.ts'),
  'model-review': () => import('./model-review.ts'),
}

const asked = process.argv.slice(2)
const unknown = asked.filter((name) => !Object.hasOwn(SECTIONS, name))
if (unknown.length > 0) {
  console.error(`No section is named ${unknown.join(', ')}. There are: ${Object.keys(SECTIONS).join(', ')}.`)
  process.exit(2)
}
for (const name of asked.length > 0 ? asked : Object.keys(SECTIONS)) {
  console.log(`\n## ${name}\n`)
  try {
    const { default: measure } = await SECTIONS[name]!()
    if ((await measure()) === false) process.exitCode = 1
  } catch (error) {
    console.error(error)
    process.exitCode = 1
  }
}
