// `npm run eval` scores the built-in spelling and grammar checks. `-- --clean FILE…` counts their findings in
// files of correct sentences, one a line, and `-- --base-url URL --model NAME` scores a model review.
// `-- --gates` counts the labelled corrections that the gates would hold back, and `-- --thorough` adds the
// on-device models.
// `-- --house-style` plants strays of format in real documents, and mends those documents by each style.
import { hasShared, NO_SHARED } from '../support/shared.ts'

const args = process.argv.slice(2)
if (args[0] === '--clean') await (await import('./offline.ts')).countFalseAlarms(args.slice(1))
else if (!hasShared) {
  console.error(`Nothing was scored: ${NO_SHARED}.`)
  process.exitCode = 2
} else if (args[0] === '--gates') await (await import('./gates.ts')).evaluateGates(args)
else if (args[0] === '--thorough') await (await import('./thorough/index.ts')).evaluateThorough(args.slice(1))
else if (args[0] === '--house-style') await (await import('./house-style.ts')).houseStyle(...args.slice(1))
else if (args.length > 0) await (await import('./model.ts')).evaluateModel(args)
else await (await import('./offline.ts')).evaluateBuiltIn()
