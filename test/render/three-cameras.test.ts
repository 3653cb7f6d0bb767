import { query } from 'bitecs'
import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { LIMITS, pick } from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { createCamera, setUp, wall } from './three-stage'

test('each sub-camera of an ArrayCamera gets holes of its own, as they come and go', () => {
  const { world, camera, target, occlusion, hole } = setUp(wall())
  occlusion.remove(camera)
  const behind = createCamera()
  behind.position.z = -10
  behind.lookAt(0, 1, 0)
  const array = new THREE.ArrayCamera([camera])
  const first = occlusion.addCamera(array, { sphereMask: { radius: 2 } })
  const cameras = () => (occlusion.update(1), [...query(world, [world.occlusion.Camera])])
  array.cameras.push(behind)
  const second = cameras().find((eid) => eid !== first)
  assert.equal([hole(target, first).open, hole(target, second).open], [1, 0])
  assert.is(world.occlusion.Camera.sphereMask[second][0], 2)
  array.cameras.shift()
  assert.equal([cameras(), hole(target, first).open], [[first], 0])
  occlusion.remove(array)
  assert.equal(cameras(), [])
})

test('a sub-camera that is added by itself as well keeps one entity', () => {
  const { world, camera, target, occlusion, hole } = setUp(wall())
  const other = createCamera()
  occlusion.addCamera(new THREE.ArrayCamera([camera, createCamera(), other]))
  assert.is(hole(target, occlusion.addCamera(other)).open, 1)
  assert.is(query(world, [world.occlusion.Camera]).length, 3)
})

test('sub-cameras beyond the limit get one warning, and the others get holes', () => {
  const { world, target, occlusion, warnings, hole } = setUp(wall())
  const first = occlusion.addCamera(new THREE.ArrayCamera(Array.from({ length: 20 }, createCamera)))
  assert.equal([hole(target, first).open, hole().open, warnings.length], [1, 1, 1])
  assert.is(query(world, [world.occlusion.Camera]).length, LIMITS.cameras)
})

test('a camera whose renderer changes its depth range gives the same hole and the same pick', () => {
  const changes = [(camera) => (camera.coordinateSystem = THREE.WebGPUCoordinateSystem)]
  if ('reversedDepth' in createCamera()) changes.push((camera) => (camera._reversedDepth = true))
  for (const change of changes) {
    const { world, camera, cameraId, hole } = setUp(wall(), wall().translateZ(-5))
    // So far out that a near plane in the wrong place would take in what is before it.
    camera.near = 11
    camera.updateProjectionMatrix()
    const read = () => [hole().hidden, ...pick(world, cameraId, 0.7, 0.5).point]
    const before = read()
    change(camera)
    camera.updateProjectionMatrix()
    assertClose(read(), before, 1e-4)
  }
})

test.run()
