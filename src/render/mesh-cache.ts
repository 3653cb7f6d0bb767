import type { Mesh } from '../spatial/mesh'
import type { Shapes } from '../spatial/shapes'
import { createUnitCube, type DrawnMesh } from './vertices'

/** A renderer's resources for each mesh: made when it is first drawn, and freed once no occluder uses it. */
export class MeshCache<Resource> {
  /** `undefined` stands for a box. */
  private readonly entries = new Map<Mesh | undefined, Resource>()
  private sweptAt = 0

  constructor(
    private readonly create: (mesh: DrawnMesh) => Resource,
    private readonly free: (resource: Resource) => void,
  ) {}

  get(mesh: Mesh | undefined): Resource {
    let resource = this.entries.get(mesh)
    if (!resource) this.entries.set(mesh, (resource = this.create(mesh ?? createUnitCube())))
    return resource
  }

  sweep(shapes: Shapes): void {
    if (this.sweptAt === shapes.meshesDropped) return
    this.sweptAt = shapes.meshesDropped
    for (const [mesh, resource] of this.entries) {
      if (!mesh || shapes.isInUse(mesh)) continue
      this.free(resource)
      this.entries.delete(mesh)
    }
  }

  clear(): void {
    this.entries.forEach((resource) => this.free(resource))
    this.entries.clear()
  }
}
