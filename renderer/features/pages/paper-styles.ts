import paperCss from './paper.css?inline'

export const paperStyles = new CSSStyleSheet()
paperStyles.replaceSync(paperCss)
