import type { Material } from 'three'
import { nameOf } from '../objects'

/** Why a material cannot be masked, if it cannot. */
export function findObstacle(material: Material): string | undefined {
  const why =
    'isNodeMaterial' in material
      ? "is a node material, which needs WebGPURenderer and 'bitecs-occlusion-mask/three/webgpu'"
      : !Object.isExtensible(material) || !compileHookNameOf(material)
        ? 'does not let its onBeforeCompile be set'
        : undefined
  return why && `material ${nameOf(material)} cannot be masked: it ${why}.`
}

/** troika's materials fix `onBeforeCompile` as an accessor, and call what is assigned to it under another name. */
export function compileHookNameOf(material: Material): string | undefined {
  const descriptor = Object.getOwnPropertyDescriptor(material, 'onBeforeCompile')
  if (!descriptor || descriptor.configurable) return 'onBeforeCompile'
  const probe = Object.create(material)
  descriptor.set?.call(probe, () => {})
  return Object.keys(probe)[0]
}
