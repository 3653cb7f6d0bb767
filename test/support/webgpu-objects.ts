// Things to cut. Each is made for a back end: where WebGLRenderer knows no node material, it gets one that looks the same.
import { LineGeometry } from 'three/addons/lines/LineGeometry.js'
import { Line2 } from 'three/addons/lines/webgpu/Line2.js'
import * as THREE from 'three/webgpu'
import { RED_WALL } from './regl-kit'
import { tile } from './stage'
import { boxMesh, flat } from './three-kit'

const { vec4, uv, output } = THREE.TSL
const RED = [1, 0, 0]
const TILES = tile(RED_WALL, [4, 1, 1]).map((box) => boxMesh(box))
const matrixOf = (mesh) => (mesh.updateMatrix(), mesh.matrix)

/** Red, so that a lit red wall gets no white sheen. */
export const addRedLight = ({ scene }) => scene.add(new THREE.AmbientLight(0xff0000, 3))

const wallOf =
  (createNodeMaterial, createClassic = () => flat(RED)) =>
  (backEnd) =>
    boxMesh(RED_WALL, backEnd === 'classic' ? createClassic() : createNodeMaterial())

/** Drops the left half of each face. */
function halfCutOut() {
  const alphaMap = new THREE.DataTexture(new Uint8Array([0, 0, 0, 0, 255, 255, 255, 255]), 2, 1)
  alphaMap.needsUpdate = true
  return Object.assign(flat(RED), { alphaMap, alphaTest: 0.5 })
}

export const WALLS = {
  'a lit classic material': () => boxMesh(RED_WALL, new THREE.MeshStandardMaterial({ color: 0xff0000 })),
  'a lit node material': wallOf(() => new THREE.MeshPhysicalNodeMaterial({ color: 0xff0000 })),
  'an array of materials': () => boxMesh(RED_WALL, [RED, RED, RED, RED, RED, [0, 0, 1]].map(flat)),
  "a material with the game's own maskNode": wallOf(
    () => new THREE.MeshBasicNodeMaterial({ color: 0xff0000, maskNode: uv().x.greaterThan(0.5) }),
    halfCutOut,
  ),
  "a material with the game's own fragmentNode": wallOf(() =>
    Object.assign(new THREE.NodeMaterial(), { fragmentNode: vec4(1, 0, 0, 1) }),
  ),
  "a material with the game's own outputNode and setupOutput": wallOf(() =>
    Object.assign(new THREE.MeshBasicNodeMaterial({ color: 0x0000ff }), {
      setupOutput: (_builder, color) => color.rbga,
      outputNode: output.grba,
    }),
  ),
  'an instanced mesh'() {
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), flat(RED), TILES.length)
    TILES.forEach((each, i) => mesh.setMatrixAt(i, matrixOf(each)))
    return mesh
  },
  'a batched mesh'() {
    const mesh = new THREE.BatchedMesh(TILES.length, 24, 36, flat(RED))
    const box = mesh.addGeometry(new THREE.BoxGeometry())
    for (const each of TILES) mesh.setMatrixAt(mesh.addInstance(box), matrixOf(each))
    return mesh
  },
  'a skinned mesh, where it is drawn'() {
    const geometry = new THREE.BoxGeometry(...RED_WALL.scale).translate(...RED_WALL.position)
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(96), 4))
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        new Float32Array(96).map((_, i) => +(i % 4 === 0)),
        4,
      ),
    )
    const [mesh, bone] = [new THREE.SkinnedMesh(geometry, flat(RED)), new THREE.Bone()]
    mesh.add(bone).bind(new THREE.Skeleton([bone]))
    bone.rotation.z = 0.2
    return mesh
  },
}

export function createSprite() {
  const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ color: 0x0000ff }))
  sprite.position.set(-1, 5, 4)
  sprite.scale.setScalar(2)
  return sprite
}

/** Across the screen, through the middle of the hole. */
const ROW = Array.from({ length: 81 }, (_, i) => [i / 10 - 4, 5, 4]).flat()

export function createPoints() {
  const geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(ROW, 3))
  return new THREE.Points(geometry, new THREE.PointsMaterial({ color: 0x0000ff }))
}

export const createWideLine = () =>
  new Line2(new LineGeometry().setPositions(ROW), new THREE.Line2NodeMaterial({ color: 0x0000ff, linewidth: 4 }))
