import { DataTexture, FloatType, RGFormat } from 'three'
import { cutLayersOf, OccluderMode } from '../../components/occluder'
import type { State } from '../../world/state'
import type { FollowedMesh } from './followed-mesh'
import { NO_ENTITY } from './own-entities'

export const INSTANCE_TEXTURE_WIDTH = 256

/** What the shader must know of one object: the layers on which holes cut it, and the opacity that a fade leaves. */
export class Surface {
  layers = 0
  opacity = 1
  /** The same two for each instance, if the instances differ. */
  perInstance: DataTexture | null = null
  /** Objects whose needs are equal can share a material: their layers, or this object if it fades or has many. */
  need: number | Surface = 0

  constructor(readonly mesh: FollowedMesh) {}

  /** Returns whether its need changed. */
  read(state: State): boolean {
    const { scene, fades } = state
    const { Occluder } = state.components
    const { entities } = this.mesh
    let isFirst = true
    let isShared = true
    for (const eid of entities) {
      if (!scene.has(eid)) continue
      const layers = cutLayersOf(Occluder, eid)
      if (Occluder.mode[eid] === OccluderMode.fade || (!isFirst && layers !== this.layers)) isShared = false
      this.layers = layers
      this.opacity = fades.opacityOf(eid)
      isFirst = false
    }
    // While nothing of it is drawn, its material may as well stay as it is.
    if (isFirst && entities.some((eid) => eid !== NO_ENTITY)) return false
    if (isFirst) [this.layers, this.opacity] = [0, 1]

    if (isShared || entities.length === 1) this.dispose()
    else this.writeInstances(state)
    const before = this.need
    this.need = isShared ? this.layers : this
    return this.need !== before
  }

  dispose(): void {
    this.perInstance?.dispose()
    this.perInstance = null
  }

  private writeInstances({ components, fades }: State): void {
    const { entities } = this.mesh
    const rows = Math.ceil(entities.length / INSTANCE_TEXTURE_WIDTH)
    if (this.perInstance?.image.height !== rows) this.dispose()
    const texture = (this.perInstance ??= new DataTexture(
      new Float32Array(INSTANCE_TEXTURE_WIDTH * rows * 2),
      INSTANCE_TEXTURE_WIDTH,
      rows,
      RGFormat,
      FloatType,
    ))
    const data = texture.image.data as Float32Array
    entities.forEach((eid, instance) => {
      const [layers, opacity] = [cutLayersOf(components.Occluder, eid), Math.fround(fades.opacityOf(eid))]
      if (data[instance * 2] === layers && data[instance * 2 + 1] === opacity && texture.version > 0) return
      data.set([layers, opacity], instance * 2)
      texture.needsUpdate = true
    })
  }
}
