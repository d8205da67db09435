import { count, defineMessages } from '../../i18n/index.ts'

export const messages = defineMessages({
  title: { en: 'Ask about the selection', zh: '就所选内容提问' },
  question: { en: 'Your question or instruction', zh: '问题或修改要求' },
  ask: { en: 'Ask', zh: '提问' },
  stop: { en: 'Stop', zh: '停止' },
  asking: { en: (model: string) => `Asking ${model}…`, zh: (model: string) => `正在询问 ${model}…` },
  unchanged: { en: 'The model proposed no change.', zh: '模型未提出修改。' },
  held: {
    en: (n: number) => `${count(n, 'change')} did not pass the gates. Each is listed as held back, with the reason.`,
    zh: (n: number) => `有 ${n} 处修改未通过把关，已连同原因列入“已拦截”。`,
  },
})
