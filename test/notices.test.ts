import { expect, test, vi } from 'vitest'

test('a success replaces the last one, and leaves warnings standing', async () => {
  vi.stubGlobal('window', { stet: { subscribe: () => () => {} } })
  const { notify, useNotices } = await import('../renderer/app/notices.ts')
  notify('success', { en: 'Exported a', zh: '' })
  notify('warning', { en: 'One picture was left out', zh: '' })
  notify('success', { en: 'Exported b', zh: '' })
  expect(useNotices.getState().notices.map(({ message }) => message.en)).toEqual([
    'One picture was left out',
    'Exported b',
  ])
})
