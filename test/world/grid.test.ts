import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { addGridOccluders, lineOfSight, OccluderMode } from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { createDice } from '../support/random'
import { createStage } from '../support/stage'

test('a ring of wall cells becomes four boxes with the given traits', () => {
  const { world, Occluder } = createStage({ occluders: [] })
  const blocked = (column, row) => column % 19 === 0 || row % 9 === 0
  const boxes = addGridOccluders(world, { columns: 20, rows: 10, blocked, mode: 'solid', layers: 4 })
  assert.equal(
    boxes.map((eid) => [Occluder.mode[eid], Occluder.layers[eid], Occluder.sy[eid]]),
    Array(4).fill([OccluderMode.solid, 4, 3]),
  )
})

test('the boxes cover each blocked cell once and no other, with y or z up', () => {
  const dice = createDice(1)
  for (const isZUp of [false, true]) {
    const { world, Occluder } = createStage({ occluders: [], options: { up: isZUp ? [0, 0, 1] : [0, 1, 0] } })
    const blocked = Array.from({ length: 23 * 17 }, () => dice.next() < 0.6)
    const boxes = addGridOccluders(world, {
      columns: 23,
      rows: 17,
      blocked,
      cellSize: 2,
      wallHeight: 5,
      origin: [10, 10, 10],
    })
    assertClose(
      boxes.reduce((sum, eid) => sum + Occluder.sx[eid] * Occluder.sz[eid], 0),
      blocked.filter(Boolean).length * 4,
    )
    blocked.forEach((isBlocked, cell) => {
      const [along, down] = [(cell % 23) * 2 + 1, Math.floor(cell / 23) * 2 + 1]
      const at = (height) => (isZUp ? [10 + along, 10 - down, 10 + height] : [10 + along, 10 + height, 10 + down])
      assert.equal([lineOfSight(world, at(9), at(4.9)), lineOfSight(world, at(9), at(5.1))], [!isBlocked, true])
    })
  }
})

test('a grid that needs too many boxes is refused with their number, and adds none', () => {
  const { world } = createStage({ occluders: [] })
  const checkerboard = { columns: 2048, rows: 2048, blocked: (column, row) => (column + row) % 2 === 0 }
  assert.throws(
    () => addGridOccluders(world, checkerboard),
    /number of occluders must be at most 1000000, but is 2097152/,
  )
  assert.ok(lineOfSight(world, [-1, 1, 0.5], [9, 1, 0.5]))
})

test.run()
