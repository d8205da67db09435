import { readdirSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { hasLibreOffice, NO_LIBREOFFICE } from '../support/libreoffice.ts'
import { differencesAfterRejecting } from '../support/reviewed-copies.ts'
import { hasShared, NO_SHARED, shared } from '../support/shared.ts'

test('LibreOffice finds the notes and, after Reject All, the text of every real document in its reviewed copy', async () => {
  test.skip(!hasShared, NO_SHARED)
  test.skip(!hasLibreOffice, NO_LIBREOFFICE)
  test.setTimeout(30 * 60_000)
  const names = readdirSync(shared('real')).filter((name) => name.endsWith('.docx'))
  // LibreOffice's own: once this file has comments, it reads a floating table into a frame, after the body.
  const { 'zh-design-2.docx': floating = 'another order', ...others } = await differencesAfterRejecting(names)
  expect([floating, others]).toEqual(['another order', {}])
})
