// Characters for the tests of actors, which every renderer can draw. Each is blue, and stands on its origin.
import * as THREE from 'three'

export const BLUE = [0, 0, 1]
export const CYAN = [0, 1, 1]
/** Over the hero's head and in the camera's way. Its top is at 3. */
export const BRIDGE = { position: [0, 2.9, 2], scale: [20, 0.2, 3], color: [1, 0, 0] }

const blue = (more = {}) => new THREE.MeshBasicMaterial({ color: 0x0000ff, ...more })
const block = (width = 1, height = 2) => new THREE.BoxGeometry(width, height, 0.4).translate(0, height / 2, 0)

/** Clear but for its left half. */
export function halfClear() {
  const map = new THREE.DataTexture(new Uint8Array([255, 255, 255, 255, 255, 255, 255, 0]), 2, 1)
  map.needsUpdate = true
  return map
}

export const FIGURES = {
  'with a shield before its chest'(material = blue()) {
    return new THREE.Mesh(block(), material).add(
      new THREE.Mesh(block(1.2, 1), material).translateX(0.3).translateY(0.5).translateZ(0.6),
    )
  },
  skinned() {
    const geometry = block()
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(96), 4))
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        Array.from({ length: 96 }, (_, i) => +(i % 4 === 0)),
        4,
      ),
    )
    const material = new THREE.MeshLambertMaterial({ color: 0, emissive: 0x0000ff })
    const [mesh, bone] = [new THREE.SkinnedMesh(geometry, material), new THREE.Bone()]
    mesh.add(bone).bind(new THREE.Skeleton([bone]))
    bone.rotation.z = 0.6
    return mesh
  },
  morphed() {
    const geometry = block()
    geometry.morphAttributes.position = [block(2.5, 1.5).attributes.position]
    return Object.assign(
      new THREE.Mesh(
        geometry,
        [0, 1, 2, 3, 4, 5].map(() => blue()),
      ),
      { morphTargetInfluences: [0.8] },
    )
  },
  'a cut-out sprite'() {
    const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ color: 0x0000ff, map: halfClear() }))
    sprite.center.y = 0
    sprite.scale.setScalar(1.6)
    return new THREE.Group().add(sprite)
  },
  'an alpha-tested card': () =>
    new THREE.Mesh(new THREE.PlaneGeometry(2, 2).translate(0, 1, 0), blue({ map: halfClear(), alphaTest: 0.5 })),
}

/** Puts a figure into a test's scene as an actor. */
export function addActor(
  { scene, occlusion },
  position,
  fields = {},
  figure = FIGURES['with a shield before its chest'](),
) {
  figure.position.fromArray(position)
  scene.add(figure)
  occlusion.addActor(figure, fields)
  return figure
}

/** A material as `GLTFLoader` makes it for `alphaMode: 'BLEND'`. */
export const blend = (color, more = {}) =>
  new THREE.MeshBasicMaterial({ color, transparent: true, depthWrite: false, ...more })

/** Two rooms under one roof, with the hero in the left one. The right one, round x = 3, is dark. */
export const TWO_ROOMS = {
  occluders: [
    { position: [0, -0.1, 0], scale: [40, 0.2, 40], color: [0, 1, 0], mode: 'solid' },
    ...[-3, 3].map((z) => ({ position: [0, 1.5, z], scale: [12.4, 3, 0.4], color: [1, 0, 0] })),
    ...[-6, 0, 6].map((x) => ({ position: [x, 1.5, 0], scale: [0.4, 3, 5.6], color: [1, 0, 0] })),
    { position: [0, 3.1, 0], scale: [13, 0.2, 7], color: [1, 0, 0] },
  ],
  targets: [{ position: [-3, 0, 0], cut: 'room' }],
}
