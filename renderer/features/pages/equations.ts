import { scaleOf } from './dom.ts'

/** Word breaks a long equation before one of these. */
const BREAKS = /^[=≠≈≡<>≤≥+−\-×·⋅→⇒]$/

/** MathML has no line breaks, so the equation becomes several, between which a line may end. */
function split(math: MathMLElement): MathMLElement[] {
  const pieces: MathMLElement[] = []
  for (const child of Array.from(math.children)) {
    const breaks = pieces.length > 0 && child.localName === 'mo' && BREAKS.test(child.textContent)
    if (breaks) child.setAttribute('form', 'infix')
    if (breaks || pieces.length === 0) pieces.push(math.cloneNode() as MathMLElement)
    pieces.at(-1)!.append(child)
  }
  math.replaceWith(...pieces)
  return pieces
}

/** Keeps equations inside their paragraphs: a long one is broken into lines, and what is still too wide is shrunk. */
export function fitEquations(sheet: HTMLElement): void {
  const equations = [...sheet.querySelectorAll('math')]
  if (equations.length === 0) return
  const scale = scaleOf(sheet)
  const tooWide = (all: MathMLElement[]): { math: MathMLElement; share: number }[] =>
    all.flatMap((math) => {
      const share = (math.closest('p')!.clientWidth * scale + 1) / math.getBoundingClientRect().width
      return share < 1 ? { math, share } : []
    })
  const pieces = tooWide(equations).flatMap(({ math }) => split(math))
  for (const { math, share } of tooWide(pieces)) math.style.fontSize = `${Math.floor(share * 98)}%`
}
