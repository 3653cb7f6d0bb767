import { useFrame, useThree } from '@react-three/fiber'
import { useInsertionEffect, useMemo } from 'react'
import { isScene, listenToRenders } from '../render/three/common/render-hooks'
import type { Declarations } from './declarations'
import { useLastFrame, useRootStore } from './fiber-insides'
import { Motion } from './motion'

/** The step of the first frame after a canvas that draws on demand has stood still, however long that was. */
const FIRST_STEP_SECONDS = 1 / 60

/** Updates the holes in each frame, and asks a canvas that draws on demand for the frames that they need. */
export function useUpdate(declarations: Declarations): void {
  const root = useRootStore()
  const scene = useThree((state) => state.scene)
  const frame = useMemo(
    () => ({ motion: undefined as Motion | undefined, isIdle: true, areHolesPlaced: true }),
    [declarations],
  )

  useFrame(() => (frame.areHolesPlaced = false), -Number.MAX_VALUE)

  // An ordinary `useFrame` may draw the scene, as drei's `<RenderTexture>` does. The holes are then placed for that
  // picture too, with no time passing. This kind of effect runs before the adapter is made, so it hears first.
  useInsertionEffect(() => {
    if (!isScene(scene)) return
    return listenToRenders(scene, {
      beforeRender(_renderer, _scene, camera) {
        if (frame.areHolesPlaced || camera !== declarations.camera) return
        frame.areHolesPlaced = true
        declarations.update(0)
      },
      afterRender() {},
    })
  }, [scene, declarations, frame])

  useLastFrame(({ camera }, delta) => {
    const { frameloop, invalidate } = root.getState()
    const isOnDemand = frameloop === 'demand'
    // fiber's clock runs backwards for a frame when `frameloop` turns to 'never'.
    const dt = isOnDemand && frame.isIdle ? FIRST_STEP_SECONDS : Math.max(0, delta)
    frame.areHolesPlaced = true
    declarations.setCamera(camera)
    declarations.update(dt)
    if (!isOnDemand) return
    frame.motion ??= new Motion(declarations.occlusion.world)
    frame.isIdle = !frame.motion.needsFrame(dt)
    if (!frame.isIdle) invalidate()
  })
}
