import type { Mesh } from '../spatial/mesh'
import type { Shapes } from '../spatial/shapes'
import { createUnitCube } from './vertices'

/** A renderer's resources for each mesh: made when it is first drawn, and freed once no occluder has it. */
export class MeshCache<Resource> {
  readonly entries = new Map<Mesh, Resource>()
  private readonly cube = createUnitCube()
  private sweptAt = 0

  constructor(
    private readonly create: (mesh: Mesh) => Resource,
    private readonly free: (resource: Resource) => void,
  ) {}

  /** `undefined` stands for a box. */
  get(mesh: Mesh = this.cube): Resource {
    let resource = this.entries.get(mesh)
    if (!resource) this.entries.set(mesh, (resource = this.create(mesh)))
    return resource
  }

  sweep(shapes: Shapes): void {
    if (this.sweptAt === shapes.meshesDropped) return
    this.sweptAt = shapes.meshesDropped
    for (const [mesh, resource] of this.entries) {
      if (mesh === this.cube || shapes.isInUse(mesh)) continue
      this.free(resource)
      this.entries.delete(mesh)
    }
  }

  clear(): void {
    this.entries.forEach((resource) => this.free(resource))
    this.entries.clear()
  }
}
