// Most objects are the same in one frame as in the last. What could change about each is kept in columns, which one flat
// loop compares with the scene, and only an object that differs is inspected.
import type { Mesh, Object3D } from 'three'
import { lengthFor, removeBySwap, resized } from '../../../spatial/arrays'
import { hasNumbers, hasPose, POSE_SIZE, writePose } from './pose'

export const NO_ROW = -1

/** The columns that are compared by identity. */
const OBJECT = 0
const PARENT = 1
const LAST_CHILD = 2
const GEOMETRY = 3
const MATERIAL = 4
const REFERENCE_COUNT = 5
/** The columns of integers. */
const CHILD_COUNT = 0
const VISIBLE = 1
const LAYERS = 2
const INTEGER_COUNT = 3
/** No object has this count of children or this visibility, so a row that holds it always differs. */
const UNKNOWN = -1

export interface Watched {
  readonly object: Object3D
  row: number
  /** Its row says that something may have changed. */
  inspect(): void
}

export class ChangeScanner {
  private readonly watched: Watched[] = []
  private readonly references: unknown[] = []
  private integers = new Int32Array(0)
  private poses = new Float64Array(0)

  add(watched: Watched): void {
    const row = (watched.row = this.watched.push(watched) - 1)
    if (row * POSE_SIZE === this.poses.length) {
      const capacity = lengthFor(row, row)
      this.integers = resized(this.integers, capacity * INTEGER_COUNT)
      this.poses = resized(this.poses, capacity * POSE_SIZE)
    }
    for (let i = 0; i < REFERENCE_COUNT; i++) this.references.push(watched.object)
    this.poses[row * POSE_SIZE] = NaN
    this.forgetChildren(row)
  }

  remove(watched: Watched): void {
    const { references } = this
    const { row } = watched
    const last = this.watched.length - 1
    this.watched[last].row = row
    watched.row = NO_ROW
    removeBySwap(this.watched, row)
    for (let i = REFERENCE_COUNT - 1; i >= 0; i--) removeBySwap(references, row * REFERENCE_COUNT + i)
    this.integers.copyWithin(row * INTEGER_COUNT, last * INTEGER_COUNT, (last + 1) * INTEGER_COUNT)
    this.poses.copyWithin(row * POSE_SIZE, last * POSE_SIZE, (last + 1) * POSE_SIZE)
  }

  scan(): void {
    const { watched, references, integers, poses } = this
    for (let row = 0; row < watched.length; row++) {
      const at = row * REFERENCE_COUNT
      const object = references[at + OBJECT] as Mesh
      const { children } = object
      const isSame =
        integers[row * INTEGER_COUNT + CHILD_COUNT] === children.length &&
        integers[row * INTEGER_COUNT + VISIBLE] === (object.visible ? 1 : 0) &&
        integers[row * INTEGER_COUNT + LAYERS] === (object.layers.mask | 0) &&
        references[at + PARENT] === object.parent &&
        references[at + GEOMETRY] === object.geometry &&
        references[at + MATERIAL] === object.material &&
        (children.length === 0 || references[at + LAST_CHILD] === children[children.length - 1]) &&
        hasPose(object, poses, row * POSE_SIZE)
      if (!isSame) watched[row].inspect()
    }
  }

  /** A child that comes changes the count, or is the last. One that leaves is noticed by its own row. */
  hasOtherChildren(row: number): boolean {
    const { children } = this.watched[row].object
    return (
      this.integers[row * INTEGER_COUNT + CHILD_COUNT] !== children.length ||
      this.references[row * REFERENCE_COUNT + LAST_CHILD] !== children.at(-1)
    )
  }

  hasOtherGeometryOrMaterial(row: number): boolean {
    const { geometry, material } = this.watched[row].object as Mesh
    const at = row * REFERENCE_COUNT
    return this.references[at + GEOMETRY] !== geometry || this.references[at + MATERIAL] !== material
  }

  /** Copies all but the pose from the object into its row. */
  note(row: number): void {
    const { references, integers } = this
    const { parent, children, geometry, material, visible, layers } = this.watched[row].object as Mesh
    const at = row * REFERENCE_COUNT
    references[at + PARENT] = parent
    references[at + LAST_CHILD] = children.at(-1)
    references[at + GEOMETRY] = geometry
    references[at + MATERIAL] = material
    integers[row * INTEGER_COUNT + CHILD_COUNT] = children.length
    integers[row * INTEGER_COUNT + VISIBLE] = visible ? 1 : 0
    integers[row * INTEGER_COUNT + LAYERS] = layers.mask
  }

  /** The next scan inspects it, whatever it finds. */
  forceInspection(row: number): void {
    this.integers[row * INTEGER_COUNT + VISIBLE] = UNKNOWN
  }

  /** The next scan inspects it, and finds that it has other children. */
  forgetChildren(row: number): void {
    this.integers[row * INTEGER_COUNT + CHILD_COUNT] = UNKNOWN
  }

  /** Notes its pose, and returns whether that has changed. */
  readPose(row: number): boolean {
    const { object } = this.watched[row]
    if (hasPose(object, this.poses, row * POSE_SIZE)) return false
    writePose(this.poses, row * POSE_SIZE, object)
    return true
  }

  /** The same for an object whose world matrix alone tells where it is. */
  readWorldMatrix(row: number): boolean {
    const { elements } = this.watched[row].object.matrixWorld
    if (hasNumbers(elements, this.poses, row * POSE_SIZE)) return false
    this.poses.set(elements, row * POSE_SIZE)
    return true
  }
}
