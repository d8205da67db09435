import type { Hit } from '../rules.ts'
import type { Usage } from '../usage.ts'
import { isA, standsAlone } from './characters.ts'
import { Clause } from '../../../platform/words/chinese-clause.ts'
import { looksLikeName } from './evidence.ts'
import { lexicon } from '../../../platform/words/chinese-lexicon.ts'

const LONGEST_REPEAT = 8
/** Doubling these has no meaning, unlike 看看, 慢慢 or 人人. */
const NEVER_DOUBLED =
  /[的地得了着是在有和与及或并而但且则即也都就才又再还更最很不将把被让给对向从由于以为因按到若如所之其该这那每各我你他她它们会能可要应需已只仅先中时]/
/** Words that close a phrase, so that their last character cannot start the next one. */
const CLOSED_WORD =
  /^(?:并且|而且|比如|例如|针对|对于|由于|关于|以及|或者|我们|你们|他们|它们|如果|已经|通过|因此|虽然|然后|需要|这个|那个|一个|这些|一些|这样)$/
/** Repeated on purpose: for emphasis, for “a little”, or for “one by one”. */
const REDUPLICATES =
  /^(?:[很好太真最一两几][^般些定直旦起切样致]|非常|特别|超级|十分|许多|永远|慢慢|谢谢|加油|等等|什么|怎么|如何|如此|这样|那样|某某|哪里|不行|不要|不是|不错|没有错|对不起|是的|好的|真的|喜欢|感谢|恭喜|欢迎|快点|再见|久仰|失敬|佩服|研究|讨论|商量|考虑|学习|休息|活动|锻炼|打扫|收拾|整理|了解|介绍|认识|熟悉|参观|体验|感受|放松|热闹|高兴|凉快|暖和|见识|琢磨|打听|交流|沟通|思考|反思|照顾|关心|教育|教训|比划|比试|切磋|溜达|走动|品尝|欣赏|清醒|意思|表示|庆祝|练习|复习|指点|帮助|.[白红绿黑黄蓝亮凉冷热直香甜])$/

function isOnomatopoeia(word: string): boolean {
  return /[叮咚哗啦咔嚓滴答嘀嗒咕噜轰隆扑通噗呼哧吱呀嘎哎哟呦哈呵嘿嘻哼唧喳哇呜嗯啊啪砰嘟咯喵汪]/.test(word)
}

/** One character twice. A copy inside a longer word is innocent if the other can be a word there: 在|在线. */
function isDoubledCharacter(clause: Clause, at: number): boolean {
  const { text, tokenAt } = clause
  const [character, first, second] = [text[at]!, tokenAt[at]!, tokenAt[at + 1]!]
  if (text[at - 1] === character || text[at + 2] === character || isA('numeral', character)) return false
  const [firstAlone, secondAlone] = [first.text.length === 1, second.text.length === 1]

  if (first.text === character + character || (firstAlone && secondAlone)) {
    // 的的确确, 是是非非.
    if (text[at + 2] !== undefined && text[at + 2] === text[at + 3]) return false
    if (text[at - 1] !== undefined && text[at - 1] === text[at - 2]) return false
    if (first === second && lexicon().count(first.text) > 25) return false
    // With the doubling undone, a neighbour may claim the character: 目的|的, 大会|会址.
    const [before, after] = [
      lexicon().count(text.slice(Math.max(0, at - 1), at + 1)),
      lexicon().count(text.slice(at + 1, at + 3)),
    ]
    if ((at > 0 && before > 100 && !/[的了]/.test(character)) || (at + 2 < text.length && after > 100)) return false
    return NEVER_DOUBLED.test(character) && !(/[会中地时有得对要]/.test(character) && clause.isSingle(at - 1))
  }
  if (first === second || firstAlone === secondAlone || looksLikeName(clause, at)) return false

  const [word, strayAt, besideStray] = firstAlone ? [second, at, at - 1] : [first, at + 1, at + 2]
  if (/^n[rstz]/.test(lexicon().tag(word.text)) || lexicon().count(word.text) < 100) return false
  // The head of a body repeats its last character: 商贸司|司长.
  if (firstAlone && /^.[长员址]$/.test(word.text)) return false
  if (!firstAlone && CLOSED_WORD.test(word.text)) return true
  // The stray could be half of a word that no list has.
  if (clause.isSingle(besideStray) && !isA('function', text[besideStray])) return false
  if (lexicon().pairCount(text, Math.min(strayAt, besideStray)) > 50) return false
  // A false start: two verbs do not stand together like this.
  const isVerbal = (each: string): boolean => /^(?:vn?|d|b)$/.test(lexicon().tag(each))
  if (
    firstAlone &&
    !isA('function', character) &&
    isVerbal(character) &&
    isVerbal(word.text) &&
    lexicon().count(word.text) > 2000
  )
    return true
  const follows = firstAlone && at > 0 && !clause.isSingle(at - 1)
  return !standsAlone(character) && !(follows && isA('place', character))
}

