import type { DocumentSource } from '../../../core/document.ts'
import { defineCheck, type Fault } from './check.ts'
import { isCodeFont, liesUnder, paragraphsOf, type Paragraph } from './parse/paragraphs.ts'
import { folded, places, sampleOf } from './parse/rivals.ts'
import { after, append, before, clip, endOf, isQuoted, matched, matches, mention, type Mention } from './parse/text.ts'

const WORD_ERROR =
  /Error! (?:Reference source not found|Bookmark not defined|No text of specified style in document|No table of \w+ entries found|Not a valid [\w -]+|Hyperlink reference not valid)\.?|错误\s?[!！]\s?(?:未找到引用源|未定义书签|文档中没有指定样式的文字|未找到目录项|超链接引用无效)。?/g
const PENDING = '待(?:补充|填写?|确认|确定|完善|更新|核实|插入|提供|补|定)'
const FIELD_NAME =
  "(?:[A-Za-z’']+ ){0,3}(?:name|date|address|amount|number|title|company|client|customer|price)(?: of [A-Za-z ]{2,24}| here)?"
const PLACEHOLDER = new RegExp(
  [
    `[[【(（<〔]\\s?(?:${PENDING}|(?:请在?(?:此处?)?|在?此处?)(?:填写|填入)|填[写入](?=.{0,8}(?:名称|姓名|日期|金额))|请(?:输入|补充)|此处(?:插入|补充|添加|输入)|占位)[^\\]】)）>〕]{0,24}[\\]】)）>〕]`,
    '[[【]\\s?(?:[●•○■*]{1,3}|_{2,}|\\?+|(?:[Ii]nsert|INSERT|[Ee]nter|[Tt]ype|[Ss]pecify|[Tt]o be|TO BE|[Nn]ote to [Dd]raft|citation needed|[Pp]laceholder)\\b[^\\]]{0,60})\\s?[\\]】]',
    `\\[(?i:${FIELD_NAME})\\]|[[【](?:[\\u4e00-\\u9fff]{2,5}名称|金额|日期|姓名)[\\]】](?!\\s?[:：])`,
    '\\{\\{[^{}]{1,60}\\}\\}|[?？]{3,}|(?<=[：为])【\\s*】|^此处(?:插入|填写|补充|添加)[^，。]{0,20}',
    `<(?=[A-Z][a-z]+ )(?i:${FIELD_NAME})>`,
    '\\b(?:TB[DC]|TBA|TODO|FIXME)\\b|\\b[Ll]orem ipsum\\b|\\b[Tt]o be (?:confirmed|determined|completed|advised)(?=[.\\])]?\\s*$)',
    'Click (?:or tap )?(?:here )?to enter (?:text|a date)\\.?|Choose an item\\.|单击(?:或点击)?此处输入(?:文字|日期)。?',
    `${PENDING}(?=$|[\\s，。；、,.;])`,
    '(?<![A-Za-z\\d])(?:20)?(?:[Xx]{2,}|[×✕]{2,})(?:(?:[,./-]|[年月])[Xx×]+)*(?![A-Za-z\\d])',
  ].join('|'),
  'g',
)
const SURNAME = /(?:^|[^\u4e00-\u9fff]|人|者|告)[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾]$/
/** The title of a form, whose blanks are for its reader to fill in. */
const FORM_TITLE =
  /(?:格式|样本|范本|模板|样式|式样|样表|示范文本|示例)[)）]?[:：]?\s*$|[(（](?:参考|仅供参考|格式自拟)[)）]|\b(?:template|specimen|form of|(?:sample|model) (?:form|contract|agreement|letter))\b/i

/** Whether a file's first paragraph is the title of a form, and not just of its first part. */
function isWholeForm(first: Paragraph | undefined): boolean {
  if (!first || first.label || first.section.annex || first.text.length > 80) return false
  return FORM_TITLE.test(first.text) || /\bForm\b/.test(first.text)
}

