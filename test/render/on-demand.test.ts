import * as THREE from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { opacityAt } from '../../src'
import { Motion } from '../../src/react/motion'
import { createThreeOcclusion } from '../../src/three'
import { createCamera } from './three-stage'

const box = (size, position) => new THREE.Mesh(new THREE.BoxGeometry(...size).translate(...position))

for (const cut of ['room', 'storey'])
  test(`a loop that draws on demand goes on until a '${cut}' cut is open, and then stops`, () => {
    // The hall has no roof, so no round hole moves while the room is being found.
    const scene = new THREE.Scene().add(box([40, 0.2, 40], [0, -0.1, 0]))
    for (const side of [-6, 6]) scene.add(box([12, 3, 0.4], [0, 1.5, side]), box([0.4, 3, 12], [side, 1.5, 0]))
    const occlusion = createThreeOcclusion(scene)
    occlusion.addOccluders(scene)
    occlusion.addTarget(new THREE.Object3D(), { cut, fadeDuration: 0, closeDelay: 0 })
    const camera = occlusion.addCamera(createCamera())
    const motion = new Motion(occlusion.world)
    let frames = 0
    do occlusion.update(1 / 60)
    while (motion.needsFrame(1 / 60) && ++frames < 1000)
    assert.ok(frames < 1000)
    assert.is(opacityAt(occlusion.world, camera, [0, 2.5, 6]), 0)
  })

test.run()
