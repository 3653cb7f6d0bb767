import { deleteWorld, getAllEntities, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { lineOfSight, readFade, removeOcclusion, updateOcclusion } from 'bitecs-occlusion-mask'
import { addToBatch, bothSides, countIndexReads, setUp, setUpBare, wall } from './three-stage'

const group = (...children) => children.reduce((parent, child) => parent.add(child), new THREE.Group())

for (const dynamic of [true, false]) {
  const kind = dynamic ? 'a root' : 'a still root'

  test(`children added under ${kind}, at any depth, get its traits, and those taken out are let go`, () => {
    const [room, mesh] = [group(), wall()]
    const level = group(group(room))
    const { occlusion, hidden, countOccluders, wallLayers } = setUpBare(level)
    occlusion.addOccluders(level, { layers: 4, dynamic })
    assert.is(hidden(), 0)
    room.add(group(mesh))
    assert.equal([hidden(), wallLayers()], [1, 4])
    mesh.parent.removeFromParent()
    assert.equal([hidden(), countOccluders(), occlusion.entitiesOf(mesh)], [0, 0, []])
  })

  test(`${kind} works when added before it is in the scene, and when it is taken out and put back`, () => {
    const [roof, holder] = [wall(), group()]
    const level = group(roof)
    const { scene, occlusion, hidden, countOccluders, fadeOf, wallLayers } = setUpBare()
    occlusion.addOccluders(level, { layers: 2, dynamic })
    occlusion.addOccluders(roof, { mode: 'fade' })
    assert.equal([hidden(), countOccluders()], [0, 1])
    scene.add(holder.add(level))
    assert.is(hidden(), 1)
    for (const taken of [roof, level, holder]) {
      const { parent } = taken
      taken.removeFromParent()
      assert.equal([hidden(), countOccluders()], [0, 0])
      parent.add(taken)
      assert.equal([hidden(), fadeOf(roof), wallLayers()], [1, 1, 2])
    }
  })

  test(`nothing keeps an unloaded chunk of ${kind} alive, even one that was a root itself`, async () => {
    const level = group()
    const { scene, occlusion, countOccluders } = setUpBare(level)
    occlusion.addOccluders(level, { dynamic })
    const loadAndUnload = (parent, isRoot) => {
      const mesh = wall()
      parent.add(group(mesh))
      if (isRoot) occlusion.addOccluders(mesh.parent, { dynamic })
      assert.is(countOccluders(), 1)
      mesh.parent.removeFromParent()
      assert.is(countOccluders(), 0)
      return [new WeakRef(mesh), new WeakRef(mesh.geometry)]
    }
    const held = [loadAndUnload(level, false), loadAndUnload(level, true), loadAndUnload(scene, true)].flat()
    setFlagsFromString('--expose-gc')
    // The engine may hold an object for a moment, while it compiles in the background. A leak holds it for good.
    for (let tries = 0; tries < 20 && held.some((each) => each.deref()); tries++) {
      await new Promise((resolve) => setTimeout(resolve, 20))
      runInNewContext('gc')()
    }
    assert.equal(
      held.map((each) => each.deref()?.type),
      held.map(() => undefined),
    )
    assert.is(countOccluders(), 0)
  })
}

test('an object that moves to another root takes its traits, and drops those of the one that it left', () => {
  const mesh = wall()
  const far = wall().translateX(30)
  const [roofs, walls] = [group(mesh, far), group()]
  const { occlusion, hole, fadeOf, wallLayers } = setUpBare(roofs, walls)
  const read = () => [hole().open, fadeOf(mesh), fadeOf(far), wallLayers()]
  occlusion.addOccluders(roofs, { mode: 'fade', group: 3, layers: 2 })
  occlusion.addOccluders(walls)
  assert.equal(read(), [0, 1, 1, 2])
  walls.attach(mesh)
  assert.equal(read(), [1, 0, 0, 1])
  occlusion.addOccluders(walls, { mode: 'fade' })
  assert.equal(read(), [0, 1, 0, 1])
})

test('what was removed stays out, though it is under a root, until it is added again', () => {
  const mesh = wall()
  const { scene, occlusion, hidden } = setUp(mesh)
  occlusion.remove(mesh)
  scene.add(group())
  assert.is(hidden(), 0)
  occlusion.addOccluders(scene)
  assert.is(hidden(), 1)
})

test('after any run of changes to the graph, the occluders are the meshes under a root, where three has them', () => {
  const COUNT = 7
  const index = fc.nat(COUNT - 1)
  const step = fc.tuple(fc.constantFrom('add', 'add', 'enter', 'leave', 'root', 'move', 'hide', 'update'), index, index)
  const run = (steps, dynamic) => {
    const { world, scene, occlusion } = setUpBare()
    const meshes = Array.from(
      { length: COUNT },
      (_, i) => new THREE.Mesh(new THREE.BoxGeometry().translate(0, i * 2, 0)),
    )
    const roots = new Set()
    const lineOf = (object) => (object ? [object, ...lineOf(object.parent)] : [])
    const actions = {
      add: (a, b) => lineOf(b).includes(a) || b.add(a),
      enter: (a) => scene.add(a),
      leave: (a) => a.removeFromParent(),
      root: (a) => (roots.add(a), occlusion.addOccluders(a, { dynamic })),
      move: (a) => dynamic && a.translateX(3),
      hide: (a) => dynamic && (a.visible = !a.visible),
      update() {
        occlusion.update(0)
        meshes.forEach((mesh, i) => {
          const line = lineOf(mesh)
          const isCovered = line.includes(scene) && line.some((each) => roots.has(each))
          const x = line.reduce((sum, each) => sum + each.position.x, 0)
          const isBlocked = !lineOfSight(world, [x, i * 2, 5], [x, i * 2, -5])
          assert.is(isBlocked, isCovered && line.every((each) => each.visible), `mesh ${i}`)
          if (line.includes(scene)) assert.is(occlusion.entitiesOf(mesh).length, +isCovered)
        })
      },
    }
    for (const [name, a, b] of [...steps, ['update']]) actions[name](meshes[a], meshes[b])
    occlusion.dispose()
    assert.is(getAllEntities(world).length, 0)
  }
  const steps = fc.array(step, { maxLength: 60, size: 'max' })
  fc.assert(fc.property(steps, fc.boolean(), run), { numRuns: 400, seed: 1 })
})

test('an object is followed however its matrix is made', () => {
  class Billboard extends THREE.Mesh {
    updateMatrixWorld(force) {
      super.updateMatrixWorld(force)
      this.matrixWorld.setPosition(this.userData.x ?? 0, 2, 1.75)
    }
  }
  const frozen = (flag) => {
    const mesh = wall()
    mesh.updateMatrixWorld()
    return Object.assign(mesh, { [flag]: false })
  }
  const ways = [
    [frozen('matrixAutoUpdate'), (mesh) => mesh.matrix.setPosition(20, 0, 0)],
    [new Billboard(wall().geometry, bothSides), (mesh) => (mesh.userData.x = 20)],
    [wall(), (mesh) => mesh.parent.rotateY(Math.PI)],
  ]
  if (+THREE.REVISION >= 170)
    ways.push([frozen('matrixWorldAutoUpdate'), (mesh) => mesh.matrixWorld.setPosition(20, 0, 0)])
  for (const [mesh, move] of ways) {
    const { hidden } = setUp(group(mesh))
    assert.equal([hidden(), (move(mesh), hidden())], [1, 0], String(move))
  }
})

test('a still object is read again only when it is added again, but its root can be hidden', () => {
  const mesh = wall()
  const level = group(mesh)
  const { occlusion, hidden } = setUpBare(level)
  occlusion.addOccluders(level, { dynamic: false })
  assert.equal([hidden(), ((level.visible = false), hidden()), ((level.visible = true), hidden())], [1, 0, 1])
  mesh.position.x = 20
  assert.equal([hidden(), (occlusion.addOccluders(level), hidden())], [1, 0])
  mesh.position.x = 0
  assert.equal([hidden(), (occlusion.addOccluders(mesh, { dynamic: true }), hidden())], [0, 1])
  mesh.position.x = 20
  assert.is(hidden(), 0)
})

test('a mesh keeps its id through a change of mode, and through hiding', () => {
  const mesh = wall()
  const { world, occlusion, hidden } = setUp(mesh)
  const [eid] = occlusion.entitiesOf(mesh)
  occlusion.addOccluders(mesh, { mode: 'fade' })
  mesh.visible = false
  hidden()
  mesh.visible = true
  assert.equal([hidden(), readFade(world, eid)], [1, 1])
})

test('a replaced instanceMatrix is noticed', () => {
  const mesh = new THREE.InstancedMesh(wall().geometry, bothSides, 1)
  const { hidden } = setUp(mesh)
  const moveTo = (x) => {
    const { elements } = new THREE.Matrix4().setPosition(x, 2, 1.75)
    mesh.instanceMatrix = new THREE.InstancedBufferAttribute(Float32Array.from(elements), 16)
    return hidden()
  }
  assert.equal([moveTo(20), moveTo(0), moveTo(20)], [0, 1, 0])
})

test('a batch is followed as its geometries are added, hidden and replaced, and only the new ones are read', () => {
  const batch = new THREE.BatchedMesh(4, 200, 400, bothSides)
  const wallAt = (x) => wall().geometry.translate(x, 2, 1.75)
  const first = addToBatch(batch, wallAt(20))
  const { hidden } = setUp(batch)
  assert.is(hidden(), 0)
  const second = addToBatch(batch, wallAt(0))
  const indicesRead = new Set()
  const { index } = batch.geometry
  index.getX = (i) => (indicesRead.add(i), index.array[i])
  assert.equal([hidden(), Math.min(...indicesRead)], [1, 36])
  assert.is((batch.setVisibleAt(second, false), hidden()), 0)
  assert.is((batch.setGeometryAt(first, wallAt(0)), hidden()), 1)
  batch.setGeometryAt(first, wallAt(20))
  addToBatch(batch, wallAt(30))
  assert.is(hidden(), 0)
  assert.is((batch.setMatrixAt(first, new THREE.Matrix4().setPosition(-20, 0, 0)), hidden()), 1)
})

test('a mesh whose vertices move is not rebuilt until a ray needs it', () => {
  const mesh = wall()
  const { hidden } = setUp(mesh)
  const reads = countIndexReads(mesh.geometry)
  for (const x of [50, 1, -1]) assert.equal([(mesh.geometry.translate(x, 0, 0), hidden()), reads.count], [0, 0])
  mesh.geometry.translate(-50, 0, 0)
  assert.is(hidden(), 1)
})

test('hiding, showing and putting back a mesh builds nothing again', () => {
  const mesh = wall()
  const { scene, hidden } = setUp(mesh)
  const reads = countIndexReads(mesh.geometry)
  assert.equal([((mesh.visible = false), hidden()), ((mesh.visible = true), hidden())], [0, 1])
  assert.equal([(scene.remove(mesh), hidden()), (scene.add(mesh), hidden()), reads.count], [0, 1, 0])
})

test('too many triangles are refused before any is read, and only warned of in a child that comes later', () => {
  const geometry = new THREE.BoxGeometry().setIndex(new THREE.BufferAttribute(new Uint16Array(5_000_001 * 3), 1))
  const huge = Object.assign(new THREE.Mesh(geometry), { name: 'huge' })
  const reads = countIndexReads(geometry)
  const { scene, occlusion, hidden, warnings } = setUp(wall())
  assert.throws(() => occlusion.addOccluders(huge), /addOccluders.*'huge'.*at most 5000000, but is 5000001/)
  scene.add(huge)
  assert.equal([hidden(), hidden(), warnings.length, reads.count], [1, 1, 1, 0])
  assert.match(warnings[0], /'huge'.*5000001/)
})

test('a mesh whose geometry or material is null hides nothing until it has one again', () => {
  for (const name of ['geometry', 'material']) {
    const mesh = wall()
    const { scene, occlusion, hidden, warnings } = setUp(mesh)
    const before = mesh[name]
    assert.equal([hidden(), ((mesh[name] = null), hidden()), (occlusion.addOccluders(scene), hidden())], [1, 0, 0])
    assert.equal([((mesh[name] = before), hidden()), warnings], [1, []])
  }
})

test('a camera entity can be removed between the two halves of update', () => {
  const { world, camera, cameraId, target, occlusion, hole } = setUp(wall())
  occlusion.beforeSystems()
  updateOcclusion(world, 1)
  removeEntity(world, cameraId)
  occlusion.afterSystems()
  assert.is(hole(target, occlusion.addCamera(camera)).open, 1)
})

test('dispose gives the materials back after deleteWorld, and remove does nothing after dispose', () => {
  const mesh = wall(new THREE.MeshBasicMaterial())
  const { world, occlusion, hidden } = setUp(mesh)
  hidden()
  deleteWorld(world)
  occlusion.dispose()
  occlusion.remove(mesh)
  assert.is(mesh.material.onBeforeCompile, THREE.Material.prototype.onBeforeCompile)
})

test('dispose takes its entities away after removeOcclusion too', () => {
  const { world, occlusion, hidden } = setUp(wall())
  hidden()
  removeOcclusion(world)
  occlusion.dispose()
  assert.is(getAllEntities(world).length, 0)
})

test.run()
