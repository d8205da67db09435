import { docx, p, picture, table } from '../../support/docx.ts'
import { lines } from './setup.ts'

/** A model-written paper with every form of question, and a key with explanations at its end. */
export const SCHOOL_PAPER = docx(
  ...lines(`Year 7 General Test
    Part I. Multiple choice
    1. Which gas do plants take in?
    A. Oxygen  B. Carbon dioxide  C. Neon
    2. Look at the cell and complete the sentences.`),
  p(picture('A plant cell')),
  ...lines(`(1) The outer layer is the ____.
    (2) The green bodies are ____.
    (3) Light travels at about ____ km a second.
    (4) Why does a leaf look green?
    Part II. Matching
    3. Match each country with its capital.`),
  table(['(1) Kenya', 'A. Lima'], ['(2) Peru', 'B. Hanoi'], ['(3) Vietnam', 'C. Nairobi']),
  ...lines(`Part III. Ordering
    4. Put the stages of a frog's life in order.
    A. Frog
    B. Egg
    C. Froglet
    D. Tadpole
    Part IV. Cloze
    Mina __5__ to school by bus. Yesterday the bus __6__ late.
    5. A. go  B. goes  C. going
    6. A. is  B. were  C. was
    Part V. Reading comprehension
    Bees visit flowers for nectar, and carry pollen as they go.
    Without them many trees would bear no fruit.
    7. What do bees collect?
    A. Nectar  B. Fruit  C. Bark
    8. What do they carry between flowers?
    A. Water  B. Seeds  C. Pollen
    Part VI. Short answer
    9. Which of these is a mammal?
    A. Shark
    B. Whale
    C. Trout
    D. Crab
    10. Two primary colours of light are red and ____; a half as a decimal is ____.
    Answer Key
    1. B
    Explanation: They use it to make sugar.
    2. (1) cell wall|wall (2) chloroplasts
    (3) 300,000 (4) It reflects green light.
    Explanation: See the chapter on cells.
    3. 1-C 2-A 3-B
    4. B→D→C→A
    Explanation: Legs come before the tail goes.
    5. B  6. C  7. A  8. C
    9. B. A whale breathes air.
    10. green|blue; 0.5`),
)
