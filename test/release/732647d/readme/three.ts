// From the README of 732647d, word for word. It must go on compiling.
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
const box = (color: string, size: number[], [x, y, z]: number[]) =>
  new THREE.Mesh(new THREE.BoxGeometry(...size).translate(x, y, z), paint(color))
const level = new THREE.Group().add(
  box('green', [20, 0.2, 10], [0, -0.1, 0]),
  box('brown', [9, 0.2, 7], [0, 3.1, 0]), // the roof
  ...[-3, 3].map((z) => box('grey', [8.4, 3, 0.4], [0, 1.5, z])),
  ...[-4, 4].flatMap((x) => [-1.8, 1.8].map((z) => box('grey', [0.4, 3, 2], [x, 1.5, z]))), // with a door between
)
const hero = new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1).translate(0, 0.9, 0), paint('red'))
const scene = new THREE.Scene().add(level, hero, new THREE.HemisphereLight('white', 'black', 3))

const occlusion = createThreeOcclusion(scene) // 1
occlusion.addOccluders(level) // 2
occlusion.addTarget(hero, { cut: 'room' }) // 3: its origin is its feet
occlusion.addCamera(camera) // 4

let before = 0
renderer.setAnimationLoop((now) => {
  hero.position.x = 7 * Math.cos(now / 2000)
  occlusion.update((now - before) / 1000) // 5: in seconds
  before = now
  renderer.render(scene, camera)
})
