# yaml-language-server: $schema=schema.json
# After Tsinghua University's guide for graduate theses. Each university has its own: learn yours from its template.
# The rule for body text is one that such guides commonly give.
name: { en: Chinese thesis, zh: 中文学位论文 }
paper: A4
margins: { top: 3cm, bottom: 3cm, left: 3cm, right: 3cm }
roles:
  heading1:
    { east_asian_font: 黑体, size: 三号, alignment: center, line_spacing: 1, space_before: 24pt, space_after: 18pt }
  heading2:
    { east_asian_font: 黑体, size: 四号, alignment: left, line_spacing: 20pt, space_before: 24pt, space_after: 6pt }
  heading3: { east_asian_font: 黑体, size: 13pt, alignment: left, space_before: 12pt, space_after: 6pt }
  heading4: { east_asian_font: 黑体, size: 小四, alignment: left }
  body:
    east_asian_font: 宋体
    font: Times New Roman
    size: 小四
    alignment: justify
    first_line: 2ch
    line_spacing: 20pt
    space_before: 0
    space_after: 0
  caption: { size: 11pt }
caption_place: { figure: below, table: above }
reference_style: gb7714
