export { ModelPicker, ModelSelect } from './ModelSelect.tsx'
export { Destinations, SendsTo } from './SendsTo.tsx'
export { ensureModel, openRates, useChosenModel } from './store.ts'

/** The codes of failures whose remedy is in the providers' settings. */
export const FIXED_IN_SETTINGS = ['key-refused', 'key-missing', 'no-balance', 'not-found', 'unreachable', 'timed-out']
