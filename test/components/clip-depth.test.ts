import { mat4 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { pick, setCamera } from 'bitecs-occlusion-mask'
import { createMaskSource } from 'bitecs-occlusion-mask/glsl'
import { assertClose } from '../support/assert'
import { cameraFields, createStage, FLOOR, FRONT_WALL, IN_SIGHT } from '../support/stage'

/** Each as the matrix that maps WebGL's depth range to it. */
const DEPTHS = {
  zeroToOne: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.5, 0, 0, 0, 0.5, 1],
  reversed: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.5, 0, 0, 0, 0.5, 1],
}
const CAMERAS = { perspective: { near: 2 }, endless: { near: 2, far: Infinity }, orthographic: { orthoWidth: 24 } }
/** One is behind the camera, and one between it and a near plane at 2. */
const UNSEEN = [
  { position: [0, 16, 15], scale: [40, 6, 1] },
  { position: [0, 9.9, 8.9], scale: [0.5, 0.5, 0.1] },
]

for (const [clipDepth, remap] of Object.entries(DEPTHS)) {
  for (const [name, camera] of Object.entries(CAMERAS)) {
    test(`with ${clipDepth} depth, a ${name} camera gives the holes and picks of the default`, () => {
      const occluders = [FLOOR, FRONT_WALL, ...UNSEEN.slice(0, camera.near ? 2 : 1)]
      const [usual, other] = [0, 1].map(() => createStage({ camera, occluders, targets: [{}, { position: IN_SIGHT }] }))
      const projection = mat4.multiply([], remap, cameraFields(camera).projection)
      setCamera(other.world, other.camera, { projection, clipDepth })
      const results = (stage) => [
        ...[0, 1].flatMap((i) => Object.values(stage.run().hole(i)).map(Number)),
        ...[0.3, 0.5, 0.65].flatMap((x) => Object.values(pick(stage.world, stage.camera, x, 0.45)).flat()),
      ]
      assertClose(results(other), results(usual))
      assert.equal([other.hole(0).open, other.hole(1).open, other.warnings], [1, 0, []])

      const [usualMatrix, otherMatrix] = [usual, other].map(({ world, camera }) => {
        const mask = createMaskSource(world)
        return (mask.update(camera), mask.viewProjection)
      })
      assertClose(otherMatrix, mat4.multiply([], remap, usualMatrix))
    })
  }
}

test('a reversed projection that is not declared gets a warning, and an unknown clipDepth an error', () => {
  const stage = createStage({ camera: { projection: mat4.multiply([], DEPTHS.reversed, cameraFields().projection) } })
  assert.is(stage.run().holes().count, 0)
  assert.match(stage.warnings.join(), 'clipDepth')
  assert.throws(
    () => setCamera(stage.world, stage.camera, { clipDepth: 'webgpu' }),
    /setCamera: clipDepth must be one of/,
  )
})

test.run()
