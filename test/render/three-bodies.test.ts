import { addEntity } from 'bitecs'
import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { describeSight, getRoom, opacityAt, roomAt, setTarget, visibilityAt } from 'bitecs-occlusion-mask'
import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import { block, door, GROUND, ring, slab, square, wall } from '../support/buildings'
import { assertClose } from '../support/assert'
import { setUp } from './three-stage'

const box = (size, position = [0, 0, 0]) => new THREE.Mesh(new THREE.BoxGeometry(...size).translate(...position))

/** A function that gives the target's height, its radius, and the level of its feet. */
function follow(figure, fields) {
  const { world, occlusion } = setUp(figure)
  const eid = occlusion.addTarget(figure, typeof fields === 'function' ? fields(world) : fields)
  const { bodyHeight, bodyRadius, y } = world.occlusion.OcclusionTarget
  const read = () => (occlusion.update(1), [bodyHeight, bodyRadius, y].map((column) => +column[eid].toFixed(2) + 0))
  return Object.assign(read, { world, eid })
}

test('what is not given of a target is measured, and follows its scale', () => {
  assert.equal(follow(box([60, 170, 60]))(), [170, 30, -85])
  assert.equal(follow(box([60, 170, 60]), { bodyRadius: 9, offset: [0, -1, 0] })(), [170, 9, -1])
  assert.equal(follow(box([60, 170, 60]), { bodyHeight: 1.8 })(), [1.8, 30, -85])
  const model = box([1, 2, 1])
  const read = follow(new THREE.Group().add(model))
  model.scale.setScalar(3)
  assert.equal(read(), [6, 1.5, -3])
})

test('an object with nothing to measure keeps the default body', () => {
  const marker = new THREE.Mesh(new THREE.CircleGeometry()).rotateX(-Math.PI / 2)
  const hidden = new THREE.Group().add(Object.assign(box([1, 5, 1]), { visible: false }))
  for (const figure of [new THREE.Object3D(), marker, hidden]) assert.equal(follow(figure)(), [1.8, 0.4, 0])
})

test('an aura is left out, also when it is there before the model, but a model that is blended is measured', () => {
  const blended = (mesh) => Object.assign(mesh, { material: new THREE.MeshBasicMaterial({ transparent: true }) })
  const flare = new THREE.Sprite(new THREE.SpriteMaterial({ blending: THREE.AdditiveBlending }))
  flare.scale.setScalar(9)
  const figure = new THREE.Group().add(blended(box([5, 5, 5])), flare)
  const read = follow(figure)
  figure.add(box([1, 2, 1]))
  assert.equal([read(), follow(blended(box([1, 2, 1])))()], Array(2).fill([2, 0.5, -1]))
})

test("a size that the game sets on the entity, before or after, is the game's own", () => {
  const figure = box([1, 2, 1])
  const read = follow(figure, (world) => {
    const entity = addEntity(world)
    setTarget(world, entity, { bodyRadius: 0.2 })
    return { entity }
  })
  assert.equal(read(), [2, 0.2, -1])
  setTarget(read.world, read.eid, { bodyHeight: 1.1 })
  figure.scale.setScalar(2)
  assert.equal(read(), [1.1, 0.2, -2])
})

test('a model that loads late or is swapped is measured, and a crate that the hero lifts is not', () => {
  const figure = new THREE.Group().add(box([0.3, 0.3, 0.3], [0, 2, 0]))
  const read = follow(figure)
  figure.add(box([0.6, 1.6, 0.6], [0, 0.8, 0]))
  assert.equal(read(), [1.6, 0.3, 0])
  figure.add(box([1, 1, 1], [0, 2.1, 0]))
  assert.equal(read(), [1.6, 0.3, 0])
  figure.scale.setScalar(0.5)
  assert.equal(read(), [0.8, 0.15, 0])
  figure.clear().add(box([2, 1, 2], [0, 0.5, 0]))
  assert.equal(read(), [0.5, 0.5, 0])
})

const HOUSE = [
  GROUND,
  ...ring(square(-5, 5, -3, 3), { gapsOf: { 2: [door(7.5)] } }),
  ...wall([0, -3], [0, 3], { gaps: [door(3)] }),
  slab(-5, 5, -3, 3),
  // A table, under which the smallest hero stands.
  block('table', [-3.5, -1.5], [0.75, 0.8], [-2, 0]),
]

/** A hero in the left of two rooms. `unit` is how many world units make a metre, and `height` is in metres. */
function enterHouse(unit, height, isLate) {
  const warnings = []
  const [scene, hero, camera] = [new THREE.Scene(), new THREE.Group(), new THREE.PerspectiveCamera(45, 1.5, unit)]
  const level = new THREE.Group()
  for (const { position, rotation = [0, 0, 0, 1], scale } of HOUSE) {
    const mesh = box(scale)
    mesh.position.fromArray(position)
    mesh.quaternion.fromArray(rotation)
    level.add(mesh)
  }
  const at = (...point) => point.map((metres) => metres * unit)
  level.scale.setScalar(unit)
  hero.position.fromArray(at(-2.5, 0, height < 0.75 ? -1 : 1))
  camera.position.fromArray(at(2, 14, 12))
  camera.far = 100 * unit
  camera.updateProjectionMatrix()
  camera.lookAt(hero.position)
  const occlusion = createThreeOcclusion(scene.add(level, hero), { onWarning: (message) => warnings.push(message) })
  const model = box(at(height / 3, height, height / 3), at(0, height / 2, 0))
  const play = () => Array.from({ length: 120 }, () => occlusion.update(1 / 60))
  if (!isLate) hero.add(model)
  occlusion.addOccluders(level)
  const [cameraId, target] = [occlusion.addCamera(camera), occlusion.addTarget(hero, { cut: 'room' })]
  play()
  if (isLate) hero.add(model)
  play()
  return { world: occlusion.world, cameraId, target, warnings, at }
}

for (const [name, unit, height] of [
  ['in a world in centimetres', 100, 1.8],
  ['in a world of half size', 0.5, 1.8],
  ['in a world of a tenth of the size', 0.1, 1.8],
  ['who is 0.7 tall in an ordinary house', 1, 0.7],
])
  test(`a hero ${name} gets his room with no size given, also when his model loads late`, () => {
    const tops = [false, true].map((isLate) => {
      const { world, cameraId, target, warnings, at } = enterHouse(unit, height, isLate)
      const kept = (...point) => opacityAt(world, cameraId, at(...point))
      const [roof, frontWall, floor] = [kept(-2.5, 3.2, 0), kept(-4, 1.5, 3.15), kept(-4, 0, 2)]
      assert.equal([roof, frontWall, floor, kept(-2.5, 0.5, -2.85), warnings], [0, 0, 1, 1, []])
      const [here, nextDoor] = [at(-4, 0.3, -2), at(3, 0.3, 0)]
      assert.equal([visibilityAt(world, cameraId, here), visibilityAt(world, cameraId, nextDoor)], [1, 0])
      assert.equal(getRoom(world, roomAt(world, here)).neighbours, [roomAt(world, nextDoor)])
      return describeSight(world, cameraId, target).room.top / unit
    })
    assertClose(tops[1], tops[0], 1e-3)
  })

test.run()
