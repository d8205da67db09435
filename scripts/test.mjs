import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { runScript } from './in-electron.mjs'
import { exitWith } from './processes.mjs'

/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */
/** @typedef {{ run(results: string, filters: string[]): Promise<number>, count(json: string): Counts }} Suite */

/**
 * @param {string} project
 * @returns {Suite}
 */
function playwright(project) {
  return {
    run: (results, filters) =>
      runScript(
        ['node_modules/@playwright/test/cli.js', 'test', `--project=${project}`, '--reporter=list,json', ...filters],
        {
          display: true,

          env: { PLAYWRIGHT_JSON_OUTPUT_NAME: results },
        },
      ),
    count(json) {
      const { expected, unexpected, flaky, skipped } = JSON.parse(json).stats
      return { passed: expected, failed: unexpected + flaky, skipped }
    },
  }
}

/**
 * @param {string[]} options
 * @returns {Suite}
 */
function vitest(...options) {
  return {
    run: (results, filters) =>
      runScript([
        'node_modules/vitest/vitest.mjs',
        'run',
        '--reporter=default',
        '--reporter=json',
        `--outputFile=${results}`,
        ...options,
        ...filters,
      ]),
    count(json) {
      const { numPassedTests, numFailedTests, numPendingTests } = JSON.parse(json)
      return { passed: numPassedTests, failed: numFailedTests, skipped: numPendingTests }
    },
  }
}

/** @type {Record<string, Suite>} */
const SUITES = {
  '--unit': vitest(),
  '--real': vitest('--config=test/real/vitest.config.ts'),
  '--e2e': playwright('e2e'),
  '--corpus': playwright('corpus'),
  '--installed': playwright('installed'),
}

await exitWith(async () => {
  const args = process.argv.slice(2)
  const named = args.filter((argument) => argument in SUITES)
  const filters = args.filter((argument) => !(argument in SUITES))
  const folder = mkdtempSync(join(tmpdir(), 'stet-results-'))
  const total = { passed: 0, failed: 0, skipped: 0 }
  for (const name of named.length > 0 ? named : ['--unit', '--e2e']) {
    const suite = /** @type {Suite} */ (SUITES[name])
    const results = join(folder, `${name}.json`)
    const status = await suite.run(results, filters)
    const counts = existsSync(results)
      ? suite.count(readFileSync(results, 'utf8'))
      : { passed: 0, failed: 0, skipped: 0 }
    total.passed += counts.passed
    total.skipped += counts.skipped
    // A suite that broke outside any test still counts as a failure.
    total.failed += Math.max(counts.failed, status === 0 ? 0 : 1)
  }
  rmSync(folder, { recursive: true })
  if (total.skipped > 0) console.log(`\nSkipped tests: ${total.skipped}`)
  console.log(`\n${total.passed} passed, ${total.failed} failed`)
  return total.failed === 0 ? 0 : 1
})
