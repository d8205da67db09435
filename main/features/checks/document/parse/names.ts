import { overlaps } from '../../../../core/block.ts'
import type { DocumentSource } from '../../../../core/document.ts'
import { bodyOf, proseOf, type Paragraph } from './paragraphs.ts'
import { after, before, endOf, matched, matches, mention, perDocument, type Mention } from './text.ts'

/** The name of a firm, an institution or a project. In Chinese it may begin with a word or two of its sentence. */
export interface Name extends Mention {
  /** Its last word, such as 公司 or "Ltd". */
  ending: string
  paragraph: Paragraph
}

const CHINESE_ENDING =
  /公司|集团(?![有股公])|[研设][究计][院所]|事务所|委员会|人民政府|管委会|大学(?!生)|学院|[中小]学(?![生习])|医院|银行(?![间账卡同存贷转利保汇])|图书馆|博物馆|中心|(?<![布全格结大开时])局(?![部限面域])|(?<=建设|改造|采购|服务|扩建|升级)(?:项目|工程)/g
/** What comes before a name and is seldom part of one. */
const LEAD_WORD =
  '[按依参遵]照|[的了是在由向与及对给将把被于从为致系即或该各本我贵等按经受让使请]|(?<![协平人共泰中嘉祥永])和(?![平田县])|感谢|委托|授权|根据|依据|通过|作为|包括|配合|协助|联合|提交|交付|负责|参[加与]|承[担建接]|代表|会同|保障|支持|满足|确保|报送|服务于|[汇转存划]入|[汇付送]至|提请|适用|加盖|出具'
/** With four characters left, a name keeps a word that opens it: 联合利华. A university or a bank needs only two. */
const CHINESE_LEADS = [4, 2].map((kept) => new RegExp(`^.*(?:${LEAD_WORD})(?=.{${kept}})`))
/** A kind of body, and not one of them. */
const CHINESE_KIND = new RegExp(
  `(?:${LEAD_WORD}|全国|国[内有]|商业|开户|[收付贷]款|同期|当地|指定|所在|[一多]家|[一多]所|知名|重点|相关|有关|其他|任何|企业|进入|[上读])$|级|以上|^所在`,
)
const LEGAL_FORM = 'Ltd|Limited|LLC|LLP|Inc|Corp|plc|PLC|GmbH'
const ENGLISH_NAME = new RegExp(
  `\\b(?:(?:[A-Z][\\w’'-]*|&) ){0,5}[A-Z][\\w’'-]*(?:,(?= (?:${LEGAL_FORM})))? (?:Co\\.,? )?(${LEGAL_FORM}|Corporation|Company|Group|Holdings|University|College|Institute|Council|Hospital|Authority|Agency|Bank|Trust|Foundation|Project|Partners)\\b(?! (?:${LEGAL_FORM})\\b)` +
    `(?:(?<=University|College|Institute|Bank) of [A-Z][a-z]+(?: (?:and )?[A-Z][a-z]+)?)?`,
  'g',
)
const ENGLISH_KIND =
  /^(?:Make|Add|Edit|Create|Select|Open) \w+$|\b(?:Working|Steering|User|Table|Certificate|Contracting|Local|Parent|Holding|Public|Private|\w+[’']s?) \w+$/
const ENGLISH_LEAD =
  /^(?:(?:The|This|That|A|An|Each|Any|If|When|For|By|To|In|On|At|And|Between|Dear|Neither|Both|Our|After|Before) )+/

function chineseNames(paragraph: Paragraph): Name[] {
  const { block, text } = paragraph
  return matches(text, CHINESE_ENDING).flatMap((match) => {
    const run = /(?:[\u4e00-\u9fff]|[(（][\u4e00-\u9fff]{2,4}[)）])*$/.exec(before(text, match.index, 28))![0]
    const isShort = /大学|银行|集团/.test(match[0])
    const stem = run.replace(/^[(（].*?[)）]/, '').replace(CHINESE_LEADS[Number(isShort)]!, '')
    const isNamed =
      match[0] === '公司' ? /.{2}(?:有限|责任|股份|集团)$/.test(stem) : /[省市县区镇州国]./.test(stem) || isShort
    if (!isNamed || stem.length < 2 || CHINESE_KIND.test(stem)) return []
    return { ...mention(block, match.index - stem.length, endOf(match)), ending: match[0], paragraph }
  })
}

function englishNames(paragraph: Paragraph): Name[] {
  return matches(paragraph.text, ENGLISH_NAME).flatMap((match) => {
    const lead = ENGLISH_LEAD.exec(match[0])?.[0] ?? ''
    const name = match[0].slice(lead.length)
    if (!name.includes(' ') || ENGLISH_KIND.test(name) || /^ [A-Z][a-z]/.test(after(paragraph.text, endOf(match))))
      return []
    // In a title or on a button every word has a capital: "Edit Account Group".
    if (
      /Group|Trust|Authority|Council|Project/.test(match[1]!) &&
      !/[a-z]{2} [a-z]{2}|[\u4e00-\u9fff]| [a-z]+[ .]/.test(paragraph.text)
    )
      return []
    return { ...mention(paragraph.block, match.index + lead.length, endOf(match)), ending: match[1]!, paragraph }
  })
}

export const namesIn = (paragraph: Paragraph): Name[] => [...chineseNames(paragraph), ...englishNames(paragraph)]

export const namesOf = perDocument((document): Name[] => proseOf(document).flatMap(namesIn))

/** Runs of capitalised English words with no "Ltd" or the like: a name, or just a title. */
export function bareNames(document: DocumentSource): Name[] {
  return proseOf(document).flatMap((paragraph) => {
    const runs = matches(paragraph.text, /[A-Z](?<=[a-z,] .)[a-z]{3,}(?: [A-Z][a-z]{3,}){1,2}\b(?! [A-Z])/g)
    const known = runs.length > 0 ? englishNames(paragraph) : []
    return runs
      .map((match) => ({ ...matched(paragraph.block, match), ending: '', paragraph }))
      .filter((name) => !known.some((other) => overlaps(other, name)))
  })
}

/** Where a remark goes that is about the file and not about any of its text. */
export const openingOf = perDocument((document): Mention =>
  mention(bodyOf(document)[0]?.block ?? document.blocks[0]!, 0, 0),
)