/** Nouns that take almost any verb before them to make a term: 采购清单, 验收范围. */
const HEADS_TERM =
  /^(?:范围|清单|记录|文件|结果|意见|报告|计划|方案|人员|单位|部门|机构|服务器|标准|流程|项目|合同|资料|材料|申请|费用|用例|对象|期间|中的)/

/** The second copy opens a term of its own: 通知|通知人, 配置|配置文件. */
function opensTerm(clause: Clause, phrase: string, end: number, usage: Usage): boolean {
  if (HEADS_TERM.test(clause.text.slice(end, end + 3)) && /^(?:vn?|n)$/.test(lexicon().tag(phrase))) return true
  const next = clause.tokenAt[end]?.text
  if (!next || /^[dpcru]/.test(lexicon().tag(phrase)) || /^(?:可以|应当|应该|必须|能够|需要|进行|没有)$/.test(phrase))
    return false
  if (next.length === 1) return isA('suffix', next) && !isA('function', next)
  return (
    /^n(?![rs])|^vn/.test(lexicon().tag(next)) &&
    (lexicon().count(phrase + next) > 0 || usage.ofPhrase(phrase + next) > 1 || lexicon().tag(phrase) === 'vn')
  )
}

/** A word or phrase twice, where both copies are whole words: not 北京大学|大学生. */
function isDoubledPhrase(clause: Clause, at: number, length: number, usage: Usage): boolean {
  const { text } = clause
  const phrase = text.slice(at, at + length)
  const end = at + 2 * length
  if (![at, at + length, end].every((cut) => clause.costOfCut(cut) < 1.5)) return false
  if (text.startsWith(phrase, end) || text.slice(0, at).endsWith(phrase) || new Set(phrase).size === 1) return false
  if (
    REDUPLICATES.test(phrase) ||
    isOnomatopoeia(phrase) ||
    (/^[的地]/.test(text.slice(end)) && lexicon().tag(phrase) !== 'r')
  )
    return false
  if (length === 2 && opensTerm(clause, phrase, end, usage)) return false
  // A name that ends one sentence often opens the next, and 的 can chain a phrase to itself: 朋友的朋友的家.
  if (phrase.startsWith('的') || (length <= 3 && isA('surname', phrase[0]) && lexicon().count(phrase) < 30))
    return false
  if (length > 2) return !isA('numeral', phrase[0]) && new Clause(phrase).tokens.some((token) => token.text.length > 1)
  return lexicon().count(phrase) >= 30 && !/^(?:n[rs]|z|o)/.test(lexicon().tag(phrase))
}

export function doubled(clause: Clause, usage: Usage): Hit[] {
  const { text, offset } = clause
  const hits: Hit[] = []
  for (let at = 0; at + 1 < text.length; at++) {
    for (let length = 1; length <= LONGEST_REPEAT; length++) {
      if (text[at] !== text[at + length]) continue
      const phrase = text.slice(at, at + length)
      if (!text.startsWith(phrase, at + length)) continue
      if (!(length === 1 ? isDoubledCharacter(clause, at) : isDoubledPhrase(clause, at, length, usage))) continue
      const [start, end] = [offset + at + length, offset + at + 2 * length]
      const reason = { en: `“${phrase}” is written twice.`, zh: `“${phrase}”重复。` }
      hits.push({ rule: 'zh-doubled', start, end, replacement: '', reason, word: { start: offset + at, end } })
    }
  }
  return hits
}
