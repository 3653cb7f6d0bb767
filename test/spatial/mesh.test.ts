import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { createOccluderMesh } from '../../src/spatial/mesh'
import { OPEN_SURFACE, solidsOf } from '../../src/spatial/mesh-solids'
import { boxesAsMesh, createStage, FRONT_WALL } from '../support/stage'

const solids = (source) => [...new Set(solidsOf(createOccluderMesh(source)).ofTriangle)]
const cube = boxesAsMesh()

test('degenerate triangles are dropped, and a mesh of none hides nothing', () => {
  const mesh = { positions: [0, 0, 0, 1, 1, 1, 2, 2, 2], indices: [0, 1, 2, 0, 0, 1] }
  assert.is(createOccluderMesh(mesh).triangleCount, 0)
  assert.is(
    createStage({ occluders: [{ mesh }, { mesh: { positions: [] } }] })
      .run()
      .hole().hidden,
    0,
  )
})

test('a mesh keeps its own copy of the triangles', () => {
  const source = boxesAsMesh([FRONT_WALL])
  const stage = createStage({ occluders: [{ mesh: source }] })
  source.positions.fill(0)
  assert.is(stage.run().hole().hidden, 1)
})

test('a closed mesh is a solid, with or without indices', () => {
  assert.equal(solids(cube), [0])
  assert.equal(
    solids({ positions: cube.indices.flatMap((index) => cube.positions.slice(index * 3, index * 3 + 3)) }),
    [0],
  )
})

test('an open box, a two-sided sheet and an inside-out room are no solids', () => {
  assert.equal(solids({ ...cube, indices: cube.indices.slice(6) }), [OPEN_SURFACE])
  assert.equal(solids({ ...cube, indices: [0, 1, 2, 2, 1, 0] }), [OPEN_SURFACE])
  assert.equal(solids({ ...cube, indices: cube.indices.toReversed() }), [OPEN_SURFACE])
})

test('each piece of a level is judged by itself', () => {
  const level = boxesAsMesh([0, 3, 6].map((x) => ({ position: [x, 0, 0], scale: [1, 1, 1] })))
  assert.equal(solids({ ...level, indices: level.indices.slice(3) }), [OPEN_SURFACE, 0, 1])
})

test.run()
