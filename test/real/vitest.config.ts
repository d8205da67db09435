import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { include: ['test/real/*.real.ts'], testTimeout: 3_600_000, hookTimeout: 300_000, maxWorkers: 1 },
})
