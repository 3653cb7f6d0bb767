// All that is used of fiber's and drei's private fields. Check these first when either library changes.
import { type RenderCallback, useFrame, useStore } from '@react-three/fiber'
import { useLayoutEffect } from 'react'
import type { Object3D } from 'three'

export type Store = ReturnType<typeof useStore>

/** The store of the `<Canvas>` itself, also from inside a portal such as drei's `<View>`. */
export function useRootStore(): Store {
  let store = useStore()
  for (let outer = store.getState().previousRoot; outer; outer = outer.getState().previousRoot) store = outer
  return store
}

/**
 * Calls back after each ordinary `useFrame`, whenever it was mounted, and before any that renders. A hole that was
 * placed earlier would trail a frame behind its target.
 *
 * fiber sorts callbacks by priority, so the least one above 0 gives that order. But it also counts each callback above
 * 0 as one that renders in its place, and this one does not, so it is taken off the count again.
 */
export function useLastFrame(callback: RenderCallback): void {
  const root = useRootStore()
  useFrame(callback, Number.MIN_VALUE)
  useLayoutEffect(() => {
    root.getState().internal.priority--
    return () => void root.getState().internal.priority++
  }, [root])
}

/** drei's `<Instance>` answers rays in the place of the instanced mesh that draws it. */
export const drawnBy = (object: Object3D) =>
  (object as { instance?: { current?: Object3D } }).instance?.current ?? object
