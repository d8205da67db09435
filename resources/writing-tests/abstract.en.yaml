# Writing tests for a paper's abstract. Model-written: change the limits to those of your journal.
tests:
  - name: Abstract length
    section: Abstract
    words: { min: 150, max: 250 }

  - name: Gives a result in numbers
    section: Abstract
    # A citation, a year, a figure’s number or a name such as COVID-19 is no result.
    pattern: '(?<![\w.\[［-]|[\[［][\d\s,，–-]*|(?:Figure|Fig\.|Table|[图表]) ?)(?!(?:19|20)\d\d[a-z]?\s*[)）;年])\d+(\.\d+)?'
    count: { min: 1 }

  - name: No references in the abstract
    section: Abstract
    pattern: '\[\d+([,–-] ?\d+)*\]|\bet al\.|\b(Figure|Fig\.|Table) \d'
    count: { max: 0 }
    message: An abstract is read without the paper.

  - name: Few intensifiers
    section: Abstract
    pattern: '\b(very|really|extremely|highly)\b'
    ignore_case: true
    count: { max: 1 }

  - name: Plain words
    section: Abstract
    substitute: { utilize: use, utilizes: uses, in order to: to, due to the fact that: because }

  - name: Question, method, result and meaning
    section: Abstract
    review: The abstract says what was asked, how it was studied, what was found and why that matters.

  - name: No overclaiming
    section: Abstract
    review: Claims stay within the evidence that the abstract describes.
    # observed: 12 participants

  - name: The paper answers its question
    review: The results and the conclusion answer the question that the abstract asks.
    thread: the research question
