import { vec3 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import * as source from '../../src'
import { castAtShape } from '../../src/spatial/cast-shape'
import { createLazyMesh, createOccluderMesh } from '../../src/spatial/mesh'
import { CameraAt, Hits, Rays } from '../../src/spatial/rays'
import { Shapes } from '../../src/spatial/shapes'
import { Transform } from '../../src/spatial/transform'
import { boxesAsMesh, createStage, FRONT_WALL } from '../support/stage'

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

/** Casts one ray at a mesh, and returns how far it gets, as a share of the way. */
function cast(mesh, from, to, camera = CameraAt.none, scale = [1, 1, 1]) {
  const [shapes, transform, ray, hits] = [new Shapes(), new Transform(), new Rays(), new Hits()]
  shapes.resize(1)
  transform.rotation[3] = 1
  transform.scale.set(scale)
  shapes.place(0, transform, mesh)
  ray.centre.set(from)
  ray.apex.set(vec3.sub([], to, from))
  ray.camera = camera
  ray.reaches[0] = 1
  ray.begin(1)
  hits.reset(ray)
  castAtShape(hits, ray, shapes, 0)
  return hits.distances[0]
}

const FACING_Z = { positions: [-1, -1, 0, 1, -1, 0, 0, 1, 0] }
const [BEHIND, BEFORE] = [-2, 2].map((z) => [0, 0, z])

test('the undrawn side of a face stops no ray toward a camera, mirrored or not, but stops every other ray', () => {
  for (const scale of [1, -1].map((x) => [x, 1, 1])) {
    const stops = (side, camera) =>
      [
        [BEHIND, BEFORE],
        [BEFORE, BEHIND],
      ].map(([from, to]) => cast(createOccluderMesh({ ...FACING_Z, side }), from, to, camera, scale) < 1)
    assert.equal(stops('front', CameraAt.end), [true, false])
    assert.equal(stops('back', CameraAt.end), [false, true])
    assert.equal(stops('both', CameraAt.end), [true, true])
    assert.equal(stops('front', CameraAt.none), [true, true])
  }
})

test('a one-sided solid is hit on the face toward the body, unless the camera is inside it', () => {
  const mesh = createOccluderMesh({ ...boxesAsMesh(), side: 'front' })
  assert.is(cast(mesh, BEHIND, BEFORE, CameraAt.end), 1.5 / 4)
  assert.is(cast(mesh, BEHIND, [0, 0, 0], CameraAt.end), 1)
})

test('a side that does not exist is refused by name', () => {
  assert.throws(() => createOccluderMesh({ ...FACING_Z, side: 'left' }), /side must be one of 'both', 'front', 'back'/)
})

test('a lazy mesh is read once, when a ray first enters its bounds', () => {
  let reads = 0
  const mesh = createLazyMesh([-4, 0, 1.5, 4, 4, 2], () => (reads++, boxesAsMesh([FRONT_WALL])))
  const stage = createStage({ occlusion: source, occluders: [{ mesh }], targets: [{ position: [20, 0, 0] }] }).run()
  assert.is(reads, 0)
  assert.is(stage.moveTo([0, 0, 0]).run().hole().hidden, 1)
  assert.is(reads, 1)
})

test('a lazy mesh leaves out the triangles that have a bad number', () => {
  const read = () => ({
    positions: [...FACING_Z.positions, NaN, 0, 0, Infinity, 0, 0],
    indices: [0, 1, 3, 0, 1, 2, 0, 4, 2, 0, 1, 9],
  })
  const mesh = createLazyMesh([-1, -1, 0, 1, 1, 0], read)
  assert.is(mesh.triangleCount, 1)
  assert.is(cast(mesh, BEHIND, BEFORE), 0.5)
})

test.run()
