import { type RenderCallback, useFrame } from '@react-three/fiber'
import { useLayoutEffect } from 'react'
import { useRootStore } from './root-store'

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
