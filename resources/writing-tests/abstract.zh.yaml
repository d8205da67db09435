# 论文摘要的写作测试。由模型编写，请按期刊或学校的要求调整。
tests:
  - name: 摘要字数
    section: [摘要, 中文摘要, 内容摘要]
    characters: { min: 200, max: 400 }

  - name: 用数据说明结果
    section: [摘要, 中文摘要, 内容摘要]
    # 引文编号、年份、图表编号和 COVID-19 这类名称不算数据。
    pattern: '(?<![\w.\[［-]|[\[［][\d\s,，–-]*|(?:Figure|Fig\.|Table|[图表]) ?)(?!(?:19|20)\d\d[a-z]?\s*[)）;年])\d+(\.\d+)?'
    count: { min: 1 }

  - name: 摘要不引用文献和图表
    section: [摘要, 中文摘要, 内容摘要]
    pattern: '[\[［]\d+([,，–-]\d+)*[\]］]|[如见][图表] ?\d'
    count: { max: 0 }
    message: 摘要应能脱离正文独立阅读。

  - name: 不作自我评价
    section: [摘要, 中文摘要, 内容摘要]
    excludes: [填补了空白, 国际领先, 首创]

  - name: 目的、方法、结果、结论齐全
    section: [摘要, 中文摘要, 内容摘要]
    review: 摘要写明了研究目的、方法、结果和结论。

  - name: 结论不超出证据
    section: [摘要, 中文摘要, 内容摘要]
    review: 各项结论都没有超出摘要所述证据能支持的范围。
    # observed: 12 名受试者

  - name: 全文回答了研究问题
    review: 结果和结论回答了摘要提出的研究问题。
    thread: 研究问题
