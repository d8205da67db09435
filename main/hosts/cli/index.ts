import { Command, CommanderError } from 'commander'
import { toProblem } from '../../core/errors.ts'
import { addCompare } from '../../features/compare/cli.ts'
import { addExam } from '../../features/exam/cli.ts'
import { addRevisions } from '../../features/revisions/cli.ts'
import { addModels } from '../../features/thorough/cli.ts'
import { addScrub } from '../../features/scrub/cli.ts'
import { addHouseStyle } from '../../features/house-style/cli.ts'
import { addTest } from '../../features/writing-tests/cli.ts'
import { dataHome } from '../../platform/home.ts'
import { removeLeftovers } from '../../platform/leftovers.ts'
import { appVersion } from '../../platform/paths.ts'
import { EXIT, note } from '../../platform/terminal.ts'
import { checkAuthor } from '../../service/output-names.ts'
import { addApply } from './apply.ts'
import { addMcp } from './mcp.ts'
import { addReview } from './review.ts'
import { addText } from './text.ts'
import { withService } from './with-service.ts'

const program = new Command('stet')
  .description('Review Word files. With no command, or only a file, Stet opens its window.')
  .usage('[FILE.docx] | <command> [options]')
  .version(appVersion())
  .exitOverride()
  .hook('preAction', (_program, action) => {
    removeLeftovers(dataHome())
    // Where the name comes from the settings, an empty one asks for the default.
    const { author } = action.opts<{ author?: string }>()
    if (author !== undefined && (author.trim() || !['review', 'mcp'].includes(action.name()))) checkAuthor(author)
  })

addText(program)
addApply(program)
addReview(program)
addRevisions(program, withService)
addCompare(program, withService)
addScrub(program, withService)
addTest(program, withService)
addHouseStyle(program, withService)
addExam(program, withService)
addMcp(program)
addModels(program, withService)

// Piping into `head` is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? 0 : EXIT.couldNotRun),
)

try {
  await program.parseAsync(process.argv.slice(2), { from: 'user' })
} catch (error) {
  const isUsage = error instanceof CommanderError
  if (!isUsage) note(toProblem(error).message)
  process.exitCode = isUsage && error.exitCode === 0 ? EXIT.done : EXIT.couldNotRun
}