function isDeliberate({ text }: Paragraph, match: RegExpExecArray): boolean {
  const [lead, tail, found] = [before(text, match.index, 24), after(text, endOf(match), 12), match[0]]
  if (found.startsWith('待')) return /[有尚亟等期仍还留]$/.test(lead) || (found === '待定' && lead.endsWith('效力'))
  if (found.startsWith('[') && tail.startsWith('(')) return true
  if (/^[A-Z]{3,5}$/.test(found) && !found.startsWith('XX'))
    return (
      isQuoted(text, match.index) ||
      (lead.endsWith('(') && /[a-z] \($/.test(lead) && found !== 'TBD' && found !== 'TBC')
    )
  if (!/^(?:20)?[Xx×✕]/.test(found)) return false
  // In a command or a query, xxx is whatever the reader likes.
  const isVariable =
    /[@=]$|(?:^|[\s=])-$/.test(lead) ||
    /^[:=*][\w/]/.test(tail) ||
    (found.includes('x') &&
      !found.startsWith('20') &&
      !/[\u4e00-\u9fff：$£€¥￥]$|\bDear $/.test(lead) &&
      !/^[\u4e00-\u9fff]/.test(tail))
  const isMasked =
    /(?:\d{3}[ -]?|[Xx*]-|[\w][._/])$/.test(lead) ||
    /^[ -]\d{3}|^[._]\w/.test(tail) ||
    (/^[Xx×-]+$/.test(found) && /^-\d/.test(tail)) ||
    (SURNAME.test(lead) && found.length === 2)
  const isPattern = /格式|形如|例如|示例|如[:：“]|\b(?:format|form|e\.g\.|such as|pattern)\W/i.test(lead)
  const isNumeral =
    /^X{2,3}$/.test(found) &&
    (/\b(?:Chapter|Part|Article|Section|Volume|Vol\.|Title|Bowl|Annex|Appendix|size) $/i.test(lead) ||
      /^\s?(?:century|染色体|chromosome|型)/i.test(tail))
  return isVariable || isMasked || isPattern || isQuoted(text, match.index) || isNumeral || text.trim() === '××'
}

function highlights(document: DocumentSource, { block }: Paragraph): (Mention & { colour: string })[] {
  const marked: (Mention & { colour: string })[] = []
  for (const { start, end, format } of document.textRuns(block.id)) {
    if (!format.highlight || ['none', 'white'].includes(format.highlight) || isCodeFont(format)) continue
    const from = marked.at(-1)?.end === start ? marked.pop()!.start : start
    marked.push({ ...mention(block, from, end), colour: format.highlight })
  }
  return marked.filter(({ text }) => text.trim())
}

function* find(document: DocumentSource): Generator<Fault> {
  const highlighted = new Map<string, Mention[]>()
  const [filler, tags, blanks]: [Mention[], Mention[], Mention[]] = [[], [], []]
  const isForm = isWholeForm(paragraphsOf(document)[0])
  for (const paragraph of paragraphsOf(document)) {
    const { block, text, zone } = paragraph
    if (zone === 'code') continue
    for (const match of matches(text, WORD_ERROR)) {
      const reason = {
        en: 'Word left this message where a field lost its target.',
        zh: '域的引用目标已丢失，这是 Word 留下的错误提示。',
      }
      yield { at: matched(block, match), reason }
    }
    const found =
      zone === 'contents' ? [] : matches(text, PLACEHOLDER).filter((match) => !isDeliberate(paragraph, match))
    const mentions = found.map((match) => matched(block, match))
    for (const same of Map.groupBy(mentions, (at) => (/^[?？]/.test(at.text) ? at.text : at)).values()) {
      const at = same[0]!
      if (/^lorem/i.test(at.text)) filler.push(at)
      else if (!/待|TODO|FIXME|[?？]/.test(at.text) && (isForm || liesUnder(paragraph.section, FORM_TITLE)))
        blanks.push(at)
      else if (at.text.startsWith('{{')) tags.push(at)
      else
        yield* folded(same, {
          en: `“${clip(at.text)}” looks like a placeholder that was never filled in.`,
          zh: `“${clip(at.text)}”像是尚未填写的占位内容。`,
        })
    }
    if (found.length === 0) for (const mark of highlights(document, paragraph)) append(highlighted, mark.colour, mark)
  }
  yield* folded(filler, { en: 'This is filler text.', zh: '这是排版用的填充文字。' })
  yield* folded(tags, {
    en: `Template tags were never filled in: ${sampleOf(tags).en}.`,
    zh: `模板标记尚未替换：${sampleOf(tags).zh}。`,
  })
  const inForms = {
    en: `A form is still blank in ${places(blanks.length)}. Leave it so if its reader fills it in.`,
    zh: `格式文本中有 ${blanks.length} 处空白未填，如由对方填写可保留。`,
  }
  yield* folded(blanks, inForms, 'style')
  // As often as not, a highlight is emphasis or a template's guidance.
  for (const marks of highlighted.values()) {
    const reason = {
      en: `Text is still highlighted in ${places(marks.length)}.`,
      zh: `仍有 ${marks.length} 处文字带着突出显示。`,
    }
    yield* folded(marks, reason, 'style')
  }
}

export const placeholders = defineCheck({
  id: 'placeholders',
  title: { en: 'Placeholders', zh: '占位内容' },
  category: 'format',
  find,
})
