function table(...rows: [first: number, characters: string][]): Map<number, string> {
  return new Map(
    rows.flatMap(([first, characters]) => [...characters].map((character, i) => [first + i, character] as const)),
  )
}

const SYMBOL = table(
  [0x20, ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼'],
  [0xa1, 'ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…'],
  [0xc0, 'ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑'],
  [0xe6, '⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪'],
  [0xf1, '〉∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭'],
)

/** The further signs of Equation Editor and MathType. */
const MT_EXTRA = table(
  [0x26, '˙'],
  [0x49, '∩'],
  [0x4b, '…⋯⋮⋰⋱'],
  [0x51, '∵'],
  [0x55, '∪'],
  [0x61, '↦'],
  [0x66, '≻·ℏ'],
  [0x6c, 'ℓ∓'],
  [0x6f, '∘≺'],
)

const WINGDINGS = table(
  [0x4a, '☺'],
  [0x6c, '●❍■□'],
  [0x71, '❑❒⬧⧫◆❖'],
  [0x80, '⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿·•'],
  [0xa1, '○'],
  [0xa7, '▪☐'],
  [0xab, '★'],
  [0xb2, '✧'],
  [0xd8, '➢'],
  [0xdf, '←→↑↓'],
  [0xe8, '➔'],
  [0xf0, '⇨'],
  [0xfb, '✗✓☒☑'],
)

const FONTS = new Map([
  ['symbol', SYMBOL],
  ['mt extra', MT_EXTRA],
  ['wingdings', WINGDINGS],
  ['wingdings 2', table([0x4f, '✗✓☒☑'], [0xa3, '☐'])],
])

export function isSymbolFont(font: string): boolean {
  return FONTS.has(font.toLowerCase())
}

/** What a symbol font draws for a code, which Word stores from U+F000 up. Undefined where that is not known. */
export function symbolText(font: string | undefined, code: number): string | undefined {
  const known = FONTS.get(font?.toLowerCase() ?? '')
  if (known) return known.get(code & 0xff)
  return code >= 0x20 && (code < 0xd800 || (code > 0xf8ff && code < 0xfffe)) && !/dings/i.test(font ?? '')
    ? String.fromCharCode(code)
    : undefined
}
