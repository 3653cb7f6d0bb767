import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { lineOfSight } from 'bitecs-occlusion-mask'
import { createDice } from '../support/random'
import { bothSides, setUp } from './three-stage'

test("thousands of instances that move, scatter, hide and come back block what three's Raycaster hits", () => {
  const dice = createDice(3)
  const forest = new THREE.InstancedMesh(new THREE.BoxGeometry(), bothSides, 1500)
  const rock = new THREE.Mesh(new THREE.BoxGeometry(9, 9, 9), bothSides)
  const scatter = (step) => {
    for (let i = 0; i < forest.count; i += step)
      forest.setMatrixAt(i, new THREE.Matrix4().makeRotationY(dice.next()).setPosition(...dice.vector(-20, 20)))
    forest.instanceMatrix.needsUpdate = true
  }
  scatter(1)
  const { world, scene, occlusion } = setUp(forest, rock)
  const changes = [
    () => forest.translateX(3),
    () => forest.rotateY(0.7),
    () => (forest.visible = false),
    () => (forest.visible = true),
    () => scatter(1),
    () => scatter(100),
    () => (forest.visible = false),
    () => (forest.translateZ(5), scatter(2), rock.translateX(8)),
    () => (forest.visible = true),
    () => (forest.visible = false),
    () => ((forest.count = 1200), (forest.visible = true)),
    // Placed twice before the tree hears of it.
    () => (forest.translateY(4), occlusion.beforeSystems(), occlusion.addOccluders(forest, { layers: 3 })),
  ]
  for (const change of changes) {
    change()
    occlusion.update(0)
    scene.updateMatrixWorld()
    forest.computeBoundingSphere()
    const drawn = [forest, rock].filter(({ visible }) => visible)
    for (let ray = 0; ray < 30; ray++) {
      const [x, y] = dice.vector(-12, 12)
      const hits = new THREE.Raycaster(new THREE.Vector3(x, y, 50), new THREE.Vector3(0, 0, -1)).intersectObjects(drawn)
      assert.is(lineOfSight(world, [x, y, 50], [x, y, -50]), hits.length === 0, String(change))
    }
  }
})

test.run()
