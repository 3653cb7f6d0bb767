// Objects that a game moves by writing `matrix`, as steering and physics libraries do. three 0.186 is the hard case.
import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { setUp, wall } from './three-stage'

function shiftByMatrix(object, x) {
  object.matrixAutoUpdate = false
  object.matrix.elements[12] += x
}

/** Each object has a parent of its own, and the scene has been drawn once. */
function setUpWithParents(mesh = wall()) {
  const stage = setUp(mesh)
  for (const object of [stage.hero, stage.camera, mesh]) stage.scene.add(new THREE.Group().add(object))
  stage.hole()
  stage.scene.updateMatrixWorld()
  return { ...stage, mesh }
}

for (const name of ['hero', 'camera', 'mesh']) {
  for (const isParent of [false, true]) {
    test(`the hole follows in the same frame when the matrix of the ${name}${isParent ? "'s parent" : ''} is written`, () => {
      const [byMatrix, byPosition] = [setUpWithParents(), setUpWithParents()]
      const movedIn = (stage) => (isParent ? stage[name].parent : stage[name])
      const read = ({ hole }) => (({ x, hidden }) => [x.toFixed(4), hidden])(hole())
      for (const x of [3, 3]) {
        const before = read(byMatrix)
        shiftByMatrix(movedIn(byMatrix), x)
        movedIn(byPosition).position.x += x
        assert.equal(read(byMatrix), read(byPosition))
        if (movedIn(byPosition).position.x === 6) assert.not.equal(read(byMatrix), before)
        byMatrix.scene.updateMatrixWorld()
      }
    })
  }
}

test('so it does for an occluder whose class has an updateMatrixWorld of its own', () => {
  const { mesh, hidden } = setUpWithParents(
    new THREE.SkinnedMesh(wall().geometry, wall().material).translateY(2).translateZ(1.75),
  )
  assert.is(hidden(), 1)
  shiftByMatrix(mesh, 20)
  assert.is(hidden(), 0)
})

test("in a scene that updates no matrix by itself, the renderer still hears that a target's parent has moved", () => {
  const { scene, hero, occlusion } = setUpWithParents()
  const cargo = new THREE.Object3D()
  occlusion.remove(scene)
  occlusion.addTarget(hero)
  hero.parent.add(cargo)
  scene.traverse((object) => (object.matrixAutoUpdate = false))
  scene.updateMatrixWorld()
  hero.parent.translateX(5).updateMatrix()
  occlusion.update(1)
  assert.is(scene.matrixWorldNeedsUpdate, false)
  scene.updateMatrixWorld()
  assert.is(cargo.matrixWorld.elements[12], 5)
})

test.run()
