import type { Material, MeshStandardMaterial } from 'three'

/** A statement that names a position before any `=`, and so may write to it, or a line that brings in unseen code. */
const MAY_MOVE = /(^|[;{}])[^=;]*\b(transformed|mvPosition|gl_Position)\b|#\s*(include|define)/

const movedByHook = new WeakSet<Material>()

/** Call it with a vertex shader as it was before the game's `onBeforeCompile` and after. Most hooks only add a varying. */
export function noteVertexEdit(material: Material, before: string, after: string): void {
  const stock = new Set(before.split('\n').map((line) => line.trim()))
  if (after.split('\n').some((line) => !stock.has(line.trim()) && MAY_MOVE.test(line))) movedByHook.add(material)
}

/** Whether its vertex shader is not a stock one, or has been seen to move vertices. troika's edits come before any hook. */
export const hasOwnVertexCode = (material: Material) =>
  'isShaderMaterial' in material || 'isDerivedMaterial' in material || movedByHook.has(material)

export const isDisplaced = (material: Material) => Boolean((material as MeshStandardMaterial).displacementMap)
