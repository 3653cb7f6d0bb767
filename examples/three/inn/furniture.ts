import { type Builder, type Paint, spread, type Triple } from './builder'
import { STOREY } from './house'

const QUARTER_TURN = Math.PI / 2

export function furnish(b: Builder): void {
  furnishTaproom(b)
  furnishKitchen(b)
  b.at([0, STOREY, 0], 0, () => furnishUpstairs(b))
}

function furnishTaproom(b: Builder): void {
  rug(b, [-2.7, 0, 0.6], 2.6, 4.2, 'blue')
  b.at([-6.5, 0, 0], QUARTER_TURN, () => hearth(b))
  b.at([-5.2, 0, 3.1], 0, () => roundTable(b))
  b.at([0.3, 0, 2.2], QUARTER_TURN, () => longTable(b))
  b.at([0.6, 0, -1.6], 0, () => {
    b.box('oak', [0, 0, 0], [3.4, 0.98, 0.6])
    b.box('timber', [0, 0.98, 0], [3.6, 0.08, 0.8])
    for (const x of [-1.2, -0.2, 0.9]) mug(b, [x, 1.06, 0.1])
  })
  b.at([1, 0, -4.6], 0, () => shelves(b))
  barrel(b, [-1, 0, -2.7])
}

function furnishKitchen(b: Builder): void {
  b.at([4.8, 0, -4.5], 0, () => hearth(b))
  b.at([3, 0, -1], QUARTER_TURN, () => shelves(b))
  b.at([5.9, 0, -0.8], QUARTER_TURN, () => table(b, 2.2, 1))
  b.add('lump', 'gold', [5.9, 0.8, -1.3], [0.35, 0.22, 0.5])
  b.add('cylinder', 'iron', [5.9, 0.8, -0.3], [0.5, 0.3, 0.5])
  barrel(b, [5.95, 0, 3.95])
  barrel(b, [5.95, 0, -2.8])
}

function furnishUpstairs(b: Builder): void {
  rug(b, [-2, 0, -1.1], 6, 1.7, 'teal')
  b.at([-6.3, 0, -1.2], QUARTER_TURN, () => chest(b))
  b.at([-6, 0, -4.55], 0, () => shelves(b, 1.4))
  for (const [x, blanket] of [
    [-6, 'red'],
    [1.6, 'teal'],
  ] as const) {
    b.at([x, 0, 3.6], Math.PI, () => bed(b, 1.2, blanket))
  }
  b.at([-3.2, 0, 4.3], Math.PI, () => chest(b))
  b.at([-1.2, 0, 4.2], 0, () => table(b, 1.1, 0.7))
  candle(b, [-1.2, 0.8, 4.2])

  rug(b, [4.8, 0, 0.4], 2.6, 3.4, 'teal')
  b.at([5.5, 0, -3.6], 0, () => bed(b, 1.8, 'blue'))
  b.at([3.6, 0, -4.4], 0, () => table(b, 0.7, 0.6))
  candle(b, [3.6, 0.8, -4.4])
  b.at([3.2, 0, 1.6], QUARTER_TURN, () => chest(b))
  b.at([5.2, 0, 3.4], 0, () => roundTable(b))
}

function table(b: Builder, length: number, width: number): void {
  b.box('oak', [0, 0.7, 0], [length, 0.1, width])
  for (const x of [-1, 1])
    for (const z of [-1, 1]) b.box('timber', [x * (length / 2 - 0.12), 0, z * (width / 2 - 0.12)], [0.1, 0.7, 0.1])
}

export function longTable(b: Builder): void {
  table(b, 2.4, 0.95)
  b.box('linen', [0, 0.8, 0], [2, 0.015, 0.45])
  candle(b, [0, 0.8, 0])
  for (const side of [-1, 1]) {
    b.box('oak', [0, 0.42, side * 0.85], [2.2, 0.08, 0.34])
    for (const x of [-0.9, 0.9]) b.box('timber', [x, 0, side * 0.85], [0.1, 0.42, 0.3])
    mug(b, [side * 0.7, 0.8, side * 0.25])
  }
}

