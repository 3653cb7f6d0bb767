// Scenes for the rule that only what a cut reaches is drawn with the mask. They serve both of three's renderers.
import * as THREE from 'three'
import { GREEN_FLOOR, RED_WALL } from './regl-kit'
import { boxMesh, flat } from './three-kit'

export { countDraws, countUploads } from '../../bench/three/probes'

/** A floor, a wall and 400 props in view, all but the floor of one material. Every fourth prop is passive. */
export function createProps() {
  const material = flat([1, 0, 0])
  const geometry = new THREE.BoxGeometry(0.2, 0.4, 0.2)
  const props = Array.from({ length: 400 }, (_, i) => {
    const prop = new THREE.Mesh(geometry, material)
    prop.position.set((i % 20) - 9.5, 0.2, (Math.floor(i / 20) - 15) * 0.8)
    return Object.assign(prop, { userData: { mode: i % 4 ? 'hole' : 'passive' } })
  })
  return [boxMesh(GREEN_FLOOR), boxMesh(RED_WALL, material), ...props]
}

const ASIDE = 7

/** The wall's geometry, `ASIDE` to the right of where it is to be drawn. */
export const geometryAside = () => new THREE.BoxGeometry(3, 4, 0.5).translate(ASIDE, 2, RED_WALL.position[2])
const geometryInPlace = () => geometryAside().translate(-ASIDE, 0, 0)
export const wallInPlace = () => new THREE.Mesh(geometryInPlace(), flat([1, 0, 0]))

/** Each draws what `wallInPlace` does before the hero, where the module knows of no triangles. */
export const STRAYING_WALLS = {
  morphed() {
    const geometry = geometryAside()
    geometry.morphAttributes.position = [geometryInPlace().attributes.position]
    return Object.assign(new THREE.Mesh(geometry, flat([1, 0, 0])), { morphTargetInfluences: [1] })
  },
  passive: () => Object.assign(wallInPlace(), { userData: { mode: 'passive' } }),
  'glass in a frame'() {
    const geometry = geometryInPlace()
    // Only the first face, which looks along x, hides anything.
    const glass = Object.assign(flat([1, 0, 0]), { transparent: true, opacity: 0.4 })
    return new THREE.Mesh(geometry, [flat([1, 0, 0]), glass, glass, glass, glass, glass])
  },
  'moved by its shader'(backEnd, TSL) {
    const material = flat([1, 0, 0])
    if (backEnd !== 'classic') material.positionNode = TSL.positionLocal.sub(TSL.vec3(ASIDE, 0, 0))
    material.onBeforeCompile = (shader) =>
      (shader.vertexShader = shader.vertexShader.replace('<begin_vertex>', `$&\ntransformed.x -= ${ASIDE}.0;`))
    return new THREE.Mesh(geometryAside(), material)
  },
}
