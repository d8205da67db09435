import { count, defineMessages } from '../../i18n/index.ts'

export const HINTS = {
  atom: {
    en: 'A picture, an equation or a note’s mark can be deleted here only with its whole paragraph.',
    zh: '图片、公式和注释标记只能随整段一起删除。',
  },
  original: {
    en: 'The original is never changed. Switch to Markup or Final to type.',
    zh: '原稿不可修改。请切换到“修订”或“定稿”视图后再输入。',
  },
}

export const messages = defineMessages({
  text: { en: 'Text of the pages', zh: '页面文字' },
  replace: { en: 'Replace', zh: '替换' },
  replaceWith: { en: 'Replace with', zh: '替换为' },
  matchCase: { en: 'Match case', zh: '区分大小写' },
  wholeWords: { en: 'Whole words', zh: '全字匹配' },
  matches: { en: 'Matches to replace', zh: '要替换的匹配项' },
  all: { en: 'All', zh: '全选' },
  locked: { en: 'Locked: Word fills this in', zh: '已锁定：由 Word 自动生成' },
  show: { en: 'Show in the pages', zh: '在页面中定位' },
  typeToFind: { en: 'Type in the Find box to list the matches.', zh: '在“查找”框中输入文字，即可列出匹配项。' },
  replaceCount: { en: (n: number) => `Replace ${n.toLocaleString('en')}`, zh: (n: number) => `替换 ${n} 处` },
  replaced: {
    en: (n: number) => `Replaced ${count(n, 'match', 'matches')}, as one undo step.`,
    zh: (n: number) => `已替换 ${n} 处，可一步撤销。`,
  },
  onlyFirst: {
    en: (n: number) => `Only the first ${n.toLocaleString('en')} are listed. Replace again for the rest.`,
    zh: (n: number) => `仅列出前 ${n} 处，其余请再次替换。`,
  },
})
