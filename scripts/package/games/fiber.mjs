// A React Three Fiber game whose renderer draws nothing. It runs in a project that has installed this package.
import { advance, createRoot, extend } from '@react-three/fiber'
import { opacityAt } from 'bitecs-occlusion-mask'
import { Occluders, Occlusion, OcclusionTarget, useOcclusion } from 'bitecs-occlusion-mask/react'
import assert from 'node:assert'
import { createElement as element, StrictMode, useEffect } from 'react'
import * as THREE from 'three'

extend(THREE)
const camera = new THREE.PerspectiveCamera(45, 1)
camera.position.set(0, 1, 12)
let frames = 0
const gl = { render: () => frames++, setSize() {}, setPixelRatio() {} }
const size = { width: 100, height: 100, top: 0, left: 0 }
const root = createRoot({})
await root.configure({ gl, camera, size, frameloop: 'never' })

const box = (position, args) => element('mesh', { position }, element('boxGeometry', { args }))
const occlusion = await new Promise((resolve) => {
  function Probe() {
    const found = useOcclusion()
    useEffect(() => resolve(found))
    return null
  }
  const level = element(Occluders, null, box([0, 2, 2], [8, 4, 0.5]))
  const hero = element(OcclusionTarget, null, box([0, 0.9, 0], [0.6, 1.8, 0.6]))
  root.render(element(StrictMode, null, element(Occlusion, null, level, hero, element(Probe))))
})

for (let frame = 1; frame <= 10; frame++) advance(frame / 10)
assert.equal(frames, 10)
assert.equal(opacityAt(occlusion.world, occlusion.addCamera(camera), [0, 1, 2.25]), 0)
// React's scheduler keeps Node waiting.
process.exit()
