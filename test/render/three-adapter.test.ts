import { addEntity, entityExists, getAllEntities, removeComponent, removeEntity, resetWorld } from 'bitecs'
import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { pick, readHole, updateOcclusion } from 'bitecs-occlusion-mask'
import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import { assertAtLeast, assertClose } from '../support/assert'
import { createDice } from '../support/random'
import { addToBatch, bothSides, setUp, wall } from './three-stage'

/** The unit cube, stored in each of the ways that `GLTFLoader` can hand over. */
function cubeLayouts() {
  const plain = () => new THREE.BoxGeometry().deleteAttribute('normal').deleteAttribute('uv')
  const corners = [...plain().attributes.position.array]
  const padded = Float32Array.from(corners.flatMap((value, i) => (i % 3 === 0 ? [9, value] : [value])))
  const partial = plain()
  partial.setDrawRange(6, 18)
  return [
    plain().toNonIndexed(),
    plain().setAttribute(
      'position',
      new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(padded, 4), 3, 1),
    ),
    plain().setAttribute(
      'position',
      new THREE.BufferAttribute(
        Int16Array.from(corners, (value) => value * 32767),
        3,
        true,
      ),
    ),
    partial,
  ]
}

test("pick agrees with three's Raycaster on every layout, nested, mirrored, instanced and batched", () => {
  const dice = createDice(1)
  const placed = (object) => {
    object.position.fromArray(dice.vector(-3, 3))
    object.rotation.fromArray(dice.vector(-3, 3))
    object.scale.fromArray(dice.vector(0.7, 1.8)).x *= dice.choose([1, -1])
    object.updateMatrix()
    return object
  }
  const layouts = cubeLayouts()
  const instanced = new THREE.InstancedMesh(layouts[1], bothSides, 5)
  const batched = new THREE.BatchedMesh(5, 500, 2000, bothSides)
  const shapes = [new THREE.BoxGeometry(), new THREE.SphereGeometry(1, 6, 4)]
  for (let i = 0; i < 5; i++) {
    instanced.setMatrixAt(i, placed(new THREE.Object3D()).matrix)
    batched.setMatrixAt(addToBatch(batched, shapes[i % 2]), placed(new THREE.Object3D()).matrix)
  }
  const meshes = [...layouts.map((geometry) => new THREE.Mesh(geometry, bothSides)), instanced, batched]
  const passedOver = [new THREE.Points(new THREE.BoxGeometry(9, 9, 9)), new THREE.Line(new THREE.BoxGeometry(9, 9, 9))]
  const { world, hero, camera, cameraId, occlusion } = setUp(
    ...meshes.map((mesh) => placed(new THREE.Group()).add(placed(mesh))),
    ...passedOver,
  )
  occlusion.remove(hero)
  occlusion.update(0)

  const raycaster = new THREE.Raycaster()
  const seen = new Set()
  for (let i = 0; i < 4000; i++) {
    const [x, y] = [dice.next(), dice.next()]
    raycaster.setFromCamera(new THREE.Vector2(x * 2 - 1, 1 - y * 2), camera)
    const [expected] = raycaster.intersectObjects(meshes)
    const hit = pick(world, cameraId, x, y)
    assert.is(!hit, !expected)
    if (!hit) continue
    const { object, instance } = occlusion.objectOf(hit.eid)
    assert.ok(object === expected.object && instance === (expected.instanceId ?? expected.batchId ?? 0))
    assertClose(hit.distance, expected.distance, 1e-3)
    seen.add(object)
  }
  assertAtLeast(seen.size, meshes.length)
})

test('objects are followed as they move, hide, leave the scene, shrink to nothing and change shape', () => {
  const [mesh, parent] = [wall(), new THREE.Group()]
  const { scene, camera, hidden, warnings } = setUp(parent.add(mesh))
  const moveByNewAttribute = (x) =>
    mesh.geometry.setAttribute('position', wall().geometry.translate(x, 0, 0).attributes.position.clone())
  const changes = [
    [() => (parent.position.x = 20), () => (parent.position.x = 0)],
    [() => (parent.visible = false), () => (parent.visible = true)],
    [() => scene.remove(parent), () => scene.add(parent)],
    [() => mesh.scale.setScalar(0), () => mesh.scale.setScalar(1)],
    [() => mesh.geometry.translate(20, 0, 0), () => (mesh.geometry = wall().geometry)],
    [() => mesh.geometry.setDrawRange(0, 0), () => mesh.geometry.setDrawRange(0, Infinity)],
    [() => moveByNewAttribute(20), () => moveByNewAttribute(0)],
    [() => (mesh.material = new THREE.MeshBasicMaterial({ visible: false })), () => (mesh.material.visible = true)],
    [() => mesh.layers.set(3), () => camera.layers.enable(3)],
  ]
  for (const [change, undo] of changes) assert.equal([(change(), hidden()), (undo(), hidden())], [0, 1], String(change))
  assert.equal(warnings, [])
})

test('instances are followed as their matrices and their count change', () => {
  const mesh = new THREE.InstancedMesh(wall().geometry, bothSides, 2)
  const place = (i, x) => (
    mesh.setMatrixAt(i, new THREE.Matrix4().setPosition(x, 2, 1.75)),
    (mesh.instanceMatrix.needsUpdate = true)
  )
  place(0, 20)
  place(1, 20)
  const { hidden } = setUp(mesh)
  assert.equal(
    [hidden(), (place(1, 0), hidden()), ((mesh.count = 1), hidden()), ((mesh.count = 2), hidden())],
    [0, 1, 0, 1],
  )
})

