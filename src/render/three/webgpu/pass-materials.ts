import type { Material, Object3D } from 'three'
import type { Renderer } from 'three/webgpu'
import { findObstacle, isPatched, MaterialPatch } from './material-patch'
import { watchSwappedMaterials } from './swapped-materials'

/** Materials that draw one pass, and so serve any object: those given to `maskOverride`, and those that a pass swaps in. */
export class PassMaterials {
  readonly patches = new Map<Material, MaterialPatch>()
  private readonly stopWatching = new Map<Renderer, () => void>()

  constructor(
    private readonly acquire: (material: Material) => MaterialPatch,
    private readonly needsMask: (object: Object3D) => boolean,
  ) {}

  keep(material: Material): void {
    if (!this.patches.has(material)) this.patches.set(material, this.acquire(material))
  }

  /** Only a pass with a render-object function can swap materials, so no other game has its renderer wrapped. */
  beforeRender(renderer: Renderer): void {
    if (renderer.getRenderObjectFunction() && !this.stopWatching.has(renderer))
      this.stopWatching.set(renderer, watchSwappedMaterials(renderer, this.borrow))
  }

  dispose(): void {
    for (const stop of this.stopWatching.values()) stop()
    for (const target of this.patches.keys()) this.giveBack({ target })
  }

  private readonly borrow = (object: Object3D, material: Material): void => {
    if (isPatched(material) || !this.needsMask(object) || findObstacle(material)) return
    this.keep(material)
    material.addEventListener('dispose', this.giveBack)
  }

  private readonly giveBack = ({ target }: { target: Material }): void => {
    target.removeEventListener('dispose', this.giveBack)
    this.patches.get(target)!.release()
    this.patches.delete(target)
  }
}
