import { BOUNDS_SIZE } from './bounds'
import { findSolids, NO_SOLIDS, type Solids } from './mesh-solids'
import {
  checkSource,
  chooseOrigin,
  type IndexedTriangles,
  type MeshSide,
  type MeshSource,
  readSource,
} from './mesh-source'
import { Triangles } from './triangles'

export type { MeshSide, MeshSource }
export { TRIANGLE_SIZE } from './triangles'

/** Values of `Mesh.side`. A face is drawn if its normal, times this, does not point away from the camera. */
export const Side = Object.freeze({ both: 0, front: 1, back: -1 })

/** In triangles. A mesh up to this size gets the best tree. For a larger one, that would slow down loading. */
const BEST_TREE_LIMIT = 250_000
/** The same limit for a lazy mesh, which is built during a frame, and perhaps again in every frame. */
const LAZY_BEST_TREE_LIMIT = 256

/** Triangles and their search tree. Any number of occluders, in any number of worlds, can share one. */
export interface OccluderMesh {
  /** Degenerate triangles are not counted. */
  readonly triangleCount: number
}

const allMeshes = new WeakSet<object>()

/** Unlike `instanceof`, this does not bring the class and its builders into the bundle of a game that has only boxes. */
export const isMesh = (value: unknown) => allMeshes.has(value as object)

/** `origin`, `bounds` and `side` are always available. The rest is built when it is first asked for. */
export class Mesh implements OccluderMesh {
  /** Relative to `origin`, like all corners. */
  readonly bounds = new Float32Array(BOUNDS_SIZE)
  private builtTriangles: Triangles | undefined = undefined
  private builtSolids: Solids | undefined = undefined
  /** Kept only until the triangles and the solids are both built. */
  private indexed: IndexedTriangles | undefined = undefined

  constructor(
    readonly origin: Float64Array,
    readonly side: number,
    private read: (() => MeshSource) | undefined,
    private readonly bestTreeLimit: number,
  ) {
    allMeshes.add(this)
  }

  get triangles(): Triangles {
    return this.builtTriangles ?? this.buildTriangles()
  }

  get solids(): Solids {
    return this.builtSolids ?? this.buildSolids()
  }

  get triangleCount(): number {
    return this.triangles.count
  }

  get corners(): Float32Array {
    return this.triangles.corners
  }

  /** Builds all of it now, so that no later frame has to, and fits the bounds to the triangles. */
  finish(): this {
    const { count, tree } = this.triangles
    if (count > 0) tree.measureNode(this.bounds, tree.root)
    this.buildSolids()
    return this
  }

  private buildTriangles(): Triangles {
    const indexed = (this.indexed = readSource(this.read!(), this.origin))
    this.read = undefined
    return (this.builtTriangles = new Triangles(indexed, indexed.indices.length / 3 > this.bestTreeLimit))
  }

  private buildSolids(): Solids {
    // A mesh that draws only its back faces looks hollow, so it has no caps.
    const hasSolids = this.triangles.count > 0 && this.side !== Side.back
    this.builtSolids = hasSolids ? findSolids(this.indexed!, this.bounds) : NO_SOLIDS
    this.indexed = undefined
    return this.builtSolids
  }
}

/** Copies the triangles and builds their tree. Pass the result to `setOccluder` as `mesh`. */
export function createOccluderMesh(source: MeshSource): OccluderMesh {
  checkSource('createOccluderMesh', source)
  return new Mesh(chooseOrigin(source.positions), Side[source.side ?? 'both'], () => source, BEST_TREE_LIMIT).finish()
}

/**
 * A mesh that calls `read` only once a ray enters its bounds or a renderer draws it. `bounds` are the least x, y, z
 * and then the greatest, and must be finite. What `read` gives is not checked: a triangle with a bad number is left out.
 */
export function createLazyMesh(
  bounds: ArrayLike<number>,
  read: () => Omit<MeshSource, 'side'>,
  side: MeshSide = 'both',
): OccluderMesh {
  const mesh = new Mesh(chooseOrigin(bounds), Side[side], read, LAZY_BEST_TREE_LIMIT)
  for (let i = 0; i < BOUNDS_SIZE; i++) mesh.bounds[i] = bounds[i] - mesh.origin[i % 3]
  return mesh
}
