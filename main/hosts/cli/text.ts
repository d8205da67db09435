import type { Command } from 'commander'
import { withService } from './with-service.ts'

export function addText(program: Command): void {
  program
    .command('text')
    .description('print each paragraph as a line of JSON')
    .argument('<FILE.docx>')
    .action(async (file: string) => {
      const paragraphs = await withService((service) => service.call('file.text', { file }))
      process.stdout.write(paragraphs.map((paragraph) => `${JSON.stringify(paragraph)}\n`).join(''))
    })
}
