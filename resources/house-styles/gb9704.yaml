# yaml-language-server: $schema=schema.json
# GB/T 9704-2012, the layout of official documents. It fixes 22 lines to a page and no line spacing, so none is asked.
name: { en: Official document (GB/T 9704), zh: 党政机关公文（GB/T 9704） }
paper: A4
# The second values are those of GB/T 33476.2-2016, for electronic documents.
margins: { top: [37mm, 34.58mm], bottom: [35mm, 32.58mm], left: 28mm, right: 26mm }
roles:
  title:
    east_asian_font: [方正小标宋简体, 方正小标宋_GBK, 小标宋, 小标宋体]
    size: 二号
    alignment: center
  heading1: { east_asian_font: [黑体, 方正黑体_GBK, 方正黑体简体], size: 三号, color: black }
  heading2: { east_asian_font: [楷体, 楷体_GB2312, 方正楷体_GBK, 方正楷体简体], size: 三号, color: black }
  heading3: &fangsong
    east_asian_font: [仿宋, 仿宋_GB2312, 方正仿宋_GBK, 方正仿宋简体]
    size: 三号
    color: black
  heading4: *fangsong
  body:
    <<: *fangsong
    first_line: 2ch
    indent_left: 0
