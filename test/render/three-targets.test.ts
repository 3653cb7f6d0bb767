import { addEntity, entityExists, getAllEntities, hasComponent, query, removeEntity } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { getHoles, readHole, setTarget } from 'bitecs-occlusion-mask'
import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import { createCamera, setUp, wall } from './three-stage'

test("with no world given, the adapter makes one, which has the scene's up", () => {
  const holeWith = (turn) => {
    const warnings = []
    const [scene, hero, camera] = [new THREE.Scene(), new THREE.Object3D(), createCamera()]
    scene.add(new THREE.Group().add(wall(), hero, camera).rotateX(turn)).up.applyEuler(new THREE.Euler(turn))
    const occlusion = createThreeOcclusion(scene, { rim: 'blend', onWarning: (message) => warnings.push(message) })
    occlusion.addOccluders(scene)
    const target = occlusion.addTarget(hero)
    occlusion.update(1)
    assert.match(warnings.join(), 'Call addCamera')
    const cameraId = occlusion.addCamera(camera)
    occlusion.update(1)
    const { open, y } = readHole(occlusion.world, cameraId, target)
    return [open, y.toFixed(3)]
  }
  assert.is(holeWith(0)[0], 1)
  assert.equal(holeWith(Math.PI / 2), holeWith(0))
  assert.throws(() => createThreeOcclusion(new THREE.Scene(), { up: 1 }), /createThreeOcclusion: up must be/)
})

test("a target can be the game's own entity, which lives on after it", () => {
  for (const end of ['remove', 'dispose']) {
    const { world, hero, occlusion, hole } = setUp(wall())
    const [entity, count] = [addEntity(world), getAllEntities(world).length]
    assert.equal([occlusion.addTarget(hero, { entity }), occlusion.addTarget(hero, { radius: 0.2 })], [entity, entity])
    assert.equal([occlusion.world === world, hole(entity).open, getAllEntities(world).length], [true, 1, count - 1])
    occlusion[end](hero)
    assert.equal(
      [entityExists(world, entity), hasComponent(world, entity, world.occlusion.OcclusionTarget)],
      [true, false],
    )
  }
})

test('an entity that does not exist, or stands for another object, is refused, and nothing is lost', () => {
  const mesh = wall()
  const { hero, occlusion, target, cameraId, hole } = setUp(mesh)
  for (const entity of [99, occlusion.entitiesOf(mesh)[0]])
    assert.throws(() => occlusion.addTarget(hero, { entity }), /addTarget: entity must be an entity that exists/)
  for (const entity of [target, cameraId])
    assert.throws(() => occlusion.addTarget(mesh, { entity }), /addTarget: entity .* no other object/)
  assert.is(hole().open, 1)
})

test('restoring a snapshot leaves no copy of the target with an open hole', () => {
  for (const usesOwnEntity of [false, true]) {
    const { world, hero, occlusion, cameraId, hole } = setUp(wall())
    const { OcclusionTarget } = world.occlusion
    const followed = occlusion.addTarget(hero, { entity: usesOwnEntity ? addEntity(world) : undefined, radius: 0.25 })
    hole(followed)
    const saved = createSnapshotSerializer(world, [OcclusionTarget])()
    hero.position.x = 20
    const restored = createSnapshotDeserializer(world, [OcclusionTarget])(saved).get(followed)
    assert.equal(
      [query(world, [OcclusionTarget]).length, hole(restored).open, getHoles(world, cameraId).count],
      [2, 0, 0],
    )

    hero.position.x = 0
    occlusion.addTarget(hero, { entity: restored })
    assert.equal([hole(restored).open, OcclusionTarget.radius[restored], getHoles(world, cameraId).count], [1, 0.25, 1])
  }
})

test('a restored target that the game places by itself gets its hole', () => {
  const { world, target, hole } = setUp(wall())
  const components = [world.occlusion.OcclusionTarget]
  const restored = createSnapshotDeserializer(
    world,
    components,
  )(createSnapshotSerializer(world, components)()).get(target)
  assert.equal(
    [hole(restored).open, (setTarget(world, restored, { position: [1, 0, 0] }), hole(restored).open)],
    [0, 1],
  )
})

test('after the game has removed every entity, adding the hero and the camera again brings the hole back', () => {
  const { world, hero, camera, occlusion, hole } = setUp(wall())
  for (const eid of [...getAllEntities(world)]) removeEntity(world, eid)
  assert.is(hole(occlusion.addTarget(hero), occlusion.addCamera(camera)).open, 1)
  assert.is(getAllEntities(world).length, 2)
})

test('a target that is hidden or taken out of the scene closes its hole until it is back', () => {
  const { scene, hero, hole } = setUp(wall())
  const cart = new THREE.Group().add(hero)
  scene.add(cart)
  const changes = [
    [() => (hero.visible = false), () => (hero.visible = true)],
    [() => (cart.visible = false), () => (cart.visible = true)],
    [() => cart.remove(hero), () => cart.add(hero)],
    [() => scene.remove(cart), () => scene.add(cart)],
  ]
  for (const [change, undo] of changes)
    assert.equal([(change(), hole().open), (undo(), hole().open)], [0, 1], String(change))
})

for (const cut of ['front', 'seen'])
  test(`a '${cut}' hole stays open while its hero blinks`, () => {
    const { world, hero, cameraId, target, occlusion } = setUp(wall())
    occlusion.addTarget(hero, { cut })
    occlusion.update(1)
    for (let frame = 0; frame < 60; frame++) {
      hero.visible = frame % 8 >= 4
      occlusion.update(1 / 60)
      assert.is(readHole(world, cameraId, target).open, 1, `frame ${frame}`)
    }
  })

test('a target that was added with no parent, or invisible, is valid, and still goes with its parent', () => {
  const { scene, occlusion, hole } = setUp(wall())
  const collider = Object.assign(new THREE.Object3D(), { visible: false })
  scene.add(new THREE.Group().add(collider))
  const [loose, unseen] = [new THREE.Object3D(), collider].map((object) => occlusion.addTarget(object))
  assert.equal([hole(loose).open, hole(unseen).open], [1, 1])
  collider.parent.visible = false
  assert.is(hole(unseen).open, 0)
})

test('what is put in the hands of a target is no occluder', () => {
  const { hero, hidden, countOccluders } = setUp()
  hero.add(wall())
  assert.equal([hidden(), countOccluders()], [0, 0])
})

test.run()
