import { addEntity, hasComponent, removeComponent, removeEntity } from 'bitecs'
import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { actorOpacity, describeSight, setTarget, Trigger } from 'bitecs-occlusion-mask'
import { FIGURES } from '../support/figures'
import { setUp } from './three-stage'

const box = (size, position = [0, 0, 0]) =>
  new THREE.Mesh(new THREE.BoxGeometry(...size).translate(...position), new THREE.MeshBasicMaterial())

/** Its height, its radius, and the level of its feet. */
function bodyOf({ world, occlusion }, eid) {
  occlusion.update(1)
  const { bodyHeight, bodyRadius, y } = world.occlusion.OcclusionTarget
  return [bodyHeight, bodyRadius, y].map((column) => +column[eid].toFixed(2) + 0)
}

test('a body is measured however it is turned, without the bar over its head, a spear or a glow', () => {
  const glow = box([9, 9, 9])
  glow.material.blending = THREE.AdditiveBlending
  const figure = new THREE.Group().add(
    box([1, 2, 1]),
    box([0.6, 0.6, 0.6], [0, 1.3, 0]),
    box([2, 0.1, 0], [0, 2.2, 0]),
    box([0.1, 0.1, 4], [0.6, 0, 1]),
    glow,
  )
  figure.position.y = 1
  figure.rotation.y = 0.7
  const stage = setUp(figure)
  const eid = stage.occlusion.addActor(figure)
  assert.equal(bodyOf(stage, eid), [2.6, 0.5, 0])
  figure.scale.setScalar(2)
  assert.equal(bodyOf(stage, eid), [5.2, 1, -1])
  stage.occlusion.addActor(figure, { bodyHeight: 3, offset: [0, 0, 0] })
  figure.scale.setScalar(1)
  assert.equal(bodyOf(stage, eid), [3, 0.5, 1])
})

test('a model that loads later is measured then, and so is a sprite', () => {
  const figure = new THREE.Group()
  const stage = setUp(figure)
  const eid = stage.occlusion.addActor(figure)
  assert.equal(bodyOf(stage, eid), [1.8, 0.4, 0])
  figure.add(FIGURES['a cut-out sprite']())
  assert.equal(bodyOf(stage, eid), [1.6, 0.8, 0])
})

test('an actor under an occluder root hides nothing, and can be clicked while thinned but not once gone', () => {
  const [boss, bridge] = [box([2, 4, 1], [0, 2, 0]).translateZ(1.2), box([20, 0.2, 3], [0, 2.9, 2])]
  const stage = setUp(boss)
  const { occlusion, world, camera, cameraId } = stage
  const eid = occlusion.addActor(boss)
  const sword = box([1, 1, 1])
  boss.add(sword)
  const clicks = () => occlusion.filterHits([{ object: sword, point: new THREE.Vector3(), distance: 1 }], camera).length
  assert.equal([stage.hidden(), actorOpacity(world, cameraId, eid).toFixed(2), clicks()], [0, '0.35', 1])
  stage.scene.add(bridge)
  boss.position.set(0, 3, 2)
  occlusion.update(1)
  assert.equal([actorOpacity(world, cameraId, eid), clicks()], [0, 0])
  removeComponent(world, eid, world.occlusion.Actor)
  occlusion.update(1)
  assert.is(clicks(), 1)
})

test('a weapon passes between the level and an actor, and ends with its own material', () => {
  const [figure, sword] = [box([1, 2, 1]).translateX(6), box([8, 4, 0.5], [0, 2, 1.75])]
  const { material } = sword
  const stage = setUp(figure, sword)
  const renderer = { xr: {}, getRenderTarget: () => null, renderLists: { get: () => ({}) } }
  const render = () => stage.scene.onBeforeRender(renderer, stage.scene, stage.camera)
  stage.occlusion.addActor(figure)
  for (const [holder, hidden] of [
    [figure, 0],
    [stage.scene, 1],
    [figure, 0],
  ]) {
    holder.add(sword)
    render()
    assert.is(stage.hidden(), hidden)
    render()
  }
  stage.occlusion.dispose()
  assert.ok(sword.material === material && !Object.hasOwn(material, 'onBeforeCompile'))
})

test("an actor on the game's entity keeps that target's fields, and gives up both components when it is removed", () => {
  const figure = box([1, 5, 1])
  const stage = setUp(figure)
  const { world, occlusion } = stage
  const entity = addEntity(world)
  setTarget(world, entity, { bodyHeight: 2, trigger: 'always' })
  occlusion.addActor(figure, { entity })
  assert.equal([bodyOf(stage, entity)[0], world.occlusion.OcclusionTarget.trigger[entity]], [2, Trigger.always])
  assert.ok(describeSight(world, stage.cameraId, entity).gate)
  occlusion.remove(figure)
  assert.not(hasComponent(world, entity, world.occlusion.Actor))

  removeEntity(world, occlusion.addActor(figure))
  occlusion.update(1)
  assert.not(Object.hasOwn(figure.material, 'onBeforeCompile'))
})

test('bad fields name their cause, and make no actor', () => {
  const { occlusion, countOccluders } = setUp()
  assert.throws(() => occlusion.addActor(box([1, 1, 1]), { fadeOpacity: 2 }), /addActor: fadeOpacity must be/)
  assert.throws(
    () => occlusion.addActor(box([1, 1, 1]), { silhouette: 0xff0000 }),
    /addActor: silhouette must be 3 or 4 numbers from 0 to 1, or null/,
  )
  assert.throws(
    () => occlusion.addTarget(box([1, 1, 1]), { fadeOpacity: 0.5 }),
    /addTarget: 'fadeOpacity'.* is unknown/,
  )
  assert.is(countOccluders(), 0)
})

test.run()
