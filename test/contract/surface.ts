// What programs and stored data can see of Stet, read from the running product.
import { hash } from 'node:crypto'
import { MIGRATIONS } from '../../main/store/migrations/index.ts'
import { stet } from '../support/cli.ts'
import { startService } from '../support/service.ts'

/** The usage line and the flags of a command, each flag with its choices. */
export async function commandLine(command: string) {
  const help = (await stet([command, '--help'])).stdout
  const entries = help.split(/\n(?= {2}-)/).slice(1)
  const flags = entries.map((entry) => {
    const choices = /choices: ("[^"]+"(?:, "[^"]+")*)/.exec(entry.replace(/\s+/g, ' '))?.[1]
    const flag = /--[\w-]+( <)?/.exec(entry)!
    return [flag[0].replace(' <', ''), { takesValue: !!flag[1], choices: JSON.parse(`[${choices ?? ''}]`) as string[] }]
  })
  return { arguments: help.split('\n')[0]!.match(/<[^>]+>/g), flags: Object.fromEntries(flags) }
}

/** Descriptions are prose for a model, and may be reworded. */
export async function mcpTools() {
  const tools = await startService().service.call('mcp.tools', {})
  const withoutProse = (schema: object) =>
    JSON.parse(JSON.stringify(schema), (key, value) =>
      key === 'description' && typeof value === 'string' ? undefined : value,
    )
  return Object.fromEntries(
    tools.map(({ name, access, inputSchema }) => [name, { access, ...withoutProse(inputSchema) }]),
  )
}

export async function ruleIds() {
  return (await startService().service.call('checks.rules', {})).map(({ id }) => id)
}

export const migrationHashes = () => MIGRATIONS.map((sql) => hash('sha256', sql))

/** Each group of settings by its stored name, as the command that shows it gives it. */
export async function settingsGroups({ service }: Pick<ReturnType<typeof startService>, 'service'>) {
  const skills = await service.call('skills.list', {})
  return {
    general: await service.call('settings.read', {}),
    checks: await service.call('checks.settings', {}),
    documentChecks: await service.call('documentChecks.read', {}),
    review: await service.call('review.readSettings', {}),
    models: { chosen: (await service.call('providers.list', {})).chosen },
    tracing: (await service.call('traces.settings', {})).settings,
    skills: { disabled: skills.filter(({ enabled }) => !enabled).map(({ folder }) => folder) },
    python: await service.call('python.settings', {}),
    'mcp-servers': await service.call('outside.read', {}),
    'mcp-server': await service.call('mcp.settings', {}),
  }
}
