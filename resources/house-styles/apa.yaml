# yaml-language-server: $schema=schema.json
# APA, 7th edition. It allows several fonts; Times New Roman goes with 12 pt, and the others with 11.
name: { en: APA manuscript, zh: APA 论文稿 }
margins: { top: 1in, bottom: 1in, left: 1in, right: 1in }
roles:
  body: &text
    font: [Times New Roman, Calibri, Arial, Georgia]
    size: [12pt, 11pt]
    alignment: left
    first_line: 0.5in
    line_spacing: 2
    space_before: 0
    space_after: 0
  heading1: { <<: *text, bold: true, italic: false, alignment: center, first_line: 0 }
  heading2: { <<: *text, bold: true, italic: false, first_line: 0 }
  heading3: { <<: *text, bold: true, italic: true, first_line: 0 }
  heading4: { <<: *text, bold: true, italic: false }
  heading5: { <<: *text, bold: true, italic: true }
  reference: { <<: *text, first_line: hanging 0.5in, indent_left: 0.5in }
caption_place: { table: above }
reference_style: apa
empty_paragraphs: false