function roundTable(b: Builder): void {
  b.add('cylinder', 'oak', [0, 0.7, 0], [1.3, 0.1, 1.3])
  b.add('cylinder', 'timber', [0, 0, 0], [0.3, 0.7, 0.3])
  candle(b, [0, 0.8, 0])
  mug(b, [0.3, 0.8, 0.25])
  for (const x of [-1, 1]) b.add('cylinder', 'timber', [x, 0, 0], [0.42, 0.5, 0.42])
}

function hearth(b: Builder): void {
  for (const side of [-1, 1]) b.box('darkStone', [side * 0.8, 0, 0], [0.4, 1.15, 0.7])
  b.box('iron', [0, 0, -0.2], [1.2, 1.15, 0.2])
  b.box('timber', [0, 1.15, 0.04], [2.2, 0.16, 0.82])
  b.box('stone', [0, 1.31, -0.05], [1.6, 1.55, 0.55])
  for (const x of spread(3, 0.85)) b.add('cone', 'flame', [x, 0.02, 0.15], [0.42, 0.85 - Math.abs(x), 0.42])
}

function shelves(b: Builder, length = 2.2): void {
  for (const side of [-1, 1]) b.box('timber', [(side * length) / 2, 0, 0], [0.08, 1.9, 0.42])
  for (const y of [0.3, 0.85, 1.4]) {
    b.box('oak', [0, y, 0], [length, 0.06, 0.4])
    for (const x of spread(Math.round(length * 2.6), length - 0.2)) {
      const paint = b.pick(['teal', 'red', 'gold', 'linen'] as const)
      b.add('cylinder', paint, [x, y + 0.06, 0], [0.19, 0.2 + b.random() * 0.2, 0.19])
    }
  }
}

function bed(b: Builder, width: number, blanket: Paint): void {
  b.box('oak', [0, 0, 0], [width, 0.38, 2.2])
  b.box('linen', [0, 0.38, 0], [width - 0.1, 0.2, 2.1])
  b.box(blanket, [0, 0.34, 0.33], [width + 0.04, 0.29, 1.45])
  b.box('linen', [0, 0.58, -0.75], [width * 0.65, 0.13, 0.4])
  b.box('timber', [0, 0, -1.12], [width + 0.1, 1.15, 0.1])
  b.box('timber', [0, 0, 1.12], [width + 0.1, 0.72, 0.1])
}

function chest(b: Builder): void {
  b.box('oak', [0, 0, 0], [1.1, 0.65, 0.6])
  for (const x of [-0.33, 0.33]) b.box('gold', [x, 0, 0], [0.1, 0.67, 0.64])
}

function rug(b: Builder, [x, y, z]: Triple, width: number, depth: number, paint: Paint): void {
  b.box(paint, [x, y, z], [width, 0.015, depth])
  b.box('gold', [x, y, z], [width - 0.3, 0.022, depth - 0.3])
  b.box(paint, [x, y, z], [width - 0.46, 0.03, depth - 0.46])
}

export function barrel(b: Builder, [x, y, z]: Triple): void {
  b.add('barrel', 'oak', [x, y, z], [0.85, 1, 0.85])
  for (const height of [0.24, 0.7]) b.add('cylinder', 'iron', [x, y + height, z], [0.86, 0.06, 0.86])
}

function candle(b: Builder, [x, y, z]: Triple): void {
  b.add('cylinder', 'linen', [x, y, z], [0.09, 0.2, 0.09])
  b.add('cone', 'flame', [x, y + 0.2, z], [0.1, 0.17, 0.1])
}

function mug(b: Builder, foot: Triple): void {
  b.add('cylinder', 'gold', foot, [0.16, 0.18, 0.16])
}
