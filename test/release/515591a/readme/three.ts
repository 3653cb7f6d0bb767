// From the README of 515591a, word for word. It must go on compiling.
import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import * as THREE from 'three'

const renderer = new THREE.WebGLRenderer()
renderer.setSize(innerWidth, innerHeight)
document.body.append(renderer.domElement)
renderer.domElement.style.display = 'block'
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight, 0.1, 100)
camera.position.set(0, 11, 12)
camera.lookAt(0, 1, 0)

const paint = (color: string) => new THREE.MeshLambertMaterial({ color })
const floor = new THREE.Mesh(new THREE.BoxGeometry(16, 0.2, 10).translate(0, -0.1, 0), paint('green'))
const wall = new THREE.Mesh(new THREE.BoxGeometry(8, 4, 0.5).translate(0, 2, 1.75), paint('grey'))
const hero = new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1).translate(0, 0.9, 0), paint('red'))
const level = new THREE.Group().add(floor, wall)
const scene = new THREE.Scene().add(level, hero, new THREE.HemisphereLight('white', 'black', 3))

const occlusion = createThreeOcclusion(scene) // 1
occlusion.addOccluders(level) // 2
occlusion.addTarget(hero, { cut: 'seen' }) // 3: its origin is its feet
occlusion.addCamera(camera) // 4

let before = 0
renderer.setAnimationLoop((now) => {
  hero.position.x = 6 * Math.sin(now / 2000)
  occlusion.update((now - before) / 1000) // 5: in seconds
  before = now
  renderer.render(scene, camera)
})
