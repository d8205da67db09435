import { defineMessages } from '../../i18n/index.ts'

function span(seconds: number): { hours: number; minutes: number } {
  const minutes = Math.ceil(seconds / 60)
  return { hours: Math.floor(minutes / 60), minutes: minutes % 60 }
}

export const messages = defineMessages({
  title: { en: 'Thorough check', zh: '精细检查' },
  offer: {
    en: 'A small model reads each sentence on this computer, and finds errors that only the context shows. No text is sent.',
    zh: '在本机用小模型逐句通读，找出要联系上下文才能发现的错误，不会向外发送任何文字。',
  },
  pitch: { en: 'Reads in context, on this computer, with no key.', zh: '在本机联系上下文逐句通读，无需密钥。' },
  start: { en: 'Check thoroughly', zh: '开始精细检查' },
  downloadAndStart: {
    en: (size: string) => `Check thoroughly (${size} download)`,
    zh: (size: string) => `精细检查（需下载 ${size}）`,
  },
  noThanks: { en: 'Do not offer this', zh: '不再提示' },
  downloading: { en: 'Downloading the model…', zh: '正在下载模型…' },
  converting: { en: 'Preparing the model…', zh: '正在准备模型…' },
  reading: { en: 'Checking thoroughly…', zh: '正在精细检查…' },
  paused: { en: 'Thorough check paused', zh: '精细检查已暂停' },
  progress: { en: 'Progress of the thorough check', zh: '精细检查进度' },
  timeLeft: {
    en: (seconds: number) => {
      const { hours, minutes } = span(seconds)
      return seconds < 60 ? 'under a minute left' : `about ${hours ? `${hours} h ` : ''}${minutes} min left`
    },
    zh: (seconds: number) => {
      const { hours, minutes } = span(seconds)
      return seconds < 60 ? '还剩不到 1 分钟' : `约剩 ${hours ? `${hours} 小时 ` : ''}${minutes} 分钟`
    },
  },
  pause: { en: 'Pause the thorough check', zh: '暂停精细检查' },
  resume: { en: 'Resume', zh: '继续' },
  cancel: { en: 'Stop for this file', zh: '本文件不再检查' },
  retry: { en: 'Retry', zh: '重试' },
  settings: { en: 'Settings', zh: '设置' },

  when: { en: 'When a file is opened', zh: '打开文件时' },
  always: { en: 'Check it thoroughly', zh: '自动进行精细检查' },
  ask: { en: 'Offer the check', zh: '询问是否检查' },
  never: { en: 'Do nothing', zh: '不检查，也不询问' },
  models: { en: 'Models', zh: '模型' },
  zh: { en: 'Chinese', zh: '中文' },
  en: { en: 'English', zh: '英文' },
  installed: { en: (size: string) => `${size} on this computer`, zh: (size: string) => `已安装，占用 ${size}` },
  notInstalled: { en: 'Not downloaded', zh: '未下载' },
  partly: { en: (size: string) => `${size} downloaded so far`, zh: (size: string) => `已下载 ${size}` },
  download: { en: (size: string) => `Download (${size})`, zh: (size: string) => `下载（${size}）` },
  stop: { en: 'Stop', zh: '停止' },
  remove: { en: 'Remove', zh: '删除' },
  keptIn: { en: (folder: string) => `Kept in ${folder}`, zh: (folder: string) => `存放位置：${folder}` },
  import: { en: 'Import a folder…', zh: '从文件夹导入…' },
  importHint: {
    en: 'With no network: on another computer, download model.safetensors and tokenizer.json from the model’s page, and choose the folder that holds them.',
    zh: '无法联网时，可在其他电脑上从模型主页下载 model.safetensors 和 tokenizer.json，再选择存放它们的文件夹。',
  },
  mirror: { en: 'Mirror', zh: '镜像地址' },
  mirrorHint: {
    en: 'For where huggingface.co is out of reach. Whatever a mirror sends is checked against the publisher’s hash.',
    zh: '无法访问 huggingface.co 时填写。从镜像下载的文件会按发布方的哈希值校验。',
  },
})

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`
}