test('a target is no occluder, and its offset leads from its origin to its feet', () => {
  const { world, hero, occlusion, target, hidden } = setUp()
  occlusion.addOccluders(hero.parent)
  assert.equal(occlusion.entitiesOf(hero), [])
  hero.position.y = 0.9
  assert.is(occlusion.addTarget(hero, { offset: [0, -0.9, 0] }), target)
  hidden()
  assertClose(world.occlusion.OcclusionTarget.y[target], 0)
})

test('filterHits drops the hits inside a hole and keeps the others', () => {
  const mesh = wall()
  const { camera, hero, occlusion, hidden } = setUp(mesh)
  hidden()
  const firstHitToward = (x) => {
    const raycaster = new THREE.Raycaster(
      camera.position,
      new THREE.Vector3(x, 0.4, 0).sub(camera.position).normalize(),
    )
    return occlusion.filterHits(raycaster.intersectObjects([mesh, hero]), camera)[0].object
  }
  assert.ok(firstHitToward(0) === hero && firstHitToward(3.5) === mesh)
})

test('a game can run the systems itself, between the two halves of update', () => {
  const { world, occlusion, cameraId, target } = setUp(wall())
  occlusion.beforeSystems()
  updateOcclusion(world, 0.15)
  occlusion.afterSystems()
  assertClose(readHole(world, cameraId, target).open, 0.5)
})

test('a material that cannot be masked gets one warning that names its object, and the rest works', () => {
  const material = Object.assign(new THREE.MeshBasicMaterial(), { isNodeMaterial: true })
  const lava = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), material), { name: 'lava' }).translateX(9)
  const { hidden, warnings } = setUp(new THREE.Group().add(wall(), lava))
  assert.equal([hidden(), hidden(), warnings.length], [1, 1, 1])
  assert.match(warnings[0], /'lava'.*node material/)
})

test('bad arguments throw and add no entity, and bad data in a frame warns once', () => {
  const mesh = wall()
  const { world, scene, camera, occlusion, warnings, hidden } = setUp(mesh)
  const entities = getAllEntities(world).length
  assert.throws(() => createThreeOcclusion(scene, world), /createThreeOcclusion: world/)
  assert.throws(() => createThreeOcclusion(world, scene, { rim: 1 }), /rim must be/)
  assert.throws(() => occlusion.addOccluders({}), /addOccluders: root must be a three.js Object3D/)
  assert.throws(
    () => occlusion.addOccluders(new THREE.Mesh(wall().geometry.scale(NaN, 1, 1))),
    /addOccluders.*geometry is bad.*NaN/,
  )
  assert.throws(() => occlusion.addTarget(mesh, { radiusUnit: 'world' }), /addTarget: radius/)
  assert.throws(() => occlusion.addCamera(mesh), /addCamera: camera/)
  assert.throws(() => occlusion.filterHits([], camera.clone()), /filterHits: camera.*addCamera/)
  assert.is(getAllEntities(world).length, entities)

  mesh.position.x = NaN
  assert.equal([hidden(), hidden(), warnings.length], [0, 0, 1])
  mesh.position.x = 0
  assert.is(hidden(), 1)
  mesh.position.x = NaN
  assert.equal([hidden(), warnings.length], [0, 2])
  assert.throws(() => occlusion.update(), /^update: dt must be/)
})

test('dispose takes its entities and its caps away, and later calls say so', () => {
  const { world, scene, occlusion, hidden } = setUp(wall())
  hidden()
  occlusion.dispose()
  occlusion.dispose()
  assert.equal([getAllEntities(world).length, scene.children.length], [0, 2])
  assert.throws(() => occlusion.update(0), /dispose\(\) has been called/)
})

test('an entity that the game removes is let go of, and the next one with its id is left alone', () => {
  for (const kind of ['target', 'cameraId']) {
    const mesh = wall()
    const stage = setUp(mesh)
    const { world, occlusion } = stage
    const eid = stage[kind]
    removeEntity(world, eid)
    assert.is(addEntity(world), eid)
    mesh.position.x = stage.hero.position.x = 1
    occlusion.update(1)
    assert.is(world.occlusion.OcclusionTarget.x[eid], 0, kind)
    occlusion.dispose()
    assert.equal([...getAllEntities(world)], [eid], kind)
  }
})

test('a camera that loses its component gets a warning, and dispose spares the entities made after resetWorld', () => {
  const { world, cameraId, occlusion, warnings } = setUp(wall())
  removeComponent(world, cameraId, world.occlusion.Camera)
  occlusion.update(1)
  assert.match(warnings.join(), 'Call addCamera')
  resetWorld(world)
  const entities = Array.from({ length: 5 }, () => addEntity(world))
  occlusion.dispose()
  assert.ok(entities.every((eid) => entityExists(world, eid)))
})

test('a scene with an open hole can be cloned and measured', () => {
  const { scene, hero, hidden } = setUp(wall().translateX(3.9))
  hero.position.x = 1
  const bounds = new THREE.Box3().setFromObject(scene)
  assert.is(hidden(), 1)
  assert.equal([new THREE.Box3().setFromObject(scene), new THREE.Box3().setFromObject(scene.clone())], [bounds, bounds])
})

test('its calls work when passed on as callbacks', () => {
  const { world, cameraId, target, occlusion } = setUp(wall())
  const { update, setOptions } = occlusion
  setOptions({ rim: 'blend' })
  update(1)
  assert.is(readHole(world, cameraId, target).open, 1)
})

test.run()
