import {
  type InstancedBufferGeometry,
  type InstancedMesh,
  type Material,
  type Mesh,
  type Object3D,
  Vector3,
} from 'three'
import { listParts, measureBody } from '../render/three/actors/measure-body'

const vertex = new Vector3()
const scale = new Vector3()

/** A glow, a label or a swarm of particles says nothing about where a character stands. */
function isSolidMesh(object: Object3D): object is Mesh {
  const { isMesh, isInstancedMesh, geometry, material } = object as InstancedMesh
  if (!isMesh || isInstancedMesh || !geometry?.attributes.position) return false
  if ((geometry as InstancedBufferGeometry).isInstancedBufferGeometry) return false
  return Array.isArray(material) ? material.some(isSolid) : isSolid(material)
}

const isSolid = (material: Material | null) => !!material?.visible && !material.transparent

function findSolidMesh(object: Object3D): Mesh | undefined {
  if (!object.visible) return
  if (isSolidMesh(object)) return object
  for (const child of object.children) {
    const mesh = findSolidMesh(child)
    if (mesh) return mesh
  }
}

const isVisible = (object: Object3D) => object.visible

/** The first thing that is drawn in the tree. It tells one model from the next where there is no solid mesh. */
function findDrawn(object: Object3D): Object3D | undefined {
  if (!object.visible) return
  if ('material' in object) return object
  for (const child of object.children) {
    const drawn = findDrawn(child)
    if (drawn) return drawn
  }
}

/**
 * Finds the feet of the character that a group wraps.
 *
 * A game moves either the group or the one character in it, and a model's origin is at its feet or in its middle. So
 * the figure to follow is the group's only child with something solid in it, or else the group, and the feet are
 * straight below the figure's origin, at the bottom of its body. That drop is measured once for each model, so that a
 * swinging leg does not shake the hole.
 */
export class Feet {
  figure: Object3D
  /** A mesh of the model that was measured. */
  private measured: Object3D | undefined
  /** In units of the figure's own scale, so that it follows a figure that grows. */
  private drop = 0

  constructor(
    private readonly group: Object3D,
    private readonly up: Vector3,
  ) {
    this.figure = group
  }

  /** In world space. An `offset` from the figure's origin takes the place of the measured drop. */
  read(out: Vector3, offset?: ArrayLike<number>): Vector3 {
    this.chooseFigure()
    this.figure.getWorldPosition(out)
    if (offset) return out.add(vertex.fromArray(offset))
    const size = scale.setFromMatrixScale(this.figure.matrixWorld).length()
    if (size > 0) this.measure(size)
    return out.addScaledVector(this.up, -this.drop * size)
  }

  private chooseFigure(): void {
    const { group } = this
    let figure: Object3D | undefined
    for (const child of group.children) if (findSolidMesh(child)) figure = figure ? group : child
    // With nothing solid in sight, as while it is hidden or turns to glass, the figure is still the same.
    figure ??= this.figure.parent === group ? this.figure : group.children.length === 1 ? group.children[0] : group
    if (figure === this.figure) return
    this.figure = figure
    this.measured = undefined
    this.drop = 0
  }

  private measure(size: number): void {
    const { figure, up } = this
    const mesh = findSolidMesh(figure) ?? findDrawn(figure)
    if (!mesh || mesh === this.measured) return
    // A sprite beside a solid mesh is a label or a glow.
    const parts = listParts(figure, isVisible).filter((part) => !('isSprite' in part && isSolidMesh(mesh)))
    if (parts.length === 0) return
    this.measured = mesh
    const drop = -measureBody(figure, parts, up).min.z / size
    this.drop = Number.isFinite(drop) ? drop : 0
  }
}
