import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  InstancedMesh,
  Matrix4,
  Mesh,
  type Object3D,
  Ray,
  Vector3,
} from 'three'
import { MeshBVH } from 'three-mesh-bvh'

const [UP, DOWN] = [new Vector3(0, 1, 0), new Vector3(0, -1, 0)]
const SIDEWAYS = [0.3, 1.9, 3.4, 5].map((turn) => new Vector3(Math.cos(turn), 0, Math.sin(turn)))
/** What is higher than this over a floor is no ceiling, and what is narrower than twice the second is no roof. */
const [HIGHEST_CEILING, ROOF_REACH] = [12, 1.2]

/** Every triangle of a model in world space, nine numbers each, with its front on the same side as when it is drawn. */
export function trianglesOf(model: Object3D): Float32Array {
  const numbers: number[] = []
  const [matrix, point] = [new Matrix4(), new Vector3()]
  model.updateMatrixWorld(true)
  model.traverseVisible((mesh) => {
    if (!(mesh instanceof Mesh) || !mesh.geometry.hasAttribute('position')) return
    const { index, attributes } = mesh.geometry as BufferGeometry
    const { count } = index ?? attributes.position
    for (let instance = 0; instance < (mesh instanceof InstancedMesh ? mesh.count : 1); instance++) {
      if (mesh instanceof InstancedMesh) mesh.getMatrixAt(instance, matrix)
      else matrix.identity()
      const corners = matrix.premultiply(mesh.matrixWorld).determinant() < 0 ? [2, 1, 0] : [0, 1, 2]
      for (let first = 0; first + 2 < count; first += 3) {
        for (const corner of corners) {
          mesh.getVertexPosition(index?.getX(first + corner) ?? first + corner, point).applyMatrix4(matrix)
          numbers.push(point.x, point.y, point.z)
        }
      }
    }
  })
  return Float32Array.from(numbers)
}

/** What a navigation mesh cannot tell, since it is coarse and knows nothing of what lies overhead. */
export class Surfaces {
  private readonly tree: MeshBVH
  private readonly bounds: Box3

  constructor(triangles: Float32Array) {
    this.tree = new MeshBVH(new BufferGeometry().setAttribute('position', new BufferAttribute(triangles, 3)))
    this.bounds = new Box3().setFromArray(triangles).expandByVector(new Vector3(-0.01, 0, -0.01))
  }

  /** The exact height of the floor within `slack` of a point, or else the point's own. */
  floorAt(point: Vector3, slack: number): number {
    return this.cast(point, slack, DOWN, 2 * slack)?.point.y ?? point.y
  }

  /** The height of the lowest surface at a place, or at the level's edge nearest to it. */
  lowestAt(x: number, z: number): number {
    return this.cast(this.bounds.clampPoint(new Vector3(x, -Infinity, z), new Vector3()), -1, UP)?.point.y ?? -Infinity
  }

  isUnderCover(floor: Vector3, within = Infinity): boolean {
    return this.cast(floor, 1, UP, within) !== null
  }

  /** Under a roof, and not merely under eaves, a branch or a distant cliff. */
  isWellIndoors(floor: Vector3): boolean {
    const around = SIDEWAYS.map((way) => floor.clone().addScaledVector(way, ROOF_REACH))
    return [floor, ...around].every((point) => this.isUnderCover(point, HIGHEST_CEILING))
  }

  /** Inside a solid one sees the backs of faces: overhead, and either underfoot or on every side. */
  isInSolid(floor: Vector3): boolean {
    const seesBack = (direction: Vector3) => (this.cast(floor, 1, direction)?.face?.normal.dot(direction) ?? 0) > 0
    return seesBack(UP) && (seesBack(DOWN) || SIDEWAYS.every(seesBack))
  }

  private cast(point: Vector3, lift: number, direction: Vector3, far = Infinity) {
    return this.tree.raycastFirst(new Ray(point.clone().setY(point.y + lift), direction), DoubleSide, 0, far)
  }
}
