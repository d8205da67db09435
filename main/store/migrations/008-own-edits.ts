/** Changes no table. An older Stet would misread joined paragraphs and a person's edits, so it must refuse them. */
export default ''
