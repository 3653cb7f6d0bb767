// The game's material stays as it is, and draws whatever no cut reaches. The rest is drawn with a view of that material
// which ends in the mask. Only the renderer ever sees the view: no object has it as its `material`.
import { AddEquation, BackSide, type Material, OneMinusSrcAlphaFactor } from 'three'
import { type Node, type NodeBuilder, NodeMaterial } from 'three/webgpu'
import { defineValue, gamesBlendingOf, isOpaque } from '../common/replaced-properties'
import { COVERAGE_SETTINGS, fitRim } from '../common/rim-settings'
import { chooseRole } from '../common/surface-code'
import type { BuildSteps } from '../internals'
import { nameOf } from '../objects'
import type { Look } from '../shading'
import { dimExtraOutputs, maskOutput, type OutputStyle } from './masked-output'
import { TSL } from './release'
import { watchMask } from './watch-mask'

/** A `'pass'` serves any object, and may write data and not colours, so it is always dithered. */
export type Use = Look['rim'] | 'pass'

/** Older releases cannot keep the larger alpha. Laying one over the other also leaves an opaque picture opaque. */
export const WEBGPU_COVERAGE = {
  ...COVERAGE_SETTINGS,
  blendEquationAlpha: AddEquation,
  blendDstAlpha: OneMinusSrcAlphaFactor,
}

/** Why a material cannot be masked, if it cannot. */
export function findObstacle(material: Material): string | undefined {
  if (!('isShaderMaterial' in material) || 'isNodeMaterial' in material) return undefined
  return `material ${nameOf(material)} cannot be masked: WebGPURenderer draws no ShaderMaterial. Use a node material, or WebGLRenderer with 'bitecs-occlusion-mask/three'.`
}

const VERTEX_STEPS = ['setupVertex', 'setupPosition', 'setupPositionView', 'setupModelViewProjection'] as const

/** Whether a material may draw an object somewhere else than its geometry says. */
export function movesVertices(given: Material): boolean {
  const material = given as NodeMaterial & { displacementMap?: unknown }
  if (material.positionNode || material.vertexNode || material.geometryNode || material.displacementMap) return true
  for (let i = 0; material.isNodeMaterial && i < VERTEX_STEPS.length; i++)
    if (material[VERTEX_STEPS[i]] !== NodeMaterial.prototype[VERTEX_STEPS[i]]) return true
  return false
}

/** By material, use and set of cuts. All adapters share them, and three frees them along with the material. */
const views = new WeakMap<Material, Partial<Record<Use, Material[]>>>()

export function maskedMaterialOf(original: Material, use: Use, cuts: number): Material {
  if (!views.has(original)) views.set(original, {})
  return ((views.get(original)![use] ??= [])[cuts] ??= createView(original, use, cuts))
}

function readStyle(original: Material, use: Use, cuts: number): OutputStyle {
  const blending = gamesBlendingOf(original)
  return {
    rim: use === 'pass' ? 'dither' : fitRim(use, isOpaque(blending)),
    role: chooseRole(use === 'pass', original.side === BackSide, blending.blending),
    isOpaque: isOpaque(blending),
    isPremultiplied: original.premultipliedAlpha && original.transparent,
    cuts,
  }
}

function createView(original: Material, use: Use, cuts: number): Material {
  const added = {
    /** three calls it on the view of a node material, and on the node material that it makes from a classic one's view. */
    build(this: Material, builder: NodeBuilder) {
      buildMasked((this === view ? original : this) as NodeMaterial, builder, readStyle(original, use, cuts))
    },
    /** three tells shaders apart by the values of their materials' properties. A pass's nodes change with the object. */
    get occlusionKey() {
      return `${Object.values(readStyle(original, use, cuts))} ${use === 'pass' && original.customProgramCacheKey()}`
    },
  }
  const view: Material = new Proxy(original, {
    get(_, name) {
      if (name === 'build' || name === 'occlusionKey') return added[name]
      if (use === 'coverage' && Object.hasOwn(WEBGPU_COVERAGE, name) && isOpaque(gamesBlendingOf(original)))
        return Reflect.get(WEBGPU_COVERAGE, name)
      const value = Reflect.get(original, name)
      // A subclass with private fields must be called on itself.
      const isMethod = typeof value === 'function' && name !== 'constructor' && !Object.hasOwn(original, name)
      return isMethod ? value.bind(original) : value
    },
    set: (_, name, value) => Reflect.set(original, name, value),
    ownKeys: () => [...new Set([...Reflect.ownKeys(original), ...Object.keys(added)])],
    getOwnPropertyDescriptor: (_, name) =>
      Reflect.getOwnPropertyDescriptor(original, name) ?? Reflect.getOwnPropertyDescriptor(added, name),
  })
  return view
}

/** The material has the mask's steps only while it is being built. */
function buildMasked(material: NodeMaterial, builder: NodeBuilder, style: OutputStyle): void {
  const { setupOutput, setupObserver } = material as unknown as BuildSteps
  // An `outputNode` replaces the result of `setupOutput`, so the mask must then come after that node.
  const last = material.fragmentNode ? null : (material.outputNode as Node<'vec4'> | null)
  const masksLast = last !== null && !('isOutputStructNode' in last)
  const steps: BuildSteps & Pick<NodeMaterial, 'mrtNode' | 'outputNode'> = {
    outputNode: masksLast ? TSL.Fn(() => maskOutput(builder, last, style))() : material.outputNode,
    mrtNode: dimExtraOutputs(builder, material, style),
    setupOutput(builder, color) {
      const own = setupOutput.call(material, builder, color)
      return masksLast ? own : maskOutput(builder, own, style)
    },
    setupObserver: (builder) => watchMask(setupObserver.call(material, builder)),
  }
  const before = Object.keys(steps).map((name) => [name, Object.getOwnPropertyDescriptor(material, name)] as const)
  for (const [name, step] of Object.entries(steps)) defineValue(material, name, step)
  try {
    Object.getPrototypeOf(material).build.call(material, builder)
  } finally {
    for (const [name, descriptor] of before.reverse()) {
      if (descriptor) Object.defineProperty(material, name, descriptor)
      else Reflect.deleteProperty(material, name)
    }
  }
}
